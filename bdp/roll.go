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
	Added   int        `json:"added,omitzero"`   // by traits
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

func (c Causes) power() ruleset.Power {
	impaired := c.Impaired || c.Injured || c.Blocked || c.Dodged || c.OnDetachment
	enhanced := c.Enhanced || c.TargetInjured || c.TargetTripped || c.BreakingPoint || c.Showdown || c.Detachment
	return ruleset.PowerOf(impaired, enhanced)
}

// A swing is a damage roll that is about to be made.
type swing struct {
	strike
	on       int
	reaction Reaction
	causes   Causes

	// What prepare works out.
	dice     dice.Pool
	extra    int // damage that traits add
	twice    bool
	harmless bool
	weapon   *Weapon // as a trait has changed it, or nil
}

// against is ruleset.Character.Against for what a fighter wields.
func against(by *Fighter, h Hands, on *Fighter) (impaired, enhanced, harmless bool) {
	if !fight.Borne(&by.Character, &on.Character) && on.up() {
		return by.Impaired || by.NextImpaired, by.Enhanced || by.NextEnhanced, false
	}
	for d := range on.Conditions.All() {
		if !d.Guards.IsZero() || !d.Immune.IsZero() {
			return by.Against(on.Character, by.worded(h))
		}
	}
	return by.Against(on.Character, Weapon{})
}

func harmless(by *Fighter, h Hands, on *Fighter) bool {
	_, _, harmless := against(by, h, on)
	return harmless
}

// prepare works out the dice of a swing, and adds to its causes all that do not come of a reaction.
func (s *scene) prepare(sw *swing) error {
	f, target, c := s.fighter(sw.by), s.fighter(sw.on), &sw.causes
	scale := f.scale(sw.hands, target)
	sw.dice = f.wielded(sw.hands).pool()
	c.Impaired, c.Enhanced, sw.harmless = against(f, sw.hands, target)
	c.Injured = f.Injuries > 0 || f.HurtArm
	c.OnDetachment = scale.Impaired
	c.TargetInjured = target.Injuries > 0
	c.TargetTripped = target.has(Tripped)
	c.Detachment = scale.Enhanced
	c.BreakingPoint = sw.breaks
	if !s.skilled {
		return nil
	}
	before := s.shown(sw)
	roll, err := consult(s, sw.by, func(t *Trait) func(*Context, *Roll) { return t.OnRoll }, before)
	if roll.Weapon != before.Weapon { // the target's guards may meet it otherwise
		var impaired, enhanced bool
		impaired, enhanced, sw.harmless = f.Against(target.Character, roll.Weapon)
		roll.Impaired = impaired || roll.Impaired && !before.Impaired
		roll.Enhanced = enhanced || roll.Enhanced && !before.Enhanced
		sw.weapon = kept(roll.Weapon)
	}
	if err == nil {
		roll, err = consult(s, sw.on, func(t *Trait) func(*Context, *Roll) { return t.OnAttacked }, roll)
	}
	sw.dice = roll.Dice
	sw.extra = roll.Damage
	sw.twice = roll.Twice
	c.Impaired = roll.Impaired
	c.Enhanced = roll.Enhanced
	return err
}

// shown returns a swing as traits see it.
func (s *scene) shown(sw *swing) Roll {
	by := s.fighter(sw.by)
	return Roll{
		By: by, Target: s.fighter(sw.on), Weapon: *cmp.Or(sw.weapon, by.wielded(sw.hands).first.Weapon),
		Main: !sw.extraAttack, Approaching: sw.approaching && sw.at == Close, Reaction: max(sw.reaction, NoReaction),
		Dice: sw.dice, Impaired: sw.causes.Impaired, Enhanced: sw.causes.Enhanced, Twice: sw.twice, Damage: sw.extra,
	}
}

// A blow is a damage roll on its way. It is comparable.
type blow struct {
	rolled bool
	by, on int
	value  int    // the damage roll, or 0 if it was negated
	sides  int    // of the kept die
	extra  int    // damage that is added once it has landed
	weapon Weapon // that gave the roll, with only the type and tags that work
	length int    // of that

	pierces, melee, blast, countered bool

	direct    string // why it goes past HP
	nonLethal bool
	special   bool
	sacrifice Gear
}

// goDirect sends the blow of a contest's winner straight to STR. No tag fires.
func (b *blow) goDirect(why string) {
	b.direct = why
	b.weapon.Tags = ruleset.Tags{}
}

// rollStrike makes an attacker's damage roll, unless the target's reaction negates it.
func (s *scene) rollStrike(st *strike, on int, reaction Reaction, record *DamageRoll) (b blow, err error) {
	by := s.fighter(st.by)
	met := reaction.meets(by.speed(st.hands))
	cause := Causes{Blocked: met && reaction == Block, Dodged: met && reaction == Dodge}
	if met && s.edition.defence == Negation && s.equipped(s.fighter(on), reaction) {
		b = blow{rolled: true, by: st.by, on: on}
		cause.BreakingPoint = st.breaks
		*record = DamageRoll{By: by.who(), Weapon: by.wielded(st.hands).first.Name, Causes: cause, Negated: true}
	} else {
		b, err = s.roll(&swing{strike: *st, on: on, reaction: reaction, causes: cause}, record)
	}
	if err != nil {
		return b, err
	}
	b.nonLethal = b.nonLethal || st.nonLethal
	b.special = st.special
	if st.unaware {
		b.direct = wasUnaware
	}
	if !st.oneOfMany {
		record.Broke = by.spend(st.hands, st.breaks)
	}
	if st.breaks {
		by.HP.Now = 0
	}
	return b, nil
}

// rollAnswer makes the damage roll of an attack that nobody can react to.
func (s *scene) rollAnswer(by, on int, nonLethal bool, record *DamageRoll) (blow, error) {
	b, err := s.roll(&swing{strike: strike{by: by, hands: BothHands, extraAttack: true}, on: on}, record)
	if err != nil {
		return b, err
	}
	b.nonLethal = b.nonLethal || nonLethal
	s.fighter(on).end(Tripped)
	record.Broke = s.fighter(by).spend(BothHands, false)
	return b, nil
}

// roll makes a damage roll. The throws are the pool, and then any Eversharp rerolls.
func (s *scene) roll(sw *swing, record *DamageRoll) (blow, error) {
	f := s.fighter(sw.by)
	held := f.wielded(sw.hands)
	b := blow{rolled: true, by: sw.by, on: sw.on}
	err := s.prepare(sw)
	if err != nil {
		return b, err
	}
	if sw.harmless {
		*record = DamageRoll{By: f.who(), Weapon: held.first.Name, Negated: true, Harmless: true}
		return b, s.settle(&record.Traits)
	}
	*record = DamageRoll{By: f.who(), Power: sw.causes.power(), Causes: sw.causes}
	record.Dice = record.Power.Join(sw.dice)
	once := record.Dice.Len()
	for i := 0; sw.twice && i < min(once, dice.MaxDice-once); i++ {
		record.Dice = record.Dice.With(record.Dice.Sides(i))
	}
	record.Faces, err = record.Dice.Each(s.roller, dice.Label{Who: f.ID, For: "damage"})
	if err != nil {
		return b, err
	}
	giver, top, err := s.keepHighest(held, once, record)
	if err != nil {
		return b, err
	}
	record.Weapon = giver.Name
	b.weapon = *cmp.Or(sw.weapon, giver.Weapon)
	b.weapon.Tags = s.edition.tags(giver.Weapon)
	if giver.UntrainedType {
		b.weapon.Type = ruleset.Untyped
	}
	b.value = record.Value
	b.sides = record.Dice.Sides(record.Kept)
	b.extra = sw.extra
	if !giver.Legendary {
		b.extra += giver.Modifier
	}
	b.length = s.edition.length(giver)
	b.pierces = top && b.weapon.Type == ruleset.Piercing
	b.melee = !f.ranged()
	b.blast = f.scale(sw.hands, s.fighter(sw.on)).Blast
	b.nonLethal = f.Merciful || !giver.armed()
	if !s.skilled {
		return b, nil
	}
	return b, s.afterRoll(sw, &b, record)
}

// keepHighest finds the highest die of a roll, after Eversharp and Magic. Any dice past so many are the same over again.
// It returns the weapon that gives the blow its type and tags, and whether that weapon's own die showed its highest face.
func (s *scene) keepHighest(held hold, once int, record *DamageRoll) (giver hand, top bool, _ error) {
	own := held.all()
	if record.Power == ruleset.Impaired {
		own = nil
	}
	for i := range record.Dice.Len() {
		w, isOwn := held.first, i%once < len(own)
		if isOwn {
			w = own[i%once]
		}
		face, sides, tags := record.Faces.At(i), record.Dice.Sides(i), s.edition.tags(w.Weapon)
		if i < len(own) && face <= int(tags.Eversharp) {
			again, err := dice.D(sides).Highest(s.roller, dice.Label{Who: record.By.ID, For: "the Eversharp reroll"})
			if err != nil {
				return giver, false, err
			}
			face = again.Value
			record.Rerolls[i] = face
		}
		magic := 0
		if s.edition.magicIsFlat {
			magic = int(tags.Magic)
		} else if isOwn {
			magic = min(int(tags.Magic), sides-face)
		}
		if face+magic > record.Value {
			record.Kept = i
			record.Magic = magic
			record.Value = face + magic
			giver = w
			top = isOwn && face == sides
		}
	}
	return giver, top, nil
}

// afterRoll lets the roller's traits change what they have rolled.
func (s *scene) afterRoll(sw *swing, b *blow, record *DamageRoll) error {
	roll := s.shown(sw)
	roll.Value = b.value
	roll.Sides = b.sides
	roll, err := consult(s, b.by, func(t *Trait) func(*Context, *Roll) { return t.AfterRoll }, roll)
	if err != nil {
		return err
	}
	record.Added = roll.Value - b.value
	record.Value = roll.Value
	b.value = roll.Value
	b.extra += roll.Damage - sw.extra
	return s.settle(&record.Traits)
}
