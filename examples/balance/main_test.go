package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/internal/testkit"
)

func TestTheDocumentHasTodaysFigures(t *testing.T) {
	testkit.OnlyLong(t)
	doc := string(must(os.ReadFile("../../docs/balance.md")))
	for _, table := range tables {
		assert.Contains(t, doc, table())
	}
}
