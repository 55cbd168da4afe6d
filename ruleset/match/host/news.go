package host

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

func (q asking) isSave() bool { return q.Throw.Read == dice.PassOrFail }

// beforeSave returns the events that lead up to a save that a player has yet to throw. The rules tell a
// blow only together with its save, so the round is played on with the lowest faces and with the highest.
// Each throw is told with its faces, so the two accounts part at the first that is not known.
func (p *position) beforeSave(began *entry, throws []dice.Record, decisions []decision, choices map[int]any) ruleset.Account {
	playOn := func(face func(sides int) int) ruleset.Account {
		r := rerun{roller: dice.FromIntN(face), throws: slices.Clone(throws), decisions: slices.Clone(decisions)}
		_, t, _ := p.run(began, &r, choices) // it may stop at a decision, with less to tell
		return t.told
	}
	low := playOn(func(int) int { return 0 })
	high := playOn(func(sides int) int { return sides - 1 })
	same := 0
	for same < min(len(low), len(high)) && low[same].Text == high[same].Text {
		same++
	}
	return low[:same]
}

// toldSoFar returns what has been told of the round or the ruling that is waiting.
func (p *position) toldSoFar() (ruleset.Account, error) {
	now, err := p.pause()
	if err != nil {
		return nil, err
	}
	asksSave := func(e *entry) bool { return slices.ContainsFunc(e.Asks, asking.isSave) }
	if !slices.ContainsFunc(p.parts, asksSave) {
		return now.told, nil
	}
	var stored ruleset.Account // only the log has what was told ahead of a save
	for _, e := range p.parts {
		told, err := e.story()
		if err != nil {
			return nil, err
		}
		stored = append(stored, told...)
	}
	return merged(now.told, stored), nil
}

// merged returns the events of a, and then those that only b has.
func merged(a, b ruleset.Account) ruleset.Account { return slices.Concat(a, untold(a, b)) }

// untold returns the events of an account that are not among those told.
func untold(told, all ruleset.Account) (news ruleset.Account) {
	counts := map[string]int{}
	for i := range told {
		counts[told[i].Text]++
	}
	for i := range all {
		if counts[all[i].Text] > 0 {
			counts[all[i].Text]--
		} else {
			news = append(news, all[i])
		}
	}
	return news
}
