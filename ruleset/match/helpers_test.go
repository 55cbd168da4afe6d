package match_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
)

type duelMatch = match.Match[duel.State, duel.Action, duel.Outcome]

var errDisk = errors.New("disk full")

// memory is a store that can be made to fail.
type memory struct {
	log  [][]byte
	fail bool
	late bool // it reports a failure after writing
}

func (s *memory) Entries() ([][]byte, error) { return s.log, nil }

func (s *memory) Append(n int, entry []byte) error {
	if s.fail || n != len(s.log)+1 {
		return errDisk
	}
	s.log = append(s.log, entry)
	if s.late {
		return errDisk
	}
	return nil
}

// edited returns a copy with one change to entry n.
func (s *memory) edited(n int, from, to string) *memory {
	log := slices.Clone(s.log)
	if !bytes.Contains(log[n-1], []byte(from)) {
		panic(fmt.Sprintf("no %s in %s", from, log[n-1]))
	}
	log[n-1] = bytes.Replace(log[n-1], []byte(from), []byte(to), 1)
	return &memory{log: log}
}

func duelists(hp int, sides ...int) duel.State {
	sword := ruleset.Weapon{Name: "sword", Dice: dice.D(sides...)}
	return duel.New(duel.Fighter{Character: ruleset.New("Mara", hp, 12, 10, 10), Weapon: sword},
		duel.Fighter{Character: ruleset.New("Osk", hp, 12, 10, 10), Weapon: sword})
}

func oddDuelists() oddduel.State {
	spear := ruleset.Weapon{Name: "spear", Dice: dice.D(8)}
	return oddduel.New(oddduel.Fighter{Character: ruleset.New("Mara", 9, 12, 15, 10), Weapon: spear}, oddduel.Enemy("Osk", 9, spear))
}

func melee() oddduel.Melee {
	goblin := oddduel.Enemy("Goblin", 5, ruleset.Weapon{Name: "fork", Dice: dice.D(6)})
	m := oddduel.Melee{Combatants: []oddduel.Combatant{{Side: dice.First, Fighter: oddDuelists().Fighters[0]}}}
	for id := 1; id <= 3; id++ {
		m = testkit.Must(testkit.Must(m.Join(oddduel.Combatant{ID: id, Side: dice.Second, Fighter: goblin})).Engage(0, id))
	}
	return m
}

func bout() bdp.State {
	return bdp.New(bdp.Fighter{Character: ruleset.New("Mara", 9, 12, 12, 10), Weapon: bdp.Spear},
		bdp.Fighter{Character: ruleset.New("Osk", 9, 12, 10, 10), Weapon: bdp.Flail})
}

func encounter() bdp.Encounter {
	f := bout().Fighters
	third := bdp.Fighter{ID: 7, Character: ruleset.New("Bandit", 5, 10, 10, 16), Weapon: bdp.Flamberge}
	third.NPC = true
	return bdp.Encounter{Combatants: []bdp.Combatant{{Fighter: f[0], Side: dice.First}, {Fighter: f[1], Side: dice.Second}, {Fighter: third, Side: dice.Second}}}
}

func start(s duel.State, o match.Options) *duelMatch {
	return testkit.Must(match.New(duel.Game{}, s, o))
}

func view[S, C, O any](m *match.Match[S, C, O], seat int) match.View[S, C, O] {
	return testkit.Must(m.View(seat, 0))
}

func open[S, C, O any](m *match.Match[S, C, O]) []match.Question {
	return testkit.Must(m.View(match.Referee, 1<<30)).Questions
}

// say gives each text as the answer to the first open question, and returns the last entry.
func say[S, C, O any](m *match.Match[S, C, O], texts ...string) (e match.Entry[S, C, O]) {
	for _, text := range texts {
		q := open(m)[0]
		e = testkit.Must(m.Answer(q.Seat, q.ID, text))
	}
	return e
}

// anyAnswer returns a valid answer, with pick choosing a number below n.
func anyAnswer(q match.Question, pick func(n int) int) string {
	if q.Kind != match.RealThrow {
		return q.Options[pick(len(q.Options))]
	}
	var faces []string
	for i := range q.Throw.Dice.Len() {
		faces = append(faces, fmt.Sprint(1+pick(q.Throw.Dice.Sides(i))))
	}
	return strings.Join(faces, " ")
}

func text(v any) string { return string(testkit.Must(json.Marshal(v))) }

func skirmish() combat.Fight {
	f := duelists(6, 6).Fighters
	mara, osk := combat.Arm(f[0].Character, f[0].Weapon), combat.Arm(f[1].Character, f[1].Weapon)
	osk.NPC = true
	return combat.New([]combat.Fighter{mara, mara}, []combat.Fighter{osk, osk})
}
