package ruleset

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/riposte/dice"
)

// A Language has the templates from which events, prompts and offers are worded, by key.
// A template names its values in braces, in any order. To translate, copy [English] and
// replace its templates, and check them with [Language.Validate]. What a Language lacks stays in English.
type Language map[string]string

//go:embed english.json
var englishJSON []byte

var english = readEnglish()

func readEnglish() (l Language) {
	_ = json.Unmarshal(englishJSON, &l) // a test holds the file to its form
	return l
}

// English returns a new copy of the templates from which Riposte's own text is made.
func English() Language { return maps.Clone(english) }

// Validate reports a template that names a value which its English one does not have.
func (l Language) Validate() error {
	var faults []error
	for _, key := range slices.Sorted(maps.Keys(l)) {
		known := english[key] + english[strings.TrimSuffix(key, ".public")]
		fill(l[key], func(name string) string {
			if known != "" && !strings.Contains(known, "{"+name+"}") {
				faults = append(faults, fmt.Errorf("%w: template %.60q has {%.40s}, which is not in %q", dice.ErrWord, key, name, english[key]))
			}
			return ""
		})
	}
	return errors.Join(faults...)
}

// Tell words an event.
func (l Language) Tell(e Event) string {
	template, known := l[cmp.Or(e.Key, e.Kind)]
	if !known {
		return e.Text
	}
	return fill(template, func(key string) string {
		phrases, worded := e.Parts[key]
		if !worded {
			return e.Values[key]
		}
		var text strings.Builder
		for _, phrase := range phrases {
			text.WriteString(l.Tell(phrase))
		}
		return text.String()
	})
}

// Offer returns an option with its Group, Action, Label, Help and Why worded in the language.
func (l Language) Offer(o Option) Option {
	with := func(string) string { return cmp.Or(l.Tell(o.WithWords), l["phrase."+o.With], o.With) }
	alone := o.Group == o.Action
	action, known := l[o.Key]
	if known {
		target := strings.TrimPrefix(o.Label, o.Action)
		o.Action = fill(action, with)
		o.Label = o.Action + target
	}
	if alone {
		o.Group = o.Action
	}
	o.Group = cmp.Or(l[o.Key+".group"], o.Group)
	help, known := l[cmp.Or(o.HelpKey, o.Key+".help")]
	if known {
		o.Help = fill(help, with)
	}
	if o.Words.Kind != "" {
		o.Help = l.Tell(o.Words)
	}
	if o.Why != "" {
		o.Why = cmp.Or(l["phrase."+o.Why], l["offer.refused"], o.Why)
	}
	return o
}

// fill replaces each {key} in a template.
func fill(template string, value func(key string) string) string {
	var text strings.Builder
	for {
		before, rest, _ := strings.Cut(template, "{")
		key, after, found := strings.Cut(rest, "}")
		if !found {
			return text.String() + template
		}
		text.WriteString(before)
		text.WriteString(value(key))
		template = after
	}
}
