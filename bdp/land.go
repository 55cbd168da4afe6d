package bdp

import (
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// land is all that a blow does: through Armor, HP, STR and Critical Damage, then its tags, and then what follows a hit.
func (s *scene) land(b *blow, record *Blow) error {
	victim := s.cast[b.on]
	landed := Blow{Roll: record.Roll, On: victim.Fighter.who()}
	onSelf, err := s.hurt(b, &landed)
	if err != nil { // a round that waits for a die shows none of the blow
		s.cast[b.on] = victim
		return err
	}
	*record = landed
	if landed.Fate == wasIgnored {
		return nil
	}
	if err := s.follow(b.by, b.by, onSelf, &record.Sequels); err != nil {
		return err
	}
	err = s.answerBlow(b, record)
	if err == nil && s.skilled {
		err = s.afterHit(b, record)
	}
	if record.Critical.Brutal || record.Morale {
		s.shaken[victim.Side.Seat()] = true
	}
	return err
}

// hurt is what a blow does to its victim. It returns the effects that its striker's specials have for the striker.
func (s *scene) hurt(b *blow, record *Blow) (onSelf ruleset.List[ruleset.Effect], err error) {
	err = s.wound(b, record)
	if err == nil && record.Fate == hasLanded {
		err = s.fireTags(b, record)
	}
	if err == nil && s.skilled {
		err = s.settle(&record.Traits)
	}
	by := s.fighter(b.by)
	if err != nil || !fight.Sequels(&by.Character, &s.fighter(b.on).Character, &record.Harm) {
		return onSelf, err
	}
	paid, onVictim, onSelf := by.Follow(record.Harm, by.laden())
	by.pay(paid, &record.Sequels)
	return onSelf, s.follow(b.by, b.on, onVictim, &record.Sequels)
}

// pay takes the character as their specials have left them, and records any Fatigue.
func (f *Fighter) pay(paid ruleset.Character, record *[]Affected) {
	for _, cost := range fight.Tired(f.ID, &f.Character, &paid) {
		*record = append(*record, Affected{Impact: cost})
	}
	f.Character = paid
}

// answerBlow applies the specials of a blow's victim that it sets off.
func (s *scene) answerBlow(b *blow, record *Blow) error {
	on := s.fighter(b.on)
	if on.Specials.IsZero() {
		return nil
	}
	paid, onStriker, onSelf := on.Answer(record.Harm, b.melee || b.countered, len(s.cast) <= 2)
	on.pay(paid, &record.Sequels)
	if err := s.follow(b.on, b.on, onSelf, &record.Sequels); err != nil {
		return err
	}
	return s.follow(b.on, b.by, onStriker, &record.Sequels)
}

// wound takes a blow through Armor, HP, STR and Critical Damage.
func (s *scene) wound(b *blow, record *Blow) (err error) {
	by, on := s.fighter(b.by), s.fighter(b.on)
	in, err := s.incoming(b.on, Incoming{By: by, Weapon: b.weapon})
	if err != nil {
		return err
	}
	record.Fate = wasCountered
	record.ExtraDamage = in.Damage
	if !b.countered {
		record.Fate = hasLanded
		record.ExtraDamage += by.ExtraDamage + b.extra
	}
	record.Direct = b.direct
	if b.direct == "" && on.laden() {
		record.Direct = slotsFull
	}
	record.Armor = on.Worn()
	record.TraitArmor = in.Armor - record.Armor
	record.ExtraArmor = on.ExtraArmor
	d := s.damageTo(on)
	d.Armor = s.meetArmor(b, record)
	d.Roll = fight.Modified(b.value+record.Slashing, record.ExtraDamage)
	d.Direct = record.Direct != ""
	d.NoSave = b.direct == lostParry && !s.edition.parrySaves
	d.Ability = b.weapon.Hurts
	d.Down = true
	if b.sacrifice != NoGear && d.Roll > d.Armor && s.stopsWith(b.on, b.sacrifice, b.special) {
		record.Fate = wasIgnored
		record.Sacrifice = b.sacrifice
		record.Harm.HPLost = on.sacrifice(b.sacrifice)
		return nil
	}
	on.Character, record.Harm, err = on.Take(s.rollerOf(b.on), on.ID, d)
	if err != nil {
		return err
	}
	s.destroyIfSpent(on)
	if record.Harm.Critical {
		err = s.critical(b.on, b.nonLethal, b.fires(b.weapon.Tags.Brutal), &record.Critical)
	}
	record.Harm.Status = on.Status
	return err
}

// incoming returns a blow or an effect as it meets the Armor and the traits of the fighter at i.
func (s *scene) incoming(i int, in Incoming) (Incoming, error) {
	in.Armor = s.fighter(i).Worn()
	if !s.skilled {
		return in, nil
	}
	in.limit()
	return consult(s, i, func(t *Trait) func(*Context, *Incoming) { return t.OnBlow }, in)
}

// ArmorOf returns a fighter's Armor against no one in particular: what they wear, as conditions
// and traits change it, and their ExtraArmor.
func (r Rules) ArmorOf(f Fighter) int {
	in, _ := r.facing(nil, f).incoming(0, Incoming{}) // with no dice, nothing can fail
	return in.Armor + f.ExtraArmor
}

// meetArmor works out the damage type, and returns the Armor that counts.
func (s *scene) meetArmor(b *blow, record *Blow) int {
	armor := record.Armor + record.TraitArmor + record.ExtraArmor
	if b.weapon.Type == ruleset.Slashing && armor == 0 {
		record.Slashing = 1
	}
	switch {
	case b.weapon.IgnoresArmor:
		record.Ignored.Weapon = armor
	case b.direct == lostParry && s.rules.ParryIgnoresArmor:
		record.Ignored.Parry = armor
	case b.pierces:
		record.Ignored.Piercing = armor
	case b.weapon.Type == ruleset.Bludgeoning:
		record.Ignored.Bludgeoning = min(1, armor)
	}
	record.Ignored.Heavy = min(int(b.weapon.Tags.Heavy), armor-record.ignored())
	return armor - record.ignored()
}

// fires reports whether the damage roll is high enough for a tag.
func (b *blow) fires(tag uint8) bool { return tag > 0 && b.value >= int(tag) }

// fireTags applies the tags of a blow that has landed.
func (s *scene) fireTags(b *blow, record *Blow) (err error) {
	tags, on := b.weapon.Tags, s.fighter(b.on)
	record.Sweep = b.fires(tags.Sweep) && !b.blast
	if !on.up() {
		return nil
	}
	record.Pushed = b.melee && b.fires(tags.Push)
	record.Bleeds = b.fires(tags.Bleed) && s.inflict(b.on, Bleeding)
	switch {
	case !b.fires(tags.Shock):
	case s.edition.shockReels:
		record.Reels = s.inflict(b.on, Reeling)
	default:
		record.ShockSave, err = s.save(b.on, on.saveOf(OtherSave, ruleset.STR), "the STR save against Shock")
		if err == nil && !record.ShockSave.Passed {
			s.inflict(b.on, Shocked)
		}
	}
	return err
}

// afterHit lets the striker's traits make something of a hit.
func (s *scene) afterHit(b *blow, record *Blow) error {
	hit := Hit{
		Target: s.fighter(b.on), Foe: s.cast[b.on].Side != s.cast[b.by].Side, Weapon: b.weapon, Roll: b.value, Sides: b.sides, Damage: record.Harm.Damage,
		Critical: record.Harm.Critical, Killed: record.Harm.Status == ruleset.Dead, defending: b.countered || b.direct == lostParry,
	}
	if b.countered {
		hit.Weapon = s.fighter(b.by).Weapon
	}
	hit, err := consult(s, b.by, func(t *Trait) func(*Context, *Hit) { return t.AfterHit }, hit)
	if err != nil {
		return err
	}
	record.Morale = hit.Morale
	record.Again = hit.Again
	on := s.fighter(b.on)
	if hit.Wounds && !fight.Gone(on.Status) {
		record.Wounded, record.DroppedGear = on.makeRoom()
	}
	if record.Wounded {
		on.Wounds.Light++
	}
	return s.settle(&record.Traits)
}
