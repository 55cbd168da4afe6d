package dice_test

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"

	"example.com/riposte/dice"
)

func Example() {
	r := dice.NewSeeded(7)
	roll, err := dice.D(8, 8).Highest(r, dice.Label{For: "damage"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(roll, "keeps", roll.Value)
	// Output:
	// d8+d8: 4, 1 keeps 4
}

func ExampleSave_Roll() {
	save := dice.Save{Score: 12, Difficulty: 3, Edge: dice.Advantage}
	roll, _ := save.Roll(dice.NewScript(2, 9), dice.Label{})
	fmt.Println(roll)
	fmt.Println("passed:", roll.Passed)
	// Output:
	// 9 against 12, Difficulty 3, from 2 and 9 with advantage
	// passed: true
}

func ExampleContest_Roll() {
	contest := dice.Contest{{Score: 12}, {Score: 14}}
	roll, _ := contest.Roll(dice.NewScript(12, 10), dice.Label{Who: 0}, dice.Label{Who: 1})
	fmt.Println("winner:", roll.Winner)
	// Output:
	// winner: first
}

func ExampleParse() {
	for _, read := range []dice.Reading{dice.KeepHighest, dice.AddUp} {
		n, _ := dice.Parse("2d6+1", read)
		roll, _ := n.Roll(dice.NewScript(3, 5), dice.Label{})
		fmt.Println(read, roll.Value)
	}
	// Output:
	// highest 6
	// sum 9
}

func ExampleFromSource() {
	r := dice.FromSource(rand.NewPCG(1, 2))
	roll, _ := dice.D(6, 6, 6).Sum(r, dice.Label{})
	fmt.Println(roll, "makes", roll.Value)
	// Output:
	// d6+d6+d6: 5, 4, 5 makes 14
}

// With real dice, run the rule until it needs a throw that nobody has made yet.
func ExampleScript() {
	_, err := dice.D(8, 8).Highest(dice.NewScript(), dice.Label{For: "damage"})
	if need := new(*dice.OutOfFacesError); errors.As(err, need) {
		fmt.Println("Please throw", (*need).Throw)
	}
	fmt.Println(err)
	// Output:
	// Please throw d8+d8 for damage
	// out of faces: need d8+d8 for damage
}

func ExampleRecorder() {
	r := &dice.Recorder{Roller: dice.NewSeeded(7)}
	_, _ = dice.D(6, 6).Highest(r, dice.Label{For: "damage"})
	_, _ = dice.Save{Score: 10}.Roll(r, dice.Label{})
	for _, record := range r.Records {
		fmt.Printf("%v: %v\n", record.Throw, record.Faces)
	}
	// Output:
	// d6+d6 for damage: 3, 1
	// d20: 19
}
