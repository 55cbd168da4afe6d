package bdp_test

import (
	"context"
	"fmt"
	"log"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/ruleset"
)

// One attack, which the target Blocks.
func Example() {
	mara := bdp.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: bdp.Longsword}
	tam := bdp.Fighter{Character: ruleset.New("Tam", 4, 11, 12, 13), Weapon: bdp.Spear}
	out, err := bdp.Rules{}.Attack(dice.NewSeeded(7), bdp.Strike{Attacker: mara}, tam, bdp.Response{Reaction: bdp.Block})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account())
	fmt.Println(out.Target.HP, "HP,", out.Target.Slots(), "slots filled")
	// Output:
	// Tam Blocks.
	// Mara's Longsword rolls 2 (d4: 2; Impaired by the Block).
	// Tam takes 3 damage (2 + 1 Slashing).
	// Tam loses 3 HP.
	// Tam takes 1 Fatigue.
	// 1/4 HP, 2 slots filled
}

// A swordsman of 18 HP and 18 STR can fall to one parry only in the old edition.
func ExampleEdition() {
	swordsman := bdp.Fighter{Character: ruleset.New("Swordsman", 18, 18, 10, 10), Weapon: bdp.Longsword}
	goblin := bdp.Fighter{Character: ruleset.New("Goblin", 2, 8, 10, 10), Weapon: bdp.Dagger}
	for _, rules := range []bdp.Rules{{Edition: bdp.EditionOld}, {}} {
		falls, err := odds.Of(context.Background(), func(r dice.Roller) (bool, error) {
			out, err := rules.Attack(r, bdp.Strike{Attacker: swordsman}, goblin, bdp.Response{Reaction: bdp.Parry})
			return out.Attacker.Status != ruleset.Up, err
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(falls.Chance(func(fell bool) bool { return fell }))
	}
	// Output:
	// 25/288
	// 0
}

// Small weapons are better at gambits: they set a Difficulty more often.
func ExampleRules_Gambit() {
	for _, held := range [][2]bdp.Weapon{{}, {bdp.Dagger}, {bdp.Dagger, bdp.Dagger}, {bdp.Longsword}, {bdp.Greatsword}} {
		f := bdp.Fighter{Character: ruleset.New("", 6, 10, 10, 10)}.Hold(held[0], held[1])
		difficulty, err := odds.Of(context.Background(), func(r dice.Roller) (int, error) {
			out, err := bdp.Rules{}.Gambit(r, f, f, bdp.Gambit{Effect: bdp.Trip, Ability: ruleset.DEX, NoAnswer: true})
			return out.Attempt.Save.Save.Difficulty, err
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(difficulty.Chance(func(d int) bool { return d > 0 }))
	}
	// Output:
	// 3/4
	// 1/2
	// 1/4
	// 3/8
	// 3/10
}

// A staff goes before a sword on the approach, and after it at Close.
func ExampleRules_Clash() {
	monk := bdp.Fighter{Character: ruleset.New("Monk", 6, 10, 10, 10), Weapon: bdp.SimpleStaff}
	knight := bdp.Fighter{Character: ruleset.New("Knight", 6, 10, 10, 10), Weapon: bdp.Longsword}
	for _, approaching := range []bool{true, false} {
		out, err := bdp.Rules{}.Clash(dice.Crypto(), monk, knight, bdp.Clash{Approaching: approaching})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(out.Account())
	}
	// Output:
	// Monk strikes before Knight, with the longer weapon.
	// Knight strikes before Monk, with the shorter weapon.
}

// A spear keeps a charging enemy at bay.
func ExampleRules_Round() {
	const guard, raider = 1, 2
	e := bdp.Encounter{Range: bdp.Near, Combatants: []bdp.Combatant{
		{Side: dice.First, Fighter: bdp.Fighter{ID: guard, Character: ruleset.New("Guard", 5, 12, 10, 10), Weapon: bdp.Spear}},
		{Side: dice.Second, Fighter: bdp.Fighter{ID: raider, Character: ruleset.New("Raider", 9, 12, 10, 10), Weapon: bdp.Axe}},
	}}
	out, err := bdp.Rules{}.Round(dice.NewScript(6), e, map[int]bdp.Intention{
		guard:  {Before: bdp.Brace, Action: bdp.Attack, Target: raider},
		raider: {Before: bdp.Advance, Action: bdp.Attack, Target: guard},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account())
	// Output:
	// Guard strikes before Raider, with the longer weapon.
	// Raider moves, and the range to Guard is close.
	// Raider is attacked by Guard.
	// Guard's Spear rolls 6 (d8: 6).
	// Raider takes 6 damage.
	// Raider loses 6 HP.
	// Raider is Pushed to Near.
	// Raider's intention lapses: they were pushed away.
}

// Which buttons to offer someone who is shot at.
func ExampleRules_Reactions() {
	archer := bdp.Fighter{Character: ruleset.New("Archer", 4, 10, 10, 10), Weapon: bdp.Bow}
	target := bdp.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: bdp.Longsword}
	for _, o := range (bdp.Rules{}).Reactions(target, bdp.Strike{Attacker: archer, Range: bdp.Far}) {
		if o.Legal {
			fmt.Println(o.Choice.Reaction)
		} else {
			fmt.Println(o.Why)
		}
	}
	// Output:
	// none
	// block
	// dodge
	// reaction not allowed: parry: it needs a melee attack, and a melee weapon or bare hands to meet it
	// reaction not allowed: fight_back: the target cannot reach that attacker
}

func ExampleRules_Resolve() {
	f := bdp.Fighter{Character: ruleset.New("", 6, 12, 10, 10), Weapon: bdp.Cudgel}
	out, err := bdp.Rules{}.Resolve(dice.NewSeeded(7), bdp.New(f, f), bdp.Parry, bdp.Block)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account())
	// Output:
	// Fighter 1 passes the DEX save (8 against 10).
	// Fighter 1 strikes before Fighter 2, with weapons of a length.
	// Fighter 2 Blocks.
	// Fighter 1's Cudgel rolls 1 (d4: 1; Impaired by the Block).
	// Fighter 2 takes 1 damage.
	// Fighter 2 loses 1 HP.
	// Fighter 2 takes 1 Fatigue.
	// Fighter 1 Parries.
	// Fighter 2's Cudgel rolls 6 (d6: 6).
	// Fighter 1's Cudgel rolls 4 (d6: 4).
	// Fighter 1 takes 6 damage.
	// It goes straight to STR, as Fighter 1 lost the parry.
	// Fighter 1 loses 6 STR.
}

func ExampleLookup() {
	w, _ := bdp.Lookup("war pick")
	fmt.Println(w, w.Type, "Bleed", w.Tags.Bleed)
	_, err := bdp.Lookup("halbard")
	fmt.Println(err)
	// Output:
	// War Pick (d8) piercing Bleed 7
	// invalid weapon: none is called "halbard"; did you mean "Halberd"?
}

// Which reaction now? Mara has 2 HP left, and two attack her at once.
func ExampleRules_Risks() {
	mara := bdp.Fighter{ID: 0, Character: ruleset.New("Mara", 2, 10, 14, 10), Weapon: bdp.Longsword}
	ogre := bdp.Fighter{ID: 1, Character: ruleset.New("Ogre", 6, 16, 8, 6), Weapon: bdp.Maul}
	goblin := bdp.Fighter{ID: 2, Character: ruleset.New("Goblin", 4, 8, 12, 8), Weapon: bdp.Dagger}

	risks, err := bdp.Rules{}.Risks(mara, bdp.Strike{Attacker: ogre}, bdp.Strike{Attacker: goblin})
	if err != nil {
		log.Fatal(err)
	}
	for _, risk := range risks[:3] {
		fmt.Printf("%v: %.0f%% to fall, %.1f damage\n", risk.Response.Reaction, 100*risk.Fall, risk.Damage)
	}
	// Output:
	// none: 56% to fall, 6.1 damage
	// block: 53% to fall, 5.8 damage
	// dodge: 43% to fall, 3.9 damage
}
