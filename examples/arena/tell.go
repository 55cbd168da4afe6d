package main

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A teller prints a fight as one viewer may see it.
type teller struct {
	*console
	midRound bool // part of a round has been printed
}

// history prints what the entries of a view did to the fight. It shows no sealed choice.
func (t *teller) history(v host.View) error {
	for _, e := range v.History {
		var err error
		switch {
		case !t.json:
			t.entry(v, e)
		case e.Fighters == nil || e.Kind == match.Start:
		case e.Outcome != nil:
			err = t.emit(e.Outcome)
		case e.State != nil:
			err = t.emit(map[string]any{"next": e.State, "result": e.Result, "account": e.Story})
		default: // someone is hidden
			err = t.emit(map[string]any{"fighters": e.Fighters, "result": e.Result, "account": e.Story})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *teller) entry(v host.View, e host.Entry) {
	story := slices.DeleteFunc(e.Story, func(e ruleset.Event) bool { return e.Kind == "chosen" || e.Kind == "decided" || e.Kind == "typed" })
	if e.Kind == match.Start {
		t.print("%s", t.paint(bold, v.Title))
	}
	inRound := e.Completes || e.Fighters == nil && e.Kind != match.Undo
	if len(story) > 0 && e.Kind != match.Start {
		if inRound && !t.midRound {
			round := e.Rounds
			if !e.Completes {
				round++
			}
			title := fmt.Sprintf("%s %d", v.RoundName, round)
			if round == 0 {
				title = "Before the fight"
			}
			if e.InDuel {
				title = "The duel"
			}
			t.print("%s", t.paint(bold, title))
		}
		t.midRound = inRound
		t.print("%v", story)
	}
	if e.Fighters != nil {
		t.midRound = false
	}
	if e.Fighters != nil && e.Kind != match.Ending {
		t.roster(e.Fighters)
	}
}

func (t *teller) resume(v host.View) {
	t.print("%s", t.paint(bold, v.Title))
	t.roster(v.Fighters)
	if len(v.SoFar) > 0 {
		t.print("%v", v.SoFar)
	}
	if v.Result.Over() {
		t.print("This fight is over.")
	}
}

func (t *teller) roster(fighters []host.Fighter) {
	width := 0
	for _, f := range fighters {
		width = max(width, utf8.RuneCountInString(ruleset.Printable(f.Name)))
	}
	gauge := func(style string, s ruleset.Score) string {
		return fmt.Sprintf("%s %2d/%-2d", t.bar(style, float64(s.Now)/float64(max(s.Max, 1)), 10), s.Now, s.Max)
	}
	t.print("")
	for _, f := range fighters {
		state := f.Hurt
		if f.Character != nil {
			state = fmt.Sprintf("HP %s  STR %s", gauge(green, f.Character.HP), gauge(red, f.Character.STR))
		}
		if f.Status != ruleset.Up {
			state += "  " + f.Status.String()
		}
		if f.Character != nil {
			state += marks(f.Character)
		}
		t.print("  %-*s  %s", width, ruleset.Printable(f.Name), state)
	}
	t.print("")
}

// marks lists a character's Scars and what they bear, but for their nature.
func marks(c *ruleset.Character) (text string) {
	for scar := range c.Scars.All() {
		text += "  [Scar: " + ruleset.Printable(scar.String()) + "]"
	}
	for d := range c.Conditions.All() {
		if !d.Nature {
			text += "  [" + ruleset.Printable(d.Name) + ": " + d.Explain().Text + "]"
		}
	}
	return text
}
