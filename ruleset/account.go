package ruleset

import (
	"fmt"
	"strconv"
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

	Numbers map[string]int `json:"numbers,omitempty"` // plain numbers, for a program
	IDs     map[string]int `json:"ids,omitempty"`     // of the fighters whom it concerns

	// Public is the template for someone who must not learn the scores of those
	// fighters. The key {text} stands for all of Text. Without a template, such a
	// viewer gets the event only if it has no number in it.
	Public string `json:"public,omitzero"`
}

// An Account tells an outcome in plain English. Control characters in names are
// replaced by spaces. Nothing else is escaped: that depends on where it is shown.
type Account []Event

// Add appends an event. Each {key} in the template takes the next value. A value
// that is an int goes to Numbers too.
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
		word := e.note(key, v)
		e.Values[key] = word
		text.WriteString(before)
		text.WriteString(word)
		template = after
	}
	e.Text = text.String() + template
	*a = append(*a, e)
}

// note returns a value as text, and keeps it as a number if it is one.
func (e *Event) note(key string, value any) string {
	switch v := value.(type) {
	case string:
		return Printable(v)
	case int:
		if e.Numbers == nil {
			e.Numbers = map[string]int{}
		}
		e.Numbers[key] = v
		return strconv.Itoa(v)
	default:
		return Printable(fmt.Sprint(v))
	}
}

// public sets the Public template of the last event.
func (a Account) public(template string) { a[len(a)-1].Public = template }

// allPublic marks the last event as giving no score away.
func (a Account) allPublic() { a.public("{text}") }

// sentence ends a text with a full stop, unless it has ended already.
func sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!") {
		return text
	}
	return text + "."
}

// Printable returns s with a space for each character that could steer a
// terminal, break a line or reverse the text around it.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		plain := r >= ' ' && r <= '~'
		if !plain && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, s)
}

// Save appends an event for a save, if it was rolled.
func (a *Account) Save(name, what string, s dice.SaveRoll) {
	if !s.Rolled() {
		return
	}
	kind, template := "save_failed", "{name} fails the {save} save"
	if s.Passed {
		kind = "save_passed"
		template = "{name} passes the {save} save"
	}
	a.Add(kind, template+" ({roll}).", name, what, s)
	a.public(template + ".")
	(*a)[len(*a)-1].Numbers = map[string]int{"kept": s.Kept, "score": s.Save.Score, "difficulty": s.Save.Difficulty}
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
			parts = append(parts, string(part))
			part = part[:0]
			used = 0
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
			part = append(part, '\n')
			used++
		}
		for _, r := range line {
			if used+utf16.RuneLen(r) > limit {
				flush()
			}
			part = append(part, r)
			used += utf16.RuneLen(r)
		}
	}
	flush()
	return parts
}
