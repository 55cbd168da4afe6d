package bdp

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A DamageRoll is a fighter's damage dice as they fell.
type DamageRoll struct {
	By       story.Who     `json:"by"`
	Weapon   string        `json:"weapon"` // the one that gave the type and tags
	Power    ruleset.Power `json:"power"`
	Causes   Causes        `json:"causes,omitzero"`
	Negated  bool          `json:"negated,omitzero"`  // by a Block, a Dodge or being Harmless, so nothing was rolled
	Harmless bool          `json:"harmless,omitzero"` // to the target, by a condition of theirs

	Dice    dice.Pool  `json:"dice"`
	Faces   dice.Faces `json:"faces"`
	Rerolls [2]int     `json:"rerolls,omitzero"` // by Eversharp, of the first two dice
	Kept    int        `json:"kept"`             // which die, from 0
	Magic   int        `json:"magic,omitzero"`   // added to that die
	Value   int        `json:"value"`            // the damage roll

	Broke bool `json:"broke,omitzero"` // a weapon was destroyed by this attack

	Traits []TraitUse `json:"traits,omitzero"`
}

// Causes says why an attack was Impaired or Enhanced. If there are causes of both
// kinds, it was neither.
type Causes struct {
	Impaired      bool `json:"impaired,omitzero"` // by the caller, an effect, a condition or a trait
	Injured       bool `json:"injured,omitzero"`  // by an Injury or a hurt arm
	Blocked       bool `json:"blocked,omitzero"`
	Dodged        bool `json:"dodged,omitzero"`
	OnDetachment  bool `json:"on_detachment,omitzero"`
	Enhanced      bool `json:"enhanced,omitzero"` // by the caller, an effect, a condition or a trait
	TargetInjured bool `json:"target_injured,omitzero"`
	TargetTripped bool `json:"target_tripped,omitzero"`
	BreakingPoint bool `json:"breaking_point,omitzero"`
	Detachment    bool `json:"detachment,omitzero"`
	Showdown      bool `json:"showdown,omitzero"`
}

// causes returns what makes an attack Impaired or Enhanced, before any reaction, and
// what the attacker's traits do to it.
func (r *Rules) causes(by *Fighter, h Hands, on *Fighter) (Causes, adjusted) {
	traits := r.adjust(Attacking, by, h, on)
	scale := by.scale(h, on)
	impaired := by.Impaired || by.NextImpaired
	enhanced := by.Enhanced || by.NextEnhanced
	if fight.Borne(&by.Character, &on.Character) || !on.up() {
		impaired, enhanced, traits.harmless = by.Against(on.Character, by.worded(h))
	}
	return Causes{
		Impaired:     impaired || traits.impaired,
		Injured:      by.Injuries > 0 || by.HurtArm,
		OnDetachment: scale.Impaired,

		Enhanced:      enhanced || traits.enhanced,
		TargetInjured: on.Injuries > 0,
		TargetTripped: on.Tripped,
		Detachment:    scale.Enhanced,
	}, traits
}

func (c Causes) power() ruleset.Power {
	impaired := c.Impaired || c.Injured || c.Blocked || c.Dodged || c.OnDetachment
	enhanced := c.Enhanced || c.TargetInjured || c.TargetTripped || c.BreakingPoint || c.Showdown || c.Detachment
	return ruleset.PowerOf(impaired, enhanced)
}

// poolOf returns the weapons' dice. A die that is not 0 stands in for the first.
func poolOf(w [2]*Weapon, die int) dice.Pool {
	pool := dice.D(cmp.Or(die, w[0].die()))
	if w[1] != nil {
		return pool.With(w[1].die())
	}
	return pool
}

// A part is which of an exchange's blows one is.
type part uint8

const (
	noPart      part = iota
	parryPart        // the winning roll of a Parry
	attackPart       // the highest attack
	delayedPart      // the same, after a Fight Back has come first
	answerPart       // an attack in return
)

// A blow is a damage roll on its way: all that the throw tells the change that
// follows it. It is comparable.
type blow struct {
	part   part
	by, on int
	value  int    // the damage roll, or 0 if it was negated
	sides  int    // of the kept die, if a trait may ask
	extra  int    // damage that is added once it has landed
	weapon Weapon // that gave the roll, with only the type and tags that work

	pierces, unarmed, melee, blast, countered bool

	direct    string
	nonLethal bool
	special   bool
	sacrifice Gear
}

// parried turns a roll that has won a Parry into its blow. No tag fires, and only the
// caller's extra damage counts.
func (b *blow) parried() {
	b.part = parryPart
	b.direct = lostParry
	b.weapon.Tags = Tags{}
	b.extra = 0
}

// rollStrike makes an attacker's damage roll, unless the target's reaction negates it.
func (s *scene) rollStrike(roller dice.Roller, st *strike, on int, reaction Reaction, told *DamageRoll) (b blow, err error) {
	by, target := s.fighter(st.by), s.fighter(on)
	c, traits := s.rules.causes(by, st.hands, target)
	met := reaction.meets(by.speed(st.hands))
	c.Blocked = met && reaction == Block
	c.Dodged = met && reaction == Dodge
	c.BreakingPoint = st.breaks
	negated := met && s.rules.Defence == Negation && s.rules.equipped(target, reaction)
	if negated {
		*told = DamageRoll{By: by.who(), Weapon: by.wielded(st.hands)[0].Name, Causes: c, Negated: true}
	} else {
		b, err = s.roll(roller, st.by, st.hands, on, c, traits, told)
	}
	if err != nil {
		return b, err
	}
	b.part = attackPart
	b.nonLethal = b.nonLethal || st.nonLethal
	b.special = st.special
	if st.unaware {
		b.direct = wasUnaware
	}
	if !st.oneOfMany {
		told.Broke = by.spend(st.hands, st.breaks)
	}
	if st.breaks {
		by.HP.Now = 0
	}
	return b, nil
}

// rollAnswer makes the damage roll of an attack that nobody can react to.
func (s *scene) rollAnswer(roller dice.Roller, by, on int, nonLethal bool, told *DamageRoll) (blow, error) {
	c, traits := s.rules.causes(s.fighter(by), BothHands, s.fighter(on))
	b, err := s.roll(roller, by, BothHands, on, c, traits, told)
	if err != nil {
		return b, err
	}
	b.part = answerPart
	b.nonLethal = b.nonLethal || nonLethal
	s.fighter(on).Tripped = false
	told.Broke = s.fighter(by).spend(BothHands, false)
	return b, nil
}

// roll makes a damage roll. The throws are the pool, then any Eversharp rerolls.
func (s *scene) roll(roller dice.Roller, by int, h Hands, on int, c Causes, traits adjusted, told *DamageRoll) (b blow, err error) {
	f := s.fighter(by)
	weapons := f.wielded(h)
	if traits.harmless {
		*told = DamageRoll{By: f.who(), Weapon: weapons[0].Name, Negated: true, Harmless: true}
		return blow{by: by, on: on}, nil
	}
	*told = DamageRoll{By: f.who(), Power: c.power(), Causes: c, Traits: traits.uses}
	told.Dice = told.Power.Join(poolOf(weapons, traits.die))
	told.Faces, err = told.Dice.Each(roller, dice.Label{Who: f.ID, For: "damage"})
	if err != nil {
		return b, err
	}
	own := weapons // by die: the weapon that it belongs to
	if told.Power == ruleset.Impaired {
		own = [2]*Weapon{}
	}
	giver, top := weapons[0], false
	for i := range told.Dice.Len() {
		var w *Weapon
		if i < len(own) {
			w = own[i]
		}
		face, magic, err := s.rules.sharpen(roller, told, i, w, weapons[0])
		if err != nil {
			return b, err
		}
		if face+magic <= told.Value {
			continue
		}
		told.Kept = i
		told.Magic = magic
		told.Value = face + magic
		top = w != nil && face == told.Dice.Sides(i)
		giver = weapons[0]
		if w != nil {
			giver = w
		}
	}
	told.Weapon = giver.Name
	b = blow{by: by, on: on, value: told.Value, extra: giver.Modifier + traits.damage, weapon: *giver, nonLethal: f.Merciful}
	b.weapon.Tags = s.rules.tags(giver)
	if giver.UntrainedType {
		b.weapon.Type = Untyped
	}
	b.pierces = top && b.weapon.Type == Piercing
	b.unarmed = !giver.held()
	b.melee = !f.ranged()
	b.blast = f.scale(h, s.fighter(on)).Blast
	if !f.Traits.IsZero() {
		b.sides = told.Dice.Sides(told.Kept)
	}
	return b, nil
}

// sharpen returns what die i shows after Eversharp, and what Magic adds. The die is that of weapon w, or
// w is nil: then only in edition 2 does the Magic of the first weapon count.
func (r *Rules) sharpen(roller dice.Roller, d *DamageRoll, i int, w, first *Weapon) (face, magic int, err error) {
	face = d.Faces.At(i)
	if r.second() {
		return face, int(cmp.Or(w, first).Tags.Magic), nil
	}
	if w == nil {
		return face, 0, nil
	}
	sides := d.Dice.Sides(i)
	if face <= int(w.Tags.Eversharp) {
		again, err := dice.D(sides).Highest(roller, dice.Label{Who: d.By.ID, For: "the Eversharp reroll"})
		if err != nil {
			return 0, 0, err
		}
		face = again.Value
		d.Rerolls[i] = face
	}
	return face, min(int(w.Tags.Magic), sides-face), nil
}
