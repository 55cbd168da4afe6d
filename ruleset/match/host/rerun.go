package host

import (
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

var errWaiting = errors.New("waiting for a player")

// A rerun plays a round with the throws and decisions that are known, and stops at
// the first question. Each is matched to its fighter, not to its position, so that
// a round saved halfway survives a fix to the rules.
type rerun struct {
	roller    dice.Roller
	seats     []match.Seat
	throws    []dice.Record
	decisions []decision
	otherwise ruleset.Ask // if it is not to stop for a decision

	rolled   []dice.Record
	question *asking
	decision ruleset.Decision // if that is the question
}

func (r *rerun) Roll(t dice.Throw) (dice.Faces, error) {
	at := slices.IndexFunc(r.throws, func(k dice.Record) bool { return k.Throw.Who == t.Who && k.Throw.Dice == t.Dice })
	if at >= 0 {
		faces := r.throws[at].Faces
		r.throws = slices.Delete(r.throws, at, at+1)
		return faces, nil
	}
	seat := seatOf(r.seats, t.Who)
	realDice := seat >= 0 && r.seats[seat].RealDice
	if realDice || r.question != nil || r.roller == nil {
		return dice.Faces{}, r.stop(asking{Kind: match.RealThrow, Fighter: t.Who, Throw: t})
	}
	faces, err := r.roller.Roll(t)
	r.rolled = append(r.rolled, dice.Record{Throw: t, Faces: faces})
	return faces, err
}

func (r *rerun) ask(d ruleset.Decision) (string, error) {
	at := slices.IndexFunc(r.decisions, func(k decision) bool { return k.fighter == d.Who && slices.Contains(d.Options, k.option) })
	if at >= 0 {
		option := r.decisions[at].option
		r.decisions = slices.Delete(r.decisions, at, at+1)
		return option, nil
	}
	if r.otherwise != nil {
		return r.otherwise(d)
	}
	if r.question == nil {
		r.decision = d
	}
	return "", r.stop(asking{Kind: match.Decision, Fighter: d.Who, Prompt: d.Prompt, Options: d.Options})
}

func (r *rerun) stop(q asking) error {
	if r.question == nil {
		r.question = &q
	}
	return errWaiting
}

// A pause is the fight as it stands, even while a round waits for an answer.
type pause struct {
	*scene
	decision ruleset.Decision
	told     ruleset.Account // of the round so far
}

// run plays what an entry began, a round or a ruling, from the state of a position.
func (p *position) run(began *entry, r *rerun, choices map[int]any) (*scene, callResult, error) {
	sc, err := p.at.scene()
	switch {
	case err != nil:
		return nil, callResult{}, err
	case began.Returns && sc.returning():
		return sc.rejoin(r, *sc.duel.Back)
	case began.Targets != nil:
		return sc.affect(r, began.Effect, began.Targets)
	}
	return sc.play(r, r.ask, choices)
}

// chosen returns the choices of the round.
func (p *position) chosen() (map[int]any, error) {
	choices := make(map[int]any, len(p.choices))
	for id, choice := range p.choices {
		var err error
		choices[id], err = choice.value()
		if err != nil {
			return nil, match.Unreadable(p.at.N+1, nil, fmt.Errorf("the choice of fighter %d, here or later: %w", id, err))
		}
	}
	return choices, nil
}

// replay plays what is waiting as far as it has got.
func (p *position) replay() (*pause, error) {
	choices, err := p.chosen()
	if err != nil {
		return nil, err
	}
	r := rerun{throws: slices.Clone(p.throws), decisions: slices.Clone(p.decisions)}
	next, t, _ := p.run(p.parts[0], &r, choices) // the error is that it waits
	if r.question == nil {                       // the rules have changed since, so the answer will settle it
		next, err = p.at.scene()
		return &pause{scene: next}, err
	}
	return &pause{next, r.decision, t.told}, nil
}
