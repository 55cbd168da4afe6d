package match

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"example.com/riposte/ruleset"
)

// A memo is what has been worked out of the match as it stands. Each entry that could
// change it starts a new one.
type memo[C any] struct {
	mu    sync.Mutex
	menus map[int]menu[C]
	words map[any]string // of the choices, which many fighters share
	state []byte         // as JSON
}

// A menu is one fighter's choices.
type menu[C any] struct {
	choices []C
	words   []string
}

func (m *Match[S, C, O]) menu(fighter int) menu[C] {
	memo := m.memo
	memo.mu.Lock()
	defer memo.mu.Unlock()
	found, known := memo.menus[fighter]
	if known {
		return found
	}
	if memo.menus == nil {
		memo.menus = map[int]menu[C]{}
		memo.words = map[any]string{}
	}
	found.choices = m.game.Choices(m.state, fighter)
	found.words = make([]string, len(found.choices))
	for i, c := range found.choices {
		found.words[i] = memo.word(c)
	}
	memo.menus[fighter] = found
	return found
}

func (memo *memo[C]) word(choice any) string {
	kind := reflect.TypeFor[C]()
	if kind.Kind() != reflect.Struct || !kind.Comparable() || !reflect.ValueOf(choice).Comparable() {
		return fmt.Sprint(choice)
	}
	word, known := memo.words[choice]
	if !known {
		word = fmt.Sprint(choice)
		memo.words[choice] = word
	}
	return word
}

// Describe returns an open question of a seat as a screen needs it. Its Offers are
// every option, with a label and a line of help, and with why not for those that are
// not allowed. A reaction has its Threats.
//
// A game describes its choices with the optional method
//
//	Options(s S, fighter int) []ruleset.Option
//
// and its decisions in what it passes to Ask. Otherwise an option is only its text.
func (m *Match[S, C, O]) Describe(seat int, question string) (ruleset.Decision, error) {
	if err := m.ready(); err != nil {
		return ruleset.Decision{}, err
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	q, err := m.openQuestion(seat, question)
	if err != nil {
		return ruleset.Decision{}, err
	}
	d := ruleset.Decision{Who: q.Fighter, Prompt: q.Prompt, Options: slices.Clone(q.Options)}
	switch q.Kind {
	case Choice:
		own := m.menu(q.Fighter)
		d.Options = slices.Clone(own.words)
		described, ok := m.game.(interface {
			Options(s S, fighter int) []ruleset.Option
		})
		if ok {
			d.Offers = described.Options(m.state, q.Fighter)
		}
		d.Offers = offers(d.Offers, d.Options, func(i int) any { return own.choices[i] })
	case Decision:
		asked := m.rerun().decision
		d.Offers = offers(asked.Offers, d.Options, func(i int) any { return d.Options[i] })
		d.Threats = asked.Threats
	default:
	}
	if len(m.veil(seat)) > 0 {
		for i := range d.Threats {
			d.Threats[i].Value = nil
		}
	}
	return d, nil
}

// offers makes a game's descriptions agree with what is allowed. They may not, if the
// game embeds another and has changed its choices.
func offers(described []ruleset.Option, allowed []string, value func(i int) any) []ruleset.Option {
	missing := make(map[string]bool, len(allowed))
	for _, text := range allowed {
		missing[text] = true
	}
	var list []ruleset.Option
	for _, o := range described {
		if missing[o.Text] {
			o.Why = ""
		}
		if missing[o.Text] || o.Why != "" {
			list = append(list, o)
		}
		delete(missing, o.Text)
	}
	for i, text := range allowed {
		if missing[text] {
			label := ruleset.Printable(text)
			list = append(list, ruleset.Option{Text: text, Value: value(i), Action: label, Label: label})
		}
	}
	return list
}
