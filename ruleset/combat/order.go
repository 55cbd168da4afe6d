package combat

import (
	"fmt"
	"slices"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// An Order is what a fighter declares for their side's turn. It is comparable.
type Order struct {
	Action  Action            `json:"action"`
	Target  int               `json:"target" read:"optional"` // the id of whom it is on
	Targets ruleset.List[int] `json:"targets,omitzero"`       // of all whom it is on, for a Blast or an effect on several
	Weapon  int               `json:"weapon,omitzero"`        // 0 for the Weapon, 1 for the first spare
	Effect  ruleset.Effect    `json:"effect,omitzero"`
}

// An Action is what a fighter does with a turn. The zero value is not one.
type Action string

// The actions.
const (
	Wait    Action = "wait"
	Attack  Action = "attack"
	Use     Action = "use"     // an effect, on anyone
	Retreat Action = "retreat" // a DEX save to get away
)

// Validate reports an unknown action, a faulty effect, or a target named twice.
func (o Order) Validate() error {
	if err := enum.OneOf(ruleset.ErrChoice, o.Action, Wait, Attack, Use, Retreat); err != nil {
		return err
	}
	if o.Action == Use {
		return fight.Aims(o.Effect, o.targets())
	}
	if err := fight.Blast(o.Target, o.Targets); err != nil {
		return err
	}
	if o.Effect != (ruleset.Effect{}) {
		return fmt.Errorf("%w: an Effect is given, but the action is %v", ruleset.ErrChoice, o.Action)
	}
	return nil
}

// UnmarshalJSON reads and checks an order.
func (o *Order) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// String returns text such as "attack #3".
func (o Order) String() string {
	switch {
	case o.Action == Use:
		return "use " + o.Effect.Name + " on" + fight.Tags(o.targets())
	case o.Action != Attack:
		return string(o.Action)
	case o.Weapon != 0:
		return fmt.Sprintf("attack%s with spare %d", fight.Tags(o.targets()), o.Weapon)
	}
	return "attack" + fight.Tags(o.targets())
}

func (o *Order) targets() []int {
	if o.Action == Use && !o.Targets.IsZero() {
		return slices.Collect(o.Targets.All())
	}
	return fight.Targets(o.Target, o.Targets)
}

// check reports why the combatant at position i cannot give an order.
func (f *field) check(i int, o *Order) error {
	me := &f.Combatants[i]
	if err := f.mayAct(me); err != nil {
		return err
	}
	if err := o.Validate(); err != nil {
		return err
	}
	if o.Action != Attack && o.Action != Use {
		return nil
	}
	if o.Action == Use {
		if _, err := me.pay(o.Effect); err != nil {
			return err
		}
	}
	for _, id := range o.targets() {
		if err := f.checkTarget(me, o, id); err != nil {
			return err
		}
	}
	return nil
}

func (f *field) mayAct(c *Combatant) error {
	switch {
	case !c.Fighter.up():
		return c.Fighter.CanAct()
	case c.Aside:
		return fight.Present(&c.Fighter.Character, true)
	case c.Late:
		return fmt.Errorf("%w: %q has lost this turn", ruleset.ErrChoice, c.Fighter.Name)
	case c.Side != f.acting:
		return fmt.Errorf("%w: it is not the turn of %q", ruleset.ErrChoice, c.Fighter.Name)
	}
	return fight.Busy(&c.Fighter.Character)
}

func (f *field) checkTarget(me *Combatant, o *Order, id int) error {
	target, err := f.find(id)
	if err != nil {
		return err
	}
	if err := fight.Reachable(&target.Fighter.Character, target.Aside); err != nil || o.Action == Use {
		return err
	}
	w, has := me.Fighter.weapon(o.Weapon)
	blast := fight.ScaleOf(me.Fighter.Detachment, target.Fighter.Detachment, w.Blast).Blast
	switch {
	case !has:
		return fmt.Errorf("%w: %q has no weapon %d", ruleset.ErrChoice, me.Fighter.Name, o.Weapon)
	case target == me || target.Side == me.Side && !blast:
		return fmt.Errorf("%w: fighters %d and %d are not enemies", ruleset.ErrChoice, me.Fighter.ID, id)

	case !blast && id != o.Target:
		return fmt.Errorf("%w: only a Blast attack has several targets", ruleset.ErrChoice)
	}
	return fight.Attackable(&target.Fighter.Character)
}
