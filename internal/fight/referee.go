package fight

import (
	"cmp"
	"fmt"

	"example.com/riposte/ruleset"
)

// Reachable returns an error if an effect cannot be declared on c.
func Reachable(c *ruleset.Character, aside bool) error {
	if Gone(c.Status) {
		return c.CanAct()
	}
	return Present(c, aside)
}

// Present returns an error if c has stepped aside.
func Present(c *ruleset.Character, aside bool) error {
	if aside {
		return fmt.Errorf("%q has %w", c.Name, ruleset.ErrAside)
	}
	return nil
}

// Checked returns the next state of a fight if that is valid, and otherwise the last with the reason.
func Checked[S interface{ Validate() error }](last, next S, err error) (S, error) {
	if err := cmp.Or(err, next.Validate()); err != nil {
		return last, err
	}
	return next, nil
}

// Duelists returns two for the Rejoin of the larger fight, in which they have the ids a and b.
func Duelists(first, second ruleset.Fighter, a, b int, result ruleset.Result) ruleset.Duelists {
	first.ID = a
	second.ID = b
	return ruleset.Duelists{Fighters: [2]ruleset.Fighter{first, second}, Result: result}
}
