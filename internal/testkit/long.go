package testkit

import (
	"os"
	"testing"
)

// Long reports whether the long runs are wanted, as they are in CI.
func Long() bool { return os.Getenv("RIPOSTE_LONG") != "" }

// OnlyLong skips a test unless the long runs are wanted.
func OnlyLong(t *testing.T) {
	if !Long() {
		t.Skip("a long run: set RIPOSTE_LONG=1")
	}
}
