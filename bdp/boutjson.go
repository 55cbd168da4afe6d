package bdp

import (
	"cmp"
	"encoding/json"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
)

// A savedBout is a [Bout] as JSON. Between rounds it has only the State.
type savedBout struct {
	State    State        `json:"state"`
	Attacked dice.Side    `json:"attacked,omitzero"`
	Early    bool         `json:"early,omitzero"`   // the target's own turn is still to come
	Charged  bool         `json:"charged,omitzero"` // the attack ends an advance
	Repeat   bool         `json:"repeat,omitzero"`  // a trait has earned it
	Turns    [2]savedTurn `json:"turns,omitzero"`
	Owed     [2]bonus     `json:"owed,omitzero"`
}

type savedTurn struct {
	Advances    bool `json:"advances,omitzero"`
	Loads       bool `json:"loads,omitzero"`
	Moved       bool `json:"moved,omitzero"`
	Approaching bool `json:"approaching,omitzero"`
	Pushed      bool `json:"pushed,omitzero"`
}

// MarshalJSON writes the fighters, and how far the round has got.
func (b Bout) MarshalJSON() ([]byte, error) {
	saved := savedBout{State: b.State(), Attacked: b.Attacked()}
	if saved.Attacked == dice.Neither {
		return json.Marshal(saved)
	}
	p := &b.pair
	saved.Early = p.lengths.sequence == 2
	saved.Charged = p.strikes[0].approaching
	saved.Repeat = p.progress.kind == repeatAttack
	saved.Owed = p.progress.owed
	for seat, t := range p.turns {
		saved.Turns[seat] = savedTurn{p.advances[seat], p.loads[seat], t.moved, t.approaching, t.pushed}
	}
	return json.Marshal(saved)
}

// UnmarshalJSON reads and checks a bout.
func (b *Bout) UnmarshalJSON(data []byte) error {
	var saved savedBout
	if err := strict.Decode(data, &saved); err != nil {
		return err
	}
	if saved.Attacked == dice.Neither {
		*b = NewBout(saved.State)
		return nil
	}
	p := NewBoutAt(saved.State, saved.Attacked.Seat(), saved.Early).pair
	p.strikes[0].approaching = saved.Charged
	p.progress.owed = saved.Owed
	if saved.Repeat {
		p.progress.kind = repeatAttack
	}
	for seat, t := range saved.Turns {
		if err := cmp.Or(fight.Seat(saved.Owed[seat].By), fight.Seat(saved.Owed[seat].On)); err != nil {
			return strict.Wrap(err)
		}
		p.cast[seat].Fighter = saved.State.Fighters[seat]
		p.advances[seat] = t.Advances
		p.loads[seat] = t.Loads
		p.turns[seat].moved = t.Moved
		p.turns[seat].approaching = t.Approaching
		p.turns[seat].pushed = t.Pushed
	}
	b.pair = p
	return nil
}
