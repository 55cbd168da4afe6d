package ruletest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// TestHosted checks a game as package host serves it, and returns the first fault that it finds.
// It plays a few seeded fights at random, with the second fighter hidden, and checks that:
//
//   - the rounds have a story, and the player is told some of it too;
//   - each event with a number in it has the id of whom it is about;
//   - the player's view has neither the hidden fighter's scores nor the state;
//   - after every answer the match opens again as it was, and at the end its log verifies;
//   - the referee can apply an effect, undo it, correct a fighter and end the fight.
//
// With no entrants it uses two plain ones.
func TestHosted(game host.Game, entrants ...host.Entrant) error {
	entrants = slices.Clone(entrants)
	if len(entrants) == 0 {
		entrants = []host.Entrant{{Block: "Mara: 9 HP, sword (d8)", Side: dice.First}, {Block: "Osk: 9 HP, axe (d8)", Side: dice.Second}}
	}
	if len(entrants) > 1 {
		entrants[1].Hidden = true
	}
	for seed := range uint64(fights) {
		h := hosting{games: host.Games{game}, store: new(memory), dice: dice.NewSeeded(seed).Fork(1)}
		options := match.Options{Store: h.store, Seed: dice.NewSeeded(seed)}
		var err error
		h.match, _, err = h.games.Start(host.Setup{Game: game.Name, Entrants: entrants, Options: options})
		if err == nil {
			err = h.run()
		}
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
	}
	return nil
}

// memory is a match.Store for one match.
type memory [][]byte

func (m *memory) Entries() ([][]byte, error) { return *m, nil }

func (m *memory) Append(_ int, entry []byte) error {
	*m = append(*m, slices.Clone(entry))
	return nil
}

// A hosting is one fight of TestHosted.
type hosting struct {
	games host.Games
	store *memory
	match *host.Match
	dice  dice.Roller
}

// view returns a whole view. The match has seat 0 and a referee, so it cannot fail.
func (h *hosting) view(seat int) host.View {
	v, _ := h.match.View(seat, 0)
	return v
}

func (h *hosting) run() error {
	if err := h.referee(); err != nil {
		return fmt.Errorf("the referee's calls: %w", err)
	}
	for v := h.view(match.Referee); len(v.Questions) > 0 && v.Rounds < rounds/2; v = h.view(match.Referee) {
		q := v.Questions[0]
		text, err := h.match.Suggest(h.dice, q.ID, host.Random)
		if err := cmp.Or(err, h.match.Answer(q.Seat, q.ID, text)); err != nil {
			return err
		}
		if err := h.reopen(); err != nil {
			return fmt.Errorf("reopening: %w", err)
		}
	}
	if err := h.story(); err != nil {
		return err
	}
	if !h.view(0).Result.Over() {
		return cmp.Or(h.match.End(ruleset.Stalemate, dice.Neither), h.match.Verify())
	}
	return h.match.Verify()
}

func (h *hosting) referee() error {
	before := text(h.view(match.Referee).Fighters)
	mark, err := ruleset.ParseSpecial("Marked: action, 3 rounds")
	if err != nil {
		return err
	}
	if err := h.match.Affect(mark.Effect, 0); err != nil {
		return err
	}
	marked := h.view(match.Referee)
	if text(marked.Fighters) == before {
		return errors.New("an effect changed nothing: Correct must replace the character")
	}
	if err := h.match.Undo(marked.Latest); err != nil {
		return err
	}
	if text(h.view(match.Referee).Fighters) != before {
		return errors.New("undoing an effect did not bring the fighters back")
	}
	return h.match.Correct(0, func(c *ruleset.Character) { c.HP.Max++ })
}

func (h *hosting) reopen() error {
	before := text(h.view(match.Referee))
	opened, err := h.games.Open(h.store)
	if err != nil {
		return err
	}
	h.match = opened
	if text(h.view(match.Referee)) != before {
		return errors.New("the view has changed")
	}
	return nil
}

func (h *hosting) story() error {
	player := h.view(0)
	if player.State != nil || player.Fighters[1].Character != nil {
		return errors.New("a player can see the hidden fighter's scores")
	}
	told := 0
	for i, entry := range h.view(match.Referee).History {
		if entry.Outcome == nil {
			continue
		}
		for _, e := range entry.Story {
			if len(e.Numbers) > 0 && len(e.IDs) == 0 {
				return fmt.Errorf("a hidden foe would keep %q from the players: name fighters by id, with package story", e.Text)
			}
		}
		for _, e := range player.History[i].Story {
			if !slices.Contains(matchKinds, e.Kind) {
				told++
			}
		}
	}
	if told == 0 && player.Rounds > 0 {
		return errors.New("the player is told no story: make the outcome a match.Teller")
	}
	return nil
}

// matchKinds are the events that a match adds to a round by itself.
var matchKinds = []string{"chosen", "decided", "referee_answers", "winner", "no_winner"}
