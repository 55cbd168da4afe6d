package ruletest

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
)

// seldom is true about one time in five, and shrinks to false.
func seldom(t *rapid.T, label string) bool {
	return rapid.SampledFrom([]bool{false, false, true, false, false}).Draw(t, label)
}

// Effect draws a valid effect of any kind.
func Effect() *rapid.Generator[ruleset.Effect] {
	return rapid.Custom(func(t *rapid.T) ruleset.Effect {
		e := ruleset.Effect{Name: "spell", Kind: ruleset.EffectKind(rapid.IntRange(0, int(ruleset.ShakesOff)).Draw(t, "kind"))}
		switch e.Kind {
		case ruleset.Damages:
			e.IgnoresArmor = seldom(t, "ignores Armor")
		case ruleset.Drains:
			e.Stat = abilities.Draw(t, "score")
		case ruleset.Heals:
			e.Stat = rapid.OneOf(rapid.Just(ruleset.HP), abilities).Draw(t, "score")
		case ruleset.Cures, ruleset.ShakesOff:
			e.Cured = Condition().Draw(t, "cured").Name
		case ruleset.Fells:
			e.Status = rapid.SampledFrom([]ruleset.Status{ruleset.KnockedOut, ruleset.Paralysed, ruleset.Fled, ruleset.Dead}).Draw(t, "fate")
		default:
		}
		if e.Kind == ruleset.Damages || e.Stat != 0 {
			e.Dice = Pool(2).Draw(t, "dice")
			e.Modifier = rapid.IntRange(-1, 2).Draw(t, "modifier")
		}
		if e.Kind == ruleset.ShakesOff || seldom(t, "allows a save") {
			e.Save = abilities.Draw(t, "save")
		}
		if seldom(t, "gives a condition") {
			e.Gives = ruleset.ListOf(Condition().Draw(t, "condition"))
		}
		return e
	})
}

var abilities = rapid.SampledFrom([]ruleset.Stat{ruleset.STR, ruleset.DEX, ruleset.WIL})

// Condition draws a condition that does one thing, and has any ending.
func Condition() *rapid.Generator[ruleset.Condition] {
	deeds := []string{
		"Venom: each round d4 damage", "Vigour: each round heal d4 HP", "Daze: idle", "Sleep: helpless", "Dread: own attacks impaired",
		"Rage: own attacks enhanced, fights on", "Ward: +1 Armor", "Rust: -1 Armor", "Shock: no HP", "Hunger: deprived",
		"Blur: melee attacks on it impaired", "Mist: attacks on it harmless unless silver", "Charm: immune to spell",
	}
	endings := []string{
		"1 round", "3 rounds", "2 rounds, then d6 STR loss", "until WIL save", "until STR save as an action", "until hurt",
		"until rested", "until cured", "until its giver falls", "until the fight ends", "by nature",
	}
	return rapid.Custom(func(t *rapid.T) ruleset.Condition {
		s, _ := ruleset.ParseSpecial(rapid.SampledFrom(deeds).Draw(t, "deed") + ", " + rapid.SampledFrom(endings).Draw(t, "ending")) // a test reads them
		return slices.Collect(s.Effect.Gives.All())[0]
	})
}

// Special draws a special with any trigger, aim and cost.
func Special() *rapid.Generator[ruleset.Special] {
	triggers := rapid.SampledFrom([]ruleset.Trigger{ruleset.OnCritical, ruleset.OnWound, ruleset.OnHit, ruleset.Action, ruleset.WhenHit, ruleset.OnDeath})
	return rapid.Custom(func(t *rapid.T) ruleset.Special {
		s := ruleset.Special{Effect: Effect().Draw(t, "effect"), When: triggers.Draw(t, "trigger")}
		if seldom(t, "has a cost") {
			s.Fatigue = rapid.IntRange(1, 2).Draw(t, "Fatigue")
		}
		aims := []string{"", "self", "all foes", "one ally", "all allies"}
		switch s.When {
		case ruleset.Action:
		case ruleset.WhenHit, ruleset.OnDeath:
			aims = aims[:3]
		default:
			aims = aims[:2]
		}
		s.Whom = rapid.SampledFrom(aims).Draw(t, "aim")
		s.Uses.Max = rapid.IntRange(0, 2).Draw(t, "uses")
		s.Uses.Now = s.Uses.Max
		if s.Uses.Max > 0 {
			s.Per = rapid.SampledFrom([]ruleset.Period{"", ruleset.PerFight, ruleset.PerDay}).Draw(t, "period")
		}
		return s
	})
}

// Fighter draws a whole fighter, as any ruleset takes one. They may have a special, a condition, a Scar,
// Fatigue, an Injury, a spare weapon and a weapon with qualities, and may be a detachment.
func Fighter() *rapid.Generator[ruleset.Fighter] {
	words := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"silver", "blast", "ignores armor", "DEX damage", "ranged", "piercing", "push 6", "1 use"}), 0, 2, rapid.ID)
	return rapid.Custom(func(t *rapid.T) ruleset.Fighter {
		f := ruleset.Fighter{Character: Character().Draw(t, "character"), Weapon: Weapon().Draw(t, "weapon")}
		f.Detachment = seldom(t, "detachment")
		f.Fearless = seldom(t, "fearless")
		f.OffHand = seldom(t, "off hand")
		f.Knows = ruleset.Known{Block: seldom(t, "knows Block"), FightBack: seldom(t, "knows Fight Back")}
		if f.Weapon != (ruleset.Weapon{}) && seldom(t, "has qualities") {
			f.Weapon = f.Weapon.With(words.Draw(t, "qualities")...)
			f.Weapon.Modifier = rapid.IntRange(-1, 1).Draw(t, "modifier")
		}
		if seldom(t, "has a spare") {
			f.Spares = ruleset.ListOf(ruleset.Weapon{Name: "sling", Dice: Pool(1).Draw(t, "spare")})
		}
		if seldom(t, "has a special") {
			f.Specials = ruleset.ListOf(Special().Draw(t, "special"))
		}
		if seldom(t, "has a condition") {
			f.Conditions = ruleset.ListOf(Condition().Draw(t, "condition"))
		}
		if seldom(t, "has a past") {
			row := rapid.IntRange(0, 11).Draw(t, "Scar")
			f.Scars = ruleset.ListOf(ruleset.Scar{Number: row + 1, Name: ruleset.DefaultScars()[row].Name, Pending: true})
			f.Fatigue = rapid.IntRange(0, 9).Draw(t, "Fatigue")
			f.Injuries = rapid.IntRange(0, 1).Draw(t, "Injuries")
		}
		return f
	})
}

// Choices draws a legal choice for each fighter who has one to make in a state.
func Choices[S, C, O any](g match.Game[S, C, O], s S) *rapid.Generator[map[int]C] {
	return rapid.Custom(func(t *rapid.T) map[int]C {
		choices := map[int]C{}
		for _, m := range g.Roster(s) {
			offered := offersTo(g, s, m)
			at := rapid.IntRange(0, max(0, len(offered)-1)).Draw(t, fmt.Sprint("choice of fighter ", m.ID))
			if len(offered) > 0 {
				choices[m.ID] = offered[at]
			}
		}
		return choices
	})
}

// DuelState draws the start of a duel.
func DuelState() *rapid.Generator[duel.State] { return pairOf(as[duel.Fighter](), duel.New) }

// as draws a fighter of a ruleset that has the fields of a ruleset.Fighter.
func as[F duel.Fighter | oddduel.Fighter | combat.Fighter]() *rapid.Generator[F] {
	return rapid.Map(Fighter(), func(f ruleset.Fighter) F { return F(f) })
}

func pairOf[F, S any](fighter *rapid.Generator[F], pair func(a, b F) S) *rapid.Generator[S] {
	return rapid.Custom(func(t *rapid.T) S { return pair(fighter.Draw(t, "seat 0"), fighter.Draw(t, "seat 1")) })
}

// OddDuelState draws the start of an Odd Duel between two.
func OddDuelState() *rapid.Generator[oddduel.State] {
	return pairOf(as[oddduel.Fighter](), oddduel.New)
}

// Melee draws one to three against one to three, each with an opponent.
func Melee() *rapid.Generator[oddduel.Melee] {
	return pairOf(rapid.SliceOfN(as[oddduel.Fighter](), 1, 3), oddduel.NewMelee)
}

// Fight draws an ordinary fight of one to four against one to four, not yet begun.
func Fight() *rapid.Generator[combat.Fight] {
	return pairOf(rapid.SliceOfN(as[combat.Fighter](), 1, 4), combat.New)
}

// BDPRules draws the edition and the optional rules of Block, Dodge, Parry, with the skills as their Book.
func BDPRules() *rapid.Generator[bdp.Rules] {
	return rapid.Custom(func(t *rapid.T) bdp.Rules {
		edition := rapid.SampledFrom([]bdp.Edition{"", bdp.Edition2, bdp.EditionOld}).Draw(t, "edition")
		if edition == bdp.Edition2 {
			return bdp.Rules{Edition: edition, NoClashes: seldom(t, "no clashes"), Book: skills.Book()}
		}
		return bdp.Rules{
			Edition:  edition,
			OldParry: seldom(t, "old parry"), OldReach: seldom(t, "old Reach"), OldGambit: seldom(t, "old gambit"),
			Defence:      rapid.SampledFrom([]bdp.DefenceRule{"", bdp.Requirements, bdp.Negation}).Draw(t, "defence"),
			HitLocations: seldom(t, "hit locations"), NoClashes: seldom(t, "no clashes"),
			ParryIgnoresArmor: seldom(t, "parry ignores Armor"), Scars: rapid.SampledFrom([]ruleset.Switch{ruleset.AsWritten, ruleset.On}).Draw(t, "Scars"), Book: skills.Book(),
		}
	})
}

// BDPFighter draws a fighter for Block, Dodge, Parry, most often with one of its weapons, and with any
// load. They may have skills, features and magic, so the rules need skills.Book.
func BDPFighter() *rapid.Generator[bdp.Fighter] {
	return rapid.Custom(func(t *rapid.T) bdp.Fighter {
		f, _, _ := bdp.Rules{}.From(Fighter().Draw(t, "fighter")) // they are valid
		if !seldom(t, "keeps their own weapon") {
			f.Weapon = rapid.SampledFrom(bdp.Weapons()).Draw(t, "weapon")
			f.Weapon.Name = "fine " + f.Weapon.Name // a copy, which any edition takes
			f.Weapon.Loads = f.Weapon.Ranged && seldom(t, "loads")
			f.Weapon.Blast = seldom(t, "Blast")
			f.Shield = !f.Weapon.Bulky && f.Armor > 0 && seldom(t, "shield")
		}
		if seldom(t, "has a skill") {
			f.Skills = ruleset.ListOf(rapid.SliceOfN(named(false), 1, 3).Draw(t, "skills")...)
		}
		if seldom(t, "undead") {
			f.Notes = f.Notes.With("undead")
		}
		if seldom(t, "casts") {
			f.MagicDice = rapid.Uint8Max(4).Draw(t, "Magic Dice")
			f.FaithDice = rapid.Uint8Max(4).Draw(t, "Faith Dice")
			f.Skills = f.Skills.With("Devotion (undead)")
			f.Miracles = ruleset.ListOf(rapid.SliceOfNDistinct(named(true), 0, 3, rapid.ID).Draw(t, "miracles")...)
		}
		f.Gear = rapid.IntRange(0, bdp.MaxSlots-f.Slots()).Draw(t, "gear")
		return f
	})
}

// named draws the name of a miracle, or else of a skill or a feature.
func named(miracle bool) *rapid.Generator[string] {
	var names []string
	for _, t := range skills.All() {
		if miracle == (t.Miracle != nil) {
			names = append(names, t.Name)
		}
	}
	return rapid.SampledFrom(names)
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
