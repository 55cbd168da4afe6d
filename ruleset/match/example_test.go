package match_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A match outlives its program: each answer is in the file before the call returns.
func ExampleOpenFile() {
	dir, _ := os.MkdirTemp("", "riposte")
	defer func() { _ = os.RemoveAll(dir) }()
	path := filepath.Join(dir, "duel.jsonl")

	file, _ := match.CreateFile(path)
	m, _, _ := riposte.Games().Start(host.Setup{Game: "duel", Entrants: two, Options: match.Options{Store: file}})
	v, _ := m.View(0, 0)
	_ = m.Answer(0, v.Questions[0].ID, "push")
	_ = file.Close()

	// After a restart:
	file, _ = match.OpenFile(path)
	defer func() { _ = file.Close() }()
	summary, _ := match.Summarize(file)
	fmt.Println("Awaited:", summary.Awaited)
	m, _ = riposte.Games().Open(file)
	v, _ = m.View(0, 0)
	fmt.Println(v.Fighters[0].Chosen, "-", v.Questions[0].Prompt)
	// Output:
	// Awaited: [1]
	// Push - Round 1: what does Osk choose?
}

var two = []host.Entrant{
	{Side: dice.First, Block: "Mara: 20 HP, 12 STR, sword (d6)"},
	{Side: dice.Second, Block: "Osk: 20 HP, 12 STR, sword (d6)"},
}

func ExampleSeat_realDice() {
	options := match.Options{Seats: []match.Seat{{RealDice: true}}}
	m, _, err := riposte.Games().Start(host.Setup{Game: "duel", Entrants: two, Options: options})
	if err != nil {
		log.Fatal(err)
	}
	var q host.Question
	for _, answer := range []string{"feint", "parry", "7 2"} {
		v, _ := m.View(match.Referee, 0)
		q = v.Questions[0]
		err = m.Answer(q.Seat, q.ID, answer)
	}
	fmt.Println(q.Prompt)
	fmt.Println(err)
	// Output:
	// Mara throws d6+d6 for damage.
	// impossible face: as die 1, a d6 shows 1 to 6, and not 7
}
