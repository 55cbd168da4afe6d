package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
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
	b := statblock.OfFighter(s.Fighter)
	b.Notes = slices.DeleteFunc(b.Notes, func(note string) bool { return strings.HasPrefix(note, "left out:") })
	return b.String()
}
