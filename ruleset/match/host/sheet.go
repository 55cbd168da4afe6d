package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A Sheet is a fighter as a host stores one between fights. It is plain JSON, and an [Entrant] takes it
// into a fight of any game.
type Sheet struct {
	Format          int    `json:"format"`       // match.Format
	Key             string `json:"key,omitzero"` // the host's own id for them
	ruleset.Fighter `json:"fighter"`
}

// Validate reports a faulty fighter or key, or a sheet of a later format (match.ErrNewer).
func (s Sheet) Validate() error {
	if s.Format > match.Format {
		return fmt.Errorf("%w: the sheet has format %d, and this program reads up to %d", match.ErrNewer, s.Format, match.Format)
	}
	return cmp.Or(checkKey(s.Key), s.Fighter.Validate())
}

func checkKey(key string) error {
	if len(key) > ruleset.MaxName || !utf8.ValidString(key) {
		return fmt.Errorf("a key is %w of %d bytes of UTF-8", ruleset.ErrLimit, ruleset.MaxName)
	}
	return nil
}

// UnmarshalJSON reads and checks a sheet.
func (s *Sheet) UnmarshalJSON(data []byte) error {
	var version struct{ Format int }
	_ = json.Unmarshal(data, &version) // if this fails, so does the rest
	if version.Format > match.Format {
		return Sheet{Format: version.Format}.Validate()
	}
	return strict.Decode(data, s)
}

// String returns the fighter as a stat block.
func (s Sheet) String() string {
	b := fight.BlockOf(s.Fighter)
	b.Notes = slices.DeleteFunc(b.Notes, func(note string) bool { return strings.HasPrefix(note, "left out:") })
	return b.String()
}

// A note is what a match's log keeps of a fighter besides the state.
type note struct {
	Key     string   `json:"key,omitzero"`
	Name    string   `json:"name,omitzero"` // as they entered
	LeftOut []string `json:"left_out,omitzero"`

	// Of format 3.
	Sheet *Sheet `json:"sheet,omitzero"`
	Outer *int   `json:"outer,omitzero"`
}

func readNote(text string) (n note, err error) {
	err = json.Unmarshal([]byte(text), &n)
	if n.Sheet != nil {
		n.Key = n.Sheet.Key
		n.Name = n.Sheet.Name
	}
	return n, err
}

// noteOf returns a fighter's note, which is empty if they have none.
func (m *Match) noteOf(id int) (note, error) {
	if m.notes[id] == nil {
		return note{}, nil
	}
	return m.notes[id]()
}

// Sheets returns the fighters of a side as they stand, by rising id and with every secret. Once the
// fight is over, what lasts only for a fight has ended. Take someone's sheet before they Leave.
func (m *Match) Sheets(side dice.Side) ([]Sheet, error) {
	return look(m, func(now *pause) (party []Sheet, _ error) {
		for _, id := range slices.Sorted(maps.Keys(now.names)) {
			if now.member(id).Side != side {
				continue
			}
			sheet, err := m.sheet(now.scene, id)
			if err != nil {
				return nil, err
			}
			if m.result.Over() {
				sheet.Character = sheet.AfterFight()
			}
			party = append(party, sheet)
		}
		return party, nil
	})
}

func (m *Match) sheet(sc *scene, id int) (Sheet, error) {
	if m.game.whole == nil {
		return Sheet{}, m.game.unsupported("way to give a fighter back")
	}
	n, err := m.noteOf(id)
	f := sc.whole(id)
	f.ID = id
	err = cmp.Or(err, m.completeFromEarlier(&f, n.Sheet))
	f.ID = 0
	if n.Name != "" && strings.HasPrefix(f.Name, n.Name+" #") {
		f.Name = n.Name // the number was for this fight
	}
	return Sheet{Format: match.Format, Key: n.Key, Fighter: f}, err
}
