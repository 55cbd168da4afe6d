package tactics

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A habit is when an action is used.
type habit uint8

const (
	always habit = iota // whenever it has a target
	afresh              // only on someone who lacks its condition, and at whom no ally is aiming one
	inNeed              // only on someone who has lost most of a score
	never
)

// An action is all the specials of one name on one side.
type action struct {
	side dice.Side
	name string
}

// A Plan says when the computer uses each action in a fight. A nil one always does.
type Plan map[action]habit

// An Effort is how many fights may be played to compare two plans, in a fight of eight or fewer.
type Effort int

// The efforts.
const (
	ForAMove Effort = 200
	ForOdds  Effort = 6000 // which tells apart plans that differ by about a point
)

// A PlayOut fights to the end by a plan.
type PlayOut func(r dice.Roller, p Plan) (_ ruleset.Result, rounds int)

// Choose finds a plan by playing the fight out. Each action in turn gets the habit that does best
// for its side, and then each side gives up all of its actions if it does better without. The dice
// are seeded, so a fight always gets the same plan.
func Choose(roster []ruleset.Member, effort Effort, play PlayOut) Plan {
	actions := actionsOf(roster)
	if len(actions) == 0 {
		return nil
	}
	trials := int(effort) * 8 / max(8, len(roster), 2*len(actions))
	c := comparison{play: play, most: max(trials, 16), plan: Plan{}}
	for _, a := range actions {
		for _, h := range []habit{never, afresh, inNeed} {
			c.try(a.side, h, a)
		}
	}
	for _, side := range []dice.Side{dice.First, dice.Second} {
		own := slices.DeleteFunc(slices.Clone(actions), func(a action) bool { return a.side != side })
		if len(own) > 1 {
			c.try(side, never, own...)
			c.try(side, always, own...)
		}
	}
	return c.plan
}

// actionsOf lists the actions that there are, and those that the conditions which they give may bring.
func actionsOf(roster []ruleset.Member) (actions []action) {
	add := func(side dice.Side, c ruleset.Character) {
		for _, s := range c.Actions() {
			a := action{side, s.Effect.Name}
			if !slices.Contains(actions, a) && !fight.Gone(c.Status) {
				actions = append(actions, a)
			}
		}
	}
	for _, m := range roster {
		add(m.Side, m.Character)
		for s := range m.Character.Specials.All() {
			add(m.Side.Other(), ruleset.Character{Conditions: s.Effect.Gives})
		}
	}
	return actions
}

// A comparison holds the best plan so far, and how each trial has gone by it.
type comparison struct {
	play    PlayOut
	most    int
	plan    Plan
	winners []dice.Side
	rounds  int // played for the present rival
}

// try gives some actions a habit, if their side does better for it. Both plans get the same dice, and
// it stops once the difference is plain.
func (c *comparison) try(side dice.Side, h habit, actions ...action) {
	rival := maps.Clone(c.plan)
	for _, a := range actions {
		rival[a] = h
	}
	worth := map[dice.Side]int{side: 1, side.Other(): -1}
	var winners []dice.Side
	var lead, squares int
	c.rounds = 0
	for n := range c.most {
		if n == len(c.winners) {
			c.winners = append(c.winners, c.winner(n, c.plan))
		}
		winners = append(winners, c.winner(n, rival))
		gain := worth[winners[n]] - worth[c.winners[n]]
		lead += gain
		squares += gain * gain
		const deviations = 3
		plain := n%50 == 49 && lead*lead > deviations*deviations*squares
		alike := n > c.most/10 && squares == 0
		const usualRounds = 6 // of a trial by both plans; a fight that drags on gets fewer trials
		if plain || alike || c.rounds > usualRounds*c.most {
			break
		}
	}
	if lead > 0 {
		c.plan = rival
		c.winners = winners
	}
}

func (c *comparison) winner(trial int, p Plan) dice.Side {
	const seed = 0x706c616e // any but a likely one, so that the odds are not found with these same dice
	result, rounds := c.play(dice.NewSeeded(seed).Fork(uint64(trial)), p)
	c.rounds += rounds
	return result.Winner
}

// A Turn picks the actions of one side for one round.
type Turn struct {
	Plan   Plan
	Roster func() []ruleset.Member

	roster []ruleset.Member
	aimed  map[int]bool // the targets of the actions so far
}

// Use returns the action that a fighter is to use, if any. One who is laden has no room for Fatigue.
func (t *Turn) Use(id int, side dice.Side, c *ruleset.Character, laden bool) (best fight.Use, found bool) {
	if c.Specials.IsZero() && c.Conditions.IsZero() {
		return best, false
	}
	var most float32
	for _, use := range fight.Uses(ruleset.Member{ID: id, Side: side, Character: *c}, t.members) {
		if found && use.Special != best.Special {
			break
		}
		claim := t.claim(side, &use)
		if claim > most && (!laden || !use.Special.Fatigue) {
			best = use
			most = claim
			found = true
		}
	}
	if len(best.Targets) == 1 {
		t.aimed[best.Targets[0]] = true
	}
	return best, found
}

func (t *Turn) members() []ruleset.Member {
	if t.roster == nil {
		t.roster = t.Roster()
		t.aimed = map[int]bool{}
	}
	return t.roster
}

// claim ranks the targets of an action: the hardiest foe, or the ally who is worst off. It is 0 if the
// action's habit rules them all out.
func (t *Turn) claim(side dice.Side, use *fight.Use) (claim float32) {
	e := &use.Special.Effect
	h := t.Plan[action{side, e.Name}]
	for i := range t.roster {
		m := &t.roster[i]
		c := &m.Character
		if h == never || !slices.Contains(use.Targets, m.ID) {
			continue
		}
		fresh := !t.aimed[m.ID] && !bears(c, e)
		score := c.Score(cmp.Or(e.Stat, ruleset.HP))
		if h == afresh && !fresh || h == inNeed && 2*score.Now >= score.Max {
			continue
		}
		rank := float32(c.HP.Now + c.STR.Now)
		if m.Side == side {
			rank = float32(1 + score.Max - score.Now)
		}
		if !fresh || c.Status != ruleset.Up {
			rank /= 2 * ruleset.MaxScore
		}
		claim += rank
	}
	return claim
}

// bears reports whether a character has the condition that an effect gives.
func bears(c *ruleset.Character, e *ruleset.Effect) bool {
	for d := range c.Conditions.All() {
		if !e.Gives.IsZero() && strings.EqualFold(d.Name, e.Name) {
			return true
		}
	}
	return false
}
