package oddduel

import (
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// misc carries out a Misc action: the caller's Act, and then the card's Effect.
func (x *exchange) misc(roller dice.Roller, p *player, play *Play, when string) error {
	if err := x.callAct(roller, p, play); err != nil {
		return err
	}
	var impacts []ruleset.Impact
	var befores []ruleset.Character
	targets := slices.Collect(p.choice.Targets.All())
	for _, id := range targets {
		befores = append(befores, x.player(id).now.Character)
	}
	for _, id := range targets {
		impact, err := x.rules.affect(roller, p.id, x.player(id), p.choice.Effect)
		if err != nil {
			// The round may be waiting for a throw, and shows only what it has told.
			for i, id := range targets {
				x.player(id).now.Character = befores[i]
			}
			return err
		}
		impacts = append(impacts, impact)
	}
	p.now.Character, _ = p.now.Use(p.choice.Effect) // checked with the choice
	p.acted = true
	play.Misc = when
	play.Deed = p.choice.deed()
	play.Impacts = impacts
	return nil
}

func (x *exchange) player(id int) *player { return &x.players[x.ids.Of(id)] }

func (r *Rules) affect(roller dice.Roller, by int, on *player, e ruleset.Effect) (ruleset.Impact, error) {
	next, impact, err := e.Resolve(roller, by, on.id, on.now.Character, r.damageTo(&on.now.Character, on.drawnOut))
	if err == nil {
		on.now.Character = next
	}
	return impact, err
}

func (x *exchange) callAct(roller dice.Roller, p *player, play *Play) error {
	if x.act == nil {
		return nil
	}
	watched := &watchedDice{Roller: roller}
	f, err := x.act(watched, p.id, p.choice.Deed, p.now)
	if err == nil {
		f.Character = f.Settle()
		err = f.Validate()
	}
	switch {
	case watched.err != nil:
		return watched.err
	case err != nil && x.forgiving:
		play.Failure = ruleset.Printable(err.Error())
	case err != nil:
		return fmt.Errorf("the Misc action of fighter %d: %w", p.id, err)
	default:
		p.now = f
	}
	return nil
}

// watchedDice tells a fault of the dice, or a wait for them, from a fault of the Act.
type watchedDice struct {
	dice.Roller
	err error
}

func (w *watchedDice) Roll(t dice.Throw) (dice.Faces, error) {
	faces, err := w.Roller.Roll(t)
	if err != nil {
		w.err = err
	}
	return faces, err
}
