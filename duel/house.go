package duel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A House is a duel with actions of your own. You write what passes between the two. It checks
// their choices, ages their conditions and tells the result. Like [Game], it is for packages solve
// and hosted.
type House struct {
	Game
	Called  string   `json:"-"` // its name in a log
	Actions []string `json:"-"`

	// Exchange returns the state after the two have made their choices, by seat, and tells what
	// happened. That of an idle duelist is empty.
	Exchange func(r dice.Roller, rules Rules, s State, chosen [2]string, t *story.Teller) (State, error) `json:"-"`
}

// Name implements match.Game.
func (h House) Name() string { return h.Called }

// Choices implements match.Game.
func (h House) Choices(State, int) []string { return h.Actions }

// Check implements match.Game.
func (h House) Check(_ State, _ int, action string) error {
	if !slices.Contains(h.Actions, action) {
		return fmt.Errorf("%w: %.40q is none of %s", ruleset.ErrChoice, action, strings.Join(h.Actions, ", "))
	}
	return nil
}

// Play implements match.Game.
func (h House) Play(r dice.Roller, _ ruleset.Ask, s State, choices map[int]string) (State, ruleset.Account, error) {
	if h.Exchange == nil {
		return s, nil, fmt.Errorf("%w: a House needs an Exchange", ruleset.ErrRules)
	}
	if err := h.Rules.check(r, &s, Push, Push); err != nil {
		return s, nil, err
	}
	t := &story.Teller{Roster: h.Roster(s)}
	var chosen [2]string
	for seat, id := range s.ids() {
		if s.Fighters[seat].Idle() {
			continue
		}
		chosen[seat] = choices[id]
		if err := h.Check(s, id, chosen[seat]); err != nil {
			return s, nil, err
		}
	}
	next := s
	next.beginRound()
	next, err := h.Exchange(r, h.Rules, next, chosen, t)
	var aged []ruleset.Impact
	if err == nil {
		err = h.Rules.endRound(r, &next, &aged)
	}
	if err != nil {
		return s, nil, err
	}
	t.Impact(aged...)
	fight.TellPair(t, next.Result)
	return next, t.Account, nil
}

// ArmorOf returns the Armor that the duelist in a seat has in this duel, before any
// Parry. For a seat that is neither 0 nor 1 it is 0.
func (r Rules) ArmorOf(s State, seat int) int {
	if fight.Seat(seat) != nil {
		return 0
	}
	return r.armor(&s, seat)
}

// Strike resolves one blow by the duelist in a seat, who chose mine against an
// opponent's theirs. It is half of [Rules.Resolve], for house rules that put a round
// together in another way. Blows are simultaneous, so the striker may have just
// fallen. Their opponent must be Up. A [House] does the rest of the round.
func (r Rules) Strike(roller dice.Roller, s State, seat int, mine, theirs Action) (State, Blow, error) {
	if err := fight.Seat(seat); err != nil {
		return s, Blow{}, err
	}
	err := cmp.Or(
		s.checkAction(seat, mine), s.checkAction(1-seat, theirs),
		r.validate(), s.Fighters[seat].Validate(), s.Fighters[1-seat].CanAct(),
	)
	if err != nil {
		return s, Blow{}, err
	}
	if fight.Declared(s.Result) {
		return s, Blow{}, fight.Going(s.Result)
	}
	next := s
	mine = s.taken(seat, mine)
	theirs = s.taken(1-seat, theirs)
	bonus := mine.earns(theirs)
	var b Blow
	b.choose(mine, bonus)
	if err := r.strike(roller, &next, seat, bonus, theirs.earns(mine), &b); err != nil {
		return s, Blow{}, err
	}
	return next, b, nil
}

// strike swings and lands one blow, given the bonus that each duelist earned.
func (r *Rules) strike(roller dice.Roller, s *State, seat int, bonus, theirs Action, b *Blow) error {
	if err := r.swing(roller, s, seat, bonus, theirs, b); err != nil {
		return err
	}
	return r.land(roller, s, 1-seat, b)
}
