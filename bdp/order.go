package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
)

// A beat is a place in the order of a round. Quick turns have the first three,
// and full turns the next three.
type beat uint8

const (
	early    beat = iota // player characters who won the initiative, and the first in a clash of equals
	middle               // NPCs
	late                 // the other player characters, and the second in a clash of equals
	fullTurn             // added for a full turn

	braced = 2 * fullTurn // those who braced and met no clash
)

// A turnState is how far a combatant is with their intention.
type turnState struct {
	target   int  // by position
	pace     beat // 0, or fullTurn
	beat     beat
	hands    Hands
	idle     bool // loses the turn or does nothing, and so neither saves nor counts as an enemy
	clashed  bool
	helpless bool // down when the round began, and open to attack

	acting      bool // their moment has come, and nothing has stopped them
	moved       bool // the step before the action is spent
	approaching bool
	pushed      bool // by their target
	blasted     bool // they have rolled against a target of a Blast
}

// turnOf returns the turn that a combatant's intention makes.
func (x *round) turnOf(i int) turnState {
	in, f := &x.intentions[i], x.fighter(i)
	if !f.up() && !x.cast[i].Aside { // they have no moment, and yet their conditions age
		fight.BeginTurn(&f.Character)
	}
	if in.Action == "" || !f.up() {
		return turnState{idle: true, hands: BothHands, helpless: fight.Helpless(f.Status)}
	}
	t := turnState{target: max(0, x.ids.Of(in.Target)), hands: BothHands, idle: f.has(Shocked) || f.idle() || in.parts() == 0}
	breaksAway := in.Action == Flee && x.nextEnemy(i, Close, -1) >= 0
	if in.parts() > 1 || in.wholeTurn() || breaksAway {
		t.pace = fullTurn
	}
	if in.Before == Brace {
		t.beat = braced
	}
	return t
}

// rollOrder rolls the clashes and the initiative, and lists who acts when.
func (x *round) rollOrder() error {
	for i := range x.turns {
		x.turns[i] = x.turnOf(i)
	}
	for i := range x.turns {
		j := x.turns[i].target
		if j <= i || !x.clashes(i, j) {
			continue
		}
		if err := x.orderClash([2]int{i, j}); err != nil {
			return err
		}
	}
	if err := x.orderOthers(); err != nil {
		return err
	}
	for b := early; b <= braced; b++ {
		for side := dice.First; side <= dice.Second; side++ {
			for i := range x.turns {
				if x.turns[i].beat == b && x.cast[i].Side == side && x.cast[i].present() {
					x.order = append(x.order, i)
				}
			}
		}
	}
	return nil
}

// firstMoment returns the allies who act together, at the head of those who are waiting.
func (x *round) firstMoment(waiting []int) []int {
	first := waiting[0]
	for n, i := range waiting {
		if x.turns[i].beat != x.turns[first].beat || x.cast[i].Side != x.cast[first].Side {
			return waiting[:n]
		}
	}
	return waiting
}

func (x *round) clashes(i, j int) bool {
	bothBrace := x.intentions[i].Before == Brace && x.intentions[j].Before == Brace
	samePace := x.turns[i].pace == x.turns[j].pace
	return !x.rules.NoClashes && x.melees(i, j) && x.melees(j, i) && samePace && !bothBrace
}

// melees reports whether combatant i means to fight j at Close, and can.
func (x *round) melees(i, j int) bool {
	t := &x.turns[i]
	return !t.idle && x.intentions[i].hostile() && t.target == j && !x.fighter(i).ranged() && !x.cast[i].Unaware
}

// orderClash places two who attack each other. The clash stands in for the player
// character's save, so an NPC stays with the other NPCs.
func (x *round) orderClash(pair [2]int) error {
	a, b := &x.intentions[pair[0]], &x.intentions[pair[1]]
	fighters := [2]*Fighter{x.fighter(pair[0]), x.fighter(pair[1])}
	out, err := x.clash(pair, Clash{
		Approaching: x.between(pair[0], pair[1]) != Close,
		OneWeapon:   [2]bool{a.OneWeapon, b.OneWeapon},
		Break:       [2]bool{a.Break, b.Break},
	})
	if err != nil {
		return err
	}
	for seat, i := range pair {
		t := &x.turns[i]
		t.clashed = true
		t.hands = out.Hands[seat]
		switch {
		case fighters[seat].NPC && !fighters[1-seat].NPC:
			t.beat = t.pace + middle
		case out.First == dice.SideOf(seat):
			t.beat = t.pace + early
		default:
			t.beat = t.pace + late
		}
	}
	x.log.clash(out)
	return nil
}

// orderOthers places all who are not in a clash.
func (x *round) orderOthers() error {
	var acts [2][fullTurn + 1]bool // by side and pace
	for i, t := range x.turns {
		if !t.idle {
			acts[x.cast[i].Side.Seat()][t.pace] = true
		}
	}
	for i := range x.turns {
		t := &x.turns[i]
		opposed := acts[x.cast[i].Side.Other().Seat()][t.pace]
		switch {
		case t.clashed || t.beat == braced:
		case t.idle:
			t.beat = t.pace + late
		case x.fighter(i).NPC:
			t.beat = t.pace + middle
		case !opposed:
			t.beat = t.pace + early
		default:
			out, err := x.initiative(i)
			if err != nil {
				return err
			}
			t.beat = t.pace + late
			if out.Passed {
				t.beat = t.pace + early
			}
			x.log.save(out)
		}
	}
	return nil
}
