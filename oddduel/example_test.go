package oddduel_test

import (
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
)

// The contest that the source gives as its example. Both pass, so the higher roll
// wins, although Marcus is the stronger.
func Example() {
	sword := ruleset.Weapon{Name: "sword", Dice: dice.D(6)}
	s := oddduel.New(
		oddduel.Fighter{Character: ruleset.New("Joanna", 6, 12, 10, 10), Weapon: sword},
		oddduel.Fighter{Character: ruleset.New("Marcus", 6, 14, 10, 10), Weapon: sword},
	)
	out, err := oddduel.Rules{}.Resolve(dice.NewScript(12, 10, 4), s, oddduel.Attack, oddduel.Block)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account())
	// Output:
	// Joanna's Attack meets Marcus's Block.
	// Joanna passes the STR save (12 against 12).
	// Marcus passes the STR save (10 against 14).
	// Joanna wins the contest.
	// Joanna strikes: 4 against 0 Armor is 4 damage (d6: 4).
	// Marcus loses 4 HP.
}

// A dodger picks after seeing the result.
func ExampleState_Pick() {
	s := oddduel.New(oddduel.Enemy("Thief", 3, ruleset.Weapon{}), oddduel.Enemy("Guard", 5, ruleset.Weapon{}))
	out, err := oddduel.Rules{}.Resolve(dice.NewScript(9, 15), s, oddduel.Dodge, oddduel.Attack)
	if err != nil {
		log.Fatal(err)
	}
	if s = out.Next; s.Footing[0].OwedPick {
		if s, err = s.Pick(0, oddduel.PickDisengage); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(s.Result.Ending)
	// Output:
	// disengaged
}

// A potion drunk in time keeps the blow off STR.
func ExampleRules_Exchange() {
	s := oddduel.New(oddduel.Enemy("Witch", 6, ruleset.Weapon{}), oddduel.Enemy("Guard", 5, ruleset.Weapon{}))
	s.Fighters[0].HP.Now = 1
	drink := func(_ dice.Roller, _ int, _ string, f oddduel.Fighter) (oddduel.Fighter, error) {
		f.HP.Now = f.HP.Max
		return f, nil
	}
	out, err := oddduel.Rules{}.Exchange(dice.NewScript(7, 4), s,
		oddduel.Choice{Card: oddduel.Misc, Deed: "drinks a potion"}, oddduel.Choice{Card: oddduel.Attack}, drink)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account())
	// Output:
	// Witch's Misc action meets Guard's Attack.
	// Witch passes the DEX save (7 against 10).
	// Witch acts before the blow: drinks a potion.
	// Guard strikes: 4 against 0 Armor is 4 damage (d4: 4).
	// Witch loses 4 HP.
}

// Two against one: a Feint opens the ogre's guard to an ally.
func ExampleRules_Round() {
	const mara, tam, ogre = 1, 2, 3
	spear := ruleset.Weapon{Name: "spear", Dice: dice.D(8)}
	m := oddduel.NewMelee(
		[]oddduel.Fighter{
			{ID: mara, Character: ruleset.New("Mara", 6, 12, 14, 10)},
			{ID: tam, Character: ruleset.New("Tam", 4, 11, 12, 13), Weapon: spear},
		},
		[]oddduel.Fighter{{ID: ogre, Character: ruleset.New("Ogre", 9, 10, 10, 10)}},
	)
	out, err := oddduel.Rules{}.Round(dice.NewScript(6, 9, 17, 5), m, map[int]oddduel.Choice{
		mara: {Card: oddduel.Feint, Target: ogre},
		tam:  {Card: oddduel.Attack, Target: ogre},
		ogre: {Card: oddduel.Block, Target: tam},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account())
	// Output:
	// Mara's Feint meets Ogre's Block.
	// Ogre is drawn out, and has disadvantage on saves for this round.
	// Tam's Attack meets Ogre's Block.
	// Tam passes the STR save (6 against 11).
	// Ogre fails the STR save (17 against 10, from 9 and 17 with disadvantage).
	// Tam wins the contest.
	// Tam strikes: 5 against 0 Armor is 5 damage (d8: 5).
	// Ogre loses 5 HP.
}
