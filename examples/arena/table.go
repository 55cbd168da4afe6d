package main

import (
	"context"
	"errors"
	"io"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

// patience is the number of rounds without a scratch after which the computer,
// playing itself, calls a stalemate.
const patience = 200

// A table is a match with the people and the computer who play it.
type table struct {
	teller
	match   *host.Match
	players int // people have the seats below this
	style   host.Style
	seed    *seedFlag
}

// viewer returns whose view the screen shows. Two people share it, and so see no secret.
func (t *table) viewer() int {
	if t.players == 1 {
		return 0
	}
	return match.Spectator
}

// think has the computer solve a fight between two before it starts.
func (t *table) think(ctx context.Context) error {
	v, err := t.match.View(match.Referee, 0)
	thinks := t.style == host.Best || t.style == host.Learner
	if err != nil || !thinks || t.players == 2 || len(v.Fighters) != 2 || v.Game == "fight" || v.Game == "bdp" || v.Result.Over() {
		return err
	}
	odds, err := t.match.Odds(ctx, match.Referee, host.Inquiry{Trials: 1})
	if err == nil && odds.Method == solve.Simulated && odds.Peril == nil {
		t.warn("The fight is too large to solve, so the computer plays by rule of thumb.")
	}
	return err
}

// play goes on until the fight or the input ends. Entries up to seen are not told again.
func (t *table) play(ctx context.Context, seen int, file string) error {
	if err := t.think(ctx); err != nil {
		return err
	}
	var last []ruleset.Character
	lastChange, resumed := 0, seen > 0
	for t.broken == nil {
		shown, err := t.match.View(t.viewer(), seen)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if resumed {
			t.resume(shown)
			resumed = false
		}
		if err := t.history(shown); err != nil {
			return err
		}
		seen = shown.Latest
		v, err := t.match.Brief(match.Referee, seen)
		if err != nil || len(v.Questions) == 0 {
			return err
		}
		now := characters(v)
		if !slices.Equal(last, now) {
			last = now
			lastChange = v.Rounds
		}
		q := v.Questions[0]
		switch {
		case t.players == 0 && v.Rounds-lastChange >= patience:
			err = t.match.End(ruleset.Stalemate, dice.Neither)
		case len(q.Offers) == 1 && q.Kind == match.Choice:
			err = t.match.Answer(q.Seat, q.ID, q.Offers[0].Text)
		case q.Seat < t.players || q.Kind == match.RealThrow:
			err = t.ask(ctx, q.Seat)
		default:
			err = t.move(q, v.Latest)
		}
		if errors.Is(err, io.EOF) {
			t.print("The fight is left unfinished.")
			if file != "" {
				t.print("To go on: arena --resume %s", file)
			}
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func characters(v host.View) []ruleset.Character {
	all := make([]ruleset.Character, len(v.Fighters))
	for i, f := range v.Fighters {
		all[i] = *f.Character
	}
	return all
}

// move has the computer answer a question, with dice that depend only on the seed and the entry.
func (t *table) move(q host.Question, entry int) error {
	text, err := t.match.Suggest(t.seed.fork(entry), q.ID, t.style)
	if err != nil {
		return err
	}
	return t.match.Answer(q.Seat, q.ID, text)
}
