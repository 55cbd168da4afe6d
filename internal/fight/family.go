package fight

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// SpendPower returns the power of c's attack, with any further causes, and uses up
// what an effect gave their next attack.
func SpendPower(c *ruleset.Character, impaired, enhanced bool) ruleset.Power {
	impaired = impaired || c.Impaired || c.NextImpaired
	enhanced = enhanced || c.Enhanced || c.NextEnhanced
	c.NextImpaired = false
	c.NextEnhanced = false
	return ruleset.PowerOf(impaired, enhanced)
}

// Scale says what being a detachment, a large group that fights as one, does to an
// attack.
type Scale struct{ Impaired, Enhanced, Blast bool }

// ScaleOf returns the scale of an attack, given whether the attacker and the target
// are detachments, and whether the weapon is Blast.
func ScaleOf(attacker, target, blast bool) Scale {
	switch {
	case attacker && !target:
		return Scale{Enhanced: true, Blast: true}
	case target && !attacker:
		return Scale{Impaired: !blast, Blast: blast}
	default:
		return Scale{Blast: blast}
	}
}

// Modified returns a damage roll with the extra damage that is added once it lands.
func Modified(roll, modifier int) int { return max(0, roll+modifier) }

// Qualities returns an error unless a weapon can have this modifier and hurt this
// ability.
func Qualities(name string, modifier int, hurts ruleset.Stat) error {
	if modifier > ruleset.MaxScore || modifier < -ruleset.MaxScore {
		return fmt.Errorf("%w %.40q: the modifier is %w of %d", ruleset.ErrWeapon, name, ruleset.ErrLimit, ruleset.MaxScore)
	}
	if hurts != 0 && hurts != ruleset.DEX && hurts != ruleset.WIL {
		return fmt.Errorf("%w %.40q: it can hurt DEX or WIL in place of STR, not %v", ruleset.ErrWeapon, name, hurts)
	}
	return nil
}

// Follows reports whether an effect that follows Critical Damage reaches the victim.
// One that is only told is told even of the dead, so that the referee sees it.
func Follows(e ruleset.Effect, victim ruleset.Status) bool {
	return e.Kind == ruleset.Tells || victim != ruleset.Dead && victim != ruleset.Fled
}

// Resolve is ruleset.Effect.Resolve for an effect that Follows.
func Resolve(r dice.Roller, e ruleset.Effect, by, on int, c ruleset.Character, d ruleset.Damage) (ruleset.Character, ruleset.Impact, error) {
	next, impact, err := e.Resolve(r, by, on, c, d)
	impact.Lapsed = !Follows(e, c.Status)
	return next, impact, err
}

// FollowCritical applies an attacker's effects to a victim whom Critical Damage has
// put down, and adds them to the harm.
func FollowCritical(r dice.Roller, by, on int, effects ruleset.List[ruleset.Effect], victim *ruleset.Character, h *ruleset.Harm) error {
	for e := range effects.All() {
		if !Follows(e, victim.Status) {
			continue
		}
		next, impact, err := Resolve(r, e, by, on, *victim, ruleset.Damage{Armor: victim.Worn()})
		if err != nil {
			return err
		}
		*victim = next
		h.After = h.After.With(impact)
	}
	return nil
}

// Reachable returns an error if an effect cannot be declared on c.
func Reachable(c *ruleset.Character, aside bool) error {
	if c.Status == ruleset.Dead || c.Status == ruleset.Fled {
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

// Return returns two duelists as they come back to a larger fight, and which of
// them yielded, and so has Fled.
func Return(d ruleset.Duelists) (back [2]ruleset.Character, yielded [2]bool, err error) {
	if err := d.Result.Validate(); err != nil {
		return back, yielded, err
	}
	if !d.Result.Over() {
		return back, yielded, fmt.Errorf("%w: the duel is not over; to stop it, interfere", ruleset.ErrState)
	}
	gaveUp := d.Result.Ending == ruleset.Yielded || d.Result.Ending == ruleset.Forfeit
	for seat, c := range d.Characters {
		if err := c.Validate(); err != nil {
			return back, yielded, err
		}
		yielded[seat] = gaveUp && d.Result.By.Seat() == seat && c.Status == ruleset.Up
		if yielded[seat] {
			c.Status = ruleset.Fled
		}
		back[seat] = c
	}
	return back, yielded, nil
}

// Duel returns an error unless two members are enemies who can step aside, or, if
// aside is set, who have. The members' own flags are in are.
func Duel(pair [2]ruleset.Member, are [2]bool, aside bool) error {
	if pair[0].Side == pair[1].Side {
		return fmt.Errorf("%w: fighters %d and %d are not enemies", ruleset.ErrChoice, pair[0].ID, pair[1].ID)
	}
	for seat := range pair {
		c := &pair[seat].Character
		switch {
		case aside && !are[seat]:
			return fmt.Errorf("%w: %q has not stepped aside", ruleset.ErrChoice, c.Name)
		case aside:
		case are[seat]:
			return Present(c, true)
		case c.Status != ruleset.Up:
			return c.CanAct()
		}
	}
	return nil
}
