package host

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/riposte/internal/strict"
	"example.com/riposte/internal/textfile"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
)

// WriteParty writes each sheet as one line of JSON. If [ReadParty] would refuse them, it writes nothing.
func WriteParty(w io.Writer, party []Sheet) error {
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	for _, sheet := range party {
		sheet.Format = max(sheet.Format, match.Format)
		if err := sheet.Validate(); err != nil {
			return err
		}
		if err := encoder.Encode(sheet); err != nil {
			return err
		}
	}
	if _, err := ReadParty(bytes.NewReader(file.Bytes())); err != nil {
		return err
	}
	_, err := file.WriteTo(w)
	return err
}

// ReadParty reads what [WriteParty] wrote, or the same sheets indented or in a JSON array: from 1 to
// match.MaxFighters, in at most statblock.MaxFile bytes. An error names the line. That of a later
// format is a match.ErrNewer.
func ReadParty(r io.Reader) ([]Sheet, error) {
	text, err := textfile.Read(r, statblock.MaxFile)
	if err != nil {
		return nil, err
	}
	d := json.NewDecoder(strings.NewReader(text))
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		_, _ = d.Token() // the bracket
	}
	var party []Sheet
	for d.More() {
		rest := strings.TrimLeft(text[d.InputOffset():], ", \t\r\n")
		line := 1 + strings.Count(text[:len(text)-len(rest)], "\n")
		if len(party) == match.MaxFighters {
			return nil, fmt.Errorf("line %d: the party is %w of %d", line, ruleset.ErrLimit, match.MaxFighters)
		}
		var sheet Sheet
		if err := d.Decode(&sheet); err != nil {
			return nil, fmt.Errorf("line %d is not a fighter of a saved party: %w", line, strict.Wrap(err))
		}
		party = append(party, sheet)
	}
	if strings.Trim(text[d.InputOffset():], "] \t\r\n") != "" {
		return nil, fmt.Errorf("%w: there is text after the party", ruleset.ErrJSON)
	}
	if party == nil {
		return nil, fmt.Errorf("%w: line 1: the file has no fighter", ruleset.ErrState)
	}
	return party, nil
}
