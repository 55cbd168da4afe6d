package statblock_test

import (
	"fmt"
	"log"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func ExampleParse() {
	b, err := statblock.Parse("**Sailor:** STR 12, CHA 7, 3/5hp, Armour 1. Sabre (d8) or fists (2d4)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(b)
	fmt.Println("DEX is given:", b.DEX != nil)

	_, err = statblock.Parse("5 HP, 12 STR, 14 STR")
	fmt.Println(err)
	// Output:
	// Sailor: 3/5 HP, 1 Armor, 12 STR, 7 WIL, Sabre (d8) or fists (d4+d4)
	// DEX is given: false
	// line 1, column 18: ambiguous stat block: STR 14 contradicts STR 12
}

func ExampleRead() {
	entries, err := statblock.Read(strings.NewReader("# Fen Hag\n\n5 HP, 9 STR, nails (d6+d6)\n\nShe hates bells.\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range entries {
		fmt.Println(e.Line, e.Block, e.Err)
	}
	// Output:
	// 3 Fen Hag: 5 HP, 9 STR, nails (d6+d6) <nil>
}

func ExampleBlock_Fighter() {
	b, err := statblock.Parse("Drake: 9 HP, 14 STR, 12 DEX, bite (d10) or breath (d8, blast)")
	if err != nil {
		log.Fatal(err)
	}
	f, assumed, err := b.Fighter(statblock.Options{Attack: "breath", NPC: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Name, "fights with", f.Weapon)
	fmt.Println(assumed)
	// Output:
	// Drake fights with breath (d8, blast)
	// WIL is not given and counts as 10.
}

func ExampleOf() {
	fmt.Println(statblock.Of(ruleset.New("Mara", 6, 12, 14, 10), ruleset.Weapon{Name: "sword", Dice: dice.D(6)}))
	// Output:
	// Mara: 6 HP, 12 STR, 14 DEX, 10 WIL, sword (d6)
}
