package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/internal/fight"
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

func accountOf[O any](outcome *O) ruleset.Account {
	told, ok := any(*outcome).(interface{ Account() ruleset.Account })
	if !ok {
		return nil
	}
	return told.Account()
}

// tell words an entry, from which all that its viewer may not read has been taken.
func (m *Match[S, C, O]) tell(e *Entry[S, C, O]) {
	call := m.tellCall(e)
	if e.Outcome == nil {
		after := m.tellAftermath(e)
		e.Story = slices.Concat(call, e.Events, after)
		e.Account = slices.Concat(call, after)
		if e.Kind == Ruling {
			e.Account = slices.Clone(e.Story)
		}
		return
	}
	e.Account = slices.Concat(call, accountOf(e.Outcome))
	e.Story = slices.Clone(e.Account)
	if e.Events != nil {
		e.Story = slices.Concat(call, e.Events)
	}
}

func (m *Match[S, C, O]) who(fighter int) fight.Who {
	return fight.Who{ID: fighter, Name: m.names[fighter]}
}

func (m *Match[S, C, O]) tellCall(e *Entry[S, C, O]) ruleset.Account {
	var t fight.Teller
	var name fight.Who
	if e.Fighter != nil {
		name = m.who(*e.Fighter)
	}
	if e.Question != "" && e.By == Referee {
		t.Add("referee_answers", "The referee answers for {name}.", name)
	}
	switch e.Kind {
	case Choice:
		t.Add("chosen", "{name} has chosen.", name)
	case Decision:
		t.Add("decided", "{name} decides: {option}.", name, e.Option)
		t.AllPublic()
	case RealThrow:
		t.Add("typed", "{name} throws real dice, {throw}: {faces}.", name, e.Throws[0].Throw, e.Throws[0].Faces)
	case Correction:
		c, _ := m.character(*e.State, *e.Fighter)
		t.Add("corrected", "The referee corrects {name}: {scores}.", name, scores(c))
		t.Public("The referee corrects {name}.")
	case Ruling:
		t.Add("ruled", "The referee rules: {what}.", cmp.Or(e.What, "the fight changes"))
		t.AllPublic()
	case Undo:
		t.Add("undone", "The referee takes back {what} (entry {entry}).", m.whats[e.Undoes], e.Undoes)
		t.AllPublic()
	case DiceSwitch:
		t.Add("dice_switched", "Real dice are now thrown for: {names}.", m.throwers(e.Seats))
		t.AllPublic()
	default:
	}
	return t.Account
}

// tellAftermath tells of withdrawn choices, and of an ending that no round has told.
func (m *Match[S, C, O]) tellAftermath(e *Entry[S, C, O]) ruleset.Account {
	var t fight.Teller
	for _, lost := range e.Lost {
		if lost.Why == "" {
			t.Add("withdrawn", "{name}'s sealed choice is withdrawn.", m.who(lost.Fighter))
		} else {
			t.Add("withdrawn_why", "{name}'s sealed choice is withdrawn: {why}.", m.who(lost.Fighter), lost.Why)
		}
	}
	toldAlready := slices.ContainsFunc(e.Events, func(e ruleset.Event) bool { return e.Kind == "winner" || e.Kind == "no_winner" })
	if !e.Result.Over() || toldAlready {
		return t.Account
	}
	if len(e.Roster) == 2 && e.Roster[0].Side < e.Roster[1].Side {
		t.ResultBetween(e.Result, m.who(e.Roster[0].ID), m.who(e.Roster[1].ID))
	} else {
		t.SidesResult(e.Result)
	}
	return t.Account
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

func (m *Match[S, C, O]) throwers(seats []Seat) string {
	var names []string
	for _, seat := range seats {
		for _, fighter := range seat.Fighters {
			if seat.RealDice {
				names = append(names, m.names[fighter])
			}
		}
	}
	if names == nil {
		return "no one"
	}
	return strings.Join(names, ", ")
}
