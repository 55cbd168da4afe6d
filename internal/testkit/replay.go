package testkit

import (
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
)

var errNotThrown = errors.New("not thrown the first time")

type again struct {
	records []dice.Record
	swap    bool
}

// Again returns a Roller that deals each fighter their recorded faces. With swap,
// seats 0 and 1 get each other's.
func Again(records []dice.Record, swap bool) dice.Roller { return &again{slices.Clone(records), swap} }

func (a *again) Roll(t dice.Throw) (dice.Faces, error) {
	if a.swap {
		t.Who = 1 - t.Who
	}
	at := slices.IndexFunc(a.records, func(r dice.Record) bool { return r.Throw.Who == t.Who })
	if at < 0 || a.records[at].Throw.Dice != t.Dice {
		return dice.Faces{}, fmt.Errorf("%v of fighter %d was %w", t, t.Who, errNotThrown)
	}
	faces := a.records[at].Faces
	a.records = slices.Delete(a.records, at, at+1)
	return faces, nil
}

// StopsWithTheDice runs a rule, and then again with each of its throws failing in
// turn. It fails unless the rule returns that error every time.
func StopsWithTheDice[V any](t T, r dice.Roller, rule func(dice.Roller) (V, error)) {
	t.Helper()
	thrown := dice.Recorder{Roller: r}
	Must(rule(&thrown))
	for n, record := range thrown.Records {
		_, err := rule(Again(thrown.Records[:n], false))
		if !errors.Is(err, errNotThrown) {
			t.Fatalf("%v failed, and the rule returned: %v", record.Throw, err)
		}
	}
}
