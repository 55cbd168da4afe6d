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
	all := shortcut.Of[Encounter, Intention](Encounter.roster, func(e Encounter, cast []Combatant) Encounter {
		if len(cast) < len(e.Combatants) {
			e.Gaps = nil // no round changes those that stay in place
		}
		e.Combatants = cast
		return e
	})
	all.Check = game.Rules.checkEncounter
	all.Slots = true
	if _, own := g.(EncounterGame); own {
		all.Moves = game.Rules.moves
		all.Play = game.Rules.playQuickly
		all.Cost = 2
		all.QuestionCost = 0.4
	}
	return all
}

// The actions of moves, beside those of reactions, effects and gambits.
const (
	attacking = iota + 1
	running
	loading
	blasting
)

// moves offers what a fighter can do that brings the end of the fight nearer. With nothing of the kind, they wait.
func (r *Rules) moves(e Encounter, i int, offer func(*Intention, shortcut.Move)) {
	if e.Combatants[i].Aside || e.Surprised(e.Combatants[i].Side) {
		return
	}
	me := &e.Combatants[i].Fighter
	if !me.skilled() && !me.has(Pinned) && me.MagicDice+me.FaithDice == 0 {
		e.plainMoves(i, offer)
		return
	}
	f := r.fieldOf(nil, e)
	offered := false
	ifAllowed := func(in *Intention, m shortcut.Move) {
		if in.Trait == "" && me.Conditions.IsZero() && in.Action != CastSpell || f.checkOffered(i, in) == nil {
			offer(in, m)
			offered = offered || !m.Helps && !m.Extra
		}
	}
	e.plainMoves(i, ifAllowed)
	for _, offers := range [...][]Intention{f.traitOffers(i), f.spellOffers(i)} {
		for n := range offers {
			ifAllowed(&offers[n], f.moveOf(&offers[n]))
		}
	}
	if !offered {
		offer(&Intention{Action: Wait}, shortcut.Move{Target: -1})
	}
}

// moveOf returns the move of a spell, or of what a trait offers.
func (f *field) moveOf(in *Intention) shortcut.Move {
	m := shortcut.Use(&in.Effect, slices.Collect(in.Targets.All()), f.ids.Of)
	s := &in.Spell
	m.Action += shortcut.Key(in.Trait+string(in.Action)+string(s.Kind)+string(s.Trick)+s.Name, int(s.Ability))
	m.With = shortcut.Key(string(in.Before), in.Spare, s.Dice, int(shortcut.Bits(s.Quick, s.Blast, s.PressOn, s.Far)))
	m.Helps = s.Trick == Trip
	m.Extra = in.Trait != ""
	if in.targeted() {
		m.Target = f.ids.Of(in.Target)
	}
	return m
}

// plainMoves offers those that need no trait and no spell.
func (e Encounter) plainMoves(i int, offer func(*Intention, shortcut.Move)) {
	me := &e.Combatants[i].Fighter
	in := new(Intention)
	attacks := e.attacks(i, me, in, offer)
	for n := range slices.Collect(me.Spares.All()) {
		drawn, err := me.Draw(n + 1)
		if err == nil {
			*in = Intention{Spare: n + 1}
			attacks = e.attacks(i, &drawn, in, offer) || attacks
		}
	}
	if me.has(Disarmed) {
		offer(&Intention{Action: PickUp}, shortcut.Move{Action: shortcut.Key(string(PickUp)), Target: -1})
	} else if !attacks {
		offer(&Intention{Action: Wait}, shortcut.Move{Target: -1})
	}
	for _, use := range e.roster().Uses(i) {
		*in = Intention{Action: Use, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)}
		if _, unpaid := fight.Pay(me.shared(), in.Effect); unpaid == nil {
			offer(in, shortcut.Use(&in.Effect, use.Targets, e.roster().Index))
		}
	}
}

// attacks offers the ways for the fighter at i to bring the weapon that they would hold to bear, and reports whether
// there are any.
func (e Encounter) attacks(i int, me *Fighter, in *Intention, offer func(*Intention, shortcut.Move)) (offered bool) {
	held := me.wielded(BothHands)
	with := shortcut.Key(held.first.Name, held.first.die, held.first.Modifier, len(held.first.Qualities), held.second.die)
	spare := in.Spare
	if !me.loaded() {
		in.Action = Load
		offer(in, shortcut.Move{Action: loading, With: with, Target: -1})
		return true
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
		offered = true
		if at == Close && spare == 0 && foe.gambitProof() == nil {
			gambits(j, foe, in, offer)
		}
	}
	if len(caught) > 1 {
		*in = Intention{Action: Attack, Target: caught[0], Targets: ruleset.ListOf(caught...), Spare: spare}
		offer(in, shortcut.Move{Action: blasting, With: with, Target: -1})
	}
	return offered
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

func (r *Rules) playQuickly(roller dice.Roller, decide shortcut.Decide[Encounter], e Encounter, intentions []*Intention) (Encounter, error) {
	x := r.newRound(roller, e)
	defer x.release()
	x.spare = x.spare.deciding(decide)
	x.computer = x.spare
	for i, in := range intentions {
		if in != nil {
			x.intentions[i] = *in
		}
	}
	err := x.carryOut()
	return x.encounter(), err
}
