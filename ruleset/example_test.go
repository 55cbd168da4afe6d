package ruleset_test

import (
	"fmt"
	"log"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

func ExampleRoll() {
	c, err := ruleset.Roll(dice.NewSeeded(7), "Mara")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %v HP, %v STR, %v DEX, %v WIL\n", c.Name, c.HP, c.STR, c.DEX, c.WIL)
	// Output:
	// Mara: 3 HP, 10 STR, 9 DEX, 6 WIL
}

func ExampleCharacter_Take() {
	mara := ruleset.New("Mara", 6, 12, 10, 10)
	mara, harm, err := mara.Take(dice.NewScript(15), 0, ruleset.Damage{Roll: 10, Armor: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(harm.Account(mara.Name))

	mara, _ = mara.Aid()
	party, _, _ := ruleset.Rest(dice.Crypto(), []ruleset.Fighter{{Character: mara}}, ruleset.ShortRest, nil)
	mara = party[0].Character
	fmt.Printf("After aid and a rest: %v HP, %v STR, %v\n", mara.HP, mara.STR, mara.Status)
	// Output:
	// Mara loses 6 HP and 3 STR.
	// Mara fails the Critical Damage save (15 against 9).
	// Mara is out of the fight, and will die without aid.
	// After aid and a rest: 6 HP, 9/12 STR, up
}

func ExampleScarTable() {
	r, scars := dice.NewScript(5, 4, 5), ruleset.DefaultScars()
	mara, harm, _ := ruleset.New("Mara", 4, 12, 10, 10).Take(r, 0, ruleset.Damage{Roll: 4, Scars: true})

	// After the fight:
	mara, detail, _ := scars.Detail(r, mara, harm.Scar)
	fmt.Printf("%s (%s)\n", harm.Scar.Name, detail.Text)

	// Once it has mended:
	mara, _, _ = scars.Grow(r, mara, detail)
	fmt.Println("maximum HP:", mara.HP.Max)
	// Output:
	// Broken limb (rib)
	// maximum HP: 9
}

func ExampleAccount_Split() {
	var a ruleset.Account
	a.Status("*Mara*", ruleset.Fled)
	a.Status("Osk", ruleset.KnockedOut)
	a.Status("Brand", ruleset.Dead)
	for _, message := range a.Split(40, strings.NewReplacer("*", `\*`).Replace) {
		fmt.Printf("%q\n", message)
	}
	// Output:
	// "\\*Mara\\* flees.\nOsk is knocked out."
	// "Brand is dead."
}

// To tell an outcome in another language, go by each event's Kind and Values.
func ExampleEvent() {
	_, harm, _ := ruleset.New("Mara", 6, 12, 10, 10).Take(dice.NewScript(), 0, ruleset.Damage{Roll: 4})
	for _, e := range harm.Account("Mara") {
		if e.Kind == "lose_hp" {
			fmt.Printf("%s verliest %s HP.\n", e.Values["name"], e.Values["hp"])
		}
	}
	// Output:
	// Mara verliest 4 HP.
}
