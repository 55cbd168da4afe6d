package ruleset

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
)

// An Impact is what an [Effect] did to one target.
type Impact struct {
	Effect Effect `json:"effect"`
	On     int    `json:"on"` // the target's id
	Name   string `json:"name"`

	Lapsed bool          `json:"lapsed,omitzero"` // the target is dead or has fled
	Save   dice.SaveRoll `json:"save,omitzero"`   // if passed, nothing more happened
	Roll   dice.Roll     `json:"roll,omitzero"`
	Amount int           `json:"amount,omitzero"` // the roll and the modifier
	Armor  int           `json:"armor,omitzero"`  // that came off damage
	Harm   Harm          `json:"harm,omitzero"`   // of damage
	Points int           `json:"points,omitzero"` // lost or healed

	Status  Status `json:"status"`           // afterwards
	Changed bool   `json:"changed,omitzero"` // it was another before
}

// UnmarshalJSON reads and checks an impact.
func (m *Impact) UnmarshalJSON(data []byte) error { return strict.Decode(data, m) }

// happen applies the effect to c, and records it in m.
func (m *Impact) happen(r dice.Roller, by int, c *Character, d Damage) (err error) {
	e := &m.Effect
	if c.Status == Dead || c.Status == Fled {
		m.Lapsed = true
		return nil
	}
	if e.Save != 0 {
		save := dice.Save{Score: c.Score(e.Save).Now, Difficulty: e.Difficulty, Edge: d.Edge}
		m.Save, err = save.Roll(r, dice.Label{Who: m.On, For: "the " + e.Save.String() + " save"})
		if err != nil || m.Save.Passed {
			return err
		}
	}
	if err := m.rollAmount(r, by); err != nil {
		return err
	}
	switch e.Kind {
	case Damages:
		return m.damage(r, c, d)
	case Drains:
		m.Points = -c.add(e.Stat, -m.Amount)
	case Heals:
		if !c.Deprived {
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
	case Tells:
	}
	return err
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
	d.Roll = m.Amount
	if m.Effect.IgnoresArmor {
		d.Armor = 0
	}
	m.Armor = d.Armor
	if c.Status == Up {
		*c, m.Harm, err = c.Take(r, m.On, d)
		return err
	}
	// Someone who is down has no guard left, and makes no save.
	m.Harm.Damage = max(0, d.Roll-d.Armor)
	m.Harm.STRLost = -c.add(STR, -m.Harm.Damage)
	m.Harm.Status = c.Status
	return nil
}

// Account tells the impact on the character called name.
func (m Impact) Account(name string) Account {
	var a Account
	e := m.Effect
	if m.Lapsed {
		a.Add("effect_lapsed", "{name} is beyond the reach of {effect}.", name, e.Name)
		a.allPublic()
		return a
	}
	if e.Kind == Tells {
		a.Add("effect", "{name}: {effect}", name, sentence(e.Name))
	} else {
		a.Add("effect", "{name} is the target of {effect}.", name, e.Name)
	}
	a.allPublic()
	a.Save(name, e.Save.String(), m.Save)
	if m.Save.Passed {
		a.Add("effect_resisted", "{name} is not affected.", name)
		return a
	}
	m.tellKind(&a, name)
	if m.Changed && m.Status == Up {
		a.Add("up", "{name} can act again.", name)
	} else if m.Changed {
		a.Status(name, m.Status)
	}
	return a
}

func (m *Impact) tellKind(a *Account, name string) {
	switch e := m.Effect; e.Kind {
	case Damages:
		a.Add("effect_damage", "{name} takes {damage} damage: {amount} - {armor} Armor ({dice}).", name, m.Harm.Damage, m.Amount, m.Armor, m.thrown())
		a.public("{name} takes {damage} damage.")
		harm := m.Harm
		harm.Status = Up // told last, and only if it has changed
		*a = append(*a, harm.Account(name)...)
	case Drains:
		a.Add("effect_loss", "{name} loses {points} {score} ({dice}).", name, m.Points, e.Stat, m.thrown())
		a.public("{name} loses {score}.")
	case Heals:
		a.Add("effect_healing", "{name} regains {points} {score} ({dice}).", name, m.Points, e.Stat, m.thrown())
		a.public("{name} is tended.")
	case Enhances:
		a.Add("next_enhanced", "{name}'s next attack is Enhanced.", name)
	case Impairs:
		a.Add("next_impaired", "{name}'s next attack is Impaired.", name)
	case Tells, Aids:
	}
}

// thrown says where the amount came from.
func (m *Impact) thrown() string {
	if m.Effect.Dice == (dice.Pool{}) {
		return "no roll"
	}
	notation := dice.Notation{Dice: m.Roll.Dice, Modifier: m.Effect.Modifier}
	return notation.String() + ": " + m.Roll.Faces.String()
}
