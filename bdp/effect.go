package bdp

import (
	"fmt"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Cast is an effect, and what it did to each of its targets.
type Cast struct {
	By      *story.Who     `json:"by,omitzero"` // nil for the referee's, and for a condition that ages
	Effect  ruleset.Effect `json:"effect"`
	Targets []Affected     `json:"targets"`
	Fatigue int            `json:"fatigue,omitzero"` // that its user paid
}

// Affected is what an effect did to one fighter.
type Affected struct {
	Impact    ruleset.Impact `json:"impact"` // its Status is the one after Critical
	Critical  Critical       `json:"critical,omitzero"`
	Sacrifice Gear           `json:"sacrifice,omitzero"` // destroyed to ignore the damage
	Reeling   bool           `json:"reeling,omitzero"`   // Shock made them fail the save
	Pushed    bool           `json:"pushed,omitzero"`    // to Near, by a bolt's force
	Traits    []TraitUse     `json:"traits,omitzero"`
}

// A delivery is what changes how an effect's damage lands. The zero value changes nothing.
type delivery struct {
	sacrifice Gear         // that the target has declared
	ability   ruleset.Stat // loses what gets past HP, in place of STR
	pierces   int          // so much Armor
	feedback  bool         // it meets HP even in a full inventory, and leaves no Scar
}

// affect applies an effect to the combatant at on. The one at by throws its dice.
func (s *scene) affect(by, on int, e ruleset.Effect, how delivery) (a Affected, err error) {
	victim := s.cast[on]
	err = s.suffer(by, on, e, how, &a)
	if err == nil {
		err = s.settle(&a.Traits)
	}
	if err != nil { // a round that waits for a die shows none of the effect
		s.cast[on] = victim
	}
	return a, err
}

func (s *scene) suffer(by, on int, e ruleset.Effect, how delivery, a *Affected) (err error) {
	f := s.fighter(on)
	d := s.damageTo(f)
	d.Direct = f.laden() && !how.feedback
	d.Scars = d.Scars && !how.feedback
	d.Ability = how.ability
	d.Averted = how.sacrifice != NoGear
	if e.Kind == ruleset.Damages {
		in, err := s.incoming(on, Incoming{Effect: e})
		if err != nil {
			return err
		}
		d.Roll = in.Damage
		if !e.IgnoresArmor {
			d.Armor = max(0, in.Armor+f.ExtraArmor-how.pierces)
		}
	}
	a.Reeling = e.Kind != ruleset.ShakesOff && f.up() && f.reels(e.Save)
	if a.Reeling {
		e.Save = 0
		e.Difficulty = 0
	}
	f.Character, a.Impact, err = fight.Resolve(s.rollerOf(on), e, s.fighter(by).ID, f.ID, f.Character, d)
	if err != nil {
		return err
	}
	s.destroyIfSpent(f)
	s.skilled = s.skilled || a.Impact.Given && f.skilled()
	if d.Averted && a.Impact.Amount > d.Armor { // or the gear was not needed
		a.Sacrifice = how.sacrifice
		a.Impact.Harm.HPLost = f.sacrifice(how.sacrifice)
	}
	if a.Impact.Harm.Critical {
		err = s.critical(on, false, false, &a.Critical)
		a.Impact.Harm.Status = f.Status
		a.Impact.Changed = !f.up()
	}
	a.Impact.Status = f.Status
	return err
}

// follow applies the effects that follow something that the combatant at by has done, and appends each to a record.
func (s *scene) follow(by, on int, effects ruleset.List[ruleset.Effect], record *[]Affected) error {
	for e := range effects.All() {
		if !fight.Follows(e, s.fighter(on).Status) {
			continue
		}
		affected, err := s.affect(by, on, e, delivery{})
		if err != nil {
			return err
		}
		*record = append(*record, affected)
	}
	return nil
}

// useEffect resolves a combatant's effect on each of its targets, if that is their action.
func (x *round) useEffect(i int) error {
	in, caster := &x.intentions[i], x.fighter(i)
	if !x.does(i, Use) {
		return nil
	}
	if !caster.up() {
		x.log.lapse(caster, isDown)
		return nil
	}
	paid, err := fight.Pay(caster.shared(), in.Effect)
	if err != nil { // a reaction has filled their last slot since
		x.log.lapse(caster, cannotPay)
		return nil //nolint:nilerr // the lapse is the outcome
	}
	cost, costs := fight.Cost(&caster.Character, in.Effect)
	cast := &Cast{By: kept(caster.who()), Effect: in.Effect, Targets: []Affected{}, Fatigue: paid.Fatigue - caster.Fatigue}
	caster.Character = paid
	x.log.add(Incident{Cast: cast})
	for id := range in.Targets.All() {
		j := x.ids.Of(id)
		affected, err := x.send(i, j, in.Effect, delivery{})
		if err != nil {
			return err
		}
		cast.Targets = append(cast.Targets, affected)
	}
	if !costs {
		return nil
	}
	return x.follow(i, i, ruleset.ListOf(cost), &cast.Targets)
}

// send is affect for an effect that a combatant aims, against which its target may make a sacrifice.
func (x *round) send(i, j int, e ruleset.Effect, how delivery) (_ Affected, err error) {
	how.sacrifice, err = x.askSacrifice(i, j, e)
	if err != nil {
		return Affected{}, fmt.Errorf("the response of fighter %d: %w", x.fighter(j).ID, err)
	}
	return x.affect(i, j, e, how)
}

// askSacrifice asks the target of i's effect whether to destroy gear against its
// damage, which is a special blow.
func (x *round) askSacrifice(i, j int, e ruleset.Effect) (Gear, error) {
	c := &x.cast[j]
	target := &c.Fighter
	heeds := target.up() && !target.idle() && !c.Unaware
	if e.Kind != ruleset.Damages || !heeds || x.react == nil || c.Always != 0 || !x.canSacrificeAny(j, true) {
		return NoGear, nil
	}
	response, err := x.react(*target, []Strike{{Attacker: *x.fighter(i), Special: true, Effect: e}})
	if err != nil {
		return NoGear, err
	}
	a := attack{scene: &x.scene, target: j, strikes: []strike{{by: i, special: true, effect: true}}}
	return response.Sacrifice, a.check(response)
}
