package combat

import (
	"cmp"
	"fmt"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A turn is a fight in the course of being changed.
type turn struct {
	field
	rules  Rules
	roller dice.Roller
	out    Outcome
	*plan
}

// A plan is the orders of a turn. Its slices are by position, but for aims.
type plan struct {
	orders []Order
	aims   []fight.Aimed
	rolled []bool
	downed []bool // helpless when the orders were given
}

// plans keeps the memory of turns that are over, since to allocate it is a fifth of the
// cost of one.
var plans = sync.Pool{New: func() any { return new(plan) }}

// newPlan returns a plan with no orders yet. Put it back in plans when the turn is over.
func newPlan(combatants []Combatant) *plan {
	p := plans.Get().(*plan)
	p.orders = append(p.orders[:0], make([]Order, len(combatants))...)
	p.rolled = append(p.rolled[:0], make([]bool, len(combatants))...)
	p.aims = p.aims[:0]
	p.downed = p.downed[:0]
	for i := range combatants {
		p.downed = append(p.downed, fight.Helpless(combatants[i].Fighter.Status))
	}
	return p
}

func (r Rules) start(roller dice.Roller, f Fight) (turn, error) {
	checked, err := f.clone().field()
	return turn{field: checked, rules: r, roller: roller}, cmp.Or(r.check(roller), err)
}

// finish returns the outcome, or nothing but the error.
func (t *turn) finish(err error) (Outcome, error) {
	if err != nil {
		return Outcome{}, err
	}
	t.out.Next = t.Fight
	t.out.Result = t.Result()
	return t.out, nil
}

// Begin opens a fight. Each player character on the first side makes a DEX save,
// and on a fail loses the first turn.
func (r Rules) Begin(roller dice.Roller, f Fight) (Outcome, error) {
	t, err := r.start(roller, f)
	if err != nil {
		return Outcome{}, err
	}
	return t.finish(t.begin())
}

func (t *turn) begin() error {
	if err := fight.Going(t.Result()); err != nil {
		return err
	}
	if t.Turn != dice.Neither {
		return fmt.Errorf("%w: the fight has begun", ruleset.ErrState)
	}
	for i := range t.Combatants {
		c := &t.Combatants[i]
		if !c.opens() {
			continue
		}
		passed, err := t.save(c, forOpening, ruleset.DEX, "acting in the first turn")
		if err != nil {
			return err
		}
		c.Late = !passed
	}
	t.Turn = dice.First
	return nil
}

// Turn plays one side's turn. Each of [Fight.Actors] has an order, by id.
//
// Effects come first, then the attacks on each target together, then retreats, the ageing
// of the side's conditions, and last any morale saves. Within each, combatants go in the
// order of their list. A side whose fighters are all idle has its turn with no orders.
func (r Rules) Turn(roller dice.Roller, f Fight, orders map[int]Order) (Outcome, error) {
	t, err := r.start(roller, f)
	if err != nil {
		return Outcome{}, err
	}
	return t.finish(t.play(orders))
}

func (t *turn) play(orders map[int]Order) error {
	t.plan = newPlan(t.Combatants)
	defer plans.Put(t.plan)
	if err := t.declare(orders); err != nil {
		return err
	}
	return t.carryOut()
}

// carryOut plays the orders that have been declared.
func (t *turn) carryOut() error {
	before := t.muster()
	for i := range t.Combatants {
		c := &t.Combatants[i]
		if c.Side == t.acting && !c.Aside {
			fight.BeginTurn(&c.Fighter.Character)
		}
	}
	if err := t.effects(); err != nil {
		return err
	}
	if err := t.attacks(); err != nil {
		return err
	}
	if err := t.retreats(); err != nil {
		return err
	}
	if err := t.age(); err != nil {
		return err
	}
	if err := t.settle(); err != nil {
		return err
	}
	if err := t.morale(before); err != nil {
		return err
	}
	t.Turn = t.acting.Other()
	for i := range t.Combatants {
		t.Combatants[i].Late = false
	}
	return nil
}

func (t *turn) declare(orders map[int]Order) error {
	if err := fight.Going(t.Result()); err != nil {
		return err
	}
	if t.acting == dice.Neither {
		return fmt.Errorf("%w: call Begin first, or set the Turn for an ambush", ruleset.ErrState)
	}
	given := 0
	for i := range t.Combatants {
		c := &t.Combatants[i]
		order, ok := orders[c.Fighter.ID]
		if !ok && c.Side == t.acting && c.acts() {
			return fmt.Errorf("%w: fighter %d has no order", ruleset.ErrChoice, c.Fighter.ID)
		}
		if !ok {
			continue
		}
		t.orders[i] = order
		if err := t.check(i, &t.orders[i]); err != nil {
			return fmt.Errorf("the order of fighter %d: %w", c.Fighter.ID, err)
		}
		given++
	}
	if given < len(orders) {
		return fight.Stranger(&t.ids, orders)
	}
	return nil
}

// doing reports whether the combatant at i has declared an action and is still Up.
// If they have fallen, it lapses.
func (t *turn) doing(i int, a Action) bool {
	if t.orders[i].Action != a {
		return false
	}
	f := &t.Combatants[i].Fighter
	if !f.up() {
		t.out.Lapsed = append(t.out.Lapsed, f.ID)
	}
	return f.up()
}

func (t *turn) effects() error {
	for i := range t.orders {
		if !t.doing(i, Use) {
			continue
		}
		order, user := &t.orders[i], &t.Combatants[i].Fighter
		by := user.ID
		cost, costs := fight.Cost(&user.Character, order.Effect)
		first, fatigue := len(t.out.Effects), user.Fatigue
		user.Character, _ = t.Combatants[i].pay(order.Effect) // checked with the order
		for _, id := range order.targets() {
			target, _ := t.find(id) // checked with the order
			if err := t.affect(&by, target, order.Effect); err != nil {
				return err
			}
			t.out.Effects[first].Fatigue = user.Fatigue - fatigue
		}
		if !costs {
			continue
		}
		if err := t.affect(&by, &t.Combatants[i], cost); err != nil {
			return err
		}
	}
	return nil
}

// settle applies what is owing to the whole fight, which is told after the ageing of conditions.
func (t *turn) settle() error {
	note := func(impact ruleset.Impact) { t.out.Aged = append(t.out.Aged, impact) }
	return t.roster().Settle(func(by, on int, e ruleset.Effect) error {
		err := t.affect(&t.Combatants[by].Fighter.ID, &t.Combatants[on], e)
		if err == nil {
			last := len(t.out.Effects) - 1
			note(t.out.Effects[last].Impact)
			t.out.Effects = t.out.Effects[:last]
		}
		return err
	}, note)
}

// affect applies an effect. With no one to use it, the target throws its dice.
func (t *turn) affect(by *int, c *Combatant, e ruleset.Effect) error {
	f := &c.Fighter
	thrower := cmp.Or(by, &f.ID)
	gone := fight.Gone(f.Status)
	next, impact, err := t.rules.apply(t.roller, Fighter(c.Armed()))(f.Character, *thrower, f.ID, e)
	if err != nil {
		return err
	}
	f.Character = next
	impact.Lapsed = impact.Lapsed || gone
	c.noteRout(&impact.Harm)
	t.out.Effects = append(t.out.Effects, Used{By: by, Impact: impact})
	return nil
}

// noteRout notes a detachment that some harm, or what followed it, has routed.
func (c *Combatant) noteRout(h *ruleset.Harm) {
	if h.Critical && h.Status == ruleset.Fled {
		c.Beaten = true
	}
	for _, impact := range h.After {
		c.noteRout(&impact.Harm)
	}
}

// attacks resolves the attacks on each target, in the order of the combatants.
func (t *turn) attacks() error {
	for i := range t.orders {
		if t.doing(i, Attack) {
			t.Combatants[i].hold(t.orders[i].Weapon)
			t.aims = t.ids.Aim(t.aims, i, t.orders[i].Target, t.orders[i].Targets)
		}
	}
	fight.Group(t.aims)
	targets := 0
	for range fight.Gangs(t.aims) {
		targets++
	}
	t.out.Blows = make([]Blow, 0, targets)
	for gang := range fight.Gangs(t.aims) {
		target := &t.Combatants[gang[0].On]
		stillHelpless := t.downed[gang[0].On] && fight.Helpless(target.Fighter.Status)
		if !target.Fighter.up() && !stillHelpless {
			continue
		}
		if err := t.attack(gang, target); err != nil {
			return err
		}
		for _, aim := range gang {
			t.rolled[aim.By] = true
		}
	}
	for i := range t.orders {
		f := &t.Combatants[i].Fighter
		if t.rolled[i] {
			fight.SpendPower(&f.Character)
			w, _ := f.weapon(t.orders[i].Weapon) // checked with the order
			f.Wear(&w)
		} else if t.orders[i].Action == Attack && f.up() {
			t.out.Lapsed = append(t.out.Lapsed, f.ID)
		}
	}
	return nil
}

func (t *turn) attack(gang []fight.Aimed, target *Combatant) error {
	best := swing{by: gang[0].By}
	var b Blow
	for _, aim := range gang {
		by := &t.Combatants[aim.By].Fighter
		w, _ := by.weapon(t.orders[aim.By].Weapon) // checked with the order
		if err := t.rules.swing(t.roller, aim.By, by, w, &target.Fighter, &best, &b); err != nil {
			return err
		}
	}
	striker := &t.Combatants[best.by]
	by, on := Fighter(striker.Armed()), Fighter(target.Armed()) // copies, since the turn may have to wait for a throw
	if err := t.rules.land(t.roller, &by, &best.weapon, &on, false, &b); err != nil {
		return err
	}
	striker.Fighter.Character = by.Character
	target.Fighter.Character = on.Character
	target.noteRout(&b.Harm)
	t.out.Blows = append(t.out.Blows, b)
	return nil
}

// age ends the turn of each on the acting side, until the fight is over.
func (t *turn) age() error {
	for i := range t.Combatants {
		c := &t.Combatants[i]
		f := &c.Fighter
		if f.Conditions.IsZero() || c.Side != t.acting || c.Aside || t.Result().Over() {
			continue
		}
		wasUp := f.up()
		if err := fight.EndTurn(t.roller, &f.Character, f.ID, true, &t.out.Aged, t.rules.apply(t.roller, Fighter(c.Armed()))); err != nil {
			return err
		}
		if wasUp && f.Detachment && f.Status == ruleset.Fled {
			c.Beaten = true
		}
	}
	return nil
}

func (t *turn) retreats() error {
	for i := range t.orders {
		if !t.doing(i, Retreat) {
			continue
		}
		if _, err := t.save(&t.Combatants[i], forRetreat, ruleset.DEX, "the retreat"); err != nil {
			return err
		}
	}
	return nil
}

// save makes a save. A passed retreat and failed morale leave the fighter Fled.
func (t *turn) save(c *Combatant, purpose string, ability ruleset.Stat, label string) (passed bool, err error) {
	f := &c.Fighter
	if t.out.Saves == nil {
		t.out.Saves = make([]Save, 0, 4) // they seldom come singly
	}
	roll, err := dice.Save{Score: f.Score(ability).Now}.Roll(t.roller, dice.Label{Who: f.ID, For: label})
	if err != nil {
		return false, err
	}
	getsAway := purpose == forRetreat && roll.Passed
	breaks := purpose == forMorale && !roll.Passed
	flees := getsAway || breaks
	if flees {
		f.Status = ruleset.Fled
	}
	t.out.Saves = append(t.out.Saves, Save{For: purpose, Who: f.ID, Roll: roll, Flees: flees})
	return roll.Passed, nil
}
