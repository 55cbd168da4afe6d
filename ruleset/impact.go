package ruleset

import (
	"fmt"
	"strings"

	"example.com/riposte/dice"
)

// An Impact is what an [Effect] did to one target.
type Impact struct {
	Effect Effect `json:"effect"`
	On     int    `json:"on"` // the target's id
	Name   string `json:"name"`

	Lapsed bool          `json:"lapsed,omitzero"` // the target is dead, has fled, or cannot be harmed by it
	Save   dice.SaveRoll `json:"save,omitzero"`   // if passed, nothing more happened
	Roll   dice.Roll     `json:"roll,omitzero"`
	Amount int           `json:"amount,omitzero"` // the roll and the modifier
	Armor  int           `json:"armor,omitzero"`  // that came off damage
	Harm   Harm          `json:"harm,omitzero"`   // of damage
	Points int           `json:"points,omitzero"` // lost or healed

	Status  Status `json:"status"`           // afterwards
	Changed bool   `json:"changed,omitzero"` // it was another before

	Given   bool     `json:"given,omitzero"`   // they have the effect's condition afresh
	Crowded bool     `json:"crowded,omitzero"` // it was not given, since they have 16 already
	Ended   []string `json:"ended,omitzero"`   // the conditions that it ended

	// Aged marks the record of a condition's save and count. The Effect has its name.
	Aged bool `json:"aged,omitzero"`
	Left int  `json:"left,omitzero"` // rounds

	Fatigue int `json:"fatigue,omitzero"` // marks the record of what a special that a blow set off has cost its bearer

	Nature bool `json:"nature,omitzero"` // it came of the target's own nature
}

// happen applies the effect to c, and records it in m.
func (m *Impact) happen(r dice.Roller, by int, c *Character, d Damage) error {
	if c.Status.gone() || !c.Conditions.IsZero() && c.Resists(m.Effect) {
		m.Lapsed = true
		return nil
	}
	if m.Effect.Save != 0 {
		err := m.rollSave(r, c, d.Edge)
		if err != nil || m.negated() {
			return err
		}
	}
	if err := m.rollAmount(r, by); err != nil {
		return err
	}
	if err := m.applyKind(r, c, d); err != nil {
		return err
	}
	for condition := range m.Effect.Gives.All() {
		m.give(c, condition, by)
	}
	return nil
}

// negated reports whether the save has kept the effect from doing anything.
func (m *Impact) negated() bool { return m.Save.Passed != (m.Effect.Kind == ShakesOff) }

func (m *Impact) rollSave(r dice.Roller, c *Character, edge dice.Edge) (err error) {
	e := &m.Effect
	save := dice.Save{Score: c.Score(e.Save).Now, Difficulty: e.Difficulty, Edge: edge}
	m.Save, err = makeSave(r, save, e.Save, dice.Label{Who: m.On, For: "the " + e.Save.String() + " save"})
	return err
}

func (m *Impact) applyKind(r dice.Roller, c *Character, d Damage) (err error) {
	e := &m.Effect
	switch e.Kind {
	case Damages:
		return m.damage(r, c, d)
	case Drains:
		m.drain(c, e.Stat, m.Amount)
	case Heals:
		if !c.deprived() {
			m.Points = c.add(e.Stat, m.Amount)
		}
	case Aids:
		if c.Status == Out {
			*c, err = c.Aid()
		}
	case Enhances:
		c.NextEnhanced = true
	case Impairs:
		c.NextImpaired = true
	case Cures, ShakesOff:
		m.Ended = c.shed(givenAs(e.Cured))
	case Fells:
		m.fell(c)
	case Tells:
	}
	return err
}

func (m *Impact) drain(c *Character, ability Stat, amount int) {
	m.Points = -c.add(ability, -amount)
	if m.Points > 0 {
		m.Ended = c.wake()
	}
}

func (m *Impact) fell(c *Character) {
	fate := m.Effect.Status
	switch {
	case fate == Paralysed:
		m.drain(c, DEX, c.DEX.Now)
	case fate == Dead || c.Status == Up:
		c.Status = fate
	}
}

func (m *Impact) give(c *Character, d Condition, by int) {
	kept := m.Effect.ByBlow && c.bears(givenAs(d.Name))
	if kept || c.Status.gone() {
		return
	}
	c.shed(givenAs(d.Name))
	if c.countGiven() == maxConditions {
		m.Crowded = true
		return
	}
	d.Due = false
	if d.UntilFall {
		d.Other = by
	}
	c.Conditions = c.Conditions.With(d)
	m.Given = true
}

func (m *Impact) rollAmount(r dice.Roller, by int) (err error) {
	e := &m.Effect
	label := dice.Label{Who: by, For: e.Kind.String()}
	switch {
	case e.Dice == dice.Pool{}:
	case e.Highest:
		m.Roll, err = e.Dice.Highest(r, label)
	default:
		m.Roll, err = e.Dice.Sum(r, label)
	}
	m.Amount = max(0, m.Roll.Value+e.Modifier)
	return err
}

func (m *Impact) damage(r dice.Roller, c *Character, d Damage) (err error) {
	m.Amount = max(0, m.Amount+d.Roll)
	d.Roll = m.Amount
	d.Down = true
	d.Direct = d.Direct || m.Effect.PastHP
	if m.Effect.IgnoresArmor {
		d.Armor = 0
	}
	m.Armor = d.Armor
	if d.Averted {
		return nil
	}
	*c, m.Harm, err = c.Take(r, m.On, d)
	return err
}

// Account tells the impact on the character called name.
func (m Impact) Account(name string) Account {
	a := m.tell(name)
	for i := range a {
		a[i].Secret = m.Nature
	}
	if m.Changed && m.Status == Up {
		a.Say("up", name)
	} else if m.Changed {
		a.Status(name, m.Status)
	}
	return a
}

func (m *Impact) tell(name string) (a Account) {
	e := m.Effect
	switch {
	case m.Aged:
		return m.tellAgeing(name)
	case m.Fatigue > 0:
		a.tired(name, m.Fatigue)
		return a
	case m.Lapsed && m.Status.gone():
		a.sayAs("effect_lapsed", "gone", name, e.Name)
		return a
	case m.Lapsed:
		a.sayAs("effect_lapsed", "harmless", name, e.Name)
		return a
	case e.onlyTold():
		a.Say("effect_told", name, sentence(e.Name))
		a[0].Key = a[0].Kind
		a[0].Kind = "effect"
	case e.Kind != ShakesOff:
		a.Say("effect", name, e.Name)
	}
	a.Save(name, e.Save.String(), m.Save)
	switch {
	case e.Kind == ShakesOff && m.negated():
		a.Say("condition_lasts", name, e.Cured)
	case m.negated():
		a.Say("effect_resisted", name)
	default:
		m.tellKind(&a, name)
		a.ended(name, m.Ended)
		m.tellGiven(&a, name)
	}
	return a
}

func (m *Impact) tellGiven(a *Account, name string) {
	for d := range m.Effect.Gives.All() {
		switch {
		case m.Given:
			a.given(name, d)
		case m.Crowded:
			a.Say("condition_crowded", name, d.Name)
		case !m.Status.gone():
			a.Say("condition_kept", name, d.Name)
		}
	}
}

// given tells that someone now has a condition, what it does and for how long.
func (a *Account) given(name string, d Condition) {
	doings := d.doings()
	switch {
	case d.Rule != "" && ruled[d.Rule] == nil: // only its game knows
		a.Say("condition_given", name, d.Name)
	case d.Rule == "" && len(doings) == 1 && doings[0].Values["condition"] != "":
		a.sayAs("condition_given", "bare", name, d.lasting())
	default:
		a.sayAs("condition_given", "does", name, d.Name, d.lasting())
	}
}

// sayAs is Say with one of a kind's other templates. All of it is public.
func (a *Account) sayAs(kind, variant string, values ...any) {
	e := newEvent(kind, english[kind+"."+variant], values)
	e.Key = kind + "." + variant
	e.Public = "{text}"
	*a = append(*a, e)
}

func (m *Impact) tellAgeing(name string) (a Account) {
	a.Save(name, m.Effect.Save.String(), m.Save)
	switch {
	case len(m.Ended) > 0:
		a.ended(name, m.Ended)
	case m.Left > 0:
		a.Say("condition_aged", name, m.Effect.Name, m.Left)
	default:
		a.Say("condition_lasts", name, m.Effect.Name)
	}
	return a
}

func (a *Account) tired(name string, fatigue int) {
	switch {
	case fatigue == 1:
		a.Say("fatigue", name)
	case fatigue > 1:
		a.Say("fatigues", name, fatigue)
	}
}

func (a *Account) ended(name string, conditions []string) {
	for _, condition := range conditions {
		a.Say("condition_ended", name, condition)
	}
}

func (m *Impact) tellKind(a *Account, name string) {
	e := m.Effect
	switch e.Kind {
	case Damages:
		a.Say("effect_damage", name, m.Harm.Damage, m.Amount, m.Armor, m.thrown())
		harm := m.Harm
		harm.Status = Up // told last, and only if it has changed
		*a = append(*a, harm.Account(name)...)
	case Drains:
		a.Say("effect_loss", name, m.Points, e.Stat, m.thrown())
	case Heals:
		a.Say("effect_healing", name, m.Points, e.Stat, m.thrown())
	case Enhances:
		a.Say("next_enhanced", name)
	case Impairs:
		a.Say("next_impaired", name)
	case Cures:
		if len(m.Ended) == 0 {
			a.Say("effect_resisted", name)
		}
	case Tells, Aids, Fells, ShakesOff:
	}
}

// thrown says where the amount came from.
func (m *Impact) thrown() any {
	switch {
	case m.Effect.Dice == dice.Pool{}:
		return Phrase("no roll")
	case m.Effect.Modifier != 0:
		return Phrase("{dice}, {modifier}", m.Roll, fmt.Sprintf("%+d", m.Effect.Modifier))
	}
	return m.Roll
}

// sentence ends a text with a full stop, unless it has ended already.
func sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!") {
		return text
	}
	return text + "."
}
