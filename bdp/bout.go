package bdp

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A Bout is a fight between two as it is played: each attacks every round, with the
// weapon in hand, and chooses a reaction when the attack comes. It is
// comparable, and stands either between rounds or at such a choice.
type Bout struct{ pair pair }

// NewBout returns the start of a round.
func NewBout(s State) Bout {
	p := pairOfState(&s)
	p.mayFlee = true
	return Bout{p}
}

// NewBoutAt returns a bout in which the fighter in a seat must react to an attack. If
// first is set their own turn is still to come, and otherwise the round ends with it.
func NewBoutAt(s State, seat int, first bool) Bout {
	p := NewBout(s).pair
	seat = min(max(seat, 0), 1)
	attacker := 1 - seat
	fight.BeginTurn(&p.cast[attacker].Fighter.Character)
	p.advances[attacker] = false
	p.sequence[0] = attacker
	p.lengths.sequence = 1
	p.turns[attacker] = turn{target: seat, acting: true}
	if first {
		p.sequence[1] = seat
		p.lengths.sequence = 2
		p.turns[seat] = turn{target: attacker}
	} else {
		p.advances[seat] = false
		p.loads[seat] = false
		fight.BeginTurn(&p.cast[seat].Fighter.Character)
	}
	p.strikes[0] = strike{by: attacker, at: s.Range, hands: BothHands}
	p.lengths.strikes = 1
	p.progress = progress{stage: reacting, resume: aiming, actors: 1, exchange: exchange{target: seat}}
	return Bout{p}
}

// AsBout returns an encounter as the state of a [Bout], if that is all there is to it: two at Close or
// Near, neither of whom has a spare weapon or an action.
func (Rules) AsBout(e Encounter) (State, bool) {
	both := e.Combatants
	if len(both) != 2 || e.Removed != [2]ruleset.Removed{} || both[0].Side != dice.First || cmp.Or(e.Surprise, "none") != "none" {
		return State{}, false
	}
	for i := range both {
		f := &both[i].Fighter
		hasMore := !f.Spares.IsZero() || f.Actions() != nil
		if hasMore || both[i].Always != 0 || both[i].Aside || both[i].Unaware || f.Disarmed {
			return State{}, false
		}
	}
	s := New(both[0].Fighter, both[1].Fighter)
	s.Range = e.Between(both[0].Fighter.ID, both[1].Fighter.ID)
	return s, s.Range <= Near
}

// State returns the fighters and their range as they stand.
func (b Bout) State() State { return b.pair.state() }

// Attacked returns the side that must choose a reaction, or Neither between rounds.
func (b Bout) Attacked() dice.Side {
	if b.pair.progress.stage != reacting {
		return dice.Neither
	}
	return dice.SideOf(b.pair.progress.exchange.target)
}

// BoutGame is a [Bout] as package solve needs it. Use a solve.Opponent, which solves
// it with Fatigue for any fighters. Only small fights are within the limits of solve.Solve.
type BoutGame struct {
	Rules Rules
}

// Choices implements solve.Game: the reactions allowed to the one attacked, and
// otherwise just NoReaction.
func (g BoutGame) Choices(b Bout, seat int) []Reaction {
	allowed := []Reaction{NoReaction}
	if b.Attacked() != dice.SideOf(seat) || fight.Seat(seat) != nil {
		return allowed
	}
	s := scene{&g.Rules, b.pair.cast[:]}
	for reaction := Block; reaction <= FightBack; reaction++ {
		if s.forbids(seat, reaction, &b.pair.strikes[0]) == nil {
			allowed = append(allowed, reaction)
		}
	}
	return allowed
}

// Play implements solve.Game. It plays on to the next choice, or the end of the round.
func (g BoutGame) Play(r dice.Roller, _ ruleset.Ask, b Bout, choices map[int]Reaction) (Bout, struct{}, error) {
	reaction := choices[b.pair.cast[max(0, b.Attacked().Seat())].Fighter.ID]
	err := g.check(r, &b, reaction)
	next := b
	for err == nil {
		err = g.step(r, &next, reaction)
		at := next.pair.progress.stage
		if err == nil && (at == reacting || at == ordering) {
			return next, struct{}{}, nil
		}
	}
	return b, struct{}{}, err
}

func (g *BoutGame) check(r dice.Roller, b *Bout, reaction Reaction) error {
	s := b.State()
	if err := g.Rules.checkState(r, &s); err != nil {
		return err
	}
	attacked := b.Attacked()
	if attacked != dice.Neither && !slices.Contains(g.Choices(*b, attacked.Seat()), reaction) {
		return fmt.Errorf("%w: %v", ErrReaction, reaction)
	}
	return nil
}

// step takes one step of the round, and after the last begins the next round.
func (g *BoutGame) step(r dice.Roller, b *Bout, reaction Reaction) (err error) {
	s := g.Rules.open(&b.pair)
	x := &s.round
	if x.stage == reacting {
		x.respond(Response{Reaction: reaction})
	} else {
		err = x.stepAlone(r)
	}
	over := x.stage == roundOver
	s.close(&b.pair)
	if over {
		*b = NewBout(b.State())
	}
	return err
}

// Opens implements solve.Opener.
func (BoutGame) Opens(b Bout) bool { return b.Attacked() == dice.Neither }

// Roster implements solve.Game.
func (BoutGame) Roster(b Bout) []ruleset.Member {
	return Encounter{Combatants: b.pair.cast[:]}.roster()
}

// Result implements solve.Game.
func (BoutGame) Result(b Bout) ruleset.Result { return resultOf(b.pair.cast[:]) }

// Simplify implements solve.Simplifier.
func (BoutGame) Simplify(b Bout) Bout {
	b.simplify()
	return b
}

func (b *Bout) simplify() {
	first, second := &b.pair.cast[0].Fighter, &b.pair.cast[1].Fighter
	first.Fatigue = min(first.Fatigue, MaxSlots)
	second.Fatigue = min(second.Fatigue, MaxSlots)
	first.Notes = ruleset.List[string]{}
	second.Notes = ruleset.List[string]{}
	fight.Simplify(&first.Character, &second.Character, !first.Traits.IsZero() || !second.Traits.IsZero())
}

// Size implements solve.Sizer.
func (g BoutGame) Size(b Bout) int {
	const choicesAndRounds = 3
	size := choicesAndRounds
	for seat := range b.pair.cast {
		f := &b.pair.cast[seat].Fighter
		// A parry takes STR whatever the HP, and a rally gives up to 4 HP back.
		size = fight.Product(size, max(f.HP.Now, min(4, f.HP.Max))+1, f.STR.Now, boutSteps{g}.Room(&b, seat)+1)
	}
	return size
}
