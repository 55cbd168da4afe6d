package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Game is a fight between two, where both reactions are sealed before each round, as
// packages solve and match need it. Pass it to them; there is no need to call its
// methods. For the game as it is played, see [BoutGame] and [EncounterGame].
//
// Counting Fatigue multiplies the states by up to a hundred, which puts all but
// small or heavily laden fighters past the solver's limit: see [Game.Tireless].
type Game struct {
	Rules Rules `json:"rules"`
}

// UnmarshalJSON reads and checks the rules, and keeps their Book.
func (g *Game) UnmarshalJSON(data []byte) error {
	book := g.Rules.Book
	err := strict.Decode(data, g)
	g.Rules.Book = book
	return err
}

// Tireless returns the same fight with Fatigue left out, which ordinary fighters
// can be solved in. Its odds differ only by the fights that last long enough to
// fill someone's slots. Pass each later state through it before looking that up.
func (g Game) Tireless(s State) (Game, State) {
	g.Rules.NoFatigue = true
	for seat := range s.Fighters {
		if f := &s.Fighters[seat]; !f.laden() {
			f.Fatigue = 0
		}
	}
	return g, s
}

// Choices implements solve.Game and match.Game: the reactions that are allowed.
func (g Game) Choices(s State, seat int) []Reaction {
	var allowed []Reaction
	for reaction := NoReaction; reaction <= FightBack && fight.Seat(seat) == nil; reaction++ {
		if g.Rules.forbidsIn(&s, seat, reaction) == nil {
			allowed = append(allowed, reaction)
		}
	}
	return allowed
}

// Next implements solve.Game.
func (g Game) Next(r dice.Roller, s State, a, b Reaction) (State, error) {
	err := g.Rules.resolve(r, &s, [2]Reaction{a, b}, nil)
	return s, err
}

// Status implements solve.Game.
func (Game) Status(s State) [2]ruleset.Status {
	return [2]ruleset.Status{s.Fighters[0].Status, s.Fighters[1].Status}
}

// Size implements solve.Game.
func (g Game) Size(s State) int {
	size := 1
	for seat := range s.Fighters {
		f, enemy := &s.Fighters[seat], &s.Fighters[1-seat]
		first, second := g.Rules.tags(&enemy.Weapon), g.Rules.tags(&enemy.Second)
		// A parry takes STR whatever the HP, and a rally gives up to 4 HP back.
		size = fight.Product(size, max(f.HP.Now, min(4, f.HP.Max))+1, f.STR.Now)
		if !g.Rules.NoFatigue && (!f.NPC || f.Knows != Known{}) {
			size = fight.Product(size, MaxSlots-f.slots()+1)
		}
		if first.Bleed|second.Bleed > 0 {
			size = fight.Product(size, 4)
		}
		if first.Shock|second.Shock|first.Push|second.Push > 0 {
			size = fight.Product(size, 2)
		}
		if g.Rules.HitLocations && !f.NPC {
			size = fight.Product(size, 8)
		}
	}
	return size
}

// The bits of a step of the solver, which is a turn or a Fight Back.
const (
	stepSecond        = 1 << iota // it is seat 1's turn
	stepAdvances                  // they began the round out of reach
	stepOtherAdvances             // so did the other, whose turn is still to come
	stepAnswer                    // no turn, but any Fight Back that is due
	stepReaction      = iota      // the target's, from this bit up
)

// Begin implements solve.Stepper. Each turn and each Fight Back is a step.
func (g Game) Begin(r dice.Roller, s State, a, b Reaction) (State, [4]byte, error) {
	reactions := [2]Reaction{a, b}
	if !s.Fighters[0].Traits.IsZero() || !s.Fighters[1].Traits.IsZero() {
		next, err := g.Next(r, s, a, b) // a trait's bonus attacks do not fit in the steps
		return next, [4]byte{}, err
	}
	if err := g.Rules.checkRound(r, &s, reactions); err != nil {
		return s, [4]byte{}, err
	}
	p := pairOfState(&s)
	stand := g.Rules.open(&p)
	err := stand.round.order(r)
	stand.close(&p)
	var steps [4]byte
	n := 0
	for place, seat := range p.sequence[:p.lengths.sequence] {
		reaction := reactions[1-seat]
		steps[n] = byte(seat) | byte(reaction)<<stepReaction
		if p.advances[seat] {
			steps[n] |= stepAdvances
		}
		if place == 0 && p.advances[1-seat] {
			steps[n] |= stepOtherAdvances
		}
		n++
		if reaction == FightBack {
			steps[n] = stepAnswer
			n++
		}
	}
	return s, steps, err
}

// StepsFit tells package solve not to use Begin and Step for a type that embeds
// Game, whose Next may be another.
func (Game) StepsFit(g any) bool { return fight.Is[Game](g) }

// Step implements solve.Stepper.
func (g Game) Step(r dice.Roller, s State, step byte) (State, error) {
	if s.Result.Over() || step == stepAnswer && s.answering == dice.Neither {
		return s, nil
	}
	p := s.midRound(step)
	stand := g.Rules.open(&p)
	x := &stand.round
	var err error
	for err == nil && x.stage != roundOver {
		err = x.step(r)
		if x.exchange.phase == answering && x.exchange.delayed.part == noPart {
			break
		}
	}
	var charged dice.Side
	other := 1 - p.sequence[0]
	if x.turns[other].moved {
		charged = dice.SideOf(other)
	}
	stand.close(&p)
	next := p.state()
	if p.progress.exchange.phase == answering {
		next.answering = dice.SideOf(other)
	}
	if !next.Result.Over() {
		next.charged = charged
	}
	return next, err
}

// midRound returns the round at the start of a step, with that turn as its last.
func (s *State) midRound(step byte) pair {
	seat := int(step & stepSecond)
	if step == stepAnswer {
		seat = s.answering.Other().Seat()
	}
	other := 1 - seat
	p := pairOfState(s)
	p.progress.stage = nextMoment
	p.sequence[0] = seat
	p.lengths.sequence = 1
	p.advances[seat] = step&stepAdvances != 0
	p.advances[other] = step&stepOtherAdvances != 0
	p.cast[other].Always = Reaction(min(step>>stepReaction, byte(FightBack)))
	for i := range p.turns {
		charged := s.charged == dice.SideOf(i)
		p.turns[i] = turn{target: 1 - i, moved: charged, approaching: charged}
	}
	if step == stepAnswer {
		p.progress = progress{stage: exchanging, resume: aiming, actors: 1, exchange: beginAnswer(other, FightBack)}
		p.strikes[0] = strike{by: seat, at: s.Range}
		p.lengths.strikes = 1
	}
	return p
}

// Name implements match.Game.
func (Game) Name() string { return "bdp" }

// Roster implements match.Game.
func (Game) Roster(s State) []ruleset.Member {
	return ruleset.Pair(s.Fighters[0].Character, s.Fighters[1].Character)
}

// Result implements match.Game.
func (Game) Result(s State) ruleset.Result { return s.Result }

// Check implements match.Game.
func (g Game) Check(s State, seat int, r Reaction) error {
	if err := fight.Seat(seat); err != nil {
		return err
	}
	return g.Rules.checkReaction(&s, seat, r)
}

// Options describes each reaction, for a match.
func (g Game) Options(s State, seat int) []ruleset.Option {
	var options []ruleset.Option
	for reaction := NoReaction; reaction <= FightBack && fight.Seat(seat) == nil; reaction++ {
		options = append(options, reaction.offer(reaction, reaction.String(), g.Rules.forbidsIn(&s, seat, reaction)))
	}
	return options
}

// Play implements match.Game.
func (g Game) Play(r dice.Roller, _ ruleset.Ask, s State, choices map[int]Reaction) (State, Outcome, error) {
	var j journal
	next := s
	err := g.Rules.resolve(r, &next, [2]Reaction{choices[0], choices[1]}, &j)
	if err != nil {
		return s, Outcome{}, &ruleset.PauseError[State]{State: next, Account: tell(g.Roster(s), j.events).Account, Err: err}
	}
	return next, Outcome{j.events, next}, nil
}

// Correct implements match.Game.
func (g Game) Correct(s State, seat int, c ruleset.Character) (State, error) {
	if err := fight.Seat(seat); err != nil {
		return s, err
	}
	s.Fighters[seat].Character = c
	s.Result = fight.Rejudge(s.Result, g.Status(s))
	return s, s.Fighters[seat].Validate()
}
