package bdp

import "example.com/riposte/ruleset/story"

// An Exchange is what came of the attacks of one moment on one target. What did
// not happen is zero.
type Exchange struct {
	Target    story.Who   `json:"target"`
	Attackers []story.Who `json:"attackers,omitzero"` // in a round
	Reaction  Reaction    `json:"reaction"`
	Fatigue   bool        `json:"fatigue,omitzero"` // the reaction filled a slot

	ParryRolls [2]DamageRoll `json:"parry_rolls,omitzero"` // the attacker's and the target's
	Parry      Blow          `json:"parry,omitzero"`       // on whoever rolled lower

	Others    []DamageRoll `json:"others,omitzero"` // the rolls of several attackers that did not land
	Blow      Blow         `json:"blow,omitzero"`
	FightBack Blow         `json:"fight_back,omitzero"`
	Forestall bool         `json:"forestall,omitzero"` // FightBack came before Blow, by the old Reach
}

// An attack is the strikes of one moment on one target, as they are resolved.
type attack struct {
	*scene
	target   int
	strikes  []strike
	response Response
	record   *Exchange // which no rule reads
	tripped  bool      // the target was, when the attacks came
	taken    int       // the damage that the target has
	progress
}

// progress is what one part of an attack hands on to the next.
type progress struct {
	highest  blow // of the strikes so far
	isRivals bool // that is the strike which the response is against
	answered bool // the target has struck back
	earned   [2]earned
}

// earned is what a blow does beyond its two fighters, which only a round can apply. An attack has that of the
// attacker's blow, and then that of the target's.
type earned struct {
	by, on             int
	push, sweep, again bool
}

// resolve plays the attack, with a response that has been checked.
func (a *attack) resolve() error {
	target := a.fighter(a.target)
	a.record.Target = target.who()
	a.record.Reaction = a.response.Reaction
	defer func() { a.gang = nil }()
	tires := a.tires(target, a.response.Reaction)
	a.tripped = target.has(Tripped)
	if err := a.parry(); err != nil {
		return err
	}
	for i := range a.strikes {
		if err := a.swing(i); err != nil {
			return err
		}
	}
	if err := a.strike(); err != nil {
		return err
	}
	if err := a.fightBack(); err != nil {
		return err
	}
	if tires && target.up() && !target.laden() { // an Injury may have taken the last slot
		target.Fatigue++
		a.record.Fatigue = true
	}
	return nil
}

func (a *attack) against() *strike { return &a.strikes[a.response.Against] }

// parry has both sides roll. The higher roll goes straight to the other's STR, and fires no tag.
func (a *attack) parry() error {
	if a.response.Reaction != Parry {
		return nil
	}
	var rolls [2]DamageRoll
	a.gang = a.strikes
	winner, err := a.rollStrike(a.against(), a.target, Parry, &rolls[0])
	if err != nil {
		return err
	}
	answer, err := a.rollAnswer(a.target, a.against().by, a.response.NonLethal, &rolls[1])
	if err != nil {
		return err
	}
	tied := winner.value == answer.value
	if tied && answer.value > 0 && a.callOn(a.target, func(t *Trait) bool { return t.WinsTies }) {
		tied = false
		err = a.settle(&rolls[1].Traits)
	}
	a.record.ParryRolls = rolls
	if tied || err != nil {
		return err
	}
	a.record.Parry.Roll = rolls[0]
	if answer.value >= winner.value {
		winner = answer
		a.record.Parry.Roll = rolls[1]
	}
	winner.goDirect(lostParry)
	winner.extra = 0
	return a.deal(&winner, &a.record.Parry, new(earned))
}

// swing rolls a strike that has not been parried, and keeps it if it is the highest so far.
func (a *attack) swing(i int) error {
	parried := a.response.Reaction == Parry && i == a.response.Against
	if parried || !a.fighter(a.target).up() && !a.strikes[i].helpless {
		return nil
	}
	var roll DamageRoll
	a.gang = a.strikes
	b, err := a.rollStrike(&a.strikes[i], a.target, a.response.Reaction, &roll)
	if err != nil {
		return err
	}
	first := !a.highest.rolled
	if first || b.value > a.highest.value {
		a.highest = b
		a.isRivals = i == a.response.Against
		roll, a.record.Blow.Roll = a.record.Blow.Roll, roll
	}
	if !first {
		a.record.Others = append(a.record.Others, roll)
	}
	return nil
}

// strike lands the highest roll. By the old Reach, a Fight Back may come before it.
func (a *attack) strike() error {
	b := a.highest
	a.highest = blow{}
	if a.tripped {
		a.fighter(a.target).end(Tripped)
	}
	if !b.rolled {
		return nil
	}
	b.sacrifice = a.response.Sacrifice
	if a.forestalls(&b) {
		a.record.Forestall = true
		if err := a.answer(); err != nil {
			return err
		}
	}
	if a.answered && !a.bothUp() {
		a.record.Others = append(a.record.Others, a.record.Blow.Roll)
		a.record.Blow = Blow{}
		return nil
	}
	return a.meet(b, &a.record.Blow, &a.earned[0])
}

func (a *attack) forestalls(b *blow) bool {
	charged := a.isRivals && a.against().approaching && b.melee
	if !a.edition.oldReach || a.response.Reaction != FightBack || !charged {
		return false
	}
	for _, h := range a.fighter(a.target).wielded(BothHands).all() {
		if b.value < int(h.OldReach) && b.length < a.edition.length(h) {
			return true
		}
	}
	return false
}

func (a *attack) bothUp() bool { return a.fighter(a.target).up() && a.fighter(a.against().by).up() }

// fightBack has a target who has taken the blow attack in return, if they still can.
func (a *attack) fightBack() error {
	target := a.fighter(a.target)
	able := !a.earned[0].push && target.reaches(a.against().at) && !target.idle()
	if a.response.Reaction != FightBack || a.answered || !a.bothUp() || !able {
		return nil
	}
	return a.answer()
}

// answer is an attack by the target, which nobody can react to.
func (a *attack) answer() error {
	a.answered = true
	var roll DamageRoll
	b, err := a.rollAnswer(a.target, a.against().by, a.response.NonLethal, &roll)
	if err != nil {
		return err
	}
	a.record.FightBack.Roll = roll
	return a.meet(b, &a.record.FightBack, &a.earned[1])
}

// meet lets a low roll miss by Heavy, or be turned on its attacker by Counter, and otherwise deals it.
func (a *attack) meet(b blow, record *Blow, e *earned) error {
	on := a.fighter(b.on)
	if b.value <= int(b.weapon.Tags.Heavy) {
		record.Fate = hasMissed
		if b.value == 0 {
			record.Fate = wasNegated
		}
		record.On = on.who()
		return nil
	}
	counterable := b.melee && !b.blast && b.direct != wasUnaware
	if counterable && b.value <= a.counter(on) && !harmless(on, BothHands, a.fighter(b.by)) {
		sparing := b.on == a.target && a.response.NonLethal
		b = blow{by: b.on, on: b.by, value: b.value, countered: true, nonLethal: on.Merciful || sparing}
	}
	return a.deal(&b, record, e)
}

func (a *attack) deal(b *blow, record *Blow, e *earned) error {
	err := a.land(b, record)
	if record.Pushed || record.Sweep || record.Again {
		*e = earned{b.by, b.on, record.Pushed, record.Sweep, record.Again}
	}
	if b.on == a.target {
		a.taken += record.Harm.Damage
	}
	return err
}

// counter returns the highest Counter of what a fighter holds, if they can use it.
func (s *scene) counter(f *Fighter) (x int) {
	for _, h := range f.wielded(BothHands).all() {
		if f.up() && !f.idle() {
			x = max(x, int(s.edition.tags(h.Weapon).Counter))
		}
	}
	return x
}
