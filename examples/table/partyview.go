package main

import (
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

// A partyView is all that the party's screen shows to one person.
type partyView struct {
	Members  []memberView   `json:"members"`
	Told     []string       `json:"told"` // empty while any of them is hidden from that person
	InGroup  bool           `json:"in_group"`
	Referee  bool           `json:"referee"`
	Entrants []host.Entrant `json:"entrants,omitzero"` // for the referee, to find the odds of a fight to come
}

type memberView struct {
	host.Fighter
	MayEdit  bool `json:"may_edit"`
	MayLeave bool `json:"may_leave"`

	Block    string            `json:"block,omitzero"`
	Weapons  []string          `json:"weapons,omitzero"`  // first that in hand
	Skills   map[string]string `json:"skills,omitzero"`   // as the sheet has them, by name in lower case
	Miracles map[string]string `json:"miracles,omitzero"` // likewise
	Gear     int               `json:"gear"`
	Prays    bool              `json:"prays,omitzero"`
}

func (p *party) show(r rights) *partyView {
	out := &partyView{Members: []memberView{}, Told: []string{}, InGroup: r.inGroup, Referee: r.referee}
	names := p.names()
	for at, id := range p.IDs {
		m := memberView{MayEdit: r.mayEdit(p, id), MayLeave: r.mayLeave(p, at)}
		m.Fighter = host.Fighter{ID: id, Side: dice.First, Name: names[at], Status: p.Sheets[at].Status, Hidden: slices.Contains(p.Hidden, id)}
		if r.sees(p, id) {
			m.describe(&p.Sheets[at])
		}
		out.Members = append(out.Members, m)
	}
	if r.seesAll(p) {
		out.Told = append(out.Told, p.Told...)
	}
	if r.referee {
		out.Entrants = p.entrants()
	}
	return out
}

func (m *memberView) describe(sheet *host.Sheet) {
	m.Character = &sheet.Character
	m.Block = sheet.String()
	m.Skills = byName(sheet.Traits, sheet.Skills)
	m.Miracles = byName(sheet.Miracles)
	m.Gear = sheet.Gear
	m.Prays = sheet.Faith() > 0
	var facts host.Terms
	facts.Add("Weapon", sheet.Weapon)
	for spare := range sheet.Spares.All() {
		facts.Add("Spare", spare)
	}
	for _, w := range sheet.Weapons() {
		if w.Dice.Len() > 0 {
			m.Weapons = append(m.Weapons, w.String())
		}
	}
	facts.Add("Armor", sheet.Worn())
	facts.Add("Free slots", sheet.FreeSlots())
	skills := slices.AppendSeq(slices.Collect(sheet.Traits.All()), sheet.Skills.All())
	facts.When(skills != nil, "Skills", strings.Join(skills, ", "))
	facts.When(!sheet.Miracles.IsZero(), "Miracles", strings.Join(slices.Collect(sheet.Miracles.All()), ", "))
	m.Facts = slices.Concat(facts, host.FactsOf(sheet.Character))
}

func byName(lists ...ruleset.List[string]) map[string]string {
	all := map[string]string{}
	for _, list := range lists {
		for skill := range list.All() {
			name, _, _ := ruleset.SplitSkill(skill)
			all[strings.ToLower(name)] = skill
		}
	}
	return all
}
