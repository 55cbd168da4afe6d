package host_test

import (
	"os"
	"testing"

	"example.com/riposte/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.FewerChecks()
	os.Exit(m.Run())
}
