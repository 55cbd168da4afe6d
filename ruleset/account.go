package ruleset

import (
	"cmp"
	"encoding"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"example.com/riposte/dice"
)

// An Event is one short sentence of an [Account]. Kinds and the keys of Values are
// stable; the wording of Text is not. [Language.Tell] words it in another language.
type Event struct {
	Kind    string            `json:"kind"`
	Text    string            `json:"text"`
	Values  map[string]string `json:"values,omitempty"`
	Numbers map[string]int    `json:"numbers,omitempty"` // plain numbers, for a program
	IDs     map[string]int    `json:"ids,omitempty"`     // of the fighters whom it concerns

	// Public is the template for someone who must not learn the scores of those
	// fighters. The key {text} stands for all of Text. Without a template, such a
	// viewer gets the event only if it is one of Riposte's own, and has no values but names and fixed words.
	Public string `json:"public,omitzero"`
	Secret bool   `json:"secret,omitzero"` // such a viewer is not told of it at all

	Key    string             `json:"key,omitzero"`    // of its template in a Language, if that is not Kind
	Parts  map[string]Account `json:"parts,omitzero"`  // the Values that are made of phrases
	Throws []dice.Roll        `json:"throws,omitzero"` // the dice that it tells of
}

// An Account tells an outcome in plain English. Control characters in names are
// replaced by spaces. Nothing else is escaped: that depends on where it is shown.
type Account []Event

// Add appends an event. Each {key} in the template takes the next value, and some
// types of value are also kept in a form that a program can use:
//
//	int                       in Numbers
//	Member                    their name, with their id in IDs
//	dice.Roll, dice.SaveRoll  in Throws
//	Event, Account            phrases, in Parts; so is the word of an enumeration
//
// The event is Public if its template has no digit and all of its values are Members.
func (a *Account) Add(kind, template string, values ...any) {
	e := newEvent(kind, template, values)
	if len(e.Values) == len(e.IDs) && !strings.ContainsFunc(template, unicode.IsDigit) {
		e.Public = "{text}"
	}
	*a = append(*a, e)
}

// Say is [Account.Add] for a kind whose template is in [English].
func (a *Account) Say(kind string, values ...any) {
	e := newEvent(kind, english[kind], values)
	e.Public = english[kind+".public"]
	*a = append(*a, e)
}

// Phrase returns a part of a sentence, to pass as a value to [Account.Add]. Its key in a
// [Language] is "phrase." and the template.
func Phrase(template string, values ...any) Event {
	key := "phrase." + template
	return newEvent(key, cmp.Or(english[key], template), values)
}

func newEvent(kind, template string, values []any) Event {
	e := Event{Kind: kind}
	e.Text = fill(template, func(key string) string {
		if len(values) == 0 {
			return "{" + key + "}"
		}
		word := e.note(key, values[0])
		values = values[1:]
		put(&e.Values, key, word)
		return word
	})
	return e
}

func put[V any](table *map[string]V, key string, value V) {
	if *table == nil {
		*table = map[string]V{}
	}
	(*table)[key] = value
}

// note returns a value as text, and keeps what a program can use of it.
func (e *Event) note(key string, value any) string {
	switch v := value.(type) {
	case string:
		if key == "condition" && english["phrase."+v] != "" { // one of a game's own, such as Bleeding
			return e.note(key, Phrase(v))
		}
		return Printable(v)
	case int:
		put(&e.Numbers, key, v)
		return strconv.Itoa(v)
	case Member:
		put(&e.IDs, key, v.ID)
		return Printable(v.Character.Called(v.ID))
	case dice.Roll:
		e.Throws = append(e.Throws, v)
		return v.String()
	case dice.SaveRoll:
		e.Throws = append(e.Throws, dice.Roll{Dice: v.Save.Dice(), Faces: v.Faces, Value: v.Kept})
		return e.note(key, savePhrases(v))
	case Event:
		return e.note(key, Account{v})
	case Account:
		put(&e.Parts, key, v)
		var text strings.Builder
		for i := range v {
			text.WriteString(Printable(v[i].Text))
			e.Throws = append(e.Throws, v[i].Throws...)
		}
		return text.String()
	}
	_, hasWord := value.(encoding.TextMarshaler)
	if hasWord {
		return e.note(key, Phrase(fmt.Sprint(value)))
	}
	return Printable(fmt.Sprint(value))
}

func savePhrases(s dice.SaveRoll) Account {
	phrases := Account{Phrase("{kept} against {score}", s.Kept, s.Save.Score)}
	if s.Save.Difficulty > 0 {
		phrases = append(phrases, Phrase(", Difficulty {difficulty}", s.Save.Difficulty))
	}
	if s.Save.Edge != dice.NoEdge {
		phrases = append(phrases, Phrase(", from {first} and {second} with {edge}", s.Faces.At(0), s.Faces.At(1), s.Save.Edge))
	}
	return phrases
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
	if s == (dice.SaveRoll{}) {
		return
	}
	kind := "save_failed"
	if s.Passed {
		kind = "save_passed"
	}
	if !s.Rolled() { // a skill has settled it
		a.Say(kind+"_unrolled", name, Phrase(what))
		return
	}
	a.Say(kind, name, Phrase(what), s)
	(*a)[len(*a)-1].Numbers = map[string]int{"kept": s.Kept, "score": s.Save.Score, "difficulty": s.Save.Difficulty}
}

// Status appends an event for a character who has left the fight.
func (a *Account) Status(name string, s Status) {
	if s != Up {
		a.Say(s.String(), name)
	}
}

// Account returns the account itself, so that it can be the outcome of a game's round.
func (a Account) Account() Account { return a }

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
