package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// patience is the number of rounds without a scratch after which the computer,
// playing itself, calls a stalemate.
const patience = 200

// A table is a match with the people and the computer who play it.
type table[S, C, O any] struct {
	*console
	match    *match.Match[S, C, O]
	computer *computer[S, C]
	players  int // people have the seats below this
	seed     *dice.Seeded
}

// play goes on until the fight or the input ends. Entries up to told are not told again.
func (t *table[S, C, O]) play(ctx context.Context, told int, file string) error {
	var last []ruleset.Member
	lastChange := 0
	for seen := 0; t.broken == nil; {
		v, err := t.match.View(match.Referee, seen)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		for _, e := range v.History {
			if e.Revealed != nil && t.computer.observe != nil {
				t.computer.observe(e.Revealed)
			}
			if e.N > told {
				if err := tell(t.console, t.match.Game(), e); err != nil {
					return err
				}
			}
		}
		if seen == 0 && told > 0 {
			showRoster(t.console, v.Roster)
			if v.Result.Over() {
				t.print("This fight is over.")
			}
		}
		if seen = v.Latest; !slices.Equal(last, v.Roster) {
			last, lastChange = v.Roster, v.Rounds
		}
		switch {
		case len(v.Questions) == 0:
			return nil
		case t.players == 0 && v.Rounds-lastChange >= patience:
			_, err = t.match.End(ruleset.Stalemate, dice.Neither)
		default:
			err = t.answer(ctx, v.State, v.Questions[0], sideDice(t.seed, v.Latest))
		}
		if errors.Is(err, io.EOF) {
			if t.print("The fight is left unfinished."); file != "" {
				t.print("To go on: arena --resume %s", file)
			}
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (t *table[S, C, O]) answer(ctx context.Context, s S, q match.Question, own *dice.Seeded) (err error) {
	switch {
	case q.Seat < t.players || q.Kind == match.RealThrow:
		return t.ask(ctx, q)
	case q.Kind == match.Decision:
		_, err = t.match.Answer(q.Seat, q.ID, decide(own, q.Options))
	default:
		var choice C
		if choice, err = t.computer.strategy.Choose(own, s, q.Fighter); err == nil {
			_, err = t.match.Choose(q.Seat, q.ID, choice)
		}
	}
	return err
}

// ask puts a question to a person until they give an answer that counts.
func (t *table[S, C, O]) ask(ctx context.Context, q match.Question) error {
	secret := t.players == 2 && q.Kind == match.Choice
	t.print("%s", t.paint(bold, ruleset.Printable(q.Prompt)))
	t.list(q)
	endings := map[string]ruleset.Ending{"yield": ruleset.Yielded, "break away": ruleset.BrokeAway}
	for {
		text, err := t.read(ctx, secret)
		if text = strings.ToLower(text); err != nil {
			return err
		} else if text == "quit" || text == "q" {
			return io.EOF
		}
		if how, ok := endings[text]; ok && (how == ruleset.Yielded || t.match.Game().Name() == "duel") {
			_, err = t.match.End(how, dice.SideOf(q.Seat))
			return err
		}
		switch _, err = t.match.Answer(q.Seat, q.ID, complete(text, q.Options)); {
		case errors.Is(err, dice.ErrFace):
			t.print("%s", ruleset.Printable(err.Error()))
		case errors.Is(err, ruleset.ErrChoice):
			t.print("That is not one of the choices. Type its number or its name.") // a typo would give the choice away
		default:
			return err
		}
	}
}

func (t *table[S, C, O]) list(q match.Question) {
	items := make([]string, len(q.Options))
	for i, option := range q.Options {
		items[i] = fmt.Sprintf("%2d %-24s", i+1, ruleset.Printable(option))
	}
	for row := range slices.Chunk(items, 3) {
		t.print("%s", strings.TrimRight(strings.Join(row, ""), " "))
	}
	if q.Kind == match.Choice && t.match.Game().Name() == "duel" {
		t.print("   or yield, break away, quit")
	} else if q.Kind == match.Choice {
		t.print("   or yield, quit")
	}
}

// complete returns the option that text gives the number or the beginning of.
func complete(text string, options []string) string {
	if n, err := strconv.Atoi(text); err == nil && n >= 1 && n <= len(options) {
		return options[n-1]
	}
	begun := slices.DeleteFunc(slices.Clone(options), func(o string) bool { return !strings.HasPrefix(o, text) })
	if len(begun) == 1 && text != "" {
		return begun[0]
	}
	return text
}
