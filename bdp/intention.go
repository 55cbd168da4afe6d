package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// An Intention is what a combatant declares for a round: one part for a quick turn,
// or two for a full one. A part is an action or a step, and steps are toward or
// away from the Target. Quick turns come first.
type Intention struct {
	Before Step   `json:"before,omitzero"`
	Action Action `json:"action"`
	After  Step   `json:"after,omitzero"`
	Target int    `json:"target" read:"optional"` // an enemy's id, for an attack, a gambit or a step

	Gambit    Gambit `json:"gambit,omitzero"`
	OneWeapon bool   `json:"one_weapon,omitzero"` // as in Clash
	NonLethal bool   `json:"non_lethal,omitzero"` // as in Strike
	Special   bool   `json:"special,omitzero"`
	Break     bool   `json:"break,omitzero"`

	Spare  int      `json:"spare,omitzero"`  // the weapon to draw when the round begins, as in Fighter.Draw
	Always Reaction `json:"always,omitzero"` // a standing order for this round, in place of the Combatant's

	// Targets is the ids of all whom a Blast, a spell or an effect is on. Those of an effect may be on any side
	// and at any range.
	Targets ruleset.List[int] `json:"targets,omitzero"`
	Effect  ruleset.Effect    `json:"effect,omitzero"` // for Use
	Full    bool              `json:"full,omitzero"`   // the effect takes a full turn, with no step

	Spell Spell `json:"spell,omitzero"` // for CastSpell, on the Targets

	Trait string `json:"trait,omitzero"` // the name of the one that offers this intention
}

// An Action is what a combatant does with their turn. The zero value is not one.
type Action string

// The actions.
const (
	Wait      Action = "wait" // nothing but any steps
	Attack    Action = "attack"
	TryGambit Action = "gambit"
	Flee      Action = "retreat" // with no steps; a full turn from Close
	PickUp    Action = "pick_up" // their weapons, after being disarmed
	Load      Action = "load"    // load or draw a weapon that needs it
	Use       Action = "use"     // a ruleset.Effect, such as a potion
	CastSpell Action = "cast"
)

// A Step is a move of one range.
type Step string

// The steps.
const (
	Stay     Step = ""
	Advance  Step = "advance"
	Withdraw Step = "withdraw"
	Brace    Step = "brace" // before a melee action at Near, let the target come
)

// Validate reports an unknown word, or more than a turn can hold.
func (in Intention) Validate() error { return in.validate() }

func (in *Intention) validate() error {
	err := cmp.Or(
		enum.OneOf(ruleset.ErrChoice, in.Action, Wait, Attack, TryGambit, Flee, PickUp, Load, Use, CastSpell),
		enum.OneOf(ruleset.ErrChoice, in.Before, Stay, Advance, Withdraw, Brace),
		enum.OneOf(ruleset.ErrChoice, in.After, Stay, Advance, Withdraw, Brace),
		reactionWords.Check(max(in.Always, NoReaction), ruleset.ErrChoice),
	)
	wholeTurn := in.Action == Flee || in.wholeTurn()
	hasEffect := in.Effect != ruleset.Effect{} || in.Full
	switch {
	case err != nil:
		return err
	case in.parts() > 2 || wholeTurn && in.parts() > 1:
		return fmt.Errorf("%w: %v is more than one turn", ruleset.ErrChoice, in.String())
	case in.After == Brace || in.Before == Brace && !in.hostile():
		return fmt.Errorf("%w: bracing comes before an attack or a gambit", ruleset.ErrChoice)
	case in.Action != TryGambit && in.Gambit != Gambit{}:
		return fmt.Errorf("%w: a Gambit is given, but the action is %v", ruleset.ErrChoice, in.Action)
	case in.Action != Use && hasEffect:
		return fmt.Errorf("%w: an Effect is given, but the action is %v", ruleset.ErrChoice, in.Action)
	case in.Action == CastSpell:
		return in.Spell.validate(slices.Collect(in.Targets.All()))
	case in.Spell != Spell{}:
		return fmt.Errorf("%w: a Spell is given, but the action is %v", ruleset.ErrChoice, in.Action)
	case in.Action != Attack && in.Action != Use && !in.Targets.IsZero():
		return fmt.Errorf("%w: only an attack, a spell or an effect has Targets", ruleset.ErrChoice)
	case in.Action == TryGambit:
		return in.Gambit.validate()
	case in.Action == Use:
		return fight.Aims(in.Effect, slices.Collect(in.Targets.All()))
	}
	return fight.Blast(in.Target, in.Targets)
}

// UnmarshalJSON reads and checks an intention.
func (in *Intention) UnmarshalJSON(data []byte) error { return strict.Decode(data, in) }

func (in *Intention) parts() (n int) {
	for _, part := range [...]bool{in.Before != Stay, in.Action != Wait, in.After != Stay} {
		if part {
			n++
		}
	}
	return n
}

// wholeTurn reports whether the action takes a full turn by itself.
func (in *Intention) wholeTurn() bool { return in.Full || in.Action == CastSpell && !in.Spell.quick() }

// moves reports whether it takes the combatant anywhere.
func (in *Intention) moves() bool {
	return in.Action == Flee || in.After != Stay || in.Before != Stay && in.Before != Brace
}

func (in *Intention) hostile() bool { return in.Action == Attack || in.Action == TryGambit }

func (in *Intention) targeted() bool { return in.hostile() || in.Before != Stay || in.After != Stay }

// String returns text such as "advance and attack #3".
func (in Intention) String() string {
	parts := make(notes, 0, 3)
	parts.add(in.Before != Stay, string(in.Before))
	switch {
	case in.Action == TryGambit:
		parts = append(parts, string(in.Gambit.Effect))
	case in.Action == Use:
		parts = append(parts, "use "+in.Effect.Name+" on"+fight.Tags(slices.Collect(in.Targets.All())))
	case in.Action == CastSpell:
		parts = append(parts, strings.TrimSuffix("cast "+in.Spell.String()+" on"+fight.Tags(slices.Collect(in.Targets.All())), " on"))
	case in.Action != Wait || in.parts() == 0:
		parts = append(parts, string(in.Action))
	}
	parts.add(in.After != Stay, string(in.After))
	text := strings.Join(parts, " and ")
	if in.targeted() {
		text += fight.Tags(fight.Targets(in.Target, in.Targets))
	}
	if in.Spare > 0 {
		text += " with spare " + strconv.Itoa(in.Spare)
	}
	if in.Spare == BareHands {
		text += " with bare hands"
	}
	if in.Trait != "" {
		text += " by " + in.Trait
	}
	return text
}

// from returns the range after the step, and whether there was room for it.
func (v Step) from(at Range) (Range, bool) {
	switch v {
	case Advance:
		return max(at, Near) - 1, at != Close
	case Withdraw:
		return min(at, Far) + 1, at != Distant
	case Brace:
		return Close, at == Near
	default:
		return at, true
	}
}

// notes lists the phrases that hold.
type notes []string

func (n *notes) add(holds bool, phrase string) {
	if holds {
		*n = append(*n, phrase)
	}
}
