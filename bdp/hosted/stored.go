package hosted

import (
	"encoding/json"

	"example.com/riposte/bdp"
)

// Formats 1 to 3 had a game for two in which reactions were sealed before each round. Its logs are read
// as an encounter, where such a reaction is an attack with a standing order.

func readPair(data []byte) (bdp.Encounter, error) {
	var s bdp.State
	err := json.Unmarshal(data, &s)
	e := bdp.NewEncounter(s.Fighters[:1], s.Fighters[1:])
	e.Range = s.Range
	return e, err
}

func readSealed(data []byte, e bdp.Encounter, seat int) (bdp.Intention, error) {
	in := bdp.Intention{Action: bdp.Attack, Target: 1 - seat}
	if (bdp.EncounterGame{}).Check(e, seat, in) != nil {
		in.Before = bdp.Advance
	}
	err := json.Unmarshal(data, &in.Always)
	return in, err
}
