package bdp

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
)

// An attackKind says where the present attack of a round came from.
type attackKind uint8

const (
	declaredAttack attackKind = iota
	gambitAnswer
	sweepAttack
	repeatAttack
)

// A bonus is the further attacks that a blow has earned. It is saved with a Bout.
type bonus struct {
	By       int  `json:"by"`
	On       int  `json:"on"`
	Sweep    bool `json:"sweep,omitzero"`
	Again    bool `json:"again,omitzero"`
	Repeats  int  `json:"repeats,omitzero"`   // made so far
	MayReact bool `json:"may_react,omitzero"` // nobody reacts to what follows a blow that nobody could react to
}

// hindrance returns what stops combatant i from attacking j, or from a gambit.
func (x *round) hindrance(i, j int) string {
	in, t, f := &x.intentions[i], &x.turns[i], x.fighter(i)
	melee := in.Action == TryGambit || !f.ranged()
	at := x.rangeOf(i, j)
	switch {
	case !f.up():
		return isDown
	case !x.fighter(j).up() && !x.stillHelpless(j):
		return targetDown
	case melee && t.pushed && j == t.target:
		return wasPushed
	case melee && at != Close || !melee && !f.reaches(at):
		return outOfRange
	case in.Break && !f.wielded(x.hands(i))[0].loose():
		return noWeapon
	}
	return ""
}

// stillHelpless reports whether a combatant was helpless when the round began, and still is.
func (x *round) stillHelpless(j int) bool {
	return j < len(x.helpless) && x.helpless[j] && fight.Helpless(x.fighter(j).Status)
}

// hands returns what the clash decided, unless a weapon has broken since.
func (x *round) hands(i int) Hands {
	if !x.fighter(i).Second.held() {
		return BothHands
	}
	return cmp.Or(x.turns[i].hands, BothHands)
}

// scheme resolves the next actor's gambit. After the last, it lists the attacks.
func (x *round) scheme(roller dice.Roller) error {
	for x.actor < x.actors {
		i := x.sequence[x.actor]
		x.actor++
		if x.does(i, TryGambit) {
			return x.gambit(roller, i, x.turns[i].target)
		}
	}
	x.actor = 0
	x.aims = x.aims[:0]
	for _, i := range x.moment() {
		if x.does(i, Attack) {
			x.aims = x.ids.Aim(x.aims, i, x.intentions[i].Target, x.intentions[i].Targets)
		}
	}
	fight.Group(x.aims)
	x.stage = aiming
	return nil
}

func (x *round) gambit(roller dice.Roller, i, j int) error {
	why := x.hindrance(i, j)
	if why != "" {
		x.log.lapse(x.fighter(i), why)
		return nil
	}
	attempt, err := x.attempt(roller, i, j, x.intentions[i].Gambit)
	if err != nil {
		return err
	}
	if x.rules.second() {
		return x.chain(roller, attempt, j, i)
	}
	if !attempt.answered() || x.fighter(j).idle() {
		return nil
	}
	x.record = new(Exchange)
	x.exchange, err = x.answerGambit(roller, i, j, x.record)
	attempt.Answer = x.record.FightBack
	x.kind = gambitAnswer
	x.resume = scheming
	x.stage = following
	return err
}

func (x *round) attempt(roller dice.Roller, by, on int, g Gambit) (*Attempt, error) {
	a, err := x.rules.gambit(roller, x.fighter(by), x.fighter(on), x.hands(by), g)
	if err != nil {
		return nil, err
	}
	x.log.add(Incident{Gambit: &a})
	if a.Works && g.Effect == Shove {
		x.push(on, by)
	}
	return &a, nil
}

// chain has two answer each other's gambits, as edition 2 lets them, beginning with the one at by.
func (x *round) chain(roller dice.Roller, last *Attempt, by, on int) (err error) {
	for tried := 1; err == nil && x.mayAnswer(last, by, on, tried); tried++ {
		response := Response{Reaction: FightBack}
		if !x.fighter(by).NPC && x.react != nil && x.cast[by].Always == 0 {
			response, err = x.react(*x.fighter(by), []Strike{{Attacker: *x.fighter(on), Gambit: last.Gambit}})
		}
		g := cmp.Or(response.Gambit, last.Gambit)
		if err := cmp.Or(err, g.validate()); err != nil || response.Reaction != FightBack {
			return err
		}
		last, err = x.attempt(roller, by, on, g)
		by, on = on, by
	}
	return err
}

func (x *round) push(who, by int) {
	x.place(who, by, Near)
	if x.turns[who].target == by {
		x.turns[who].pushed = true
	}
}

// aim gathers the attacks on the next target.
func (x *round) aim() {
	if len(x.aims) == 0 {
		x.stage = finishing
		return
	}
	gang := fight.Gang(x.aims)
	x.aims = x.aims[len(gang):]
	x.strikes = x.strikes[:0]
	for _, aim := range gang {
		in, t := &x.intentions[aim.By], &x.turns[aim.By]
		why := x.hindrance(aim.By, aim.On)
		if why != "" {
			x.log.lapse(x.fighter(aim.By), why)
			continue
		}
		st := x.strikeOf(aim.By, aim.On)
		st.hands = x.hands(aim.By)
		st.approaching = t.approaching
		st.breaks = in.Break
		st.oneOfMany = !in.Targets.IsZero()
		t.blasted = st.oneOfMany
		x.strikes = append(x.strikes, st)
	}
	if len(x.strikes) > 0 {
		x.exchange = exchange{target: gang[0].On}
		x.kind = declaredAttack
		x.resume = aiming
		x.stage = reacting
	}
}

func (x *round) strikeOf(i, j int) strike {
	in := &x.intentions[i]
	return strike{by: i, at: x.rangeOf(i, j), hands: BothHands, unaware: x.cast[j].Unaware, helpless: x.stillHelpless(j), nonLethal: in.NonLethal, special: in.Special}
}

// ask gets the target's response: their standing order if it is allowed, or else what
// react says.
func (x *round) ask() error {
	j := x.exchange.target
	target, always := x.fighter(j), cmp.Or(x.intentions[j].Always, x.cast[j].Always)
	able := false
	for reaction := Block; reaction <= FightBack; reaction++ {
		for i := range x.strikes {
			if x.forbids(j, reaction, &x.strikes[i]) != nil {
				continue
			}
			if reaction == always {
				x.respond(Response{Reaction: reaction, Against: i})
				return nil
			}
			able = true
		}
	}
	heeds := target.up() && !target.idle() && !x.strikes[0].unaware
	if always == 0 && able && x.decide != nil {
		response, err := x.askComputer(j)
		x.respond(response)
		return err
	}
	if always != 0 || x.react == nil || !heeds || !able && !x.rules.canSacrificeAny(target) {
		x.respond(Response{Reaction: NoReaction})
		return nil
	}
	strikes := make([]Strike, len(x.strikes))
	for i, st := range x.strikes {
		strikes[i] = st.public(x.fighter(st.by))
		strikes[i].Early = slices.Index(x.sequence, j) > slices.Index(x.sequence, st.by)
	}
	response, err := x.react(*target, strikes)
	if err == nil {
		err = x.checkResponse(j, x.strikes, response)
	}
	if err != nil {
		return fmt.Errorf("the response of fighter %d: %w", target.ID, err)
	}
	x.respond(response)
	return nil
}

// respond begins the exchange, with a response that has been checked.
func (x *round) respond(response Response) {
	if x.log != nil {
		x.record = new(Exchange)
		for _, st := range x.strikes {
			x.record.Attackers = append(x.record.Attackers, x.fighter(st.by).who())
		}
		x.log.attack(x.kind, x.record)
	} else if x.decide != nil {
		x.unread = Exchange{}
		x.record = &x.unread
	}
	x.exchange = x.beginExchange(x.exchange.target, response, x.record)
	x.stage = exchanging
}

// follow applies what the exchange has earned, and begins the next bonus attack.
func (x *round) follow() {
	x.noteMorale(x.record)
	earned := x.exchange.earned
	x.exchange = exchange{}
	x.strikes = x.strikes[:0]
	for side, e := range earned {
		if e.push {
			x.push(e.on, e.by)
		}
		declared := x.kind == declaredAttack || x.kind == gambitAnswer
		if declared && (e.sweep || e.again) {
			x.owed[side] = bonus{By: e.by, On: e.on, Sweep: e.sweep, Again: e.again, MayReact: side == 0}
		}
	}
	if x.kind == sweepAttack || x.kind == repeatAttack {
		x.record.Blow.Sweep = false
		x.record.FightBack.Sweep = false
	}
	for side := range x.owed {
		b := &x.owed[side]
		if x.kind == repeatAttack && b.Repeats > 0 && b.By == earned[0].by {
			b.Again = earned[0].again
		}
		if x.beginBonus(b) {
			return
		}
		*b = bonus{}
	}
	x.stage = x.resume
	x.kind = 0
	x.resume = 0
}

// beginBonus begins a bonus attack, and reports whether there was one to make.
func (x *round) beginBonus(b *bonus) bool {
	earned := b.Sweep || b.Again
	by := x.fighter(b.By)
	if !earned || !by.up() || by.idle() || !by.loaded() {
		return false
	}
	reach := by.reach()
	target := -1
	if b.Sweep {
		b.Sweep = false
		x.kind = sweepAttack
		target = x.nextEnemy(b.By, reach, b.On)
	}
	if b.Again && !x.fighter(b.On).up() {
		b.On = x.nextEnemy(b.By, reach, b.On)
		b.Again = b.On >= 0
	}
	if target < 0 && b.Again && x.threatens(b.On, b.By, reach) {
		if b.Repeats == MaxRepeats {
			x.log.lapse(x.fighter(b.By), tooManyRepeats)
			return false
		}
		b.Again = false
		b.Repeats++
		x.kind = repeatAttack
		target = b.On
	}
	if target < 0 {
		return false
	}
	st := x.strikeOf(b.By, target)
	x.exchange = exchange{target: target}
	x.stage = reacting
	if b.MayReact {
		st.hands = x.hands(b.By)
	}
	x.strikes = append(x.strikes, st)
	if !b.MayReact {
		x.respond(Response{Reaction: NoReaction})
	}
	return true
}
