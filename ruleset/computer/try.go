package computer

import (
	"cmp"
	"slices"

	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// What a side plays for, besides 1 for a win.
const (
	deathCost = 0.5  // if any of its player characters dies
	useCost   = 0.01 // for each use or slot of gear that it spends and no rest gives back
)

// worthTo returns what the chances are worth to a side.
func (c chances) worthTo(seat int) float64 {
	if seat == 1 {
		return 1 - c.win - deathCost*c.death[1]
	}
	return c.win - deathCost*c.death[0]
}

// stakes returns how far a small change in the fight moves its worth to a side.
func (c chances) stakes(seat int) float64 {
	return 0.02 + c.win*(1-c.win) + deathCost*c.death[seat]*(1-c.death[seat])
}

// worthOf takes in a state, and returns its worth to a side.
func (l *learner[S, C]) worthOf(s S, seat int) float64 {
	worth := l.judged(s).chances.worthTo(seat)
	for i, f := range l.fighters {
		if l.seat(i) != seat {
			continue
		}
		worth += useCost * float64(f.Gear)
		for special := range f.Specials.All() {
			if special.Per == "" && special.When != ruleset.OnDeath {
				worth -= useCost * float64(special.Uses.Max-special.Uses.Now)
			}
		}
		for d := range f.Conditions.All() {
			if d.UntilCured {
				worth -= useCost * float64(f.Spent(d.Name))
			}
		}
	}
	return worth
}

// playRound plays the choices that have been made.
func (l *learner[S, C]) playRound(d *sameDice, decide shortcut.Decide[S], s S) (S, error) {
	l.work += l.game.Cost * float64(2+len(l.fighters))
	return l.game.Play(d, decide, s, l.choices)
}

// curious is decide, but now and then makes any move. With the same dice, it does so for the same fighters.
func (l *learner[S, C]) curious(d *sameDice) shortcut.Decide[S] {
	return func(q *shortcut.Question[S]) (int, error) {
		best, err := l.decide(q)
		return vary(mix(d.seed, uint64(q.Who)+1), best, len(q.Moves)), err
	}
}

// watchRound plays the next round of a fight.
func (l *learner[S, C]) watchRound(s S, _ chances) (S, error) {
	l.beginRound(s)
	l.choose(s, l.vary)
	d := &sameDice{seed: l.random.Uint64()}
	return l.playRound(d, l.curious(d), s)
}

// tryRound is watchRound, and also tries the other choices of one fighter, and the other answers to each question.
func (l *learner[S, C]) tryRound(s S, before chances) (S, error) {
	l.beginRound(s)
	l.choose(s, l.vary)
	if err := l.tryChoices(s, before); err != nil {
		return s, err
	}
	l.beginRound(s)
	l.choose(s, l.vary)
	d := &sameDice{seed: l.random.Uint64()}
	decide := l.curious(d)
	return l.playRound(d, func(q *shortcut.Question[S]) (int, error) {
		made, err := decide(q)
		for range 2 { // a try costs much less than the round that led to it
			err = cmp.Or(err, l.tryAnswers(q, before))
		}
		return made, err
	}, s)
}

// tryChoices plays a round over and over, with one fighter's choice changed. Their allies choose again after them.
func (l *learner[S, C]) tryChoices(s S, before chances) error {
	who := l.random.IntN(len(l.choices))
	for range l.choices {
		if l.choices[who] == nil {
			who = (who + 1) % len(l.choices)
		}
	}
	if l.choices[who] == nil {
		return nil
	}
	seat := l.seat(who)
	l.forget(who)
	moves, offered, choices := l.moves[:0], l.offered[:0], l.others[:0]
	l.game.Moves(s, who, func(c *C, m shortcut.Move) {
		cells := l.cellsOf(who, nil, m)
		if !l.useless(who, m) && !slices.Contains(moves, cells) {
			moves = append(moves, cells)
			offered = append(offered, m)
			choices = append(choices, *c)
		}
	})
	l.moves, l.offered, l.others = moves, offered, choices
	unopposed := l.able[1-seat] == 0
	unchanged := l.fingerprint()
	seed := l.random.Uint64()
	d := new(sameDice)
	decide := l.curious(d)
	return l.compare(moves, before.stakes(seat), func(move int) (worth float64, err error) {
		*d = sameDice{seed: seed}
		l.look(s)
		l.forget(who)
		l.set(who, &choices[move], offered[move])
		l.choose(s, nil)
		l.spare, err = l.playRound(d, decide, l.game.Copy(l.spare, s))
		if err != nil {
			return 0, err
		}
		worth = l.worthOf(l.spare, seat)
		// The judge cannot see that a round was wasted, and a side that is ahead would waste them all.
		if l.fingerprint() == unchanged && (!d.used || unopposed) {
			worth -= 2 * before.stakes(seat)
		}
		return worth, nil
	})
}

// forget takes back a fighter's choice, and those of the allies who choose after them.
func (l *learner[S, C]) forget(who int) {
	for i := who; i < len(l.choices); i++ {
		if l.seat(i) == l.seat(who) {
			l.choices[i] = nil
			l.targets[i] = -1
		}
	}
}

// fingerprint returns a key for the fighters as they stand.
func (l *learner[S, C]) fingerprint() (key uint64) {
	for i, f := range l.fighters {
		c := &f.Character
		key = mix(key, l.sketch(i).whole)
		key = mix(key, uint64(c.HP.Now+c.STR.Now+c.DEX.Now+c.WIL.Now))
	}
	return key
}

// tryAnswers tries the answers to a question that has just been decided.
func (l *learner[S, C]) tryAnswers(q *shortcut.Question[S], before chances) error {
	l.look(q.Now)
	moves := make([]cells, len(q.Moves))
	for i, m := range q.Moves {
		moves[i] = l.cellsOf(q.Who, q.Attackers, m)
	}
	seat := l.seat(q.Who)
	asked := &l.asked[moves[0][byAttackers]]
	*asked++
	fresh := evenDice{sameDice: sameDice{seed: l.random.Uint64()}, n: *asked + uint64(moves[0][byAttackers])<<8, who: l.fighters[q.Who].ID}
	d := new(evenDice)
	decide := l.curious(&d.sameDice)
	return l.compare(moves, before.stakes(seat), func(move int) (float64, error) {
		*d = fresh
		l.work += l.game.QuestionCost * float64(2+len(l.fighters))
		after, err := q.Try(d, decide, move)
		if err != nil {
			return 0, err
		}
		return l.worthOf(after, seat), nil
	})
}

// compare tries some of a fighter's moves, and most often those that seem best or are new.
func (l *learner[S, C]) compare(moves []cells, stakes float64, try func(move int) (worth float64, err error)) error {
	if len(moves) < 2 {
		return nil
	}
	promise := make([]float32, len(moves))
	for i := range moves {
		promise[i] = l.memory.worth(&moves[i])
		if promise[i] == untried {
			promise[i] = -untried
		}
	}
	order := l.random.Perm(len(moves))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(promise[b], promise[a]) })
	for rank, move := range order {
		if rank > 1 && l.random.IntN(rank*len(moves)) >= 2*min(len(moves), 5) {
			continue
		}
		worth, err := try(move)
		if err != nil {
			return err
		}
		l.trials = append(l.trials, trial{cells: moves[move], first: rank == 0, result: float32(worth / stakes), weight: float32(stakes)})
	}
	return nil
}
