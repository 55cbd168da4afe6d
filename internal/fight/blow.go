package fight

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/prose"
	"example.com/riposte/ruleset"
)

// Power returns the power of an attack, with any further causes, and whether it is harmless. It
// uses up what an effect gave the attacker's next attack.
func Power(by, on *ruleset.Character, w ruleset.Weapon, impaired, enhanced bool) (_ ruleset.Power, harmless bool) {
	impairs := by.Impaired || by.NextImpaired
	enhances := by.Enhanced || by.NextEnhanced
	if Borne(by, on) || on.Status != ruleset.Up {
		impairs, enhances, harmless = by.Against(*on, w)
	}
	SpendPower(by)
	return ruleset.PowerOf(impaired || impairs, enhanced || enhances), harmless
}

// SpendPower uses up what an effect gave a character's next attack.
func SpendPower(c *ruleset.Character) {
	c.NextImpaired = false
	c.NextEnhanced = false
}

// Borne reports whether either of two has a condition. Asking first keeps the usual round quick.
func Borne(a, b *ruleset.Character) bool { return !a.Conditions.IsZero() || !b.Conditions.IsZero() }

// Idle reports whether a character is idle, and is quick for one with no condition.
func Idle(c *ruleset.Character) bool { return !c.Conditions.IsZero() && c.Idle() }

// Busy returns an error if a character is idle.
func Busy(c *ruleset.Character) error {
	if Idle(c) {
		return fmt.Errorf("%w: %q is idle, and has no turn", ruleset.ErrChoice, c.Name)
	}
	return nil
}

// Helpless reports whether someone is down, and yet can be attacked while the fight goes on.
func Helpless(s ruleset.Status) bool {
	return s == ruleset.KnockedOut || s == ruleset.Paralysed || s == ruleset.Delirious
}

// Gone reports whether nothing more can befall someone in this fight.
func Gone(s ruleset.Status) bool { return s == ruleset.Dead || s == ruleset.Fled }

// Attackable returns an error unless a character is Up or helpless.
func Attackable(c *ruleset.Character) error {
	if c.Status == ruleset.Up || Helpless(c.Status) {
		return nil
	}
	return c.CanAct()
}

// Follows reports whether an effect that follows a blow reaches someone. One that is only told
// is told even of the dead, so that the referee sees it.
func Follows(e ruleset.Effect, on ruleset.Status) bool {
	onlyTold := prose.OnlyTells(e)
	return onlyTold || !Gone(on)
}

// Resolve is ruleset.Effect.Resolve for an effect that Follows.
func Resolve(r dice.Roller, e ruleset.Effect, by, on int, c ruleset.Character, d ruleset.Damage) (ruleset.Character, ruleset.Impact, error) {
	next, impact, err := e.Resolve(r, by, on, c, d)
	impact.Lapsed = !Follows(e, c.Status) || impact.Lapsed && !Gone(c.Status)
	return next, impact, err
}

// An Apply resolves an effect on the fighter with id on, by a game's own rules of damage. The
// fighter with id by throws its dice.
type Apply func(c ruleset.Character, by, on int, e ruleset.Effect) (ruleset.Character, ruleset.Impact, error)

// Sequels reports whether anything may follow a blow.
func Sequels(by, on *ruleset.Character, h *ruleset.Harm) bool {
	return h.Damage > 0 && (!by.Specials.IsZero() || !on.Specials.IsZero())
}

// A Blow is one that has landed.
type Blow struct {
	By, On     *ruleset.Character
	ByID, OnID int
	Melee      bool
	Laden      bool // the striker has no slot for Fatigue
	Alone      bool // the fight has no others
}

// Follow applies what follows a blow, for its victim and then for its striker, and adds it to the
// harm. The victim's own specials answer after that. After an error nothing has changed.
func (b Blow) Follow(h *ruleset.Harm, apply Apply) error {
	var after, back []ruleset.Impact
	var err error
	befall := func(c *ruleset.Character, by, on int, effects ruleset.List[ruleset.Effect], record *[]ruleset.Impact) {
		if err == nil {
			*c, *record, err = follow(*c, by, on, effects, *record, apply)
		}
	}
	striker, onVictim, onStriker := b.By.Follow(*h, b.Laden)
	back = Tired(b.ByID, b.By, &striker)
	victim := *b.On
	befall(&victim, b.ByID, b.OnID, onVictim, &after)
	befall(&striker, b.ByID, b.ByID, onStriker, &back)
	paid, onStriker, onVictim := victim.Answer(*h, b.Melee, b.Alone)
	after = append(after, Tired(b.OnID, &victim, &paid)...)
	victim = paid
	befall(&victim, b.OnID, b.OnID, onVictim, &after)
	befall(&striker, b.OnID, b.ByID, onStriker, &back)
	if err != nil {
		return err
	}
	*b.By = striker
	*b.On = victim
	h.After = after
	h.Back = back
	return nil
}

// Tired returns the record of any Fatigue that a special has cost the fighter with an id.
func Tired(id int, before, after *ruleset.Character) []ruleset.Impact {
	if after.Fatigue == before.Fatigue {
		return nil
	}
	return []ruleset.Impact{{Effect: ruleset.Effect{Name: "Fatigue"}, On: id, Name: after.Name, Status: after.Status, Fatigue: after.Fatigue - before.Fatigue}}
}

func follow(c ruleset.Character, by, on int, effects ruleset.List[ruleset.Effect], impacts []ruleset.Impact, apply Apply) (_ ruleset.Character, _ []ruleset.Impact, err error) {
	for e := range effects.All() {
		if !Follows(e, c.Status) {
			continue
		}
		var impact ruleset.Impact
		c, impact, err = apply(c, by, on, e)
		if err != nil {
			return c, impacts, err
		}
		impacts = append(impacts, impact)
	}
	return c, impacts, nil
}

// BeginTurn begins a character's turn, and is quick for one with no condition.
func BeginTurn(c *ruleset.Character) {
	if !c.Conditions.IsZero() {
		*c = c.BeginTurn()
	}
}

// EndTurn ages the conditions of the fighter with an id, and adds what came of it to a list.
// After an error nothing has changed.
func EndTurn(r dice.Roller, c *ruleset.Character, id int, hasActions bool, aged *[]ruleset.Impact, apply Apply) error {
	if c.Conditions.IsZero() {
		return nil
	}
	next, impacts, err := c.EndTurn(r, id, hasActions, func(c ruleset.Character, e ruleset.Effect) (ruleset.Character, ruleset.Impact, error) {
		return apply(c, id, id, e)
	})
	if err != nil {
		return err
	}
	*c = next
	*aged = append(*aged, impacts...)
	return nil
}

// Steady reports whether blows and turns leave all that a character bears as it is, and nothing that
// follows their own blows is used up, helps them or lasts. The solver can then take blows one by one.
func Steady(c *ruleset.Character) bool {
	for d := range c.Conditions.All() {
		if d.Rounds > 0 || d.UntilSave != 0 || d.Each.Name != "" || d.UntilHurt || d.UntilFall {
			return false
		}
	}
	for s := range c.Specials.All() {
		plain := s == ruleset.Special{Effect: s.Effect, When: ruleset.OnCritical} && s.Effect.Gives.IsZero()
		if s.When != ruleset.Action && !plain {
			return false
		}
	}
	return true
}

// Pay returns a fighter's character after they pay for an action, or why they cannot.
func Pay(f *ruleset.Fighter, e ruleset.Effect) (ruleset.Character, error) {
	paid, err := f.Use(e)
	if paid.Fatigue > f.Fatigue && paid.Fatigue-f.Fatigue > f.FreeSlots() {
		return f.Character, fmt.Errorf("%w: %q has no free slot for the Fatigue", ruleset.ErrChoice, f.Name)
	}
	return paid, err
}

// Cost returns the loss that befalls a character when they use an action, if there is one. Ask before they pay.
func Cost(c *ruleset.Character, e ruleset.Effect) (ruleset.Effect, bool) {
	for _, s := range c.Actions() {
		if s.Effect == e {
			return s.Cost, s.Cost != ruleset.Effect{}
		}
	}
	return ruleset.Effect{}, false
}

// InHand returns the weapon that a fighter uses in a game which has no choice of them: the first that is not spent.
func InHand(f *ruleset.Fighter) *ruleset.Weapon {
	if f.Weapon.Uses.Max == 0 {
		return &f.Weapon
	}
	for _, w := range f.Weapons() {
		if f.UsesLeft(&w) != 0 {
			return &w
		}
	}
	return new(ruleset.Weapon)
}
