package bdp

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Casting is all that came of a spell. What did not happen is zero.
type Casting struct {
	By    story.Who   `json:"by"`
	Spell Spell       `json:"spell"`
	Named int         `json:"named,omitzero"` // how many targets it was declared on
	On    []story.Who `json:"on,omitzero"`    // those of them whom it could still reach

	Cost      Investment `json:"cost,omitzero"`
	Counter   Investment `json:"counter,omitzero"`
	Cancelled bool       `json:"cancelled,omitzero"` // by that

	Targets []Affected     `json:"targets,omitzero"` // of a bolt
	Tricks  []Attempt      `json:"tricks,omitzero"`
	Worked  []TraitUse     `json:"worked,omitzero"` // by a miracle
	Status  ruleset.Status `json:"status,omitzero"` // its caster's afterwards
}

// An Investment is the dice of a spell or a counterspell, and what they cost.
type Investment struct {
	Who  story.Who `json:"who"`
	Roll dice.Roll `json:"roll"`

	Fatigue  int        `json:"fatigue,omitzero"`  // one for each Magic Die of 4 or more
	Feedback int        `json:"feedback,omitzero"` // the sum of those that match another
	Struck   []Affected `json:"struck,omitzero"`   // by that: the caster, and then any enemies
	WIL      int        `json:"wil,omitzero"`      // that Faith Dice took
}

func (c *Casting) hits(hits []ruleset.Hit) []ruleset.Hit {
	hits = traitHits(effectHits(hits, &c.By.ID, c.Targets), c.Worked)
	for _, a := range c.Tricks {
		hits = traitHits(hits, a.Traits)
	}
	return effectHits(effectHits(hits, &c.By.ID, c.Cost.Struck), &c.Counter.Who.ID, c.Counter.Struck)
}

func (c *Casting) tell(t *story.Teller) {
	t.Say("casts", c.By, c.Spell.phrase())
	for _, on := range c.On {
		if c.Spell.Kind == OtherSpell {
			t.Say("effect", on, c.Spell.Name)
		}
	}
	c.Cost.tell(t, "spell_roll")
	c.Counter.tell(t, "counter_roll")
	if c.Cancelled {
		t.Say("spell_cancelled", c.By)
	}
	for _, a := range c.Targets {
		a.tell(t)
		if a.Pushed {
			t.Say("pushed", story.Who{ID: a.Impact.On, Name: a.Impact.Name})
		}
	}
	for _, a := range c.Tricks {
		if a.Immune {
			t.Say("effect_resisted", a.On)
		} else {
			a.tellSave(t, "trick_works")
		}
	}
	for _, use := range c.Worked {
		use.tell(t)
	}
	if c.Cost.WIL > 0 {
		t.Say("lose_ability", c.By, c.Cost.WIL, ruleset.WIL)
		t.Status(c.By, c.Status)
	}
	for _, a := range slices.Concat(c.Cost.Struck, c.Counter.Struck) {
		a.tell(t)
	}
}

func (spent *Investment) tell(t *story.Teller, kind string) {
	if spent.Roll.Value > 0 {
		t.Say(kind, spent.Who, spent.Roll.Value, spent.Roll)
	}
	t.Fatigue(spent.Who, spent.Fatigue)
}

// phrase words the spell, as in "a bolt with 3 dice, Far".
func (s *Spell) phrase() ruleset.Account {
	var p fight.Phrases
	p.When(s.Kind == Bolt, "a bolt")
	p.When(s.Kind == Trick, "a trick to {manoeuvre}", ruleset.Phrase(string(s.Trick)))
	p.When(s.Name == unnamedSpell, "a spell")
	p.When(s.Name != "" && s.Name != unnamedSpell, "{words}", s.Name)
	p.When(s.Name != "" && s.Ability != 0, " for {ability}", s.Ability)
	p.When(s.Dice == 1, " with 1 die")
	p.When(s.Dice > 1, " with {count} dice", s.Dice)
	p.When(s.PressOn, ", pressing on")
	p.When(s.Far && !s.Distant, ", Far")
	p.When(s.Distant, ", Distant")
	p.When(s.Quick, ", quick")
	p.When(s.Blast, ", Blast")
	p.When(s.Piercing, ", piercing")
	p.When(s.Force, ", with force")
	p.When(s.Kind == Bolt && s.Ability != 0, ", against {ability}", s.Ability)
	p.When(s.Element != "", ", of {element}", s.Element)
	return ruleset.Account(p)
}
