package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheDocumentHasTodaysFigures(t *testing.T) {
	if testing.Short() {
		t.Skip("solves some fifty fights")
	}
	doc := string(must(os.ReadFile("../../docs/balance.md")))
	for _, table := range tables {
		assert.Contains(t, doc, table())
	}
}
