package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/story"
)

// narrate tells an entry: its call, the news from the rules, and what became of choices and of the fight.
func (m *Match) narrate(e *entry) (ruleset.Account, error) {
	sc := e.next
	if sc == nil {
		var err error
		sc, err = e.after().scene()
		if err != nil {
			return nil, err
		}
	}
	t := story.Teller{Roster: sc.roster}
	e.tellCall(&t, sc)
	news := e.news
	// A game tells its result in the last events of a round. The match knows better what to call the sides.
	for e.Result.Over() && len(news) > 0 && slices.Contains(resultKinds, news[len(news)-1].Kind) {
		news = news[:len(news)-1]
	}
	t.Account = append(t.Account, news...)
	for _, lost := range e.Lost {
		t.Say("withdrawn_why", story.Who{ID: lost.Fighter}, ruleset.Phrase(lost.Why))
	}
	t.Account = append(t.Account, e.ended...)
	if e.Result.Over() {
		t.Result(e.Result, m.sidesOf(sc, e)...)
	}
	return t.Account, nil
}

var resultKinds = []string{"winner", "no_winner", "stalemate"}

// after returns the entry with the state that this one leaves.
func (e *entry) after() *entry {
	if e.State != nil {
		return e
	}
	return e.before
}

// sidesOf returns what to call the sides in an entry.
func (m *Match) sidesOf(sc *scene, e *entry) []any {
	if len(sc.roster) == 2 && sc.roster[0].Side < sc.roster[1].Side {
		return []any{story.Who{ID: sc.roster[0].ID}, story.Who{ID: sc.roster[1].ID}}
	}
	sides := e.Sides
	if len(m.log) > 0 { // only the first entry has them
		sides = m.log[0].Sides
	}
	return []any{fight.Named(sides[0], "The first side"), fight.Named(sides[1], "The second side")}
}

func (e *entry) tellCall(t *story.Teller, sc *scene) {
	var who story.Who
	if e.Fighter != nil {
		who.ID = *e.Fighter
	}
	if e.Question != "" && e.By == match.Referee {
		t.Say("referee_answers", who)
	}
	switch {
	case e.Kind == match.Choice:
		t.Say("chosen", who)
	case e.Kind == match.Decision:
		t.Say("decided", who, optionPhrase(e.Option))
	case e.Kind == match.RealThrow && e.Throws[0].Typed:
		t.Say("typed", who, throwPhrase(e.Throws[0].Throw), e.Throws[0].Faces.String())
	case e.Kind == match.Correction:
		t.Say("corrected", who, scores(sc.member(who.ID).Character))
	case e.Kind == match.Ruling && e.Question == "" && !e.Returns:
		t.Say("ruled", e.ruled(len(e.What)))
	case e.Kind == match.Undo:
		t.Say("undone", e.what())
	case e.Kind == match.DiceSwitch:
		t.Say("dice_switched", fight.Named(sc.throwers(e.Seats), "no one"))
	}
}

// ruled returns what a ruling did, as a value for an event, in at most so many characters.
func (e *entry) ruled(most int) any {
	switch {
	case e.Words.Kind != "":
		return e.Words
	case e.What == "":
		return ruleset.Phrase("the fight changes")
	}
	return fmt.Sprintf("%.*s", most, e.What)
}

// prompt words the question for a choice or a throw.
func (sc *scene) prompt(q asking, rounds int) ruleset.Event {
	name := sc.named(q.Fighter)
	switch {
	case q.Kind == match.RealThrow:
		return fight.Sentence("prompt.throw", name, throwPhrase(q.Throw))
	case sc.dueling():
		return fight.Sentence("prompt.choice", ruleset.Phrase("Duel round"), sc.duel.Rounds+1, name)
	case sc.game.opening(sc.state):
		return fight.Sentence("prompt.opening", name)
	}
	return fight.Sentence("prompt.choice", ruleset.Phrase(sc.game.roundName), rounds+1, name)
}

// roundPhrase names the round that is about to be played.
func (sc *scene) roundPhrase(rounds int) ruleset.Event {
	switch {
	case sc.dueling():
		return ruleset.Phrase("{round} {number}", ruleset.Phrase("duel round"), sc.duel.Rounds+1)
	case sc.game.opening(sc.state):
		return ruleset.Phrase("the opening saves")
	}
	return ruleset.Phrase("{round} {number}", ruleset.Phrase(strings.ToLower(sc.game.roundName)), rounds+1)
}

func throwPhrase(t dice.Throw) ruleset.Event {
	if t.For == "" {
		return ruleset.Phrase("{dice}", t.Dice.String())
	}
	return ruleset.Phrase("{dice} for {purpose}", t.Dice.String(), ruleset.Phrase(t.For))
}

// optionPhrase words the option of a decision, such as "fight_back #2" or "counter 3 dice". The round tells the numbers.
func optionPhrase(option string) ruleset.Event {
	word := numbersOfOption.ReplaceAllString(option, "")
	if word == "none" {
		word = "no reaction"
	}
	return ruleset.Phrase(strings.ReplaceAll(word, "_", " "))
}

var numbersOfOption = regexp.MustCompile(` [#\d].*`)

func scores(c ruleset.Character) ruleset.Account {
	const template = "{hp} HP, {armor} Armor, {str} STR, {dex} DEX, {wil} WIL, {status}"
	list := fight.Phrases{ruleset.Phrase(template, c.HP.String(), c.Armor, c.STR.String(), c.DEX.String(), c.WIL.String(), c.Status)}
	list.When(c.Impaired, ", Impaired")
	list.When(c.Enhanced, ", Enhanced")
	return ruleset.Account(list)
}

func (sc *scene) throwers(seats []match.Seat) string {
	var names []string
	for _, seat := range seats {
		for _, fighter := range seat.Fighters {
			if seat.RealDice {
				names = append(names, sc.names[fighter])
			}
		}
	}
	return strings.Join(names, ", ")
}

// storyOf decodes the story that an entry stored.
func (m *Match) storyOf(e *entry) (told ruleset.Account, err error) {
	switch {
	case e.format < formatOfStories:
		told, err = m.earlierStory(e)
	case e.Story != nil:
		err = json.Unmarshal(e.Story, &told)
	}
	if err != nil && !errors.As(err, new(*match.EntryError)) {
		err = match.Unreadable(e.N, nil, err)
	}
	return told, err
}

// lostTurns tells of each idle fighter whose turn has just passed, if the round's own account does not.
func (sc *scene) lostTurns(told ruleset.Account) ruleset.Account {
	t := story.Teller{Roster: sc.roster}
	for _, m := range sc.roster {
		hadTurn := !m.Aside && m.Character.Status == ruleset.Up && (sc.game.acting == nil || sc.game.acting(sc.state) == m.Side)
		tellsIt := func(e ruleset.Event) bool { return strings.HasSuffix(e.Kind, "idle") && e.IDs["name"] == m.ID }
		if hadTurn && m.Character.Idle() && !slices.ContainsFunc(told, tellsIt) {
			t.Say("idle", story.Who{ID: m.ID})
		}
	}
	return t.Account
}
