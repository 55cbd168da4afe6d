package match_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

func maraAndOsk() duel.State {
	sword := ruleset.Weapon{Name: "sword", Dice: dice.D(6)}
	return duel.New(
		duel.Fighter{Character: ruleset.New("Mara", 6, 12, 10, 10), Weapon: sword},
		duel.Fighter{Character: ruleset.New("Osk", 6, 12, 10, 10), Weapon: sword})
}

func Example() {
	m, err := match.New(duel.Game{}, maraAndOsk(), match.Options{Seed: dice.NewSeeded(7)})
	if err != nil {
		log.Fatal(err)
	}
	v, _ := m.View(0, 0)
	mara, osk := v.Questions[0], v.Questions[1]
	fmt.Println(mara.Prompt, mara.Options)

	e, _ := m.Answer(0, mara.ID, "feint")
	fmt.Println(e.Account)
	_, err = m.Answer(0, mara.ID, "push")
	fmt.Println("A double click:", errors.Is(err, match.ErrAnswered))

	e, _ = m.Choose(1, osk.ID, duel.Parry)
	fmt.Println(e.Account)
	// Output:
	// Round 1: what does Mara choose? [push parry feint]
	// Mara has chosen.
	// A double click: true
	// Osk has chosen.
	// Mara's Feint beats Parry: 3 - 2 Armor = 1 damage (d6+d6: 3, 1).
	// Osk's Parry loses to Feint: 6 - 2 Armor = 4 damage (d6: 6).
	// Mara loses 4 HP.
	// Osk loses 1 HP.
}

func ExampleSeat_realDice() {
	m, err := match.New(duel.Game{}, maraAndOsk(), match.Options{Seats: []match.Seat{{RealDice: true}}})
	if err != nil {
		log.Fatal(err)
	}
	var q match.Question
	for _, answer := range []string{"feint", "parry", "7 2"} {
		v, _ := m.View(match.Referee, 0)
		q = v.Questions[0]
		_, err = m.Answer(q.Seat, q.ID, answer)
	}
	fmt.Println(q.Prompt)
	fmt.Println(err)
	// Output:
	// Mara throws d6+d6 for damage.
	// impossible face: d6+d6 cannot show "7 2"; give one number for each die
}

func ExampleMatch_Correct() {
	m, err := match.New(duel.Game{}, maraAndOsk(), match.Options{})
	if err != nil {
		log.Fatal(err)
	}
	e, _ := m.Correct(1, func(c *ruleset.Character) { c.HP.Now, c.Impaired = 4, true })
	fmt.Println(e.Account)
	e, _ = m.Undo(e.N)
	fmt.Println(e.Account)
	// Output:
	// The referee corrects Osk: 4/6 HP, 0 Armor, 12 STR, 10 DEX, 10 WIL, up, Impaired.
	// The referee takes back the correction of Osk (entry 2).
}

func ExampleOpen() {
	dir, _ := os.MkdirTemp("", "riposte")
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "duel.jsonl")

	file, _ := match.CreateFile(path)
	m, _ := match.New(duel.Game{}, maraAndOsk(), match.Options{Store: file})
	v, _ := m.View(0, 0)
	_, _ = m.Choose(0, v.Questions[0].ID, duel.Push)
	_ = file.Close()

	// After a restart:
	file, _ = match.OpenFile(path)
	defer func() { _ = file.Close() }()
	m, _ = match.Open(duel.Game{}, file)
	v, _ = m.View(0, 0)
	fmt.Println(v.Chosen, v.Questions[0].Prompt)
	// Output:
	// map[0:push] Round 1: what does Osk choose?
}

// The referee changes a weapon, and the choice that is sealed stays so.
func ExampleMatch_Rule() {
	m, err := match.New(duel.Game{}, maraAndOsk(), match.Options{})
	if err != nil {
		log.Fatal(err)
	}
	v, _ := m.View(0, 0)
	_, _ = m.Answer(0, v.Questions[0].ID, "parry")

	e, err := m.Rule(match.Change[duel.State]{
		What: "Osk snatches up an axe",
		Edit: func(_ dice.Roller, s duel.State) (duel.State, ruleset.Account, error) {
			s.Fighters[1].Weapon = ruleset.Weapon{Name: "axe", Dice: dice.D(8)}
			return s, nil, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Account)
	v, _ = m.View(0, 0)
	fmt.Println("Mara's choice:", v.Chosen[0])
	// Output:
	// The referee rules: Osk snatches up an axe.
	// Mara's choice: parry
}

// Mara's player is told how hurt Osk is, and none of his numbers.
func ExampleMatch_Hide() {
	m, err := match.New(duel.Game{}, maraAndOsk(), match.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_, _ = m.Hide(1, true)
	v, _ := m.View(0, 0)
	fmt.Printf("%s is %s.\n", v.Foes[0].Name, v.Foes[0].Hurt)
	// Output: Osk is unhurt.
}

func ExampleMatch_Describe() {
	m, err := match.New(duel.Game{}, maraAndOsk(), match.Options{})
	if err != nil {
		log.Fatal(err)
	}
	v, _ := m.View(0, 0)
	question, _ := m.Describe(0, v.Questions[0].ID)
	for _, offer := range question.Offers {
		fmt.Printf("%s: %s\n", offer.Label, offer.Help)
	}
	// Output:
	// Push: Beats Feint, loses to Parry. Unless it loses, a hit does 5 more damage.
	// Parry: Beats Push, loses to Feint. Unless it loses, you have 2 more Armor this round.
	// Feint: Beats Parry, loses to Push. Unless it loses, you roll one more die and keep the highest.
}
