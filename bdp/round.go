package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/shortcut"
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
// of those groups acts a side at a time, in one moment: Bleeding, steps, effects,
// gambits, the attacks on each target together, further steps and retreats, and last
// any morale saves. Conditions age at the end of the round, if their bearer had them when
// their own moment came. The round stops when a side is beaten.
func (r Rules) Round(roller dice.Roller, e Encounter, intentions map[int]Intention, react func(target Fighter, strikes []Strike) (Response, error)) (RoundOutcome, error) {
	x, err := r.begin(roller, e)
	if err != nil {
		return RoundOutcome{}, err
	}
	x.react = react
	return x.outcome(x.play(roller, intentions))
}

// A round is an encounter in the course of a round. Its slices are by position.
type round struct {
	field
	progress
	intentions []Intention
	turns      []turn
	sequence   []int         // those who have yet to finish their turn, in order
	aims       []fight.Aimed // the attacks of this moment that are still to come
	strikes    []strike      // those on the present target
	helpless   []bool        // down when the round began, and open to attack; nil between two

	react    func(target Fighter, strikes []Strike) (Response, error)
	decide   shortcut.Decide[Encounter] // in place of react
	unread   Exchange                   // the record, if there is no log
	question question
	mayFlee  bool // between two, there is morale
	log      *journal
	record   *Exchange // of the present attack
}

// A stage is the next step of a round.
type stage uint8

// The stages, in the order that they come.
const (
	ordering   stage = iota
	nextMoment       // pick the allies who act together
	waking           // one of them Bleeds, or loses the turn
	preparing        // steps and effects
	scheming         // one's gambit
	aiming           // gather the attacks on the next target
	reacting         // the decision: that target's response
	exchanging       // a step of the exchange
	following        // Push, and any bonus attacks
	finishing        // further steps, retreats and morale
	ageing           // one's conditions
	roundOver
)

// progress is where a round has got to. It is comparable.
type progress struct {
	stage  stage
	resume stage // what follows the present attack and its bonus attacks
	actors int   // the first so many of the sequence act in this moment
	actor  int   // the next of those

	exchange exchange
	kind     attackKind
	owed     [2]bonus

	before [2]fight.Headcount // by side, when the moment began
	shaken [2]bool            // by side: a blow has called for a morale save
}

// begin returns a checked copy of the encounter, ready to be changed.
func (r *Rules) begin(roller dice.Roller, e Encounter) (*round, error) {
	e.Combatants = slices.Clone(e.Combatants)
	f, err := r.checked(e)
	if err := cmp.Or(r.check(roller), err); err != nil {
		return nil, err
	}
	x := r.newRound(f)
	x.log = &journal{events: make([]Incident, 0, len(f.cast))}
	return x, nil
}

// checked returns an encounter as a field, if these rules can play it.
func (r *Rules) checked(e Encounter) (field, error) {
	f, err := e.field()
	if err := cmp.Or(r.Validate(), err); err != nil {
		return field{}, err
	}
	for i := range f.cast {
		if err := r.knows(f.fighter(i)); err != nil {
			return field{}, err
		}
	}
	if !r.second() && cmp.Or(e.Surprise, "none") != "none" {
		return field{}, r.lacks("surprise")
	}
	return f, nil
}

// newRound returns a round in which nobody has an intention yet.
func (r *Rules) newRound(f field) *round {
	f.rules = r
	x := rounds.Get().(*round)
	x.field = f
	x.intentions = append(x.intentions, make([]Intention, len(x.cast))...)
	x.turns = append(x.turns, make([]turn, len(x.cast))...)
	for i := range x.cast {
		x.helpless = append(x.helpless, fight.Helpless(x.fighter(i).Status))
	}
	return x
}

// rounds keeps the working memory of rounds that are over, since to allocate it is a
// fifth of the cost of one.
var rounds = sync.Pool{New: func() any { return new(round) }}

// release ends the use of a round that begin returned.
func (x *round) release() {
	*x = round{intentions: x.intentions[:0], turns: x.turns[:0], sequence: x.sequence[:0], aims: x.aims[:0], strikes: x.strikes[:0], helpless: x.helpless[:0], question: x.question}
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

func (x *round) play(roller dice.Roller, intentions map[int]Intention) error {
	if err := x.declare(intentions); err != nil {
		return err
	}
	return x.carryOut(roller)
}

// carryOut plays the intentions that have been declared.
func (x *round) carryOut(roller dice.Roller) error {
	for i := range x.cast {
		f := x.fighter(i)
		if x.intentions[i].Spare > 0 {
			*f, _ = f.Draw(x.intentions[i].Spare) // checked with the intention
			x.log.add(Incident{Drawn: &Deed{Who: f.who(), Grip: f.grip()}})
		}
	}
	if x.surprise == rollForSurprise {
		return x.rollSurprise(roller)
	}
	if err := x.run(roller); err != nil {
		return err
	}
	for i := range x.cast {
		x.cast[i].Unaware = false
	}
	x.surprise = ""
	return nil
}

func (x *round) rollSurprise(roller dice.Roller) error {
	roll, err := dice.D(6).Sum(roller, dice.Label{Who: x.fighter(0).ID, For: "surprise"})
	if err == nil {
		x.surprise = map[int]string{1: "first", 6: "second"}[roll.Value]
		x.log.add(Incident{Surprise: &roll})
	}
	return err
}

// declare checks the intentions.
func (x *round) declare(intentions map[int]Intention) error {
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
		f, in := x.fighter(i), &x.intentions[i]
		if in.Action == "" && x.cast[i].present() && !f.idle() && !x.surprised(i) {
			return fmt.Errorf("%w: fighter %d has declared no intention", ruleset.ErrChoice, f.ID)
		}
	}
	return nil
}

// run takes steps until the round is over.
func (x *round) run(roller dice.Roller) error {
	for x.stage != roundOver {
		if err := x.step(roller); err != nil {
			return err
		}
	}
	return nil
}

// step is the order of a round. Every way to play one comes through here.
func (x *round) step(roller dice.Roller) error {
	switch x.stage {
	case ordering:
		return x.order(roller)
	case nextMoment:
		x.beginMoment()
	case waking:
		return x.wake(roller)
	case preparing:
		return x.prepare(roller)
	case scheming:
		return x.scheme(roller)
	case aiming:
		x.aim()
	case reacting:
		return x.ask()
	case exchanging:
		err := x.exchange.step(roller, &x.scene, x.strikes, x.record)
		if x.exchange.phase == settled {
			x.stage = following
		}
		return err
	case following:
		x.follow()
	case finishing:
		return x.finish(roller)
	case ageing:
		return x.age(roller)
	case roundOver:
	}
	return nil
}

// subject returns the one fighter whose HP, STR, Fatigue or Bleeding the next step
// reads, or -1. It holds for a round of nothing but attacks, with no morale.
func (x *round) subject() int {
	switch x.stage {
	case waking:
		return x.sequence[x.actor]
	case ageing:
		return x.actor
	case reacting:
		return x.exchange.target
	case exchanging:
		return x.exchange.subject()
	default:
		return -1
	}
}

// beginMoment picks the allies who are next in the order.
func (x *round) beginMoment() {
	if x.over() {
		x.stage = roundOver
		return
	}
	if len(x.sequence) == 0 {
		x.beginAgeing()
		return
	}
	first := x.sequence[0]
	x.actors = 0
	for _, i := range x.sequence {
		if x.turns[i].beat != x.turns[first].beat || x.cast[i].Side != x.cast[first].Side {
			break
		}
		x.actors++
	}
	x.before = x.muster()
	x.stage = waking
}

// moment returns the allies who are acting together.
func (x *round) moment() []int { return x.sequence[:x.actors] }
