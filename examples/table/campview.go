package main

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// showCamp shows the party as their rests have left them. The table must be locked.
func (t *table) showCamp(out *view, v host.View) {
	out.MayRest = out.Seat != match.Spectator && out.Seat != t.note.band()
	out.MayRematch = t.mayRematch(out.Seat, t.camp.Party != nil)
	if t.camp.Party == nil {
		return
	}
	var party []fighterView
	allSeen := true
	for i, id := range t.camp.idsIn(v) {
		sheet := t.camp.Party[i]
		f := fighterView{Fighter: host.Fighter{ID: id, Side: dice.First, Name: ruleset.Printable(sheet.Called(id))}, Seat: noSeat}
		at := slices.IndexFunc(out.Fighters, func(other fighterView) bool { return other.ID == id })
		if at >= 0 {
			f = out.Fighters[at]
		}
		f.Status = sheet.Status
		f.Facts = nil
		if at < 0 || f.Character != nil {
			f.Character = &sheet.Character
			f.Facts = factsOf(&sheet)
		}
		allSeen = allSeen && f.Character != nil
		party = append(party, f)
	}
	foes := slices.DeleteFunc(out.Fighters, func(f fighterView) bool { return f.Side == dice.First })
	out.Fighters = slices.Concat(party, foes)
	if allSeen {
		out.Rested = t.camp.Told
	}
}

// noSeat is that of a newcomer, until the next fight.
const noSeat = -3

// factsOf returns the panel of someone who is in no fight.
func factsOf(sheet *host.Sheet) host.Terms {
	var facts host.Terms
	facts.Add("Weapon", sheet.Weapon)
	for spare := range sheet.Spares.All() {
		facts.Add("Spare", spare)
	}
	facts.Add("Armor", sheet.Worn())
	return append(facts, host.FactsOf(sheet.Character)...)
}
