package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A command is a request to change the fight. Do says which of the rest count.
type command struct {
	Do       string         `json:"do"`
	Stage    string         `json:"stage"`    // if it is given, that of the view which the sender saw
	Question string         `json:"question"` // answer, use
	Text     string         `json:"text"`     // answer; equip: a weapon; recruit: a stat block
	Effect   map[string]any `json:"effect"`   // use, affect: a ruleset.Effect
	Amount   string         `json:"amount"`   // use, affect: such as "d6+2", in place of the effect's dice
	Words    string         `json:"words"`    // use, affect: in place of the effect, as ruleset.ParseSpecial reads it
	Targets  []int          `json:"targets"`  // use, affect, duel
	Seat     int            `json:"seat"`     // dice: a seat; correct, hide, remove, withdraw, equip, dismiss: a fighter; end_duel: the duel
	Change   correction     `json:"change"`   // correct
	On       bool           `json:"on"`       // dice, hide
	Seen     int            `json:"seen"`     // undo
	Ending   ruleset.Ending `json:"ending"`   // end
	By       dice.Side      `json:"by"`       // end
	Entrants []host.Entrant `json:"entrants"` // join
	Care     ruleset.Care   `json:"care"`     // rest
	Order    order          `json:"order"`    // next: all but the party; duel: only its game
}

// condition reads a condition as a person has typed it. Phrases that the rules do not know become part of its
// name, and the person is told so.
func condition(words string) (ruleset.Effect, []string, error) {
	s, err := ruleset.ParseSpecial(words)
	if err == nil && (s.Effect.Kind != ruleset.Tells || !s.Effect.Gives.IsZero()) {
		return s.Effect, nil, nil
	}
	name, phrases, _ := strings.Cut(words, ":")
	var known, unknown []string
	for phrase := range strings.SplitSeq(phrases, ",") {
		phrase = strings.TrimSpace(phrase)
		if _, err := ruleset.ParseSpecial("Any: " + phrase); err == nil {
			known = append(known, phrase)
		} else if phrase != "" {
			unknown = append(unknown, phrase)
		}
	}
	s, err = ruleset.ParseSpecial("Any: " + strings.Join(known, ", "))
	if unknown != nil {
		name = strings.TrimPrefix(name+": ", unnamed+": ") + strings.Join(unknown, ", ")
	}
	d := ruleset.Condition{}
	for given := range s.Effect.Gives.All() {
		d = given
	}
	d.Name = name
	e := ruleset.Effect{Name: name, Save: s.Effect.Save, Gives: ruleset.ListOf(d)}
	told := fmt.Sprintf("%s is shown by that name. The rules apply only words such as these: %s.", name, knownWords)
	if err != nil && strings.Join(known, "") != "" {
		return e, nil, err
	}
	return e, []string{told}, nil
}

// unnamed is what the page calls a condition that has been given no name.
const unnamed = "A condition"

const knownWords = "idle, helpless, own attacks impaired, attacks on it enhanced, -1 Armor, each round d4 damage, 2 rounds, until hurt, until WIL save, until rested, until cured"

func (c *command) effect() (e ruleset.Effect, err error) {
	if c.Amount != "" && c.Effect != nil {
		amount, err := amountOf(c.Amount)
		if err != nil {
			return e, fmt.Errorf("%.20q is not an amount: type dice such as d6+2, or a whole number from 1 up", c.Amount)
		}
		c.Effect["modifier"] = amount.Modifier
		if amount.Dice.Len() > 0 {
			c.Effect["dice"] = amount.Dice
		}
	}
	data, err := json.Marshal(c.Effect)
	if err != nil {
		return e, err
	}
	err = json.Unmarshal(data, &e)
	return e, err
}

func amountOf(text string) (dice.Notation, error) {
	plain, err := strconv.Atoi(strings.TrimSpace(text))
	if err == nil && plain > 0 {
		return dice.Notation{Modifier: plain}, nil
	}
	return dice.Parse(text, dice.AddUp)
}

// command carries out what a link has sent, and returns anything that its sender should be told.
func (h *hall) command(p place, c command) (told []string, err error) {
	p.commands.Lock()
	defer p.commands.Unlock()
	if c.Stage != "" && c.Stage != p.name() {
		return nil, match.ErrStale
	}
	defer p.played()

	isReferee := p.seat == match.Referee
	inGroup := isReferee || p.seat >= 0 && p.seat != p.note.band()
	refereesCare := c.Care == ruleset.Recharge || c.Care == ruleset.Grow
	switch {
	case c.Do == "close" && isReferee:
		return nil, h.retire(p.table)
	case c.Do == "rematch" && p.mayRematch(p.seat, p.rested() != nil):
		return nil, h.rematch(p.table)
	case c.Do == "rest" && inGroup && (isReferee || !refereesCare):
		return nil, p.rest(c.Care)
	case c.Do == "equip" && inGroup:
		return nil, p.equip(c.Seat, c.Text)
	case c.Do == "recruit" && inGroup:
		return nil, p.recruit(c.Text)
	case c.Do == "dismiss" && inGroup:
		return nil, p.dismiss(c.Seat)
	case c.Do == "next" && isReferee:
		return nil, h.next(p.table, c.Order)
	}
	return p.do(p.seat, c)
}

// do carries out a command on the match itself.
func (t *table) do(seat int, c command) (told []string, err error) {
	m := t.match
	var effect ruleset.Effect
	switch {
	case c.Do != "use" && c.Do != "affect":
	case len(c.Targets) == 0:
		err = errors.New("tick whom it is on")
	case c.Words != "":
		effect, told, err = condition(c.Words)
	default:
		effect, err = c.effect()
	}
	switch {
	case err != nil:
		return nil, err
	case c.Do == "answer":
		return nil, m.Answer(seat, c.Question, c.Text)
	case c.Do == "use":
		return told, m.Use(seat, c.Question, effect, c.Targets...)
	case c.Do == "yield" && seat >= 0:
		return nil, t.yield(seat)
	case seat != match.Referee:
		return nil, fmt.Errorf("%w: this link cannot %.20q", match.ErrSeat, c.Do)
	case t.rested() != nil:
		return nil, errors.New("the party has moved on since, so this fight can no longer be changed")
	}
	switch c.Do {
	case "correct":
		err = t.correct(c.Seat, c.Change)
	case "undo":
		err = t.undo(c.Seen)
	case "withdraw":
		err = m.Withdraw(c.Seat)
	case "dice":
		if t.note.Computer && c.Seat == t.note.band() && c.On {
			return nil, errors.New("the computer throws no real dice")
		}
		err = m.SetRealDice(c.Seat, c.On)
	case "hide":
		err = m.Hide(c.Seat, c.On)
	case "remove":
		err = m.Leave(c.Seat)
	case "affect":
		err = m.Affect(effect, c.Targets...)
	case "duel":
		err = t.duel(c.Order.Game, c.Targets)
	case "end_duel":
		err = m.EndDuel(c.Seat, ruleset.Interference, dice.Neither)
	case "join":
		return t.join(c.Entrants)
	case "end":
		err = m.End(c.Ending, c.By)
	default:
		err = fmt.Errorf("no such command here: %.20q", c.Do)
	}
	return told, err
}

// stillIn returns one of a seat's fighters who is still in the fight, if any is.
func stillIn(v host.View, seat int) (host.Fighter, bool) {
	for _, f := range v.Fighters {
		if f.Status == ruleset.Up && seatOf(v, f.ID) == seat {
			return f, true
		}
	}
	return host.Fighter{}, false
}

func (t *table) yield(seat int) error {
	v, err := t.now()
	if err != nil {
		return err
	}
	f, in := stillIn(v, seat)
	if !in {
		return fmt.Errorf("%w: only someone who is still in the fight can yield", match.ErrSeat)
	}
	return t.match.End(ruleset.Yielded, f.Side)
}

// join brings in reinforcements for the second side.
func (t *table) join(given []host.Entrant) (told []string, err error) {
	for i := range given {
		given[i].Side = dice.Second
	}
	assumed, err := t.match.Join(t.note.band(), given...)
	for _, account := range assumed {
		told = append(told, texts(account)...)
	}
	slices.Sort(told)
	return slices.Compact(told), err
}

func (t *table) duel(game string, ids []int) error {
	if len(ids) != 2 {
		return errors.New("a duel is between two")
	}
	return t.match.Duel(ids[0], ids[1], game, nil)
}
