package match

import (
	"fmt"
	"strings"

	"example.com/riposte/ruleset"
)

func (m *Match[S, C, O]) character(s S, fighter int) (ruleset.Character, bool) {
	for _, member := range m.game.Roster(s) {
		if member.ID == fighter {
			return member.Character, true
		}
	}
	return ruleset.Character{}, false
}

func (m *Match[S, C, O]) called(s S, fighter int) string {
	c, _ := m.character(s, fighter)
	return c.Called(fighter)
}

// tell words an entry. It is the same for every viewer, and so holds no sealed choice.
func (m *Match[S, C, O]) tell(e *Entry[S, C, O]) ruleset.Account {
	var a ruleset.Account
	s, name := m.state, ""
	if e.State != nil {
		s = *e.State
	}
	if e.Fighter != nil {
		name = m.called(s, *e.Fighter)
	}
	if e.Question != "" && e.By == Referee {
		a.Add("referee_answers", "The referee answers for {name}.", name)
	}
	switch e.Kind {
	case Start:
	case Choice:
		a.Add("chosen", "{name} has chosen.", name)
	case Decision:
		a.Add("decided", "{name} decides: {option}.", name, e.Option)
	case RealThrow:
		a.Add("typed", "{name} throws real dice, {throw}: {faces}.", name, e.Throws[0].Throw, e.Throws[0].Faces)
	case Correction:
		c, _ := m.character(s, *e.Fighter)
		a.Add("corrected", "The referee corrects {name}: {scores}.", name, scores(c))
	case Undo:
		a.Add("undone", "The referee takes back entry {entry}.", e.Undoes)
	case DiceSwitch:
		a.Add("dice_switched", "Real dice are now thrown for: {names}.", m.throwers(s, e.Seats))
	case Ending:
	}
	if e.Outcome == nil {
		return append(a, e.Result.Account(m.sideNames(s))...)
	}
	if told, ok := any(*e.Outcome).(interface{ Account() ruleset.Account }); ok {
		a = append(a, told.Account()...)
	}
	return a
}

func scores(c ruleset.Character) string {
	text := fmt.Sprintf("%v HP, %d Armor, %v STR, %v DEX, %v WIL, %v", c.HP, c.Armor, c.STR, c.DEX, c.WIL, c.Status)
	if c.Impaired {
		text += ", Impaired"
	}
	if c.Enhanced {
		text += ", Enhanced"
	}
	return text
}

func (m *Match[S, C, O]) throwers(s S, seats []Seat) string {
	var names []string
	for _, seat := range seats {
		for _, fighter := range seat.Fighters {
			if seat.RealDice {
				names = append(names, m.called(s, fighter))
			}
		}
	}
	if names == nil {
		return "no one"
	}
	return strings.Join(names, ", ")
}

func (m *Match[S, C, O]) sideNames(s S) (first, second string) {
	roster := m.game.Roster(s)
	if len(roster) != 2 || roster[0].Side >= roster[1].Side {
		return "The first side", "The second side"
	}
	return m.called(s, roster[0].ID), m.called(s, roster[1].ID)
}
