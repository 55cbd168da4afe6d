package main

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A menu is lines to pick from. Each stands for one option, or for an action's options.
type menu [][]ruleset.Option

// ask puts a seat's first question to its person until they give an answer that counts.
func (t *table) ask(ctx context.Context, seat int) error {
	v, err := t.match.View(seat, math.MaxInt)
	if err != nil {
		return err
	}
	q := v.Questions[slices.IndexFunc(v.Questions, func(q host.Question) bool { return q.Seat == seat })]
	q.Offers = slices.DeleteFunc(q.Offers, func(o ruleset.Option) bool { return o.Why != "" })
	endings := map[string]ruleset.Ending{"yield": ruleset.Yielded}
	others := "yield, quit"
	if v.Game == "duel" {
		endings["break away"] = ruleset.BrokeAway
		others = "yield, break away, quit"
	}
	if v.Duel != nil && v.Duel.Next { // to yield is among the offers, and ends only the duel
		endings = nil
		others = "quit"
	}
	t.print("%s", t.paint(bold, ruleset.Printable(q.Prompt)))
	actions := menu(q.Actions())
	t.list(actions)
	if q.Kind == match.Choice {
		t.print("   or ? for advice, %s", others)
	}

	secret := t.players == 2 && q.Kind == match.Choice
	for open := actions; ; {
		text, err := t.read(ctx, secret)
		if err != nil {
			return err
		}
		text = strings.ToLower(text)
		if text == "quit" || text == "q" {
			return io.EOF
		}
		if text == "?" && q.Kind != match.RealThrow {
			if err := t.advise(ctx, q); err != nil {
				return err
			}
			continue
		}
		how, ends := endings[text]
		if ends {
			return t.match.End(how, sideOf(v, q.Fighter))
		}
		picked := open.pick(text)
		if len(picked) > 1 {
			open = slices.Collect(slices.Chunk(picked, 1))
			t.askTarget(v, open, secret)
			continue
		}
		if len(picked) == 1 {
			text = picked[0].Text
		}
		err = t.match.Answer(seat, q.ID, text)
		switch {
		case errors.Is(err, dice.ErrFace):
			t.print("%s", ruleset.Printable(err.Error()))
		case errors.Is(err, ruleset.ErrChoice):
			t.print("That is not one of the choices. Type its number or its name.") // a typo would give the choice away
		default:
			return err
		}
	}
}

// advise prints what each offer is worth.
func (t *table) advise(ctx context.Context, q host.Question) error {
	advice, err := t.match.Advise(ctx, q.Seat, q.ID, host.Inquiry{Progress: t.progress})
	t.progress(0, 0)
	if errors.Is(err, host.ErrHidden) {
		t.print("There is no advice while a fighter is hidden.")
		return nil
	}
	if err != nil {
		return err
	}
	t.print("%s", t.paint(bold, "        A win        A death"))
	for _, w := range advice.Offers {
		label := w.Text
		for _, o := range q.Offers {
			if o.Text == w.Text {
				label = o.Label
			}
		}
		const line = "  %5.1f%% ±%-4.1f  %5.1f%% ±%-4.1f  %s"
		t.print(line, 100*w.Win.Share, 100*w.Win.HalfWidth(), 100*w.AnyDies.Share, 100*w.AnyDies.HalfWidth(), ruleset.Printable(label))
	}
	t.print("%s", t.paint(faint, advice.Basis))
	return nil
}

func sideOf(v host.View, fighter int) dice.Side {
	return v.Fighters[slices.IndexFunc(v.Fighters, func(f host.Fighter) bool { return f.ID == fighter })].Side
}

// askTarget lists whom an action can be aimed at. A secret action is not named.
func (t *table) askTarget(v host.View, targets menu, secret bool) {
	t.print("%s", t.paint(bold, "Whom?"))
	for i, line := range targets {
		label := line[0].Label
		for _, f := range v.Fighters {
			if secret && line[0].Target != nil && *line[0].Target == f.ID {
				label = f.Name
			}
		}
		t.print("%2d %s", i+1, ruleset.Printable(label))
	}
}

func (t *table) list(m menu) {
	labels := make([]string, len(m))
	width := 0
	for i, line := range m {
		labels[i] = ruleset.Printable(line[0].Label)
		if len(line) > 1 {
			labels[i] = ruleset.Printable(line[0].Action) + "…"
		}
		width = max(width, utf8.RuneCountInString(labels[i]))
	}
	for i, line := range m {
		t.print("%2d %-*s  %s", i+1, width, labels[i], t.paint(faint, ruleset.Printable(line[0].Help)))
	}
}

// pick returns the line that text gives the number of, or names, or begins to name.
func (m menu) pick(text string) []ruleset.Option {
	n, err := strconv.Atoi(text)
	if err == nil && n >= 1 && n <= len(m) {
		return m[n-1]
	}
	var begun menu
	for _, line := range m {
		names := []string{strings.ToLower(line[0].Action)}
		if len(line) == 1 {
			label := strings.ToLower(line[0].Label)
			target := strings.Trim(strings.TrimPrefix(label, names[0]), ": ")
			names = append(names, line[0].Text, label, target)
		}
		if text != "" && slices.Contains(names[1:], text) {
			return line
		}
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, text) }) {
			begun = append(begun, line)
		}
	}
	for _, line := range begun {
		verb, _, _ := strings.Cut(line[0].Action, " with ")
		if text != "" && (len(begun) == 1 || strings.EqualFold(verb, text)) {
			return line
		}
	}
	return nil
}
