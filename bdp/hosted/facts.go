package hosted

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

// title turns a word such as "near" into "Near".
func title(word fmt.Stringer) string { return strings.ToUpper(word.String()[:1]) + word.String()[1:] }

func factsOf(rules bdp.Rules, f *bdp.Fighter) (facts host.Terms) {
	grips := f.Grips()
	facts.Add("Weapon", weapon(grips[0]))
	for _, spare := range grips[1:] {
		facts.Add("Spare", weapon(spare))
	}
	facts.Add("Armor", rules.ArmorOf(*f))
	reacts := !f.NPC || f.Knows != ruleset.Known{}

	free := bdp.MaxSlots - f.Slots()
	facts.When(reacts && free > 0, "Free slots", free)
	facts = append(facts, skillFacts(rules, f)...)
	facts.When(grips[0].Shield, "Shield", "counted in Armor")
	facts.When(f.Worn() < f.Character.Worn(), "Shield", "gives no Armor while both hands are taken")
	facts.When(f.Detachment, "Detachment", "a large group: its attacks are Enhanced and Blast, and those on it Impaired")
	lasting := len(facts)
	facts.When(free == 0, "No free slot", "cannot react, and damage skips HP")
	facts.When(!f.Loaded() && !f.Has(bdp.Unloaded), "Not ready", "takes a turn to load or draw before the next shot")
	facts.When(f.Injuries > 0, "Injured", "their attacks are Impaired, and those on them Enhanced")
	for i := lasting; i < len(facts); i++ {
		facts[i].Kind = host.HarmFact
	}
	facts = append(facts, properties(rules, f.Weapon)...)
	if grips[0].Second.Name != f.Weapon.Name {
		facts = append(facts, properties(rules, grips[0].Second)...)
	}
	return facts
}

// skillFacts returns what a fighter's skills, features and miracles do, and the conditions that those have given.
func skillFacts(rules bdp.Rules, f *bdp.Fighter) (facts host.Terms) {
	whole := (*ruleset.Fighter)(f)
	facts.When(whole.Magic() > 0, "Magic Dice", whole.Magic())
	facts.When(whole.Faith() > 0, "Faith Dice", whole.Faith())
	for _, list := range []ruleset.List[string]{f.Traits, f.Skills, f.Features, f.Miracles} {
		for name := range list.All() {
			t, _ := rules.Trait(name)
			facts.Add(name, cmp.Or(t.Help, "does nothing in this fight"))
			facts[len(facts)-1].Kind = host.SkillFact
		}
	}
	for d := range f.Conditions.All() {
		t, _ := rules.Trait(d.Rule)
		if t.Condition != nil && d.Rule != d.Name {
			facts.Add(d.Name, t.Condition.Help)
			facts[len(facts)-1].Kind = host.ConditionFact
		}
	}
	return facts
}

// weapon words a grip with its speed, and without the qualities that have facts of their own.
func weapon(g bdp.Grip) string {
	w := g.Weapon
	if g.Second.Dice.Len() > 0 {
		w.Dice = w.Dice.With(g.Second.Dice.Largest())
	}
	w.Bulky = w.Is("bulky")
	w.Qualities = strings.Join(slices.DeleteFunc(strings.Split(w.Qualities, ", "), func(quality string) bool {
		return new(ruleset.Handling).Take(quality) || strings.EqualFold(quality, "ranged")
	}), ", ")
	w.Handling = ruleset.Handling{}
	if g.Weapon.Ranged {
		return w.String() + ", ranged"
	}
	return w.String() + ", " + title(g.Weapon.Pace())
}

// properties returns what the damage type and the tags of a weapon in hand do.
func properties(rules bdp.Rules, w bdp.Weapon) (facts host.Terms) {
	facts.When(w.Type == ruleset.Piercing, "Piercing", "its highest roll ignores Armor")
	facts.When(w.Type == ruleset.Bludgeoning, "Bludgeoning", "ignores 1 Armor")
	facts.When(w.Type == ruleset.Slashing, "Slashing", "1 more damage against no Armor")
	facts.When(w.Short, "Short range", "reaches only Near")
	facts.When(w.Reach, "Reach", "strikes first as two come together")
	tag := func(x uint8, name, help string) {
		facts.When(x > 0, fmt.Sprint(name, " ", x), fmt.Sprintf(help, x))
	}
	t := rules.Tags(w)
	if rules.OldReach || rules.Edition == bdp.EditionOld {
		tag(w.OldReach, "Reach", "a Fight Back comes before a charge that rolls under %d")
	}
	tag(t.Push, "Push", "a roll of %d or more drives the target to Near")
	tag(t.Quick, "Quick", "DEX counts %d higher in a tied clash")
	if rules.Edition == bdp.Edition2 {
		tag(t.Shock, "Shock", "on %d or more, the target fails their next DEX save")
	} else {
		tag(t.Shock, "Shock", "on %d or more, the target saves or loses a turn")
	}
	tag(t.Bleed, "Bleed", "on %d or more, the target soon loses d4 STR")
	tag(t.Brutal, "Brutal", "on %d or more, Critical Damage kills")
	tag(t.Counter, "Counter", "an enemy's melee roll of %d or less hurts them instead")
	tag(t.Heavy, "Heavy", "a roll of %[1]d or less misses; a hit ignores %[1]d Armor")
	tag(t.Sweep, "Sweep", "on %d or more, a bonus attack on another enemy")
	return facts
}

func encounterFacts(g encounterGame, e bdp.Encounter, id int) []host.Term {
	me := find(e, id)
	facts := factsOf(encounterRules(g), &me.Fighter)
	names := ruleset.Names(g.Roster(e))
	var at [bdp.Distant + 1][]string
	for i := range e.Combatants {
		c := &e.Combatants[i]
		facing := c.Side != me.Side && c.Fighter.Status == ruleset.Up && !c.Aside
		if facing && me.Fighter.Status == ruleset.Up {
			apart := e.Between(id, c.Fighter.ID)
			at[apart] = append(at[apart], names[c.Fighter.ID])
		}
	}
	const most = 8 // or a view would grow with the square of the fight
	for apart, foes := range at {
		if len(foes) > most {
			foes = append(foes[:most-1], fmt.Sprintf("and %d more", len(foes)-most+1))
		}
		facts.When(foes != nil, title(bdp.Range(apart)), strings.Join(foes, ", "))
	}
	return facts
}
