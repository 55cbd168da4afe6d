package bdp

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/dense"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Turns implements solve.TurnTaker, for this type alone. A type that embeds BoutGame and changes
// no rule can opt in with a method that passes the embedded game for solved.
func (g BoutGame) Turns(solved any) dense.Game[Bout, Reaction] {
	if !fight.Is[BoutGame](solved) {
		return nil
	}
	return boutSteps{g}
}

// boutSteps parts each fighter's condition from the rest of a bout, for the solver.
type boutSteps struct{ BoutGame }

func (g boutSteps) Check(b *Bout) error {
	s := b.State()
	if s.Result.Over() {
		return nil
	}
	for _, f := range s.Fighters {
		for special := range f.Specials.All() {
			if special.Fatigue && special.When != ruleset.Action { // one step would read both fighters
				return fmt.Errorf("a blow that costs Fatigue is %w of this solver", ruleset.ErrLimit)
			}
		}
	}
	return g.Rules.checkState(dice.NewScript(), &s)
}

func (boutSteps) Take(b *Bout, seat int) dense.Condition {
	f := &b.pair.cast[seat].Fighter
	c := dense.Condition{Body: dense.Body{HP: f.HP.Now, STR: f.STR.Now, Bleeding: int(f.Bleeding)}, Fatigue: f.Fatigue}
	f.HP.Now = 0
	f.STR.Now = 0
	f.Fatigue = 0
	f.Bleeding = 0
	return c
}

func (boutSteps) Put(b *Bout, seat int, c dense.Condition) {
	f := &b.pair.cast[seat].Fighter
	f.HP.Now = c.HP
	f.STR.Now = c.STR
	f.Fatigue = c.Fatigue
	f.Bleeding = uint8(c.Bleeding)
}

func (g boutSteps) Room(b *Bout, seat int) int {
	f := &b.pair.cast[seat].Fighter
	tires := !f.NPC || f.Knows.Block || f.Knows.Dodge || f.Knows.FightBack
	if g.Rules.NoFatigue || !tires {
		return 0
	}
	return MaxSlots - f.slots()
}

func (g boutSteps) Peek(b *Bout) dense.Point {
	s := g.Rules.open(&b.pair)
	x := &s.round
	point := dense.Point{
		Subject:  x.subject(),
		Chooses:  x.stage == reacting,
		Opens:    x.stage == ordering,
		Junction: x.stage == exchanging && x.exchange.phase == answering,
	}
	if point.Junction {
		point.Subject = 1 - x.exchange.target // the throw and its landing then make one row
	}
	s.close(new(pair))
	return point
}

func (g boutSteps) Step(r dice.Roller, b *Bout, reaction Reaction) error {
	err := g.step(r, b, reaction)
	b.simplify()
	return err
}
