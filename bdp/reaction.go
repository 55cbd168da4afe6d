package bdp

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Reaction is what a target does about the attacks of one moment. The zero value
// is not one: to take the blow is NoReaction.
type Reaction uint8

// The reactions.
const (
	NoReaction Reaction = iota + 1
	Block
	Dodge
	Parry
	FightBack
)

var reactionWords = enum.Words[Reaction]{NoReaction: "none", Block: "block", Dodge: "dodge", Parry: "parry", FightBack: "fight_back"}

// String returns the value's word.
func (v Reaction) String() string { return reactionWords.String(v) }

// MarshalText writes the value's word.
func (v Reaction) MarshalText() ([]byte, error) { return reactionWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Reaction) UnmarshalText(text []byte) error { return reactionWords.Unmarshal(v, text) }

// Meets reports whether the reaction is a Block or a Dodge that suits a strike's speed.
func (v Reaction) Meets(s Strike) bool { return v.meets(s.Attacker.speed(s.Hands)) }

func (v Reaction) meets(speed ruleset.Speed) bool {
	blocks := v == Block && speed != ruleset.Slow
	dodges := v == Dodge && speed != ruleset.Fast
	return blocks || dodges
}

// A Response is what a target declares before any die is rolled.
type Response struct {
	Reaction Reaction `json:"reaction"`
	Against  int      `json:"against,omitzero"` // for Parry and Fight Back: which of several strikes, from 0

	NonLethal bool `json:"non_lethal,omitzero"` // the target's own blow knocks out, and does not kill

	// Sacrifice is destroyed, and HP drops to 0, to ignore the blow that lands,
	// if that would do damage. It does not stop a lost parry.
	Sacrifice Gear `json:"sacrifice,omitzero"`

	Gambit Gambit `json:"gambit,omitzero"` // with which a Fight Back answers one; with none, the same

	// For a Strike that has a Spell: the Magic Dice to put into a counterspell, or 0 for none.
	Counter int  `json:"counter,omitzero"`
	PressOn bool `json:"press_on,omitzero"` // as in Spell
}

// UnmarshalJSON reads and checks a response.
func (r *Response) UnmarshalJSON(data []byte) error { return strict.Decode(data, r) }

// A Candidate is a choice, and why it is not legal now if it is not.
type Candidate[C any] struct {
	Choice C      `json:"choice"`
	Legal  bool   `json:"legal"`
	Why    string `json:"why,omitzero"`
}

func candidate[C any](choice C, err error) Candidate[C] {
	if err != nil {
		return Candidate[C]{Choice: choice, Why: err.Error()}
	}
	return Candidate[C]{Choice: choice, Legal: true}
}

// Reactions lists every response that a target could make to the strikes of one
// moment: no reaction, Block, Dodge, and a Parry and a Fight Back against each. To a spell, it lists the counterspells.
func (r Rules) Reactions(target Fighter, strikes ...Strike) []Candidate[Response] {
	if len(strikes) == 1 && strikes[0].Gambit != (Gambit{}) {
		return []Candidate[Response]{candidate(Response{Reaction: NoReaction}, nil), candidate(Response{Reaction: FightBack}, nil)}
	}
	a := r.attackOf(nil, target, strikes)
	if len(strikes) == 1 && strikes[0].Spell != (Spell{}) {
		var options []Candidate[Response]
		for _, response := range a.counters(&target) {
			options = append(options, candidate(response, nil))
		}
		return options
	}
	invalid := checkStrikes(&target, strikes)
	var options []Candidate[Response]
	for response := range responses(len(strikes)) {
		err := invalid
		if err == nil {
			err = a.check(response)
		}
		options = append(options, candidate(response, err))
	}
	return options
}

// responses yields the responses to so many strikes.
func responses(strikes int) iter.Seq[Response] {
	return func(yield func(Response) bool) {
		for reaction := NoReaction; reaction <= FightBack; reaction++ {
			for against := 0; against == 0 || against < strikes && reaction >= Parry; against++ {
				if !yield(Response{Reaction: reaction, Against: against}) {
					return
				}
			}
		}
	}
}

// Why a reaction is not allowed. They are values so that asking costs nothing.
var (
	errUnaware  = errors.New("the target is unaware")
	errIdle     = errors.New("the target is idle or helpless")
	errInvoking = errors.New("the target has declared a miracle")
	errNoSlot   = errors.New("the target has no free slot")
	errUnknown  = errors.New("this NPC was not given it")
	errNoGuard  = errors.New("it needs a shield, or a Balanced or Slow melee weapon")
	errWeighed  = errors.New("it is impossible with Armor 3 or a Slow weapon")
	errNotMelee = errors.New("it needs a melee attack, and a melee weapon or bare hands to meet it")
	errBlast    = errors.New("a Blast cannot be parried")
	errEffect   = errors.New("nobody reacts to an effect")
	errUnloaded = errors.New("the weapon is not loaded or drawn")
	errNoReach  = errors.New("the target cannot reach that attacker")
)

// forbids returns why the target cannot make a response's reaction, or nil.
func (a *attack) forbids(r Response) error {
	reaction, st := r.Reaction, &a.strikes[r.Against]
	target, attacker := a.fighter(a.target), a.fighter(st.by)
	needsGear := a.edition.defence == Requirements
	switch {
	case reaction == NoReaction:
		return nil
	case st.effect:
		return errEffect
	case st.unaware:
		return errUnaware
	case !target.up() || target.idle():
		return errIdle
	case target.has(Invoking):
		return errInvoking
	case target.laden():
		return errNoSlot
	case !target.knows(reaction):
		return errUnknown
	case reaction == Block && needsGear && !a.equipped(target, Block):
		return errNoGuard
	case reaction == Dodge && needsGear && !a.equipped(target, Dodge):
		return errWeighed
	case reaction == Parry && (attacker.ranged() || target.ranged()):
		return errNotMelee
	case reaction == Parry && attacker.scale(st.hands, target).Blast:
		return errBlast
	case reaction == FightBack && !target.loaded():
		return errUnloaded
	case reaction == FightBack && !target.reaches(st.at):
		return errNoReach
	}
	return nil
}

func (f *Fighter) knows(r Reaction) bool {
	k := &f.Knows
	return !f.NPC || [...]bool{Block: k.Block, Dodge: k.Dodge, Parry: k.Parry, FightBack: k.FightBack}[r]
}

// equipped reports whether a fighter has the gear for a Block or a Dodge.
func (s *scene) equipped(f *Fighter, reaction Reaction) bool {
	if reaction == Block {
		return f.holdsShield() || f.speed(BothHands) != ruleset.Fast
	}
	return f.speed(BothHands) != ruleset.Slow && s.edition.dodgeArmor(f) < plateArmor
}

// Tires reports whether a reaction would cost a fighter a Fatigue.
func (r Rules) Tires(f Fighter, reaction Reaction) bool { return r.facing(nil).tires(&f, reaction) }

func (s *scene) tires(f *Fighter, reaction Reaction) bool {
	if s.rules.NoFatigue || reaction == NoReaction || reaction == Parry {
		return false
	}
	return reaction == FightBack || !s.edition.isFree(f, reaction)
}

// check returns why the target cannot make a response.
func (a *attack) check(r Response) error {
	if err := reactionWords.Check(r.Reaction, ruleset.ErrChoice); err != nil {
		return err
	}
	if r.Against < 0 || r.Against >= len(a.strikes) {
		return fmt.Errorf("%w: there is no strike %d to react against", ruleset.ErrChoice, r.Against)
	}
	why := a.forbids(r)
	if why != nil {
		return fmt.Errorf("%w: %v: %w", ErrReaction, r.Reaction, why)
	}
	if r.Sacrifice == NoGear {
		return nil
	}
	// It must be able to stop some strike; whether it stops the one that lands is chance.
	mundane := slices.ContainsFunc(a.strikes, func(st strike) bool { return !st.special })
	return a.canSacrifice(a.target, r.Sacrifice, !mundane)
}
