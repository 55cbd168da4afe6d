package computer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// useRules has the computer play a game through Choices and Play.
func useRules[S, C, O any](all *game[S, C], g match.Game[S, C, O]) {
	all.Cost = 5
	all.QuestionCost = all.Cost
	all.Moves = func(s S, i int, offer func(*C, shortcut.Move)) {
		fighters := all.Fighters(nil, s)
		for _, c := range g.Choices(s, fighters[i].ID) {
			offer(&c, moveOf(fmt.Sprint(c), fighters))
		}
	}
	all.Play = func(roller dice.Roller, decide shortcut.Decide[S], s S, choices []*C) (S, error) {
		r := round[S, C, O]{game: g, state: s, fighters: all.Fighters(nil, s), roller: roller, decide: decide}
		r.choices = byID(r.fighters, choices)
		return r.play()
	}
}

func byID[C any](fighters []shortcut.Fighter, choices []*C) map[int]C {
	all := map[int]C{}
	for i, c := range choices {
		if c != nil {
			all[fighters[i].ID] = *c
		}
	}
	return all
}

// A round is one that is played through a game's Play. To try an answer, it is played again with the throws
// and answers so far.
type round[S, C, O any] struct {
	game     match.Game[S, C, O]
	state    S
	fighters []shortcut.Fighter
	choices  map[int]C
	roller   dice.Roller
	decide   shortcut.Decide[S]

	faces           []dice.Faces
	answers         []string
	thrown, replied int // how many of those have been used
}

func (r *round[S, C, O]) play() (S, error) {
	next, _, err := r.game.Play(r, r.ask, r.state, r.choices)
	return next, err
}

func (r *round[S, C, O]) Roll(t dice.Throw) (dice.Faces, error) {
	if r.thrown == len(r.faces) {
		faces, err := r.roller.Roll(t)
		if err != nil {
			return faces, err
		}
		r.faces = append(r.faces, faces)
	}
	r.thrown++
	return r.faces[r.thrown-1], nil
}

func (r *round[S, C, O]) ask(d ruleset.Decision) (string, error) {
	if r.replied == len(r.answers) {
		q, err := questionOf(r.state, r.fighters, d)
		if err != nil {
			return "", err
		}
		q.Try = func(roller dice.Roller, decide shortcut.Decide[S], move int) (S, error) {
			again := round[S, C, O]{game: r.game, state: r.state, fighters: r.fighters, choices: r.choices, roller: roller, decide: decide}
			again.faces = slices.Clip(r.faces)
			again.answers = append(slices.Clip(r.answers), d.Options[move])
			return again.play()
		}
		move, err := r.decide(q)
		if err != nil {
			return "", err
		}
		r.answers = append(r.answers, d.Options[move])
	}
	r.replied++
	return r.answers[r.replied-1], nil
}

// questionOf reads a decision.
func questionOf[S any](s S, fighters []shortcut.Fighter, d ruleset.Decision) (*shortcut.Question[S], error) {
	q := &shortcut.Question[S]{Now: s, Who: positionOf(fighters, d.Who)}
	if q.Who < 0 || len(d.Options) == 0 {
		return nil, fmt.Errorf("%w: a decision needs options, and a fighter of this fight", ruleset.ErrChoice)
	}
	for _, threat := range d.Threats {
		by := positionOf(fighters, threat.By)
		if by >= 0 {
			q.Attackers = append(q.Attackers, by)
		}
	}
	for _, option := range d.Options {
		q.Moves = append(q.Moves, moveOf(option, fighters))
	}
	return q, nil
}

// moveOf reads a choice as it is printed. In "attack #3", the action is "attack" and the target has the id 3.
func moveOf(text string, fighters []shortcut.Fighter) shortcut.Move {
	var words []string
	var targets []int
	for _, word := range strings.Fields(text) {
		id, err := strconv.Atoi(word[1:])
		if word[0] == '#' && err == nil {
			targets = append(targets, id)
		} else {
			words = append(words, word)
		}
	}
	action := strings.Join(words, " ")
	switch len(targets) {
	case 0:
		return shortcut.Move{Action: shortcut.Key(action), Target: -1}
	case 1:
		return shortcut.Move{Action: shortcut.Key(action), Target: positionOf(fighters, targets[0])}
	}
	return shortcut.Move{Action: shortcut.Key(action + " on several"), Target: -1}
}

func positionOf(fighters []shortcut.Fighter, id int) int {
	return slices.IndexFunc(fighters, func(f shortcut.Fighter) bool { return f.ID == id })
}
