// Package auto is a computer that runs a side of a Block, Dodge, Parry encounter. It
// picks the weapon and the target that take the most danger off the field, closes, loads or
// shoots, catches groups in a Blast, and weighs each reaction against its Fatigue. It
// finds when to use an action by playing the fight out both ways. It tries no gambits, and leaves
// flight to morale.
package auto

import (
	"slices"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/tactics"
	"example.com/riposte/ruleset"
)

// Intentions returns an intention for each who takes a turn, on both sides.
func Intentions(rules bdp.Rules, e bdp.Encounter) map[int]bdp.Intention {
	intentions := map[int]bdp.Intention{}
	actions := planFor(rules, e, tactics.ForAMove)
	declare(&e, dice.First, actions, intentions)
	declare(&e, dice.Second, actions, intentions)
	return intentions
}

func planFor(rules bdp.Rules, e bdp.Encounter, effort tactics.Effort) tactics.Plan {
	e.Combatants = slices.Clone(e.Combatants)
	for i := range e.Combatants {
		e.Combatants[i].Aside = false // or the fight could not end
	}
	return tactics.Choose(bdp.EncounterGame{}.Roster(e), effort, func(r dice.Roller, p tactics.Plan) (ruleset.Result, int) {
		end, rounds, _ := play(r, rules, e, p) // the fight itself will report a fault
		return end.Result(), rounds
	})
}

// A plan is what one side knows of its enemies.
type plan struct {
	encounter *bdp.Encounter
	foes      []*bdp.Fighter
	marks     []tactics.Mark
	attacked  []bool // by an ally, this round
	actions   tactics.Turn
}

func declare(e *bdp.Encounter, side dice.Side, actions tactics.Plan, intentions map[int]bdp.Intention) {
	n := len(e.Combatants)
	p := plan{encounter: e, foes: make([]*bdp.Fighter, 0, n), marks: make([]tactics.Mark, 0, n), attacked: make([]bool, n)}
	p.actions.Roster = func() []ruleset.Member { return bdp.EncounterGame{}.Roster(*e) }
	p.actions.Plan = actions
	for i := range e.Combatants {
		c := &e.Combatants[i]
		if c.Side != side && present(c) {
			p.foes = append(p.foes, &c.Fighter)

			p.marks = append(p.marks, markOf(&c.Fighter))
		}
	}
	for i := range e.Combatants {
		c := &e.Combatants[i]
		if c.Side == side && present(c) && !fight.Idle(&c.Fighter.Character) && !e.Surprised(side) {
			intentions[c.Fighter.ID] = p.intention(&c.Fighter, side)
		}
	}
}

func present(c *bdp.Combatant) bool { return c.Fighter.Status == ruleset.Up && !c.Aside }

func markOf(f *bdp.Fighter) tactics.Mark {
	return tactics.NewMark(&f.Character, f.Worn()+f.ExtraArmor, menace(f))
}

func menace(f *bdp.Fighter) float32 {
	return tactics.Menace(ruleset.PowerOf(false, f.Detachment).Join(poolOf(f)))
}

func poolOf(f *bdp.Fighter) dice.Pool {
	switch {
	case f.Disarmed || f.Weapon.Die == 0:
		return ruleset.Weapon{}.Pool()
	case f.Second.Die == 0:
		return dice.D(f.Weapon.Die)
	}
	return dice.D(f.Weapon.Die, f.Second.Die)
}

// attackOf returns the dice of one fighter's attack on another, or none if it would be harmless.
func attackOf(by, on *bdp.Fighter) (pool dice.Pool, blast bool) {
	scale := fight.ScaleOf(by.Detachment, on.Detachment, by.Weapon.Blast && !by.Disarmed)
	power, harmless := tactics.Power(&by.Character, &on.Character, ruleset.Weapon{Name: by.Weapon.Name, Qualities: by.Weapon.Qualities}, scale)
	if harmless && by.Weapon.Tags.Magic == 0 {
		return dice.Pool{}, false
	}
	return power.Join(poolOf(by)), scale.Blast
}

// steps returns how many moves a fighter needs to attack a foe.
func (p *plan) steps(me, foe *bdp.Fighter) int {
	return max(0, int(p.encounter.Between(me.ID, foe.ID))-int(me.Reach()))
}

func (p *plan) intention(me *bdp.Fighter, side dice.Side) bdp.Intention {
	use, uses := p.actions.Use(me.ID, side, &me.Character, me.Slots() >= bdp.MaxSlots)
	if uses {
		return bdp.Intention{Action: bdp.Use, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)}
	}
	if me.Disarmed {
		return bdp.Intention{Action: bdp.PickUp}
	}
	var most float32
	var caught []int
	armed, spare := *me, 0
	for n := range 1 + len(slices.Collect(me.Spares.All())) {
		drawn, err := me.Draw(n)
		if err != nil {
			continue
		}
		gain, targets := tactics.Pick(len(p.foes), func(i int) (float32, bool) { return p.gain(&drawn, i) })
		if gain > most {
			most = gain
			caught = targets
			armed = drawn
			spare = n
		}
	}

	if len(caught) == 0 {
		return p.approach(me)
	}
	if !armed.Loaded() {
		return bdp.Intention{Action: bdp.Load, Spare: spare}
	}
	var ids []int
	for _, i := range caught {
		pool, _ := attackOf(&armed, p.foes[i])
		p.marks[i].Aim(pool)
		p.attacked[i] = true
		ids = append(ids, p.foes[i].ID)
	}
	in := bdp.Intention{Action: bdp.Attack, Target: ids[0], Spare: spare}
	if len(ids) > 1 {
		in.Targets = ruleset.ListOf(ids...)
	}
	if p.steps(&armed, p.foes[caught[0]]) > 0 {
		in.Before = bdp.Advance
	}
	return in
}

// gain returns what an attack on foe i is worth, and whether a Blast can catch them.
func (p *plan) gain(me *bdp.Fighter, i int) (float32, bool) {
	foe := p.foes[i]
	pool, blast := attackOf(me, foe)
	gain := p.marks[i].Gain(pool) * tactics.Edge(me.Weapon.Modifier, me.Weapon.IgnoresArmor, foe.Worn())
	if me.Weapon.Ranged && p.encounter.Between(me.ID, foe.ID) == bdp.Close {
		gain *= 0.8 // with a bow in hand there is no Parry
	}
	if !me.Loaded() {
		gain /= 2
	}
	reacts := !foe.NPC || foe.Knows != ruleset.Known{}
	switch {
	case reacts && p.attacked[i]:
		gain *= 10 // each new target gets a reaction of their own, and can Parry only one attacker
	case reacts && !me.Weapon.Ranged && !blast:
		gain /= 1 + 0.5*parry(foe, me)/(0.02+parry(me, foe)) // beware of the better parrier
	}
	switch p.steps(me, foe) {
	case 0:
		return gain, blast
	case 1:
		return gain * 0.7, false // a full turn comes late
	default:
		return 0, false
	}
}

// approach runs at the nearest foe.
func (p *plan) approach(me *bdp.Fighter) bdp.Intention {
	if len(p.foes) == 0 {
		return bdp.Intention{Action: bdp.Wait}
	}
	nearest := slices.MinFunc(p.foes, func(a, b *bdp.Fighter) int { return p.steps(me, a) - p.steps(me, b) })
	if p.steps(me, nearest) < 2 { // they are in reach, and cannot be harmed
		return bdp.Intention{Action: bdp.Wait}
	}
	return bdp.Intention{Before: bdp.Advance, Action: bdp.Wait, After: bdp.Advance, Target: nearest.ID}
}

// Play fights to the end with the computer on both sides, and returns the encounter
// and the number of rounds. It stops at 200, and the encounter's Result then says that
// it goes on.
func Play(r dice.Roller, rules bdp.Rules, e bdp.Encounter) (end bdp.Encounter, rounds int, err error) {
	return play(r, rules, e, planFor(rules, e, tactics.ForAMove))
}

// Replay returns a function that is [Play] from one encounter, to call many times and from any
// goroutine. It finds when to use each action only once, and more carefully.
func Replay(rules bdp.Rules, e bdp.Encounter) func(dice.Roller) (bdp.Encounter, int, error) {
	actions := planFor(rules, e, tactics.ForOdds)
	return func(r dice.Roller) (bdp.Encounter, int, error) { return play(r, rules, e, actions) }
}

func play(r dice.Roller, rules bdp.Rules, e bdp.Encounter, actions tactics.Plan) (end bdp.Encounter, rounds int, err error) {
	react := React(rules)
	intentions := map[int]bdp.Intention{}
	for !e.Result().Over() && rounds < tactics.Patience {
		clear(intentions)
		declare(&e, dice.First, actions, intentions)
		declare(&e, dice.Second, actions, intentions)
		out, err := rules.Round(r, e, intentions, react)
		if err != nil {
			return e, rounds, err
		}
		if !(bdp.EncounterGame{}).Opening(e) {
			rounds++
		}
		e = out.Next
	}
	return e, rounds, e.Validate()
}
