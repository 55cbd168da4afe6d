package ruletest

import (
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
)

// seldom is true about one time in five, and shrinks to false.
func seldom(t *rapid.T, label string) bool {
	return rapid.SampledFrom([]bool{false, false, true, false, false}).Draw(t, label)
}

// Effect draws a valid effect of any kind.
func Effect() *rapid.Generator[ruleset.Effect] {
	abilities := rapid.SampledFrom([]ruleset.Stat{ruleset.STR, ruleset.DEX, ruleset.WIL})
	return rapid.Custom(func(t *rapid.T) ruleset.Effect {
		e := ruleset.Effect{Name: "spell", Kind: ruleset.EffectKind(rapid.IntRange(0, int(ruleset.Impairs)).Draw(t, "kind"))}
		switch e.Kind {
		case ruleset.Damages:
			e.IgnoresArmor = seldom(t, "ignores Armor")
		case ruleset.Drains:
			e.Stat = abilities.Draw(t, "score")
		case ruleset.Heals:
			e.Stat = rapid.OneOf(rapid.Just(ruleset.HP), abilities).Draw(t, "score")
		default:
			return e
		}
		e.Dice = Pool(2).Draw(t, "dice")
		e.Modifier = rapid.IntRange(-1, 2).Draw(t, "modifier")
		if seldom(t, "allows a save") {
			e.Save = abilities.Draw(t, "save")
		}
		return e
	})
}

// monster draws a character who may carry an effect that follows Critical Damage.
func monster(t *rapid.T) ruleset.Character {
	c := Character().Draw(t, "character")
	if seldom(t, "has a special") {
		c.OnCritical = ruleset.ListOf(Effect().Draw(t, "on Critical Damage"))
	}
	return c
}

// DuelFighter draws a duelist.
func DuelFighter() *rapid.Generator[duel.Fighter] {
	return rapid.Custom(func(t *rapid.T) duel.Fighter {
		return duel.Fighter{Character: Character().Draw(t, "character"), Weapon: Weapon().Draw(t, "weapon"), OffHand: seldom(t, "off hand")}
	})
}

// DuelState draws the start of a duel.
func DuelState() *rapid.Generator[duel.State] { return pairOf(DuelFighter(), duel.New) }

func pairOf[F, S any](fighter *rapid.Generator[F], pair func(a, b F) S) *rapid.Generator[S] {
	return rapid.Custom(func(t *rapid.T) S { return pair(fighter.Draw(t, "seat 0"), fighter.Draw(t, "seat 1")) })
}

// OddDuelFighter draws a fighter for Odd Duel.
func OddDuelFighter() *rapid.Generator[oddduel.Fighter] {
	return rapid.Custom(func(t *rapid.T) oddduel.Fighter {
		return oddduel.Fighter{Character: monster(t), Weapon: Weapon().Draw(t, "weapon")}
	})
}

// OddDuelState draws the start of an Odd Duel between two.
func OddDuelState() *rapid.Generator[oddduel.State] { return pairOf(OddDuelFighter(), oddduel.New) }

// Melee draws from two to six, on both sides, each with an opponent.
func Melee() *rapid.Generator[oddduel.Melee] {
	return rapid.Custom(func(t *rapid.T) oddduel.Melee {
		var m oddduel.Melee
		for id, f := range rapid.SliceOfN(OddDuelFighter(), 2, 6).Draw(t, "fighters") {
			m.Combatants = append(m.Combatants, oddduel.Combatant{ID: id, Side: dice.SideOf(id % 2), Fighter: f})
		}
		m, _ = m.Regroup() // it is valid
		return m
	})
}

// CombatFighter draws a fighter for the ordinary fight, who may be a detachment or have
// a monster's attacks.
func CombatFighter() *rapid.Generator[combat.Fighter] {
	return rapid.Custom(func(t *rapid.T) combat.Fighter {
		f := combat.Arm(monster(t), Weapon().Draw(t, "weapon"))
		f.Detachment = seldom(t, "detachment")
		f.Fearless = seldom(t, "fearless")
		f.Weapon.Blast = seldom(t, "Blast")
		f.Weapon.IgnoresArmor = seldom(t, "ignores Armor")
		f.Weapon.Modifier = rapid.IntRange(-1, 1).Draw(t, "modifier")
		if seldom(t, "has a spare") {
			f.Spares = ruleset.ListOf(combat.Weapon{Name: "spare", Dice: Pool(1).Draw(t, "spare"), Hurts: ruleset.DEX})
		}
		return f
	})
}

// Fight draws an ordinary fight of one to three against one to four, not yet begun.
func Fight() *rapid.Generator[combat.Fight] {
	return rapid.Custom(func(t *rapid.T) combat.Fight {
		return combat.New(rapid.SliceOfN(CombatFighter(), 1, 3).Draw(t, "players"), rapid.SliceOfN(CombatFighter(), 1, 4).Draw(t, "foes"))
	})
}

// BDPRules draws the optional rules of Block, Dodge, Parry, with the skills as their Book.
func BDPRules() *rapid.Generator[bdp.Rules] {
	return rapid.Custom(func(t *rapid.T) bdp.Rules {
		return bdp.Rules{
			OldParry: seldom(t, "old parry"), OldReach: seldom(t, "old Reach"), OldGambit: seldom(t, "old gambit"),
			Defence:      bdp.DefenceRule(rapid.IntRange(0, int(bdp.Negation)).Draw(t, "defence")),
			HitLocations: seldom(t, "hit locations"), NoClashes: seldom(t, "no clashes"),
			ParryIgnoresArmor: seldom(t, "parry ignores Armor"), Scars: seldom(t, "Scars"), Book: skills.Book(),
		}
	})
}

// BDPFighter draws a fighter for Block, Dodge, Parry, with one of its weapons and any
// load. They may be a monster, and may have a skill, so the rules need skills.Book.
func BDPFighter() *rapid.Generator[bdp.Fighter] {
	weapons := rapid.SampledFrom(append(bdp.Weapons(), bdp.Weapon{}))
	return rapid.Custom(func(t *rapid.T) bdp.Fighter {
		f := bdp.Fighter{Character: monster(t), Weapon: weapons.Draw(t, "weapon")}
		f.Detachment = seldom(t, "detachment")
		f.Fearless = seldom(t, "fearless")
		f.Knows = bdp.Known{Block: seldom(t, "knows Block"), FightBack: seldom(t, "knows Fight Back")}
		if f.Weapon.Die > 0 {
			f.Weapon.Blast = seldom(t, "Blast")
			f.Weapon.Modifier = rapid.IntRange(-1, 1).Draw(t, "modifier")
		}
		f.Shield = !f.Weapon.Bulky && f.Armor > 0 && seldom(t, "shield")
		if seldom(t, "has a spare") {
			f.Spares = ruleset.ListOf(bdp.Grip{Weapon: bdp.Bow})
		}
		if seldom(t, "has a skill") {
			f.Traits = ruleset.ListOf(rapid.SampledFrom(skills.All()).Draw(t, "skill").Name)
		}
		f.Gear = rapid.IntRange(0, bdp.MaxSlots-f.Slots()).Draw(t, "gear")
		return f
	})
}

// BDPState draws the start of a fight between two.
func BDPState() *rapid.Generator[bdp.State] { return pairOf(BDPFighter(), bdp.New) }

// Encounter draws from two to six, on both sides, at Close, Near or Far.
func Encounter() *rapid.Generator[bdp.Encounter] {
	return rapid.Custom(func(t *rapid.T) bdp.Encounter {
		e := bdp.Encounter{Range: bdp.Range(rapid.IntRange(0, int(bdp.Far)).Draw(t, "range"))}
		for id, f := range rapid.SliceOfN(BDPFighter(), 2, 6).Draw(t, "fighters") {
			f.ID = id
			e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: f, Side: dice.SideOf(id % 2), Leader: seldom(t, "leader")})
		}
		return e
	})
}
