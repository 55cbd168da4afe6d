package bdp

import (
	"errors"
	"fmt"

	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Reaction is what a target does about the attacks of one moment. The zero value
// is not one: to take the blow is NoReaction.
type Reaction uint8

// The reactions.
const (
	NoReaction Reaction = iota + 1 // "none"
	Block                          // "block"
	Dodge                          // "dodge"
	Parry                          // "parry"
	FightBack                      // "fight_back"
)

// ParseReaction reads a reaction's word, in any letter case.
func ParseReaction(text string) (Reaction, error) {
	var r Reaction
	err := r.UnmarshalText([]byte(text))
	return r, err
}

// A Response is what a target declares before any die is rolled.
type Response struct {
	Reaction Reaction `json:"reaction"`
	Against  int      `json:"against,omitzero"` // for Parry and Fight Back: which of several strikes, from 0

	// Sacrifice is destroyed, and HP drops to 0, to ignore the blow that lands,
	// if that would do damage. It does not stop a lost parry.
	Sacrifice Gear `json:"sacrifice,omitzero"`
}

// UnmarshalJSON reads and checks a response.
func (r *Response) UnmarshalJSON(data []byte) error { return strict.Decode(data, r) }

// An Option is a choice, and why it is not legal now if it is not.
type Option[C any] struct {
	Choice C      `json:"choice"`
	Legal  bool   `json:"legal"`
	Why    string `json:"why,omitzero"`
}

func option[C any](choice C, err error) Option[C] {
	if err != nil {
		return Option[C]{Choice: choice, Why: err.Error()}
	}
	return Option[C]{Choice: choice, Legal: true}
}

// Reactions lists every response that a target could make to the strikes of one
// moment: no reaction, Block, Dodge, and a Parry and a Fight Back against each.
func (r Rules) Reactions(target Fighter, strikes ...Strike) []Option[Response] {
	m := moment{rules: &r, strikes: strikes, target: &target}
	invalid := m.checkStrikes()
	var options []Option[Response]
	for reaction := NoReaction; reaction <= FightBack; reaction++ {
		for against := 0; against == 0 || reaction >= Parry && against < len(strikes); against++ {
			m.response = Response{Reaction: reaction, Against: against}
			err := invalid
			if err == nil {
				err = m.checkResponse()
			}
			options = append(options, option(m.response, err))
		}
	}
	return options
}

// Why a reaction is not allowed. They are values so that asking costs nothing.
var (
	errUnaware  = errors.New("the target is unaware")
	errNoSlot   = errors.New("the target has no free slot")
	errUnknown  = errors.New("this NPC was not given it")
	errNoGuard  = errors.New("it needs a shield, or a Balanced or Slow melee weapon")
	errWeighed  = errors.New("it is impossible with Armor 3 or a Slow weapon")
	errNotMelee = errors.New("it needs a melee attack, and a melee weapon or bare hands to meet it")
	errNoReach  = errors.New("the target cannot reach that attacker")
)

// forbids returns why a target cannot react so to a strike, or nil.
func (r *Rules) forbids(target *Fighter, reaction Reaction, s *Strike) error {
	k := target.Knows
	switch {
	case reaction == NoReaction:
		return nil
	case s.Unaware:
		return errUnaware
	case target.full():
		return errNoSlot
	case target.NPC && ![...]bool{Block: k.Block, Dodge: k.Dodge, Parry: k.Parry, FightBack: k.FightBack}[reaction]:
		return errUnknown
	case reaction == Block && r.Defence == Requirements && !target.equipped(Block):
		return errNoGuard
	case reaction == Dodge && r.Defence == Requirements && !target.equipped(Dodge):
		return errWeighed
	case reaction == Parry && (s.Attacker.ranged() || target.ranged()):
		return errNotMelee
	case reaction == FightBack && !target.reaches(s.Range):
		return errNoReach
	}
	return nil
}

// equipped reports whether the fighter has the gear for a Block or a Dodge.
func (f *Fighter) equipped(r Reaction) bool {
	if r == Block {
		return f.Shield || f.speed(BothHands) != Fast
	}
	return f.Worn() < ruleset.MaxWorn && f.speed(BothHands) != Slow
}

func (m *moment) checkResponse() error {
	r := m.response
	if err := reactionWords.Check(r.Reaction, ruleset.ErrChoice); err != nil {
		return err
	}
	if r.Against < 0 || r.Against >= len(m.strikes) {
		return fmt.Errorf("%w: there is no strike %d to react against", ruleset.ErrChoice, r.Against)
	}
	if why := m.rules.forbids(m.target, r.Reaction, &m.strikes[r.Against]); why != nil {
		return fmt.Errorf("%w: %v: %w", ErrReaction, r.Reaction, why)
	}
	if r.Sacrifice == NoGear {
		return nil
	}
	// It must be able to stop some strike; whether it stops the one that lands is chance.
	special := true
	for i := range m.strikes {
		special = special && m.strikes[i].Special
	}
	return m.target.canSacrifice(r.Sacrifice, special)
}
