package bdp

import (
	"math"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

func (r *Rules) counter(f *Fighter) (x int) {
	if !f.up() || f.idle() {
		return 0
	}
	for _, w := range f.wielded(BothHands) {
		if w != nil {
			x = max(x, int(r.tags(w).Counter))
		}
	}
	return x
}

// traitArmor returns the Armor that a fighter's traits add. With what is worn, it is
// never above 3.
func (r *Rules) traitArmor(f, attacker *Fighter) (int, []TraitUse) {
	traits := r.adjust(Defending, f, BothHands, attacker)
	added := min(max(f.worn()+traits.armor, 0), ruleset.MaxWorn) - f.worn()
	if added == 0 {
		return 0, nil
	}
	return added, traits.uses
}

// ArmorOf returns a fighter's Armor against no one in particular: what they wear, as conditions
// and traits change it, and their ExtraArmor.
func (r Rules) ArmorOf(f Fighter) int {
	if r.knows(&f) != nil {
		return f.worn() + f.ExtraArmor
	}
	skilled, _ := r.traitArmor(&f, nil)
	return f.worn() + skilled + f.ExtraArmor
}

// land is the change that a blow makes to its victim. It returns the effects that
// traits have earned for the one who struck. After an error, nothing has changed.
func (s *scene) land(roller dice.Roller, b *blow, record *Blow) (rebounds ruleset.List[ruleset.Effect], err error) {
	by, victim := s.fighter(b.by), s.cast[b.on]
	told := Blow{Roll: record.Roll, On: victim.Fighter.who()}
	struck := victim.Fighter
	if err := s.rules.wound(roller, by, &struck, b, &told); err != nil {
		return rebounds, err
	}
	if told.Fate == hasLanded {
		if err := s.rules.sufferTags(roller, &struck, b, &told); err != nil {
			return rebounds, err
		}
	}
	victim.suffer(struck, &told.Harm)
	if told.Fate != wasIgnored && (!by.Traits.IsZero() || fight.Sequels(&by.Character, &told.Harm)) {
		paid, effects, own := by.Follow(told.Harm, by.laden())
		effects, rebounds = s.rules.sequels(by, &struck, b, &told, effects, own)
		if err := s.rules.follow(roller, by.ID, &victim, effects, &told); err != nil {
			return rebounds, err
		}
		by.Character = paid
	}
	s.cast[b.on] = victim
	*record = told
	return rebounds, nil
}

// wound takes a blow through Armor, HP, STR and Critical Damage.
func (r *Rules) wound(roller dice.Roller, by, on *Fighter, b *blow, told *Blow) (err error) {
	told.Fate = wasCountered
	if !b.countered {
		told.Fate = hasLanded
		told.ExtraDamage = by.ExtraDamage + b.extra
	}
	told.Direct = b.direct
	if b.direct == "" && on.laden() {
		told.Direct = slotsFull
	}
	d := r.damageTo(on)
	d.Armor = r.meetArmor(by, on, b, told)
	d.Roll = fight.Modified(b.value+told.Slashing, told.ExtraDamage)
	d.Direct = told.Direct != ""
	d.NoSave = b.direct == lostParry && !r.oldParry()
	d.Ability = b.weapon.Hurts
	d.Down = true
	if b.sacrifice != NoGear && d.Roll > d.Armor && r.stopsWith(on, b.sacrifice, b.special) {
		told.Fate = wasIgnored
		told.Sacrifice = b.sacrifice
		told.Harm.HPLost = on.sacrifice(b.sacrifice)
		return nil
	}
	on.Character, told.Harm, err = on.Take(roller, on.ID, d)
	if r.destroys(on) {
		told.Harm.Status = on.Status
	}
	if err != nil || !told.Harm.Critical {
		return err
	}
	err = r.critical(roller, on, b.nonLethal || b.unarmed, b.fires(b.weapon.Tags.Brutal), &told.Critical)
	told.Harm.Status = on.Status
	return err
}

// meetArmor works out the damage type, and returns the Armor that counts.
func (r *Rules) meetArmor(by, on *Fighter, b *blow, told *Blow) int {
	told.Armor = on.worn()
	told.ExtraArmor = on.ExtraArmor
	told.TraitArmor, told.Traits = r.traitArmor(on, by)
	armor := told.Armor + told.TraitArmor + told.ExtraArmor
	if b.weapon.Type == Slashing && armor == 0 {
		told.Slashing = 1
	}
	switch {
	case b.weapon.IgnoresArmor:
		told.Ignored.Weapon = armor
	case b.direct == lostParry && r.ParryIgnoresArmor:
		told.Ignored.Parry = armor
	case b.pierces:
		told.Ignored.Piercing = armor
	case b.weapon.Type == Bludgeoning:
		told.Ignored.Bludgeoning = min(1, armor)
	}
	told.Ignored.Heavy = min(int(b.weapon.Tags.Heavy), armor-told.ignored())
	return armor - told.ignored()
}

// fires reports whether the damage roll is high enough for a tag.
func (b *blow) fires(tag uint8) bool { return tag > 0 && b.value >= int(tag) }

// sufferTags applies the tags of a blow that has landed on f.
func (r *Rules) sufferTags(roller dice.Roller, f *Fighter, b *blow, told *Blow) (err error) {
	tags := b.weapon.Tags
	told.Sweep = b.fires(tags.Sweep) && !b.blast
	if !f.up() {
		return nil
	}
	told.Pushed = b.melee && b.fires(tags.Push)
	told.Bleeds = b.fires(tags.Bleed)
	if told.Bleeds && f.Bleeding < math.MaxUint8 {
		f.Bleeding++
	}
	if !b.fires(tags.Shock) {
		return nil
	}
	if r.second() {
		told.Reels = true
		f.Reeling = 2 // the end of this round, and of the next
		return nil
	}
	told.ShockSave, err = f.save(roller, ruleset.STR, "the STR save against Shock")
	f.Shocked = f.Shocked || !told.ShockSave.Passed
	return err
}

// sequels adds what traits make of a hit to the effects that follow it, for its victim and for
// its striker. A Counter is a hit too.
func (r *Rules) sequels(by, on *Fighter, b *blow, told *Blow, onTarget, onSelf ruleset.List[ruleset.Effect]) (_, _ ruleset.List[ruleset.Effect]) {
	if by.Traits.IsZero() {
		return onTarget, onSelf
	}
	hit := Hit{
		Self: by.stance(BothHands), Other: on.stance(BothHands), Roll: b.value, Sides: b.sides,
		Damage: told.Harm.Damage, Critical: told.Harm.Critical, Killed: on.Status == ruleset.Dead,
	}
	if !b.countered {
		hit.Self.Weapon = b.weapon
	}
	for name := range by.Traits.All() {
		hook := r.Book.traits[name].Follow
		if hook == nil {
			continue
		}
		sequel := hook(hit)
		if b.part == parryPart || b.countered {
			sequel.Again = false
		}
		if !fight.Follows(sequel.OnTarget, on.Status) {
			sequel.OnTarget = ruleset.Effect{}
		}
		if sequel == (Sequel{}) {
			continue
		}
		told.Traits = append(told.Traits, TraitUse{by.who(), name})
		told.Morale = told.Morale || sequel.Morale
		told.Again = told.Again || sequel.Again
		if sequel.OnTarget != (ruleset.Effect{}) {
			sequel.OnTarget.ByBlow = true
			onTarget = onTarget.With(sequel.OnTarget)
		}
		if sequel.OnSelf != (ruleset.Effect{}) {
			sequel.OnSelf.ByBlow = true
			onSelf = onSelf.With(sequel.OnSelf)
		}
	}
	return onTarget, onSelf
}

// follow applies the effects that follow a blow by the fighter with id by.
func (r *Rules) follow(roller dice.Roller, by int, c *Combatant, effects ruleset.List[ruleset.Effect], told *Blow) error {
	for e := range effects.All() {
		if !fight.Follows(e, c.Fighter.Status) {
			continue
		}
		affected, err := r.affect(roller, by, c, e, NoGear)
		if err != nil {
			return err
		}
		told.Sequels = append(told.Sequels, affected)
	}
	return nil
}
