package computer

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

const (
	effort   = 350_000 // in the units of a game's Cost
	watching = 0.05    // the share of it that goes on fights in which no move is tried
	fading   = 0.8     // what a trial counts for after each later stage
)

// stages is the share of the effort that each stage of learning gets.
var stages = [...]float64{0.05, 0.1, 0.15, 0.2, 0.25, 0.25}

// A learner plays one fight many times over, to fill a player's memory.
type learner[S, C any] struct {
	run[S, C]
	start  S
	random *rand.Rand
	judge  *judge
	work   float64
	wins   float64 // the first side's share, lately

	mortal   []bool // by position: a player character who was Up when this fight began
	examples []example
	trials   []trial
	asked    [1 << cellBits]uint64 // how often a question has been tried, by who was asked and who attacked

	// Memory that is used again and again.
	measures []measure
	spare    S
	moves    []cells
	offered  []shortcut.Move
	others   []C
	members  []ruleset.Member
}

func newLearner[S, C any](p *Player[S, C], s S) *learner[S, C] {
	const seed = 0x6c6561726e // any but a likely one, so that no odds are found with the same dice
	return &learner[S, C]{run: run[S, C]{Player: p}, start: s, random: rand.New(dice.NewSeeded(seed)), judge: newJudge(), wins: 0.5}
}

// vary now and then returns any move in place of the best, so that the computer sees what follows from each.
func vary(random uint64, best, of int) int {
	const oneIn = 10
	if random>>32%oneIn == 0 {
		return int(uint32(random) % uint32(of))
	}
	return best
}

func (l *learner[S, C]) vary(best, of int) int { return vary(l.random.Uint64(), best, of) }

// learn goes in stages. In each it watches fights, to judge who is ahead in a state, and then tries moves
// against each other by that judge.
func (l *learner[S, C]) learn(ctx context.Context) error {
	l.look(l.start)
	if l.able == [2]int{} || fight.ResultAmong(l.roster()).Over() {
		return walk.Expired(ctx)
	}
	for _, share := range stages {
		work := share * effort
		if err := l.playFor(ctx, work*watching, l.watchRound); err != nil {
			return err
		}
		l.judge.fit(l.examples)
		l.examples = l.examples[len(l.examples)/5:] // the oldest came of the worst play
		for i := range l.trials {
			l.trials[i].weight *= fading
		}
		if err := l.playFor(ctx, work*(1-watching), l.tryRound); err != nil {
			return err
		}
		if len(l.trials) == 0 { // nobody ever has a choice
			return nil
		}
		l.memory.fit(l.trials)
	}
	return nil
}

// playFor plays fights until it has done so much work.
func (l *learner[S, C]) playFor(ctx context.Context, work float64, playRound func(S, chances) (S, error)) error {
	for until := l.work + work; l.work < until; {
		if err := cmp.Or(walk.Expired(ctx), l.play(ctx, playRound)); err != nil {
			return err
		}
	}
	return nil
}

// play plays one fight, and keeps each of its states as an example.
func (l *learner[S, C]) play(ctx context.Context, playRound func(S, chances) (S, error)) (err error) {
	const mostRounds = 40
	s := l.setUp()
	l.work++
	// Every other fight goes without skills' moves. If one were always made at once, its later price would never show.
	l.plain = !l.plain
	first := len(l.examples)
	e := l.judged(s)
	for round := 0; round < mostRounds && !l.game.result(s).Over() && ctx.Err() == nil; round++ {
		e.measures = slices.Clone(e.measures)
		l.examples = append(l.examples, e)
		s, err = playRound(s, e.chances)
		if err != nil {
			return err
		}
		e = l.judged(s)
	}
	l.wins += (e.chances.win - l.wins) / 50
	lookBack(l.examples[first:], e.chances)
	return nil
}

// lookBack gives each state of a fight what came of it. That is partly how the fight ended, and partly how the
// judge saw the states between, which varies less.
func lookBack(states []example, came chances) {
	const trust = 0.1 // in the judge, at each step
	for i := len(states) - 1; i >= 0; i-- {
		seen := states[i].chances
		states[i].chances = came
		came.win += trust * (seen.win - came.win)
		for seat := range came.death {
			came.death[seat] += trust * (seen.death[seat] - came.death[seat])
		}
	}
}

// setUp returns the fight with some fighters hurt or left out, and more so on the side that has been winning.
// Then the computer learns of states that play seldom reaches, and of close ones even in a lopsided fight.
func (l *learner[S, C]) setUp() S {
	var hurt [2]float64
	if l.random.IntN(2) == 0 {
		hurt[0] = l.random.Float64() * (0.2 + l.wins)
		hurt[1] = l.random.Float64() * (1.2 - l.wins)
	}
	s := l.thinned(hurt)
	for i, f := range l.fighters {
		part := func(of int) int { return int(float64(of) * min(1, hurt[l.seat(i)]*l.random.Float64())) }
		c := &f.Character
		if c.Status == ruleset.Up {
			c.HP.Now -= min(c.HP.Now, part(2*c.HP.Now+1))
			c.STR.Now -= part(c.STR.Now - 1)
		}
		if l.mortal[i] {
			c.Fatigue += part(l.game.freeSlots(f))
		}
	}
	return l.game.store(s, l.fighters)
}

// thinned returns a copy of the fight without some of its fighters, and takes it in.
func (l *learner[S, C]) thinned(hurt [2]float64) S {
	const crowd = 12 // a larger fight is learned from parts of it
	all := l.game.Fighters(nil, l.start)
	keep := make([]bool, len(all))
	var anyUp [2]bool
	for _, i := range l.random.Perm(len(all)) {
		seat := seatOf(&all[i])
		status := all[i].Status
		stays := l.random.Float64() < (1-hurt[seat]/2)*min(1, crowd/float64(len(all)))
		keep[i] = stays && !fight.Gone(status) || status == ruleset.Up && !anyUp[seat]
		anyUp[seat] = anyUp[seat] || status == ruleset.Up
	}
	s := l.game.Only(l.start, keep)
	l.fighters = l.game.Fighters(l.fighters[:0], s)
	l.kinds = l.kinds[:0]
	l.mortal = l.mortal[:0]
	for i, f := range all {
		if keep[i] || len(l.fighters) == len(all) { // not every game can leave someone out
			l.kinds = append(l.kinds, l.kindByID[f.ID])
			l.mortal = append(l.mortal, !f.NPC && f.Status == ruleset.Up)
		}
	}
	return s
}

func (l *learner[S, C]) roster() []ruleset.Member {
	l.members = l.members[:0]
	for _, f := range l.fighters {
		l.members = append(l.members, ruleset.Member{ID: f.ID, Side: f.Side, Character: f.Character, Merciful: f.Merciful})
	}
	return l.members
}

// judged takes in a state, and returns its chances. To run away counts as a death, so that the computer never does.
func (l *learner[S, C]) judged(s S) (e example) {
	l.look(s)
	result := l.game.result(s)
	var roster []ruleset.Member
	if result.Over() {
		roster = l.roster()
	}
	var atRisk [2]bool
	for i, f := range l.fighters {
		if !l.mortal[i] {
			continue
		}
		atRisk[l.seat(i)] = true
		gone := fight.Gone(f.Status) || result.Ending == ruleset.Disengaged
		if gone || result.Over() && fight.Forsaken(&roster[i], roster) {
			e.chances.death[l.seat(i)] = 1
		}
	}
	if result.Over() {
		e.chances.win = [...]float64{dice.Neither: 0.5, dice.First: 1, dice.Second: 0}[result.Winner]
		return e
	}
	e.measures = l.measure(s)
	e.chances.win = l.judge.win.chance(e.measures)
	for seat := range e.settled {
		e.settled[seat] = !atRisk[seat] || e.chances.death[seat] == 1
		if !e.settled[seat] {
			e.chances.death[seat] = l.judge.death[seat].chance(e.measures)
		}
	}
	return e
}

// measure returns the measures of the state that has been taken in. They hold until the next call.
func (l *learner[S, C]) measure(s S) []measure {
	l.measures = l.judge.measures(l.measures, l.fighters, l.kinds, l.game.freeSlots)
	if l.game.Acting == nil {
		return l.measures
	}
	turn := 0.5
	if l.game.Acting(s) == dice.Second {
		turn = -turn
	}
	l.measures = l.judge.note(l.measures, nameOf(0, 0, ofTurn), 0.7, turn)
	return l.measures
}
