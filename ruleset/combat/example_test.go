package combat_test

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
)

func ExampleRules_Attack() {
	mara := combat.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: ruleset.Weapon{Name: "spear", Dice: dice.D(8)}}
	goblin := combat.Fighter{Character: ruleset.New("Goblin", 3, 8, 12, 8), Weapon: ruleset.Weapon{Name: "a fork", Dice: dice.D(6)}}

	out, _ := combat.Rules{}.Attack(dice.NewScript(2, 5), mara, goblin, goblin)
	fmt.Println(out.Account())
	// Output:
	// Goblin attacks Mara with a fork, and rolls 2 (d6: 2).
	// Goblin attacks Mara with a fork, and rolls 5 (d6: 5).
	// Mara takes 5 damage (the highest roll, 5).
	// Mara loses 5 HP.
}

// Mara and the chief leave the fight for a duel. When he falls, his guard runs.
func ExampleFight_StepAside() {
	mara, chief, guard := read("Mara: 6 HP, spear (d8)", false), read("Chief: 2 HP, 4 STR, axe (d8)", true), read("Guard: 3 HP", true)
	fight, _ := combat.New([]combat.Fighter{mara}, []combat.Fighter{chief, guard}).StepAside(0, 1)

	start := duel.New(
		duel.Fighter(mara),
		duel.Fighter(chief),
	)
	round, _ := duel.Rules{}.Resolve(dice.NewScript(6, 1), start, duel.Push, duel.Feint)

	out, _ := combat.Rules{}.Rejoin(dice.NewScript(17), fight, round.Next.Duelists(0, 1))
	fmt.Println(out.Account())
	// Output:
	// Mara's duel is over.
	// Chief's duel is over.
	// Chief is dead.
	// Guard fails the morale save (17 against 10).
	// Guard flees.
	// The first side wins.
}
