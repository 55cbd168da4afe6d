package testkit

import (
	"flag"
	"hash/crc32"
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

// Some returns all the cases in a long run, and otherwise n that are evenly spread. Where it begins
// depends on the test's name, so that between them the tests take every case.
func Some[S ~[]E, E any](t testing.TB, n int, cases S) S {
	if Long() || n >= len(cases) {
		return cases
	}
	first := int(crc32.ChecksumIEEE([]byte(t.Name())) % uint32(len(cases)))
	some := make(S, n)
	for i := range some {
		some[i] = cases[(first+i*len(cases)/n)%len(cases)]
	}
	return some
}

// RunWithFewerChecks is a TestMain in which rapid tries each property 20 times and not 100, except in a long run.
func RunWithFewerChecks(m *testing.M) {
	if !Long() && os.Getenv("RAPID_CHECKS") == "" {
		Must(0, flag.Set("rapid.checks", "20"))
	}
	os.Exit(m.Run())
}
