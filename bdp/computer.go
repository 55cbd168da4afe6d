package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/shortcut"
)

// A computer makes the responses of one round, and tries them in a copy of it.
type computer struct {
	decide    shortcut.Decide[Encounter]
	question  shortcut.Question[Encounter]
	responses []Response

	// What the question is about.
	round   *round
	attack  attack
	isBonus bool
	casting *casting // in place of those two

	trial round
	cast  []Combatant // of that
	next  *computer
}

// deciding returns a computer, in the memory of any earlier one.
func (c *computer) deciding(decide shortcut.Decide[Encounter]) *computer {
	if c == nil {
		c = new(computer)
		c.question.Try = c.try
	}
	c.decide = decide
	return c
}

var reactionKeys = func() (keys [FightBack + 1]uint64) {
	for reaction := NoReaction; reaction <= FightBack; reaction++ {
		keys[reaction] = shortcut.Key(reaction.String())
	}
	return keys
}()

// ask begins a question to the combatant at a position.
func (c *computer) ask(x *round, who int) *shortcut.Question[Encounter] {
	c.round = x
	c.casting = nil
	c.responses = c.responses[:0]
	q := &c.question
	*q = shortcut.Question[Encounter]{Now: Encounter{Combatants: x.cast}, Who: who, Attackers: q.Attackers[:0], Moves: q.Moves[:0], Try: q.Try}
	return q
}

func (c *computer) offer(response Response, action uint64, target int) {
	c.responses = append(c.responses, response)
	c.question.Moves = append(c.question.Moves, shortcut.Move{Action: action, Target: target})
}

func (c *computer) respond(x *round, a *attack, isBonus bool) (Response, error) {
	q := c.ask(x, a.target)
	c.attack = *a
	c.isBonus = isBonus
	for _, st := range a.strikes {
		q.Attackers = append(q.Attackers, st.by)
	}
	for response := range responses(len(a.strikes)) {
		if a.forbids(response) == nil {
			c.offer(response, reactionKeys[response.Reaction], a.strikes[response.Against].by)
		}
	}
	if x.stopsWith(a.target, SpareGear, false) {
		response := Response{Reaction: NoReaction, Sacrifice: SpareGear}
		c.offer(response, shortcut.Key(response.word()), -1)
	}
	move, err := c.decide(q)
	return c.responses[move], err
}

// counter decides on a counterspell of the combatant at who.
func (c *computer) counter(x *round, k *casting, who int) (Response, error) {
	q := c.ask(x, who)
	c.casting = k
	q.Attackers = append(q.Attackers, k.by)
	for _, response := range x.counters(x.fighter(who)) {
		c.offer(response, shortcut.Key(response.word()), -1)
	}
	move, err := c.decide(q)
	return c.responses[move], err
}

// try resolves the spell or the attack with one response, and any bonus attacks that follow.
func (c *computer) try(roller dice.Roller, decide shortcut.Decide[Encounter], move int) (Encounter, error) {
	x, y := c.round, &c.trial
	c.cast = append(c.cast[:0], x.cast...)
	y.field = x.field
	y.cast = c.cast
	y.turns = append(y.turns[:0], x.turns...)
	y.roller = roller
	y.borrowed = true
	c.next = c.next.deciding(decide)
	y.computer = c.next
	if c.casting != nil {
		k, record := *c.casting, *c.casting.record
		k.round, k.record = y, &record
		return Encounter{Combatants: y.cast}, k.resolve(c.question.Who, c.responses[move])
	}
	a := c.attack
	a.scene = &y.scene
	a.response = c.responses[move]
	err := y.resolve(&a, nil)
	if err == nil && !c.isBonus {
		err = y.bonusAttacks(a.earned)
	}
	return Encounter{Combatants: y.cast}, err
}
