package hosted

import (
	"bytes"
	"encoding/json"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
)

// Formats 1 to 3 had a game of its own for two. Its logs are read as a melee of two.

func readPair(data []byte) (oddduel.Melee, error) {
	var s oddduel.State
	if err := json.Unmarshal(data, &s); err != nil {
		return oddduel.Melee{}, err
	}
	m := oddduel.Melee{Engagements: []oddduel.Engagement{{IDs: [2]int{0, 1}, Footing: s.Footing}}}
	for seat, f := range s.Fighters {
		f.ID = seat
		m.Combatants = append(m.Combatants, oddduel.Combatant{Side: dice.SideOf(seat), Fighter: f})
	}
	return m, nil
}

func readCard(data []byte, _ oddduel.Melee, seat int) (c oddduel.Choice, err error) {
	if bytes.HasPrefix(data, []byte("{")) {
		err = json.Unmarshal(data, &c)
	} else {
		err = json.Unmarshal(data, &c.Card)
	}
	c.Target = 1 - seat
	return c, err
}
