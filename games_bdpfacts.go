package riposte

import (
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

func bdpFacts(rules bdp.Rules, f *bdp.Fighter) facts {
	var list facts
	weapon := func(name string, g bdp.Grip) {
		w := g.Weapon
		kind := ", " + fight.Title(w.Pace())
		if w.Ranged {
			kind = ", ranged"
		}
		list.add(name, g.String()+kind+qualities(w.Modifier, w.Blast, w.IgnoresArmor, w.Hurts))
	}
	weapon("Weapon", bdp.Grip{Weapon: f.Weapon, Second: f.Second})
	for spare := range f.Spares.All() {
		weapon("Spare", spare)
	}
	list.add("Armor", f.Worn()+f.ExtraArmor)
	if !f.NPC || f.Knows != (bdp.Known{}) {
		list.add("Fatigue", f.Fatigue)
		list.add("Free slots", bdp.MaxSlots-f.Slots())
	}
	list.when(!f.Traits.IsZero(), "Skills", strings.Join(slices.Collect(f.Traits.All()), ", "))
	list.when(f.Shield, "Shield", "counted in Armor")
	list.when(f.Detachment, "Detachment", detachmentHelp)
	list.when(f.Bleeding > 0, "Bleeding", "loses d4 STR when their turn starts")
	list.when(f.Shocked, "Shocked", "loses the next turn")
	list.when(f.Tripped, "Tripped", "the next attack on them is Enhanced")
	list.when(f.Disarmed, "Disarmed", "fights with a d4 until they pick their weapon up")
	list.when(f.Injuries > 0, "Injured", "their attacks are Impaired, and those on them Enhanced")
	list.conditions(&f.Character)
	list.properties(rules, f.Weapon)
	if f.Second.Name != f.Weapon.Name {
		list.properties(rules, f.Second)
	}
	return list
}

// properties adds what the damage type and the tags of a weapon in hand do.
func (f *facts) properties(rules bdp.Rules, w bdp.Weapon) {
	f.when(w.Type == bdp.Piercing, "Piercing", "its highest roll ignores Armor")
	f.when(w.Type == bdp.Bludgeoning, "Bludgeoning", "ignores 1 Armor")
	f.when(w.Type == bdp.Slashing, "Slashing", "1 more damage against no Armor")
	f.when(w.Reach, "Reach", "strikes first as two come together")
	tag := func(x uint8, name, help string) {
		f.when(x > 0, fmt.Sprint(name, " ", x), fmt.Sprintf(help, x))
	}
	t := w.Tags
	if rules.OldReach {
		tag(w.OldReach, "Reach", "a Fight Back comes before a charge that rolls under %d")
	} else {
		tag(t.Push, "Push", "a roll of %d or more drives the target to Near")
	}
	if !rules.OldReach || !w.OldNoShock {
		tag(t.Shock, "Shock", "on %d or more, the target saves or loses a turn")
	}
	tag(t.Bleed, "Bleed", "on %d or more, the target soon loses d4 STR")
	tag(t.Brutal, "Brutal", "on %d or more, Critical Damage kills")
	tag(t.Counter, "Counter", "an enemy's melee roll of %d or less hurts them instead")
	tag(t.Heavy, "Heavy", "a roll of %[1]d or less misses; a hit ignores %[1]d Armor")
	tag(t.Sweep, "Sweep", "on %d or more, a bonus attack on another enemy")
}

func encounterFacts(g encounterRules, e bdp.Encounter, id int) []host.Term {
	me := combatantOf(e, id)
	list := bdpFacts(g.(bdp.EncounterGame).Rules, &me.Fighter)
	list.when(me.Aside, "Aside", "away at a duel")
	names := ruleset.Names(g.Roster(e))
	var at [bdp.Distant + 1][]string
	for i := range e.Combatants {
		c := &e.Combatants[i]
		if c.Side != me.Side && c.Fighter.Status == ruleset.Up && !c.Aside && me.Fighter.Status == ruleset.Up {
			apart := e.Between(id, c.Fighter.ID)
			at[apart] = append(at[apart], names[c.Fighter.ID])
		}
	}
	for apart, foes := range at {
		list.when(foes != nil, fight.Title(bdp.Range(apart)), strings.Join(foes, ", "))
	}
	return list
}
