package host

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Describe returns an open question with its Offers, for the seat that it is put to or the referee.
// It fails as [Match.Answer] does for a question that cannot be answered.
func (m *Match) Describe(seat int, question string) (Question, error) {
	return look(m, func(now *pause) (Question, error) {
		q, err := m.openQuestion(seat, question)
		if err != nil {
			return Question{}, err
		}
		return m.question(now, q, m.hiddenFrom(seat, len(m.log)), true), nil
	})
}

func (m *Match) questions(now *pause, seat int, brief bool) []Question {
	hidden := m.hiddenFrom(seat, len(m.log))
	questions := make([]Question, len(m.open))
	wanted := true
	for i, q := range m.open {
		described := wanted && (seat == match.Referee || seat == q.Seat)
		questions[i] = m.question(now, q, hidden, described)
		wanted = wanted && (!described || !brief)
	}
	return questions
}

// question builds a question from the parts that may be shown, and with its offers if it is to be described.
func (m *Match) question(now *pause, q asking, hidden hiddenIDs, described bool) Question {
	shown := Question{ID: q.ID, Kind: q.Kind, Seat: q.Seat, Fighter: q.Fighter, Prompt: q.Prompt, Throw: q.Throw}
	if len(hidden) > 0 {
		shown.Throw = ownPart(q.Throw)
	}
	switch {
	case hidden.has(q.Fighter):
		shown.Words = fight.Sentence("prompt.hidden")
		shown.Prompt = shown.Words.Text
		shown.Throw = dice.Throw{}
	case q.Kind == match.Decision:
		shown.Words = cloneAccount(ruleset.Account{now.decision.Words})[0]
	default:
		shown.Words = now.prompt(q, m.rounds)
	}
	switch {
	case described && q.Kind == match.Choice:
		shown.Offers = now.offers(q.Fighter)
	case described && q.Kind == match.Decision:
		shown.Offers = agree(now.decision.Offers, q.Options, func(i int) any { return q.Options[i] })
		shown.Threats = now.threats(len(hidden) > 0)
	}
	if now.dueling() {
		shown.Offers = now.duel.offers(shown.Offers)
	}
	return shown
}

func (p *pause) threats(someHidden bool) []ruleset.Threat {
	threats := slices.Clone(p.decision.Threats)
	for i := range threats {
		if p.dueling() {
			threats[i].By = p.duel.idOf(threats[i].By)
		}
		if someHidden {
			threats[i].Value = nil
		}
	}
	return threats
}

// offers describes a fighter's choices.
func (sc *scene) offers(id int) []ruleset.Option {
	g, state := sc.inPlay()
	choices := sc.choices(id)
	all := agree(g.options(state, sc.own(id)), textsOf(choices), func(i int) any { return choices[i] })
	for _, text := range sc.waysOut() {
		all = append(all, fight.Offer(text, ruleset.Option{Key: "midst." + strings.ReplaceAll(text, " ", "_")}))
	}
	return all
}

// agree makes a game's descriptions agree with what is allowed. They may not, if the
// game embeds another and has changed its choices.
func agree(described []ruleset.Option, allowed []string, value func(i int) any) []ruleset.Option {
	missing := make(map[string]bool, len(allowed))
	for _, text := range allowed {
		missing[text] = true
	}
	var list []ruleset.Option
	for _, o := range described {
		o.Group = cmp.Or(o.Group, o.Action)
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
			list = append(list, ruleset.Option{Text: text, Value: value(i), Group: label, Action: label, Label: label})
		}
	}
	return list
}

var fighterTag = regexp.MustCompile(`#\d+`)

// label returns a choice as its offer is labelled, or else as it prints, with names for ids.
func (sc *scene) label(id int, choice any) string {
	type key struct {
		id   int
		text string
	}
	text := fmt.Sprint(choice)
	known, ok := sc.labels.Load(key{id, text})
	if ok {
		return known.(string)
	}
	g, state := sc.inPlay()
	label := ruleset.Printable(fighterTag.ReplaceAllStringFunc(text, func(tag string) string {
		n, _ := strconv.Atoi(tag[1:])
		if sc.dueling() {
			n = sc.duel.idOf(n)
		}
		return sc.names[n] + ","
	}))
	label = strings.TrimSuffix(label, ",")
	options := g.options(state, sc.own(id))
	at := slices.IndexFunc(options, func(o ruleset.Option) bool { return o.Text == text })
	if at >= 0 {
		label = options[at].Label
	} else if g.preview != nil {
		label = cmp.Or(g.preview(state, sc.own(id), choice).Label, label)
	}
	sc.labels.Store(key{id, text}, label)
	return label
}
