package bdp

import (
	"example.com/riposte/dice"
)

// A beat is a place in the order of a round. Quick turns have the first three,
// and full turns the rest.
type beat uint8

const (
	early  beat = iota // player characters who won the initiative, and the first in a clash of equals
	middle             // NPCs
	late               // the other player characters, and the second in a clash of equals
	full               // added for a full turn
	beats  = 2*full + 1
	last   = beats - 1 // those who braced and met no clash
)

// A turn is a combatant's place in a round.
type turn struct {
	fighter *Fighter
	side    dice.Side
	kind    beat // 0 or full
	idle    bool // loses the turn or does nothing, and so neither saves nor counts as an enemy
	clashed bool
	beat    beat
	hands   Hands
}

// orderClash places two who attack each other. The clash stands in for the player
// character's save, so an NPC stays with the other NPCs.
func (r *Rules) orderClash(roller dice.Roller, pair [2]*turn, c Clash, j *journal) error {
	out, err := r.clash(roller, [2]*Fighter{pair[0].fighter, pair[1].fighter}, c)
	for seat, t := range pair {
		t.clashed, t.hands, t.beat = true, out.Hands[seat], t.kind+late
		if t.fighter.NPC && !pair[1-seat].fighter.NPC {
			t.beat = t.kind + middle
		} else if out.First == dice.SideOf(seat) {
			t.beat = t.kind + early
		}
	}
	if j != nil {
		kept := out
		j.add(Event{Clash: &kept})
	}
	return err
}

// orderRest places all who are not in a clash.
func orderRest(roller dice.Roller, turns []turn, j *journal) error {
	var acting [3][full + 1]bool // by side and kind of turn
	for _, t := range turns {
		acting[t.side][t.kind] = acting[t.side][t.kind] || !t.idle
	}
	for i := range turns {
		switch t := &turns[i]; {
		case t.clashed || t.beat == last:
		case t.idle:
			t.beat = t.kind + late
		case t.fighter.NPC:
			t.beat = t.kind + middle
		case !acting[t.side.Other()][t.kind]:
			t.beat = t.kind + early
		default:
			out, err := t.fighter.initiative(roller)
			if err != nil {
				return err
			}
			if t.beat = t.kind + late; out.Passed {
				t.beat = t.kind + early
			}
			if j != nil {
				kept := out
				j.add(Event{Save: &kept})
			}
		}
	}
	return nil
}
