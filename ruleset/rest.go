package ruleset

import "fmt"

// Rest returns the character after a short rest, which restores all HP and ends
// what [Character.AfterFight] does. The dead and the unaided dying cannot rest
// ([ErrDown]), nor the deprived ([ErrDeprived]).
func (c Character) Rest() (Character, error) {
	switch err := c.Validate(); {
	case err != nil:
		return c, err
	case c.Status == Dead || c.Status == Out:
		return c, fmt.Errorf("%w: %q is %v and cannot rest", ErrDown, c.Name, c.Status)
	case c.Deprived:
		return c, fmt.Errorf("%q is %w and gains nothing from rest", c.Name, ErrDeprived)
	}
	c = c.AfterFight()
	c.HP.Now = c.HP.Max
	if c.Status == Stable || c.Status == KnockedOut {
		c.Status = Up
	}
	return c.Settle(), nil
}

// Aid stabilises a character who is Out. They are Up again after a rest.
func (c Character) Aid() (Character, error) {
	if err := c.Validate(); err != nil {
		return c, err
	}
	if c.Status != Out {
		return c, fmt.Errorf("%w: %q is %v, and aid is for the dying", ErrChoice, c.Name, c.Status)
	}
	c.Status = Stable
	return c, nil
}

// AfterFight returns the character without what lasts only for a fight: having
// fled, and the power that an [Effect] gave their next attack. Wounds stay.
func (c Character) AfterFight() Character {
	if c.Status == Fled {
		c.Status = Up
	}
	c.NextImpaired = false
	c.NextEnhanced = false
	return c.Settle()
}
