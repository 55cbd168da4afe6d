package oddduel

import (
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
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
	undo := func(err error) error { // the round may be waiting for a throw, and shows only what it has told
		for i, id := range targets {
			x.player(id).now.Character = befores[i]
		}
		return err
	}
	shoots := p.choice.Effect.Highest && p.choice.Effect == p.now.shot()
	for _, id := range targets {
		impact, err := x.rules.affect(roller, p, x.player(id), shoots)
		if err != nil {
			return undo(err)
		}
		impacts = append(impacts, impact)
	}
	cost, costs := fight.Cost(&p.now.Character, p.choice.Effect)
	if costs {
		paid, impact, err := fight.Resolve(roller, cost, p.id, p.id, p.now.Character, ruleset.Damage{})
		if err != nil {
			return undo(err)
		}
		p.now.Character = paid
		impacts = append(impacts, impact)
	}
	paid, _ := p.now.Use(p.choice.Effect) // checked with the choice
	play.Fatigue = paid.Fatigue - p.now.Fatigue
	p.now.Character = paid
	if shoots {
		fight.SpendPower(&p.now.Character)
		p.now.Wear(p.now.inHand())
	}
	p.acted = true
	play.Misc = when
	play.Deed = p.choice.deed()
	play.Impacts = impacts
	return nil
}

func (x *exchange) player(id int) *player { return &x.players[x.ids.Of(id)] }

// shot returns the fighter's weapon as the effect of a Misc action. It is the same against any foe, so
// that an offer tells nothing of one who is hidden.
func (f *Fighter) shot() ruleset.Effect {
	w := f.inHand()
	return ruleset.Effect{Name: w.String(), Kind: ruleset.Damages, Dice: w.Pool(), Highest: true}
}

func (f *Fighter) inHand() *ruleset.Weapon { return fight.InHand((*ruleset.Fighter)(f)) }

// affect applies the effect of a player's choice. If they shoot, it is Impaired, Enhanced or harmless as a blow would be.
func (r *Rules) affect(roller dice.Roller, by, on *player, shoots bool) (ruleset.Impact, error) {
	e := by.choice.Effect
	if shoots {
		impaired, enhanced, harmless := by.now.Against(on.now.Character, *by.now.inHand())
		if harmless {
			return ruleset.Impact{Effect: e, On: on.id, Name: on.now.Name, Lapsed: true, Status: on.now.Status}, nil
		}
		e.Dice = ruleset.PowerOf(impaired, enhanced).Replace(e.Dice)
	}
	next, impact, err := e.Resolve(roller, by.id, on.id, on.now.Character, r.damageTo(&on.now.Character, on.drawnOut))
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
