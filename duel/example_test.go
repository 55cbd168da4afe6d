package duel_test

import (
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// A whole duel. In a real one the actions come from the players, and the dice from
// dice.Crypto.
func Example() {
	sword := ruleset.Weapon{Name: "sword", Dice: dice.D(6)}
	s := duel.New(
		duel.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: sword},
		duel.Fighter{Character: ruleset.New("Corvin", 5, 13, 11, 12), Weapon: sword},
	)
	for roller := dice.NewSeeded(7); !s.Result.Over(); {
		out, err := duel.Rules{}.Resolve(roller, s, duel.Push, duel.Feint)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(out.Account())
		s = out.Next
	}
	// Output:
	// Mara's Push beats Feint: 3 + 5 - 2 Armor = 6 damage (d6: 3).
	// Corvin's Feint loses to Push: 1 against 2 Armor misses (d6: 1).
	// Corvin loses 5 HP and 1 STR.
	// Corvin fails the Critical Damage save (19 against 12).
	// Corvin is out of the fight, and will die without aid.
	// Mara wins.
}

// An outcome has every number, for an interface of your own.
func ExampleRules_Resolve() {
	f := duel.Fighter{Character: ruleset.New("", 6, 12, 10, 10), Weapon: ruleset.Weapon{Dice: dice.D(8)}}
	out, err := duel.Rules{}.Resolve(dice.NewScript(3, 7, 2), duel.New(f, f), duel.Feint, duel.Parry)
	if err != nil {
		log.Fatal(err)
	}
	blow := out.Blows[0]
	fmt.Println("threw", blow.Roll.Faces, "and kept", blow.Roll.Value)
	fmt.Println(blow.Harm.Damage, "damage leaves", out.Next.Fighters[1].HP, "HP")
	// Output:
	// threw 3, 7 and kept 7
	// 5 damage leaves 1/6 HP
}

// A fast duel, with a house rule on top.
func ExampleRules() {
	rules := duel.Rules{Mode: duel.Fast, PushBonus: duel.Set(4)}
	f := duel.Fighter{Character: ruleset.New("", 9, 12, 10, 10)}
	out, err := rules.Resolve(dice.NewScript(1, 3), duel.New(f, f), duel.Push, duel.Feint)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account()[0].Text)
	// Output:
	// Fighter 1's Push beats Feint: 1 + 4 - 0 Armor = 5 damage (d4: 1).
}

func ExampleRules_FromBlock() {
	block, err := statblock.Parse("Ogre: 6 HP, 1 Armor, 16 STR, 8 DEX, club (d10)")
	if err != nil {
		log.Fatal(err)
	}
	f, assumed, err := duel.Rules{}.FromBlock(block, statblock.Options{NPC: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Name, "fights with", f.Weapon)
	fmt.Println(assumed)
	// Output:
	// Ogre fights with club (d10)
	// WIL is not given and counts as 10.
	// The printed Armor 1 is set aside for the duel.
}

func ExampleState_Yield() {
	f := duel.Fighter{Character: ruleset.New("", 6, 12, 10, 10)}
	s, err := duel.New(f, f).Yield(1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Result.Account("Mara", "Corvin"))
	// Output:
	// Corvin yields.
	// Mara wins.
}
