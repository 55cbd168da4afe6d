package ruleset

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"example.com/riposte/dice"
)

// An Event is one short sentence of an [Account]. To word it in another language,
// choose a template by Kind and fill it from Values. Kinds and the keys of Values
// are stable; the wording of Text is not.
type Event struct {
	Kind   string            `json:"kind"`
	Text   string            `json:"text"`
	Values map[string]string `json:"values,omitempty"`
}

// An Account tells an outcome in plain English. Control characters in names are
// replaced by spaces. Nothing else is escaped: that depends on where it is shown.
type Account []Event

// Add appends an event. Each {key} in the template takes the next value.
func (a *Account) Add(kind, template string, values ...any) {
	e := Event{Kind: kind}
	var text strings.Builder
	for _, v := range values {
		before, rest, _ := strings.Cut(template, "{")
		key, after, ok := strings.Cut(rest, "}")
		if !ok {
			break
		}
		if e.Values == nil {
			e.Values = map[string]string{}
		}
		e.Values[key] = Printable(fmt.Sprint(v))
		text.WriteString(before + e.Values[key])
		template = after
	}
	e.Text = text.String() + template
	*a = append(*a, e)
}

// Printable returns s with a space for each character that could steer a
// terminal, break a line or reverse the text around it.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, s)
}

// Save appends an event for a save, if it was rolled.
func (a *Account) Save(name, what string, s dice.SaveRoll) {
	if s.Passed {
		a.Add("save_passed", "{name} passes the {save} save ({roll}).", name, what, s)
	} else if s.Rolled() {
		a.Add("save_failed", "{name} fails the {save} save ({roll}).", name, what, s)
	}
}

// Status appends an event for a character who has left the fight.
func (a *Account) Status(name string, s Status) {
	switch s {
	case Up:
	case Out:
		a.Add("out", "{name} is out of the fight, and will die without aid.", name)
	case Fled:
		a.Add("fled", "{name} flees.", name)
	default:
		a.Add(s.String(), "{name} is "+strings.ReplaceAll(s.String(), "_", " ")+".", name)
	}
}

// String returns the events, one a line.
func (a Account) String() string {
	lines := make([]string, len(a))
	for i, e := range a {
		lines[i] = e.Text
	}
	return strings.Join(lines, "\n")
}

// Split returns the account as messages of at most limit UTF-16 code units, the
// strictest way in which chat services count. Each event is passed through
// escape first, unless that is nil. Messages break between events, and inside
// one only if it is longer than the limit by itself.
func (a Account) Split(limit int, escape func(string) string) []string {
	var parts []string
	var part []rune
	used := 0
	flush := func() {
		if len(part) > 0 {
			parts, part, used = append(parts, string(part)), part[:0], 0
		}
	}
	for _, e := range a {
		if escape != nil {
			e.Text = escape(e.Text)
		}
		line := []rune(e.Text)
		if used+1+len(utf16.Encode(line)) > limit {
			flush()
		} else if used > 0 {
			part, used = append(part, '\n'), used+1
		}
		for _, r := range line {
			if used+utf16.RuneLen(r) > limit {
				flush()
			}
			part, used = append(part, r), used+utf16.RuneLen(r)
		}
	}
	flush()
	return parts
}
