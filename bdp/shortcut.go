package bdp

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// Shortcuts lets package computer play the game faster, and is no part of this package's API. If g is a
// type of yours that embeds the game, the computer calls your Choices and Play.
func (game EncounterGame) Shortcuts(g any) shortcut.Game[Encounter, Intention] {
	all := shortcut.Game[Encounter, Intention]{
		Check: func(e Encounter) error {
			_, err := game.Rules.checked(e)
			return err
		},
		Fighters: func(list []shortcut.Fighter, e Encounter) []shortcut.Fighter {
			for i := range e.Combatants {
				c, f := &e.Combatants[i], &e.Combatants[i].Fighter
				list = append(list, shortcut.Fighter{
					ID: f.ID, Side: c.Side, Character: &f.Character, Merciful: f.Merciful, Free: MaxSlots - f.slots(), Harms: f.harms(),
				})
			}
			return list
		},
		Kit: func(e Encounter, i int) any {
			kit := e.Combatants[i].Fighter
			kit.ID = 0
			kit.Name = ""
			return kit
		},
		Only: func(e Encounter, keep []bool) Encounter {
			next := e.clone()
			next.Combatants = shortcut.Kept(e.Combatants, keep, func(c *Combatant) *int { return &c.Fighter.ID })
			if len(next.Combatants) < len(e.Combatants) {
				next.Gaps = nil
			}
			for i := range next.Combatants {
				next.Combatants[i].Aside = false
			}
			return next
		},
		Copy: func(earlier, e Encounter) Encounter {
			e.Combatants = append(earlier.Combatants[:0], e.Combatants...)
			return e // no round changes its Gaps in place
		},
		Cost:         2,
		QuestionCost: 0.4,
	}
	if _, own := g.(EncounterGame); own {
		all.Moves = Encounter.moves
		all.Play = game.Rules.playQuickly
	}
	return all
}

func (f *Fighter) harms() uint64 {
	return shortcut.Bits(f.Bleeding > 0, f.Shocked, f.Tripped, f.Disarmed, f.Reeling > 0, !f.loaded())
}

// moves offers what a fighter can do that brings the end of the fight nearer. With nothing of the kind, they wait.
func (e Encounter) moves(i int, offer func(*Intention, shortcut.Move)) {
	c := &e.Combatants[i]
	if c.Aside || e.Surprised(c.Side) {
		return
	}
	me := &c.Fighter
	count := 0
	counted := func(in *Intention, m shortcut.Move) {
		count++
		offer(in, m)
	}
	in := new(Intention)
	e.attacks(i, me, in, counted)
	for n := range slices.Collect(me.Spares.All()) {
		drawn, err := me.Draw(n + 1)
		if err == nil {
			*in = Intention{Spare: n + 1}
			e.attacks(i, &drawn, in, counted)
		}
	}
	if me.Disarmed {
		counted(&Intention{Action: PickUp}, shortcut.Move{Action: shortcut.Key(string(PickUp)), Target: -1})
	}
	if count == 0 {
		offer(&Intention{Action: Wait}, shortcut.Move{Target: -1})
	}
	if me.Specials.IsZero() && me.Conditions.IsZero() {
		return
	}
	position := func(id int) int {
		return slices.IndexFunc(e.Combatants, func(c Combatant) bool { return c.Fighter.ID == id })
	}
	for _, use := range fight.Uses(c.member(), e.roster) {
		in := Intention{Action: Use, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)}
		if _, unpaid := me.use(in.Effect); unpaid == nil {
			offer(&in, shortcut.Use(&in.Effect, use.Targets, position))
		}
	}
}

// The actions of moves, beside those of reactions and gambits.
const (
	attacking = iota + 1
	running
	loading
	blasting
)

// attacks offers the ways for the fighter at i to bring the weapon that they would hold to bear.
func (e Encounter) attacks(i int, me *Fighter, in *Intention, offer func(*Intention, shortcut.Move)) {
	w := me.wielded(BothHands)[0]
	with := shortcut.Key(w.Name, w.Die, w.Modifier, len(w.Qualities), me.Second.Die)
	spare := in.Spare
	if !me.loaded() {
		in.Action = Load
		offer(in, shortcut.Move{Action: loading, With: with, Target: -1})
		return
	}
	reach := me.reach()
	var caught []int
	for j := range e.Combatants {
		foe := &e.Combatants[j].Fighter
		if e.Combatants[j].Side == e.Combatants[i].Side || !e.Combatants[j].present() {
			continue
		}
		at := e.Between(me.ID, foe.ID)
		*in = Intention{Action: Attack, Target: foe.ID, Spare: spare}
		m := shortcut.Move{Action: attacking, With: with, Target: j}
		switch {
		case at > reach+1:
			*in = Intention{Before: Advance, Action: Wait, After: Advance, Target: foe.ID, Spare: spare}
			m.Action = running
		case at > reach:
			in.Before = Advance
			m.With++
		case me.scale(BothHands, foe).Blast:
			caught = append(caught, foe.ID)
		}
		offer(in, m)
		if at == Close && spare == 0 && foe.gambitProof() == nil {
			gambits(j, foe, in, offer)
		}
	}
	if len(caught) > 1 {
		*in = Intention{Action: Attack, Target: caught[0], Targets: ruleset.ListOf(caught...), Spare: spare}
		offer(in, shortcut.Move{Action: blasting, With: with, Target: -1})
	}
}

// gambits offers those on the foe at j that allies can gain by.
func gambits(j int, foe *Fighter, in *Intention, offer func(*Intention, shortcut.Move)) {
	for n := range usualAgainst {
		g := usualAgainst[n].Gambit
		if g.Effect != "" && g.Effect != Shove && !g.inVain(foe) {
			*in = Intention{Action: TryGambit, Gambit: g, Target: foe.ID}
			offer(in, shortcut.Move{Action: uint64(blasting + n), Target: j, Helps: true})
		}
	}
}

func (r Rules) playQuickly(roller dice.Roller, decide shortcut.Decide[Encounter], e Encounter, intentions []*Intention) (Encounter, error) {
	x := r.newRound(e.unchecked())
	defer x.release()
	x.decide = decide
	for i, in := range intentions {
		if in != nil {
			x.intentions[i] = *in
		}
	}
	err := x.carryOut(roller)
	return x.encounter(), err
}

var reactionKeys = func() (keys [FightBack + 1]uint64) {
	for reaction := NoReaction; reaction <= FightBack; reaction++ {
		keys[reaction] = shortcut.Key(reaction.String())
	}
	return keys
}()

// A question is a reaction that the computer is asked for.
type question struct {
	shortcut.Question[Encounter]
	responses []Response
	trial     *round // the memory of a copy, to try a response in
}

// askComputer returns the response that the computer makes for the target of the present strikes.
func (x *round) askComputer(j int) (Response, error) {
	q := &x.question
	q.Now = Encounter{Combatants: x.cast}
	q.Who = j
	q.Attackers = q.Attackers[:0]
	q.Moves = q.Moves[:0]
	q.responses = q.responses[:0]
	if q.Try == nil {
		q.Try = x.tryResponse
	}
	for _, st := range x.strikes {
		q.Attackers = append(q.Attackers, st.by)
	}
	for response := range responses(len(x.strikes)) {
		st := &x.strikes[response.Against]
		if x.forbids(j, response.Reaction, st) == nil {
			q.responses = append(q.responses, response)
			q.Moves = append(q.Moves, shortcut.Move{Action: reactionKeys[response.Reaction], Target: st.by})
		}
	}
	move, err := x.decide(&q.Question)
	return q.responses[move], err
}

// tryResponse resolves the present strikes, and any bonus attacks that follow, in a copy of the round.
func (x *round) tryResponse(roller dice.Roller, decide shortcut.Decide[Encounter], move int) (Encounter, error) {
	if x.question.trial == nil {
		x.question.trial = new(round)
	}
	y := x.question.trial
	cast := append(y.cast[:0], x.cast...) //nolint:gocritic // it is put back below
	turns := slices.Clone(x.turns)
	own := y.question
	*y = *x
	y.cast = cast
	y.turns = turns
	y.strikes = slices.Clone(x.strikes)
	y.question = own
	y.borrowed = true
	y.decide = decide
	y.respond(x.question.responses[move])
	for y.stage != x.resume {
		if err := y.step(roller); err != nil {
			return Encounter{}, err
		}
	}
	return Encounter{Combatants: y.cast}, nil
}
