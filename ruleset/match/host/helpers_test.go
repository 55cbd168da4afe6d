package host_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var errDisk = errors.New("disk full")

// memory is a store that can be made to fail.
type memory struct {
	mu   sync.Mutex
	log  [][]byte
	fail bool
	late bool // it reports a failure after writing
}

func (s *memory) Entries() ([][]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.log), nil
}

func (s *memory) Append(n int, entry []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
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

func melee(goblins int) oddduel.Melee {
	mara := oddduel.Fighter{Character: ruleset.New("Mara", 9, 12, 15, 10), Weapon: ruleset.Weapon{Name: "spear", Dice: dice.D(8)}}
	goblin := oddduel.Enemy("Goblin", 5, ruleset.Weapon{Name: "fork", Dice: dice.D(6)})
	return oddduel.NewMelee([]oddduel.Fighter{mara}, slices.Repeat([]oddduel.Fighter{goblin}, goblins))
}

func stateOf[S any](m *host.Match) S { return testkit.Must(host.State[S](m)) }

func verify(store *memory) error {
	m, err := games.Open(store)
	if err != nil {
		return err
	}
	return m.Verify()
}

// hpOf lists everyone's HP.
func hpOf(m *host.Match) (hp []int) {
	for _, f := range now(m).Fighters {
		hp = append(hp, f.Character.HP.Now)
	}
	return hp
}

func encounter() bdp.Encounter {
	f := [2]bdp.Fighter{{Character: ruleset.New("Mara", 9, 12, 12, 10), Weapon: bdp.Spear}, {ID: 1, Character: ruleset.New("Osk", 9, 12, 10, 10), Weapon: testkit.Must(bdp.Lookup("Flail"))}}
	third := bdp.Fighter{ID: 7, Character: ruleset.New("Bandit", 5, 10, 10, 16), Weapon: testkit.Must(bdp.Lookup("Flamberge"))}
	third.NPC = true
	return bdp.Encounter{Combatants: []bdp.Combatant{{Fighter: f[0], Side: dice.First}, {Fighter: f[1], Side: dice.Second}, {Fighter: third, Side: dice.Second}}}
}

func start(s duel.State, o match.Options) *host.Match {
	return testkit.Must(host.New(duel.Game{}, s, o))
}

func view(m *host.Match, seat int) host.View { return testkit.Must(m.View(seat, 0)) }

func open(m *host.Match) []host.Question { return now(m).Questions }

func reopen(store *memory) *host.Match { return testkit.Must(games.Open(store)) }

// last returns the latest entry, after a call that must succeed.
func last(m *host.Match, err error) host.Entry {
	return testkit.Must(m.View(match.Referee, testkit.Must(now(m).Latest, err)-1)).History[0]
}

// say gives each text as the answer to the first open question, and returns the last entry.
func say(m *host.Match, texts ...string) host.Entry {
	for _, text := range texts {
		q := open(m)[0]
		testkit.Must(0, m.Answer(q.Seat, q.ID, text))
	}
	return last(m, nil)
}

// move has the computer answer one question.
func move(m *host.Match, r dice.Roller, question string, style host.Style) error {
	text, err := m.Suggest(r, question, style)
	return cmp.Or(err, m.Answer(match.Referee, question, text))
}

// allowed lists the answers on offer.
func allowed(q host.Question) (texts []string) {
	for _, o := range q.Offers {
		if o.Why == "" {
			texts = append(texts, o.Text)
		}
	}
	return texts
}

// anyAnswer returns a valid answer, with pick choosing a number below n.
func anyAnswer(q host.Question, pick func(n int) int) string {
	if q.Kind != match.RealThrow {
		return allowed(q)[pick(len(allowed(q)))]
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
	mara, osk := combat.Fighter{Character: f[0].Character, Weapon: f[0].Weapon}, combat.Fighter{Character: f[1].Character, Weapon: f[1].Weapon}
	osk.NPC = true
	return combat.New([]combat.Fighter{mara, mara}, []combat.Fighter{osk, osk})
}
