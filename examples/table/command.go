package main

import (
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A command is a request to change the fight. Do says which of the rest count.
type command struct {
	Do       string         `json:"do"`
	Stage    string         `json:"stage"`    // if it is given, that of the view which the sender saw
	ID       string         `json:"id"`       // the same for a retry, so that nothing is done twice
	Question string         `json:"question"` // answer, use
	Text     string         `json:"text"`     // answer
	Effect   map[string]any `json:"effect"`   // use, affect: a ruleset.Effect
	Amount   string         `json:"amount"`   // use, affect: such as "d6+2", in place of the effect's dice
	Words    string         `json:"words"`    // use, affect, bracket: in place of the effect, as ruleset.ParseSpecial reads it
	Name     *string        `json:"name"`     // use, affect, bracket: of the Words, which then begin with none
	Targets  []int          `json:"targets"`  // use, affect, bracket, duel
	Seat     int            `json:"seat"`     // dice: a seat; correct, hide, remove, withdraw: a fighter; end_duel: the duel
	Change   correction     `json:"change"`   // correct
	On       bool           `json:"on"`       // dice, hide, allow
	Seen     int            `json:"seen"`     // undo
	Ending   ruleset.Ending `json:"ending"`   // end
	By       dice.Side      `json:"by"`       // end
	Entrants []host.Entrant `json:"entrants"` // join
	Party    change         `json:"party"`    // party
	Order    order          `json:"order"`    // next: all but the party; duel: only its game
}

// command carries out what a link has sent, and returns anything that its sender should be told.
func (h *hall) command(p place, c command) (told []string, err error) {
	p.commands.Lock()
	defer p.commands.Unlock()
	closed := p.ctx.Err() != nil // while this command waited for the last
	if closed || c.Stage != "" && c.Stage != p.name() {
		return nil, match.ErrStale
	}
	defer p.played()

	isReferee := p.seat == match.Referee
	switch {
	case c.Do == "close" && isReferee:
		return nil, h.retire(p.table)
	case c.Do == "rematch" && p.mayRematch(p.seat, p.kept().Sheets != nil):
		return nil, h.rematch(p.table)
	case c.Do == "party":
		return p.tend(c.Party, c.ID, h.dice())
	case c.Do == "next" && isReferee:
		return nil, h.next(p.table, c.Order)
	case c.Do == "allow" && isReferee:
		return nil, p.saveCamp(func(kept *camp) { kept.OwnEffects = c.On })
	case c.Do == "answer":
		return nil, p.match.Answer(p.seat, c.Question, c.Text)
	case c.Do == "use":
		return p.use(c)
	case c.Do == "yield" && p.seat >= 0:
		return nil, p.yield(p.seat)
	case !isReferee:
		return nil, fmt.Errorf("%w: this link cannot %.20q", match.ErrSeat, c.Do)
	case p.kept().Sheets != nil:
		return nil, errors.New("the party has moved on since, so this fight can no longer be changed")
	}
	told, err = p.rule(p.match.Once(c.ID), c)
	if errors.Is(err, match.ErrAnswered) {
		return doneAlready, nil
	}
	return told, err
}

var doneAlready = []string{"That had been done already, and was not done again."}

// use answers a question with an effect that is on nobody's sheet.
func (p place) use(c command) ([]string, error) {
	if p.seat != match.Referee && !p.kept().OwnEffects {
		return nil, fmt.Errorf("%w: the referee has not allowed spells of your own at this table", match.ErrSeat)
	}
	effect, told, err := c.effect()
	if err != nil {
		return nil, err
	}
	return told, p.match.Use(p.seat, c.Question, effect, c.Targets...)
}

// rule carries out a command of the referee's on the match.
func (t *table) rule(m *host.Match, c command) (told []string, err error) {
	switch c.Do {
	case "correct":
		err = t.correct(m, c.Seat, c.Change)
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
		effect, told, err := c.effect()
		if err != nil {
			return nil, err
		}
		return told, m.Affect(effect, c.Targets...)
	case "bracket":
		err = c.giveBracket(m)
	case "duel":
		if len(c.Targets) != 2 {
			return nil, errors.New("a duel is between two")
		}
		err = m.Duel(c.Targets[0], c.Targets[1], c.Order.Game, nil)
	case "end_duel":
		err = m.EndDuel(c.Seat, ruleset.Interference, dice.Neither)
	case "join":
		return t.join(m, c.Entrants)
	case "end":
		err = m.End(c.Ending, c.By)
	default:
		err = fmt.Errorf("no such command here: %.20q", c.Do)
	}
	return nil, err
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
func (t *table) join(m *host.Match, given []host.Entrant) (told []string, err error) {
	for i := range given {
		given[i].Side = dice.Second
	}
	assumed, err := m.Join(t.note.band(), given...)
	for _, account := range assumed {
		told = append(told, texts(account)...)
	}
	slices.Sort(told)
	return slices.Compact(told), err
}
