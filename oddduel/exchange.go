package oddduel

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A player is a fighter in the course of a round.
type player struct {
	id        int
	choice    Choice
	now       Fighter
	began     *Fighter // in a melee, for a fighter who falls before their Attack
	free      bool     // has no opponent, and takes a Misc action
	idle      bool     // as the round began
	drawnOut  bool
	acted     bool // their Misc action is done, or given up
	attackers int  // whose blows are still to come
}

func (p *player) up() bool { return p.now.Status == ruleset.Up }

// begin begins the player's turn. One who is idle is taken to have played Misc, and to be done.
func (p *player) begin() {
	fight.BeginTurn(&p.now.Character)
	if fight.Idle(&p.now.Character) {
		p.idle = true
		p.acted = true
		p.choice = Choice{Card: Misc, Target: p.id}
	}
}

func (p *player) aims(c Card, at *player) bool { return p.choice.Card == c && p.choice.Target == at.id }

func (p *player) threatenedBy(other *player) {
	if other.aims(Attack, p) {
		p.attackers++
	}
}

// scores returns the fighter whose scores count.
func (p *player) scores() *Fighter {
	if !p.up() && p.began != nil {
		return p.began
	}
	return &p.now
}

func edgeOf(drawnOut bool) dice.Edge {
	if drawnOut {
		return dice.Disadvantage
	}
	return dice.NoEdge
}

// save spends the player's advantage on a save in an exchange.
func (p *player) save(f *Footing, play *Play, ability ruleset.Stat, extra dice.Edge) dice.Save {
	held := dice.NoEdge
	if f.Advantage != NoAdvantage {
		held = dice.Advantage
		play.Spent = f.Advantage
		f.Advantage = NoAdvantage
	}
	return dice.Save{Score: p.scores().Score(ability).Now, Edge: dice.Net(held, edgeOf(p.drawnOut), extra)}
}

// An exchange resolves two cards against each other, for a State or in a Melee.
type exchange struct {
	rules *Rules
	act   Act

	players []player // all whom an effect can reach
	ids     fight.Positions

	forgiving bool // an error from act fails the action, and not the round
	// withhold marks the blows as Struck and leaves them to the solver's steps.
	withhold bool
}

// drawOut resolves a Feint against a Block, which comes before all else in a round.
func drawOut(pair [2]*player, out *Exchange) {
	for seat, p := range pair {
		if p.choice.Card == Block && pair[1-seat].aims(Feint, p) {
			p.drawnOut = true
			out.Plays[seat].Feinted = true
		}
	}
}

func (x *exchange) resolve(roller dice.Roller, pair [2]*player, footing *[2]Footing, out *Exchange) error {
	var attacks [2]bool
	for seat, p := range pair {
		play := &out.Plays[seat]
		play.Who = p.id
		play.Name = p.now.Name
		play.Card = p.choice.Card
		play.DrawnOut = p.drawnOut
		play.Elsewhere = p.choice.Target != pair[1-seat].id && !p.idle
		play.Fallen = !p.up()
		play.Idle = p.idle
		attacks[seat] = p.aims(Attack, pair[1-seat]) && pair[1-seat].up()
	}
	var err error
	switch {
	case attacks[0] && attacks[1]:
		err = x.blows(roller, pair, attacks, out)
	case attacks[0]:
		err = x.attack(roller, pair, footing, 0, out)
	case attacks[1]:
		err = x.attack(roller, pair, footing, 1, out)
	default:
		err = x.manoeuvre(roller, pair, footing, out)
	}
	if err != nil {
		return err
	}
	for seat := range footing {
		f, play := &footing[seat], &out.Plays[seat]
		if f.Advantage == ByBlock {
			f.Advantage = NoAdvantage
			play.Lapsed = true
		}
		if play.Gained != NoAdvantage {
			f.Advantage = play.Gained
		}
	}
	return nil
}

// attack resolves an Attack by seat a against any card but an Attack in return.
func (x *exchange) attack(roller dice.Roller, pair [2]*player, footing *[2]Footing, a int, out *Exchange) (err error) {
	d := 1 - a
	defender, play := pair[d], &out.Plays[d]
	defender.attackers--
	card := defender.choice.Card
	inMidAction := card == Misc && !defender.acted
	distracted := card == Feint || inMidAction
	if x.rules.notices() && distracted {
		edge := dice.NoEdge
		if x.rules.Noticing == NoticingDisadvantage {
			edge = dice.Disadvantage
		}
		save := defender.save(&footing[d], play, ruleset.WIL, edge)
		play.Notice, err = save.Roll(roller, dice.Label{Who: defender.id, For: "the WIL save to notice"})
		if err != nil {
			return err
		}
		if play.Notice.Passed {
			card = Block
			defender.choice.Card = Block
		}
	}
	var lands [2]bool
	lands[a] = true
	switch {
	case card == Block || card == Dodge:
		abilities := [2]ruleset.Stat{ruleset.STR, ruleset.STR}
		if card == Dodge {
			abilities[d] = ruleset.DEX
		}
		if err := x.contest(roller, pair, footing, abilities, out); err != nil {
			return err
		}
		winner := out.Contest.Winner
		switch {
		case winner == dice.SideOf(d) && card == Block:
			play.Gained = ByBlock
			return nil
		case winner == dice.SideOf(d):
			return winDodge(defender, &footing[d], play)
		case winner == dice.Neither && !x.rules.AttackerWinsDraws:
			return nil
		}
	case card == Misc && !defender.acted:
		return x.interrupt(roller, pair, footing, lands, out)
	}
	return x.blows(roller, pair, lands, out)
}

// interrupt resolves an Attack on someone in the middle of a Misc action.
func (x *exchange) interrupt(roller dice.Roller, pair [2]*player, footing *[2]Footing, lands [2]bool, out *Exchange) (err error) {
	d := 0
	if lands[0] {
		d = 1
	}
	actor, play := pair[d], &out.Plays[d]
	save := actor.save(&footing[d], play, ruleset.DEX, dice.NoEdge)
	play.Haste, err = save.Roll(roller, dice.Label{Who: actor.id, For: "the DEX save to act first"})
	if err != nil {
		return err
	}
	if play.Haste.Passed {
		if err := x.misc(roller, actor, play, miscBefore); err != nil || !actor.up() {
			return err
		}
	}
	if err := x.blows(roller, pair, lands, out); err != nil || actor.acted {
		return err
	}
	if !actor.up() {
		play.Misc = miscLost
		play.Deed = actor.choice.deed()
	} else if actor.attackers == 0 {
		return x.misc(roller, actor, play, miscAfter)
	}
	return nil
}

// manoeuvre resolves two cards of which neither is an Attack on the other.
func (x *exchange) manoeuvre(roller dice.Roller, pair [2]*player, footing *[2]Footing, out *Exchange) error {
	if pair[0].aims(Dodge, pair[1]) && pair[1].aims(Dodge, pair[0]) && pair[0].up() && pair[1].up() {
		err := x.contest(roller, pair, footing, [2]ruleset.Stat{ruleset.DEX, ruleset.DEX}, out)
		if seat := out.Contest.Winner.Seat(); seat >= 0 {
			return winDodge(pair[seat], &footing[seat], &out.Plays[seat])
		}
		return err
	}
	open := !out.Plays[0].Feinted && !out.Plays[1].Feinted && pair[0].up() && pair[1].up()
	for seat, p := range pair {
		var err error
		other := pair[1-seat]
		unopposed := other.up() && other.choice.Card != Attack && other.choice.Card != Dodge
		switch {
		case !p.up():
		case x.rules.UnopposedDodge && p.aims(Dodge, other) && unopposed:
			open = false
			err = winDodge(p, &footing[seat], &out.Plays[seat])
		case p.aims(Misc, other) && !p.acted && p.attackers == 0:
			err = x.misc(roller, p, &out.Plays[seat], miscDone)
		}
		if err != nil {
			return err
		}
	}
	out.Open = open // not sooner, or a round that waits for an action's dice would say that nothing passed
	return nil
}

func (x *exchange) contest(roller dice.Roller, pair [2]*player, footing *[2]Footing, abilities [2]ruleset.Stat, out *Exchange) (err error) {
	var c dice.Contest
	var labels [2]dice.Label
	for seat, p := range pair {
		c[seat] = p.save(&footing[seat], &out.Plays[seat], abilities[seat], dice.NoEdge)
		out.Plays[seat].Ability = abilities[seat]
		labels[seat] = dice.Label{Who: p.id, For: "the STR contest"}
		if abilities[seat] == ruleset.DEX {
			labels[seat].For = "the DEX contest"
		}
	}
	out.Contest, err = c.Roll(roller, labels[0], labels[1])
	return err
}

func winDodge(p *player, f *Footing, play *Play) (err error) {
	play.WonPick = true
	play.Pick = p.choice.Pick
	f.OwedPick = true
	if play.Pick != PickLater {
		_, err = f.pick(play.Pick)
	}
	if play.Pick == PickAdvantage {
		play.Gained = ByDodge
	}
	return err
}

// blows rolls the damage of those who land a blow, and then applies it.
func (x *exchange) blows(roller dice.Roller, pair [2]*player, lands [2]bool, out *Exchange) error {
	if x.withhold {
		out.Plays[0].Struck = lands[0]
		out.Plays[1].Struck = lands[1]
		return nil
	}
	var blows [2]Blow // by the seat that strikes
	for seat, p := range pair {
		if !lands[seat] {
			continue
		}
		if err := x.swing(roller, p, pair[1-seat], &blows[seat]); err != nil {
			return err
		}
	}
	for seat, p := range pair {
		by := 1 - seat
		if !lands[by] {
			continue
		}
		if err := x.land(roller, pair[by], p, &blows[by]); err != nil {
			return err
		}
		out.Plays[by].Struck = true
		out.Plays[by].Blow = blows[by]
	}
	return nil
}

// swing rolls a blow of someone who may have fallen, and so strikes as they stood before.
func (x *exchange) swing(roller dice.Roller, by, on *player, b *Blow) (err error) {
	stood := by.scores()
	w := stood.inHand()
	b.Power, b.Harmless = fight.Power(&stood.Character, &on.now.Character, *w, false, false)
	fight.SpendPower(&by.now.Character)
	by.now.Wear(w)
	if b.Harmless {
		return nil
	}
	b.Roll, err = b.Power.Replace(w.Pool()).Highest(roller, dice.Label{Who: by.id, For: "damage"})
	return err
}

func (x *exchange) land(roller dice.Roller, by, on *player, b *Blow) error {
	// What followed their own blow, or a Misc action, may have put them beyond reach.
	if b.Harmless || fight.Gone(on.now.Status) {
		return nil
	}
	d := x.rules.damageTo(&on.now.Character, on.drawnOut)
	d.Roll = b.Roll.Value
	d.Down = true
	struck, harm, err := on.now.Take(roller, on.id, d)
	if err == nil && fight.Sequels(&by.now.Character, &struck, &harm) {
		blow := fight.Blow{By: &by.now.Character, On: &struck, ByID: by.id, OnID: on.id, Melee: by.now.Weapon.Is("melee"), Alone: len(x.players) <= 2}
		err = blow.Follow(&harm, effectRules{*x.rules, roller, [2]bool{by.drawnOut, on.drawnOut}}.apply)
	}
	if err != nil {
		return err
	}
	on.now.Character = struck
	b.Armor = d.Armor
	b.Harm = harm
	return nil
}

// age ends each player's turn, until a side is down.
func (x *exchange) age(roller dice.Roller, over func() bool, aged *[]ruleset.Impact) error {
	for i := range x.players {
		p := &x.players[i]
		if p.now.Conditions.IsZero() || over() {
			continue
		}
		if err := fight.EndTurn(roller, &p.now.Character, p.id, true, aged, effectRules{*x.rules, roller, [2]bool{p.drawnOut}}.apply); err != nil {
			return err
		}
	}
	return nil
}
