package ruleset

import (
	"encoding/json"
	"fmt"
	"strconv"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
)

// MaxFighters is the most that a melee or an encounter can hold.
const MaxFighters = 10_000

// A Member is a fighter as a host sees one, whatever the ruleset.
type Member struct {
	ID        int       `json:"id"`
	Side      dice.Side `json:"side"`
	Character Character `json:"character"`
	Aside     bool      `json:"aside,omitzero"`    // away at a duel
	Merciful  bool      `json:"merciful,omitzero"` // as in Fighter
}

// Names returns what to call each member, by id. Members who share a name are numbered in
// the order of the roster: "Goblin #1" and "Goblin #2".
func Names(roster []Member) map[int]string {
	uses := make(map[string]int, len(roster))
	for i := range roster {
		uses[roster[i].Character.Name]++
	}
	names := make(map[int]string, len(roster))
	numbers := map[string]int{}
	for i := range roster {
		m := &roster[i]
		name := Printable(m.Character.Called(m.ID))
		if m.Character.Name == "" || uses[m.Character.Name] == 1 {
			names[m.ID] = name
			continue
		}
		// A number is passed over if someone has it in their own name.
		for names[m.ID] == "" || uses[names[m.ID]] > 0 {
			numbers[name]++
			names[m.ID] = name + " #" + strconv.Itoa(numbers[name])
		}
	}
	return names
}

// Duelists are two who stepped aside from a larger fight, as their duel left them.
type Duelists struct {
	Fighters [2]Fighter `json:"fighters"` // by seat in the duel, with their ids in the larger fight
	Result   Result     `json:"result"`   // of the duel, which must be over
}

// Removed counts those whom the referee has taken out of one side of a fight. They still count for
// its morale.
type Removed struct {
	Fallen int `json:"fallen,omitzero"`
	Others int `json:"others,omitzero"`
}

// A Switch is an optional rule that each ruleset has on or off in its own way, unless it is set. In
// JSON it is true or false.
type Switch uint8

// The positions of a switch.
const (
	AsWritten Switch = iota
	On
	Off
)

// Or reports whether the switch is on, given how the ruleset has it.
func (s Switch) Or(asWritten bool) bool { return s == On || s == AsWritten && asWritten }

// MarshalJSON writes true, false or null.
func (s Switch) MarshalJSON() ([]byte, error) {
	if s == AsWritten {
		return []byte("null"), nil
	}
	return json.Marshal(s == On)
}

// UnmarshalJSON reads true, false or null.
func (s *Switch) UnmarshalJSON(data []byte) error {
	read, known := map[string]Switch{"null": AsWritten, "true": On, "false": Off}[string(data)]
	if !known {
		return strict.Wrap(fmt.Errorf("%.20s is neither true nor false", data))
	}
	*s = read
	return nil
}
