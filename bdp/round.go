package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Round plays a round. Each combatant who is Up, is neither idle nor surprised and has not stepped aside has
// an intention, by id. React is asked for a target's response when attacks come, if the target has no
// standing order and could do anything but take them. [Rules.Reactions] lists what it may return.
// It should change nothing, since a round may be run again. If it is nil, only standing orders react.
//
// Clashes and initiative are rolled first, in the order of the combatants. Quick
// turns then go before full ones, and within each: the player characters who won
// the initiative or their clash, the NPCs, and the other player characters. Each
// of those groups acts a side at a time, in one moment: Bleeding, steps, effects, spells,
// gambits, the attacks on each target together, further steps and retreats, and last
// any morale saves. Conditions age at the end of the round, if their bearer had them when
// their own moment came. The round stops when a side is beaten.
func (r Rules) Round(roller dice.Roller, e Encounter, intentions map[int]Intention, react func(target Fighter, strikes []Strike) (Response, error)) (RoundOutcome, error) {
	x, err := r.begin(roller, e)
	if err != nil {
		return RoundOutcome{}, err
	}
	x.react = react
	return x.outcome(x.play(intentions))
}

// A round is an encounter in the course of a round. Its slices are by position.
type round struct {
	field
	turns []turnState
	pair  bool // it is that of a State, which has no morale and no actions

	react    func(target Fighter, strikes []Strike) (Response, error)
	computer *computer // in place of react
	log      *journal

	// Memory that is used again and again.
	order   []int
	aims    []fight.Aimed
	strikes []strike
	spare   *computer
	unread  Exchange // the record of an attack, if there is no log
}

// rounds keeps the memory of rounds that are over, since to allocate it is a fifth of the cost of one.
var rounds = sync.Pool{New: func() any { return new(round) }}

// begin returns a checked copy of the encounter, ready to be changed.
func (r *Rules) begin(roller dice.Roller, e Encounter) (*round, error) {
	if err := cmp.Or(r.check(roller), r.checkEncounter(e)); err != nil {
		return nil, err
	}
	e.Combatants = slices.Clone(e.Combatants)
	x := r.newRound(roller, e)
	x.log = &journal{events: make([]Incident, 0, len(x.cast))}
	return x, nil
}

// newRound returns a round in which nobody has an intention yet. It changes the encounter's combatants.
func (r *Rules) newRound(roller dice.Roller, e Encounter) *round {
	x := rounds.Get().(*round)
	intentions := x.intentions
	x.field = r.fieldOf(roller, e)
	x.intentions = slices.Grow(intentions, len(x.cast))[:len(x.cast)]
	clear(x.intentions)
	x.turns = append(x.turns, make([]turnState, len(x.cast))...)
	return x
}

// release ends the use of a round.
func (x *round) release() {
	intentions := x.intentions[:0]
	*x = round{turns: x.turns[:0], order: x.order[:0], aims: x.aims[:0], strikes: x.strikes[:0], spare: x.spare}
	x.intentions = intentions
	rounds.Put(x)
}

// outcome returns what has happened, or nothing but the error. It is the last use of x.
func (x *round) outcome(err error) (RoundOutcome, error) {
	defer x.release()
	if err != nil {
		return RoundOutcome{}, err
	}
	next := x.encounter()
	return RoundOutcome{x.log.events, next, next.Result()}, nil
}

// play checks the intentions, and carries them out.
func (x *round) play(intentions map[int]Intention) error {
	if x.over() {
		return fight.Going(x.encounter().Result())
	}
	declared := 0
	for i := range x.cast {
		id := x.fighter(i).ID
		in, ok := intentions[id]
		if !ok {
			continue
		}
		if err := x.check(i, &in); err != nil {
			return fmt.Errorf("the intention of fighter %d: %w", id, err)
		}
		x.intentions[i] = in
		declared++
	}
	if declared < len(intentions) {
		return fight.Stranger(&x.ids, intentions)
	}
	for i := range x.cast {
		if x.intentions[i].Action == "" && x.hasTurn(i) {
			return fmt.Errorf("%w: fighter %d has declared no intention", ruleset.ErrChoice, x.fighter(i).ID)
		}
	}
	return x.carryOut()
}

// carryOut is the order of a round. Every way to play one comes through here.
func (x *round) carryOut() error {
	x.drawSpares()
	if x.surprise == rollForSurprise {
		return x.rollSurprise()
	}
	if err := x.beginRound(); err != nil {
		return err
	}
	if err := x.rollOrder(); err != nil {
		return err
	}
	for waiting := x.order; len(waiting) > 0 && !x.over(); {
		moment := x.firstMoment(waiting)
		if err := x.playMoment(moment); err != nil {
			return err
		}
		waiting = waiting[len(moment):]
	}
	return x.end()
}

func (x *round) drawSpares() {
	for i := range x.cast {
		f := x.fighter(i)
		if x.intentions[i].Spare != 0 {
			*f, _ = f.Draw(x.intentions[i].Spare) // checked with the intention
			x.log.drawn(f)
		}
	}
}

// beginRound is what comes before the order is rolled.
func (x *round) beginRound() error {
	for i := range x.cast {
		if x.intentions[i].Spell.Kind == Miracle {
			x.fighter(i).give(Invoking)
		}
	}
	if !x.skilled {
		return nil
	}
	before := x.muster()
	for i := range x.cast {
		if !x.cast[i].present() {
			continue
		}
		if err := x.tellTraits(i, false); err != nil {
			return err
		}
	}
	return x.aftermath(before)
}

// rollSurprise rolls the d6, and once more if it catches someone who is watchful.
func (x *round) rollSurprise() error {
	for again := false; ; again = true {
		roll, err := dice.D(6).Sum(x.roller, dice.Label{Who: x.fighter(0).ID, For: "surprise"})
		if err != nil {
			return err
		}
		x.surprise = map[int]string{1: "first", 6: "second"}[roll.Value]
		x.log.add(Incident{Surprise: &roll})
		if again || !x.someoneWatches() {
			return nil
		}
		if err := x.settleTraits(); err != nil {
			return err
		}
	}
}

func (x *round) someoneWatches() bool {
	for i := range x.cast {
		if x.surprised(i) && x.cast[i].present() && x.callOn(i, func(t *Trait) bool { return t.Watchful }) {
			return true
		}
	}
	return false
}

// playMoment plays the turns of some allies who act together.
func (x *round) playMoment(actors []int) error {
	before := x.muster()
	if err := each(actors, x.beginTurn); err != nil {
		return err
	}
	for _, i := range actors {
		x.stepBefore(i)
	}
	if err := each(actors, x.useEffect); err != nil {
		return err
	}
	if err := each(actors, x.castSpell); err != nil {
		return err
	}
	if err := each(actors, x.tryGambit); err != nil {
		return err
	}
	if err := x.makeAttacks(actors); err != nil {
		return err
	}
	if err := each(actors, x.finishTurn); err != nil {
		return err
	}
	return x.aftermath(before)
}

func each(actors []int, do func(i int) error) error {
	for _, i := range actors {
		if err := do(i); err != nil {
			return err
		}
	}
	return nil
}

// end ages conditions, unless a side is beaten, and ends what lasts for a round.
func (x *round) end() error {
	if !x.over() {
		if err := x.ageConditions(); err != nil {
			return err
		}
	}
	for i := range x.cast {
		f := x.fighter(i)
		x.cast[i].Unaware = false
		f.end(Invoking)
		if x.intentions[i].Spare == BareHands && f.Weapon == (Weapon{}) {
			*f, _ = f.Draw(1) // it fails if they had nothing to put away
		}
	}
	x.surprise = ""
	return nil
}
