package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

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

// A phase is the next step of an exchange.
type phase uint8

// The phases, in the order that they can come.
const (
	settled    phase = iota
	parrying         // both sides of a Parry roll
	swinging         // the next attacker rolls
	choosing         // the highest roll is known
	meeting          // the blow meets Heavy and Counter
	landing          // it meets Armor, HP and STR
	rebounding       // a trait's effect befalls the one who struck
	answering        // the target rolls to Fight Back
	tiring           // the reaction's Fatigue
)

// An exchange is the progress of the attacks of one moment on one target. It holds
// all that the steps to come depend on, and is comparable. What has been rolled goes
// to a record, which no rule reads.
type exchange struct {
	phase    phase
	target   int
	response Response
	tripped  bool // the target was, when the attacks came
	tires    bool // their reaction costs a Fatigue

	next     int  // the strike to roll
	best     int  // the strike whose roll is the highest so far
	blow     blow // the highest so far, and then the one on its way
	delayed  blow // an attacker's, while a Fight Back comes first
	rebounds ruleset.List[ruleset.Effect]

	earned [2]earned // by the attacker's blow, and by the target's
}

// earned is what a blow does beyond its two fighters, which only a round can apply.
type earned struct {
	by, on             int
	push, sweep, again bool
}

// beginExchange returns the attacks on a target who has declared a response.
func (s *scene) beginExchange(target int, response Response, record *Exchange) exchange {
	f := s.fighter(target)
	record.Target = f.who()
	record.Reaction = response.Reaction
	x := exchange{phase: swinging, target: target, response: response, tripped: f.Tripped, tires: s.rules.tires(f, response.Reaction)}
	if response.Reaction == Parry {
		x.phase = parrying
	}
	return x
}

// beginAnswer returns an attack in return, by the target of a strike.
func beginAnswer(target int, reaction Reaction) exchange {
	return exchange{phase: answering, target: target, response: Response{Reaction: reaction}}
}

// subject returns the one fighter whose HP, STR or Fatigue the next step reads, or -1.
func (x *exchange) subject() int {
	switch x.phase {
	case landing:
		return x.blow.on
	case rebounding:
		return x.blow.by
	case tiring:
		return x.target
	default:
		return -1
	}
}

func (x *exchange) run(roller dice.Roller, s *scene, strikes []strike, record *Exchange) error {
	for x.phase != settled {
		if err := x.step(roller, s, strikes, record); err != nil {
			return err
		}
	}
	return nil
}

func (x *exchange) step(roller dice.Roller, s *scene, strikes []strike, record *Exchange) error {
	switch x.phase {
	case parrying:
		return x.parry(roller, s, &strikes[x.response.Against], record)
	case swinging:
		return x.swing(roller, s, strikes, record)
	case choosing:
		x.choose(s, strikes, record)
	case meeting:
		x.meet(s, strikes, record)
	case landing:
		return x.land(roller, s, strikes, record)
	case rebounding:
		return x.rebound(roller, s, strikes, record)
	case answering:
		return x.answer(roller, s, &strikes[x.response.Against], record)
	case tiring:
		x.tire(s, record)
	case settled:
	}
	return nil
}

// parry has both sides roll. The higher roll goes straight to the other's STR.
func (x *exchange) parry(roller dice.Roller, s *scene, st *strike, record *Exchange) error {
	var rolls [2]DamageRoll
	attack, err := s.rollStrike(roller, st, x.target, Parry, &rolls[0])
	if err != nil {
		return err
	}
	answer, err := s.rollAnswer(roller, x.target, st.by, x.response.NonLethal, &rolls[1])
	if err != nil {
		return err
	}
	record.ParryRolls = rolls
	switch {
	case attack.value == answer.value:
		x.phase = swinging
		return nil
	case attack.value > answer.value:
		x.blow = attack
		record.Parry.Roll = rolls[0]
	default:
		x.blow = answer
		record.Parry.Roll = rolls[1]
	}
	x.blow.parried()
	x.phase = landing
	return nil
}

// swing rolls the next strike, and keeps it if it is the highest so far.
func (x *exchange) swing(roller dice.Roller, s *scene, strikes []strike, record *Exchange) error {
	i := x.next
	parried := x.response.Reaction == Parry && i == x.response.Against
	if !parried && (s.fighter(x.target).up() || strikes[i].helpless) {
		var roll DamageRoll
		b, err := s.rollStrike(roller, &strikes[i], x.target, x.response.Reaction, &roll)
		if err != nil {
			return err
		}
		first := x.blow.part == noPart
		if first || b.value > x.blow.value {
			x.blow = b
			x.best = i
			roll, record.Blow.Roll = record.Blow.Roll, roll
		}
		if !first {
			record.Others = append(record.Others, roll)
		}
	}
	x.next++
	if x.next == len(strikes) {
		x.phase = choosing
	}
	return nil
}

// choose sends the highest roll on its way, unless a Fight Back comes before it.
func (x *exchange) choose(s *scene, strikes []strike, record *Exchange) {
	target := s.fighter(x.target)
	if x.tripped {
		target.Tripped = false
	}
	forestalled := x.best == x.response.Against && x.forestalls(s, &strikes[x.best])
	x.blow.sacrifice = x.response.Sacrifice
	x.tripped = false
	x.next = 0
	x.best = 0
	switch {
	case x.blow.part == noPart:
		x.windUp(s)
	case x.blow.value == 0:
		record.Blow.Fate = wasNegated
		record.Blow.On = target.who()
		x.afterBlow(s, strikes, record)
	case forestalled:
		record.Forestall = true
		x.delayed = x.blow
		x.blow = blow{}
		x.phase = answering
	default:
		x.phase = meeting
	}
}

// forestalls reports whether the old Reach lets a Fight Back come first.
func (x *exchange) forestalls(s *scene, st *strike) bool {
	if !s.rules.oldReach() || x.response.Reaction != FightBack || !st.approaching || !x.blow.melee {
		return false
	}
	for _, w := range s.fighter(x.target).wielded(BothHands) {
		if w != nil && x.blow.value < int(w.OldReach) && s.rules.length(&x.blow.weapon) < s.rules.length(w) {
			return true
		}
	}
	return false
}

// meet lets a low roll miss by Heavy, or be turned on its attacker by Counter.
func (x *exchange) meet(s *scene, strikes []strike, record *Exchange) {
	b := &x.blow
	if b.value <= int(b.weapon.Tags.Heavy) {
		told := record.of(b.part)
		told.Fate = hasMissed
		if b.value == 0 {
			told.Fate = wasNegated
		}
		told.On = s.fighter(b.on).who()
		x.afterBlow(s, strikes, record)
		return
	}
	counterable := b.melee && !b.blast && b.direct != wasUnaware
	if counterable && b.value <= s.rules.counter(s.fighter(b.on)) && s.harms(b.on, b.by) {
		sparing := b.on == x.target && x.response.NonLethal
		merciful := s.fighter(b.on).Merciful || sparing
		*b = blow{part: b.part, by: b.on, on: b.by, value: b.value, countered: true, nonLethal: merciful}
	}
	x.phase = landing
}

func (x *exchange) land(roller dice.Roller, s *scene, strikes []strike, record *Exchange) error {
	told := record.of(x.blow.part)
	rebounds, err := s.land(roller, &x.blow, told)
	if err != nil {
		return err
	}
	if told.Pushed || told.Sweep || told.Again {
		x.earned[x.blow.part.side()] = earned{x.blow.by, x.blow.on, told.Pushed, told.Sweep, told.Again}
	}
	if rebounds.IsZero() {
		x.afterBlow(s, strikes, record)
		return nil
	}
	x.blow = blow{part: x.blow.part, by: x.blow.by}
	x.rebounds = rebounds
	x.phase = rebounding
	return nil
}

func (x *exchange) rebound(roller dice.Roller, s *scene, strikes []strike, record *Exchange) error {
	striker := &s.cast[x.blow.by]
	if err := s.rules.follow(roller, striker.Fighter.ID, striker, x.rebounds, record.of(x.blow.part)); err != nil {
		return err
	}
	x.rebounds = ruleset.List[ruleset.Effect]{}
	x.afterBlow(s, strikes, record)
	return nil
}

// afterBlow goes on to whatever follows the blow that is now over.
func (x *exchange) afterBlow(s *scene, strikes []strike, record *Exchange) {
	over := x.blow.part
	x.blow = blow{}
	st := &strikes[x.response.Against]
	target := s.fighter(x.target)
	bothUp := target.up() && s.fighter(st.by).up()
	able := !x.earned[0].push && target.reaches(st.at) && !target.idle()
	delayed := x.delayed
	x.delayed = blow{}
	switch {
	case over == parryPart:
		x.phase = swinging
	case delayed.part != noPart && bothUp:
		x.blow = delayed
		x.blow.part = delayedPart
		x.phase = meeting
	case delayed.part != noPart:
		record.Others = append(record.Others, record.Blow.Roll)
		record.Blow = Blow{}
		x.windUp(s)
	case over == attackPart && x.response.Reaction == FightBack && bothUp && able:
		x.phase = answering
	default:
		x.windUp(s)
	}
}

func (x *exchange) answer(roller dice.Roller, s *scene, st *strike, record *Exchange) error {
	var roll DamageRoll
	b, err := s.rollAnswer(roller, x.target, st.by, x.response.NonLethal, &roll)
	if err != nil {
		return err
	}
	record.FightBack.Roll = roll
	x.blow = b
	x.phase = meeting
	return nil
}

// windUp ends the exchange, after the Fatigue of a reaction that costs one.
func (x *exchange) windUp(s *scene) {
	tires := x.tires
	*x = exchange{target: x.target, earned: x.earned}
	if tires && s.fighter(x.target).up() {
		x.phase = tiring
	}
}

// tire adds the Fatigue, unless an Injury has taken the last slot meanwhile.
func (x *exchange) tire(s *scene, record *Exchange) {
	target := s.fighter(x.target)
	if !target.laden() {
		target.Fatigue++
		record.Fatigue = true
	}
	x.phase = settled
}

// side returns 1 for the target's blow, and 0 for an attacker's.
func (p part) side() int {
	if p == answerPart {
		return 1
	}
	return 0
}

// of returns the record of one of the exchange's blows.
func (x *Exchange) of(p part) *Blow {
	switch p {
	case parryPart:
		return &x.Parry
	case answerPart:
		return &x.FightBack
	default:
		return &x.Blow
	}
}

// harms reports whether the attacks of one fighter can harm another.
func (s *scene) harms(by, on int) bool {
	_, traits := s.rules.causes(s.fighter(by), BothHands, s.fighter(on))
	return !traits.harmless
}
