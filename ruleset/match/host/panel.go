package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// fighters returns the roster as a viewer may know it, by rising id and with no Facts.
func (sc *scene) fighters(hidden hiddenIDs) []Fighter {
	fighters := make([]Fighter, len(sc.roster))
	for i, m := range sc.roster {
		f := Fighter{ID: m.ID, Side: m.Side, Name: sc.names[m.ID], Status: m.Character.Status, Aside: m.Aside}
		if hidden.has(m.ID) {
			f.Hidden = true
			f.Hurt = hurtOf(&m.Character)
		} else {
			c := m.Character
			f.Character = &c
		}
		fighters[i] = f
	}
	slices.SortFunc(fighters, func(a, b Fighter) int { return cmp.Compare(a.ID, b.ID) })
	return fighters
}

// panels returns the fighters as they stand, with all that a seat may know of them.
func (m *Match) panels(now *pause, seat int) ([]Fighter, error) {
	chosenIn, err := m.at.scene()
	if err != nil {
		return nil, err
	}
	hidden := m.hiddenFrom(seat, len(m.log))
	fighters := now.fighters(hidden)
	for i := range fighters {
		f := &fighters[i]
		n, err := m.noteOf(f.ID)
		if err != nil {
			return nil, err
		}
		if !hidden.has(f.ID) {
			f.Key = n.Key
		}
		f.Hidden = slices.Contains(m.hidden, f.ID)
		f.Facts = now.factsFor(f, len(hidden) > 0)
		f.Unable = now.unable(f, m.result.Over())
		if m.choices[f.ID] != nil && (m.choices[f.ID].by.shownIn != nil || m.runs(seat, f.ID)) {
			choice, _ := m.choices[f.ID].value() // it was checked when it was taken in
			f.Chosen = chosenIn.label(f.ID, choice)
			f.Answer = ruleset.Printable(fmt.Sprint(choice))
		}
	}
	return fighters, nil
}

// factsFor returns the facts on a fighter that a viewer may know, who may have someone hidden from them.
func (sc *scene) factsFor(f *Fighter, someHidden bool) []Term {
	var facts Terms
	if f.Character != nil {
		facts = slices.Clone(sc.panels()[f.ID])
	} else {
		for d := range sc.member(f.ID).Character.Conditions.All() {
			if !d.Nature {
				facts = append(facts, conditionFact(d))
			}
		}
	}
	for i := range facts {
		if someHidden && facts[i].Kind == RelativeFact {
			facts[i].Help = "depends on the hidden foe"
		}
	}
	facts.When(f.Aside, "Aside", "away at a duel")
	return facts
}

// facts returns all the facts on each fighter. Those on a duelist are by the rules of their duel.
func (sc *scene) facts() map[int][]Term {
	all := make(map[int][]Term, len(sc.roster))
	for _, m := range sc.roster {
		g, state, own := sc.game, sc.state, m.ID
		if d := sc.duel; d != nil && d.game != nil && d.seatOf(m.ID) >= 0 {
			g, state, own = d.game, d.state, d.seatOf(m.ID)
		}
		all[m.ID] = onePerCondition(slices.Concat(g.facts(state, own), FactsOf(m.Character)))
	}
	return all
}

// onePerCondition makes one fact of all that are about the same condition.
func onePerCondition(facts []Term) (all []Term) {
	for _, fact := range facts {
		at := slices.IndexFunc(all, func(t Term) bool { return t.Kind == ConditionFact && fact.Kind == t.Kind && fact.Name == t.Name })
		switch {
		case at < 0:
			all = append(all, fact)
		case !strings.Contains(all[at].Help, fact.Help):
			all[at].Help += " " + fact.Help
		}
	}
	return all
}

var defaultScars = ruleset.DefaultScars()

// FactsOf returns what a character bears in any game or between fights, each with what it does and how
// long is left.
func FactsOf(c ruleset.Character) []Term {
	var facts Terms
	facts.When(c.Impaired, "Impaired", "attacks roll a d4")
	facts.When(c.Enhanced, "Enhanced", "attacks roll a d12")
	facts.When(c.NextImpaired, "Impaired once", "the next attack rolls a d4")
	facts.When(c.NextEnhanced, "Enhanced once", "the next attack rolls a d12")
	facts.When(c.Deprived, "Deprived", "cannot be healed")
	facts.When(c.Doomed, "Doomed", "dies on failing a Critical Damage save")
	facts.When(c.Fatigue > 0, "Fatigue", fmt.Sprint(c.Fatigue, ", until a night's rest"))
	facts.When(c.Injuries > 0, "Injuries", fmt.Sprint(c.Injuries, ", until a week's rest"))
	facts.When(c.Wounds.Light > 0, "Light wounds", fmt.Sprint(c.Wounds.Light, ", until a week's rest"))
	facts.When(c.Wounds.Severe > 0, "Severe wounds", fmt.Sprint(c.Wounds.Severe, ", until a week's rest"))
	facts.When(c.Wounds.Permanent > 0, "Permanent wounds", c.Wounds.Permanent)
	facts.When(c.Legs != [2]uint8{}, "Hurt leg", "until a week's rest")
	facts.When(c.HurtArm, "Hurt arm", "attacks in Block, Dodge, Parry are Impaired until a week's rest")
	for scar := range c.Scars.All() {
		facts.Add("Scar", defaultScars.Explain(scar))
	}
	for i := range facts {
		facts[i].Kind = HarmFact
	}
	for d := range c.Conditions.All() {
		facts = append(facts, conditionFact(d))
	}
	for s := range c.Specials.All() {
		facts = append(facts, Term{Name: ruleset.Printable(s.Effect.Name), Help: s.Explain().Text, Kind: SpecialFact})
	}
	return facts
}

func conditionFact(d ruleset.Condition) Term {
	return Term{Name: ruleset.Printable(d.Name), Help: d.Explain().Text, Kind: ConditionFact}
}

// unable says why a fighter cannot act in the fight, if they cannot. Of one who is hidden it tells no nature.
func (sc *scene) unable(f *Fighter, over bool) string {
	var t story.Teller
	who := story.Who{ID: f.ID, Name: f.Name}
	t.Status(who, f.Status)
	for d := range sc.member(f.ID).Character.Conditions.All() {
		known := !d.Nature || f.Character != nil
		if (d.Idle || d.Helpless) && f.Status == ruleset.Up && known {
			t.Say("unable", who, d.Name, d.Explain())
		}
	}
	if f.Aside && f.Status == ruleset.Up && !sc.dueling() {
		t.Say("away", who)
	}
	why := sc.game.unable(sc.state, f.ID)
	if why != "" && t.Account == nil && !f.Aside && !over {
		t.Add("unable", "{name} {why}.", who, why)
	}
	return strings.ReplaceAll(t.Account.String(), "\n", " ")
}
