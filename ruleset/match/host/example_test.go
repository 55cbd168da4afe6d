package host_test

import (
	"context"
	"fmt"
	"log"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var two = []host.Entrant{
	{Side: dice.First, Block: "Mara: 6 HP, 12 STR, sword (d6)"},
	{Side: dice.Second, Block: "Ogre: 9 HP, 16 STR, club (d10)", Hidden: true},
}

func Example() {
	m, _, err := riposte.Games().Start(host.Setup{Game: "duel", Entrants: two})
	if err != nil {
		log.Fatal(err)
	}
	if err := m.Play(1); err != nil { // the computer seals the ogre's choice
		log.Fatal(err)
	}
	v, err := m.View(0, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v.Fighters[1].Name, "is", v.Fighters[1].Hurt)
	for _, q := range v.Questions {
		fmt.Println(q.Prompt)
		for _, offer := range q.Offers {
			fmt.Println("-", offer.Label)
		}
	}
	// Output:
	// Ogre is unhurt
	// Round 1: what does Mara choose?
	// - Push
	// - Parry
	// - Feint
}

// A game of your own needs only a way to seat a fighter.
func ExampleDefine() {
	type game = match.Game[duel.State, duel.Action, duel.Outcome]
	brawl := host.Define(host.Game{Title: "Bare hands", Pair: true}, host.Spec[duel.State, duel.Action, duel.Outcome]{
		Game: duel.Game{},
		Join: func(_ game, s duel.State, f ruleset.Fighter, _ dice.Side, _ bool) (duel.State, ruleset.Account, error) {
			s.Fighters[f.ID].Character = f.Character
			return s, nil, nil
		},
	})
	m, _, _ := host.Games{brawl}.Start(host.Setup{Game: brawl.Name, Entrants: two})
	s, _ := host.State[duel.State](m)
	fmt.Println(s.Fighters[0].Name, s.Fighters[0].Weapon)
	// Output: Mara unarmed (d4)
}

// Mara leaves one fight as a sheet, rests, and enters the next, of another game.
func ExampleRest() {
	games := riposte.Games()
	rat := host.Entrant{Block: "Rat: 2 HP", Side: dice.Second}
	m, _, _ := games.Start(host.Setup{Game: "fight", Entrants: []host.Entrant{{Block: "Mara: 2/6 HP, sword (d6)", Side: dice.First}, rat}})
	party, _ := m.Sheets(dice.First)
	party, told, _ := host.Rest(party, ruleset.ShortRest)
	fmt.Println(told)

	m, _, _ = games.Start(host.Setup{Game: "duel", Entrants: []host.Entrant{{Sheet: &party[0], Side: dice.First}, rat}})
	v, _ := m.View(0, 0)
	fmt.Println(v.Fighters[0].Character.HP, v.Fighters[0].Facts[0])
	// Output:
	// Mara rests and regains 4 HP.
	// 6 Weapon: sword (d6)
}

func ExampleMatch_Duel() {
	m, _, _ := riposte.Games().Start(host.Setup{Game: "fight", Entrants: []host.Entrant{
		{Block: "Mara: 6 HP", Side: dice.First},
		{Block: "2 Bandits: 4 HP", Side: dice.Second},
	}})
	_ = m.Duel(0, 2, "duel", nil)
	v, _ := m.View(1, 0)
	fmt.Println(v.Questions[1].Prompt)
	_ = m.Answer(1, v.Questions[1].ID, "yield")
	v, _ = m.View(0, 0)
	fmt.Println(v.Fighters[2].Name, v.Fighters[2].Status)
	// Output:
	// Duel round 1: what does Bandit #2 choose?
	// Bandit #2 fled
}

// A match can also start from a game's own state, and give it back.
func ExampleNew() {
	f := duel.Fighter{Character: ruleset.New("Mara", 6, 12, 10, 10)}
	m, _ := host.New(duel.Game{}, duel.New(f, f), match.Options{})
	_ = host.Change(m, "Mara finds an axe", func(s duel.State) (duel.State, error) {
		s.Fighters[0].Weapon = ruleset.Weapon{Name: "axe", Dice: dice.D(8)}
		return s, nil
	})
	s, _ := host.State[duel.State](m)
	fmt.Println(s.Fighters[0].Weapon)
	// Output: axe (d8)
}

func ExampleMatch_Undo() {
	m, _, _ := riposte.Games().Start(host.Setup{Game: "duel", Entrants: two})
	_ = m.Correct(0, func(c *ruleset.Character) { c.HP.Now = 1 })
	v, _ := m.View(match.Referee, 0)
	fmt.Println(v.Undo, "left her with", v.Fighters[0].Character.HP)
	_ = m.Undo(v.Latest)
	v, _ = m.View(match.Referee, 0)
	fmt.Println(v.Fighters[0].Character.HP)
	// Output:
	// the correction of Mara left her with 1/6
	// 6
}

func ExampleGames_Sweep() {
	sweep, _ := riposte.Games().Sweep(context.Background(), host.Setup{Game: "fight", Entrants: []host.Entrant{
		{Block: "Mara: 6 HP, 12 STR, sword (d8)", Side: dice.First},
		{Block: "Goblin: 4 HP, 8 STR, 12 DEX, 8 WIL, spear (d6)", Side: dice.Second},
	}}, 3, host.Inquiry{})
	for i, odds := range sweep {
		fmt.Printf("Against %d: about %.1f\n", i+1, odds.Win)
	}
	// Output:
	// Against 1: about 0.9
	// Against 2: about 0.6
	// Against 3: about 0.4
}
