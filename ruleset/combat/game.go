package combat

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A State is a fight between two, as package solve needs it: comparable. Seat 0 is
// on the first side.
type State struct {
	Fighters [2]Fighter `json:"fighters"`
	Turn     dice.Side  `json:"turn" read:"optional"` // as in Fight
	Holds    [2]int     `json:"holds,omitzero"`       // as in Combatant
}

// UnmarshalJSON reads and checks a state.
func (s *State) UnmarshalJSON(data []byte) error { return strict.Decode(data, s) }

// Game is a fight in which two attack each other until one falls or flees, for
// package solve. Its rounds are turns, so each fighter attacks in every other one.
type Game struct {
	Rules Rules `json:"rules"`
}

func (s *State) fight() Fight {
	f := Fight{Turn: s.Turn, Combatants: []Combatant{{Fighter: s.Fighters[0], Side: dice.First}, {Fighter: s.Fighters[1], Side: dice.Second}}}
	for seat := range f.Combatants {
		f.Combatants[seat].Fighter.ID = seat
		f.Combatants[seat].Holds = s.Holds[seat]
	}
	return f
}

// Choices implements solve.Game: an attack with each weapon and each action, up to the eight that
// the solver takes, or else to wait one's turn.
func (Game) Choices(s State, seat int) []Order {
	const most = 8
	if fight.Seat(seat) != nil {
		return nil
	}
	if (s.Turn == dice.Second) != (seat == 1) || fight.Idle(&s.Fighters[seat].Character) {
		return []Order{{Action: Wait}}
	}
	var orders []Order
	for n := range s.Fighters[seat].Whole().Weapons() {
		orders = append(orders, Order{Action: Attack, Target: 1 - seat, Weapon: n})
	}
	if s.Fighters[seat].Actions() == nil {
		return orders
	}
	f := s.fight()
	me := &f.Combatants[seat]
	orders = append(orders, me.affordable(f.usesOf(me))...)
	return orders[:min(len(orders), most)]
}

// Play implements solve.Game, by [Rules.Turn]. The first turn includes the save that opens the fight.
func (g Game) Play(r dice.Roller, _ ruleset.Ask, s State, choices map[int]Order) (State, Outcome, error) {
	f := s.fight()
	if s.Turn == dice.Neither {
		out, err := g.Rules.Begin(r, f)
		if err != nil {
			return s, out, err
		}
		f = out.Next
	}
	if f.Combatants[0].Late && f.Acting() == dice.Second {
		s.Turn = dice.Second
		return s, Outcome{}, nil
	}
	orders := map[int]Order{}
	for _, id := range f.Actors() {
		orders[id] = choices[id]
	}
	out, err := g.Rules.Turn(r, f, orders)
	if err != nil {
		return s, out, err
	}
	next := out.Next.Combatants
	return State{Fighters: [2]Fighter{next[0].Fighter, next[1].Fighter}, Turn: out.Next.Turn, Holds: [2]int{next[0].Holds, next[1].Holds}}, out, nil
}

// Roster implements solve.Game. The ids are the seats.
func (Game) Roster(s State) []ruleset.Member { return s.fight().roster().Members() }

// Result implements solve.Game.
func (Game) Result(s State) ruleset.Result {
	return fight.Judge(&s.Fighters[0].Character, &s.Fighters[1].Character)
}

// Simplify implements solve.Simplifier.
func (Game) Simplify(s State) State {
	s.Fighters[0].ID = 0
	s.Fighters[1].ID = 1
	fight.Simplify(&s.Fighters[0].Character, &s.Fighters[1].Character, false)
	return s
}

// Size implements solve.Sizer.
func (Game) Size(s State) int {
	a, b := &s.Fighters[0], &s.Fighters[1]
	return fight.Product(2, a.HP.Now+a.STR.Now, b.HP.Now+b.STR.Now)
}
