package ruletest_test

import (
	"testing"

	"example.com/riposte/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunWithFewerChecks(m) }
