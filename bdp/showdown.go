package bdp

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// MaxPasses is where a showdown of several passes is called a draw.
const MaxPasses = 100

// A Showdown is a formal duel, fought in passes. A pass is a contest of WIL, one of
// DEX and one of STR, and each winner has advantage in the next. The winner of the
// last deals an Enhanced damage roll straight to STR.
type Showdown struct {
	Form   string `json:"form"`
	Ranged bool   `json:"ranged,omitzero"` // leave out the contest of STR

	PointsOnly bool `json:"points_only,omitzero"` // no pass deals damage
}

func (s Showdown) validate() error {
	return enum.OneOf(ruleset.ErrChoice, s.Form, Friendly, ToTheDeath, ThreeTouches, BestOfThree)
}

// The terms of a showdown, as its Form.
const (
	Friendly     = "friendly"      // one pass, no damage
	ToTheDeath   = "to_the_death"  // one pass, then ordinary combat
	ThreeTouches = "three_touches" // until one has won three passes, each with damage unless PointsOnly
	BestOfThree  = "best_of_three" // until one has won two, with damage on the last
)

// A Pass is one run of contests.
type Pass struct {
	Contests []dice.ContestRoll `json:"contests"` // WIL, DEX and STR
	Winner   dice.Side          `json:"winner"`
	Blow     Blow               `json:"blow,omitzero"`
	Traits   []TraitUse         `json:"traits,omitzero"` // that bore on the contests
}

// A ShowdownOutcome is a showdown, and the two fighters after it.
type ShowdownOutcome struct {
	Passes   []Pass     `json:"passes"`
	Winner   dice.Side  `json:"winner"`
	FightOn  bool       `json:"fight_on,omitzero"` // to the death, and both still stand: go on with Rules.Resolve
	Fighters [2]Fighter `json:"fighters"`
}

// Showdown resolves a showdown. It ends early if a fighter falls.
func (r Rules) Showdown(roller dice.Roller, a, b Fighter, s Showdown) (ShowdownOutcome, error) {
	if err := cmp.Or(r.check(roller, &a, &b), s.validate()); err != nil {
		return ShowdownOutcome{}, err
	}
	both := r.facing(roller, a, b)
	var out ShowdownOutcome
	needed := map[string]int{Friendly: 1, ToTheDeath: 1, ThreeTouches: 3, BestOfThree: 2}[s.Form]
	var won [2]int
	most := MaxPasses
	if needed == 1 {
		most = 1
	}
	for out.Winner == dice.Neither && len(out.Passes) < most {
		pass, err := both.pass(s)
		seat := pass.Winner.Seat()
		if err == nil && seat >= 0 {
			won[seat]++
			hurts := s.Form == ThreeTouches || s.Form != Friendly && won[seat] == needed
			if hurts && !s.PointsOnly {
				err = both.touch(seat, &pass.Blow)
			}
			if won[seat] == needed || !both.fighter(1-seat).up() {
				out.Winner = pass.Winner
			} else if !both.fighter(seat).up() {
				out.Winner = pass.Winner.Other()
			}
		}
		if err != nil {
			return ShowdownOutcome{}, err
		}
		out.Passes = append(out.Passes, pass)
	}
	out.Fighters = [2]Fighter{*both.fighter(0), *both.fighter(1)}
	out.FightOn = s.Form == ToTheDeath && out.Fighters[0].up() && out.Fighters[1].up()
	if out.FightOn {
		out.Winner = dice.Neither
	}
	return out, nil
}

var showdownAbilities = [...]ruleset.Stat{ruleset.WIL, ruleset.DEX, ruleset.STR}

func (s *scene) pass(terms Showdown) (p Pass, err error) {
	for _, ability := range showdownAbilities {
		if ability == ruleset.STR && terms.Ranged {
			break
		}
		var c dice.Contest
		for seat := range c {
			save := s.fighter(seat).saveOf(OtherSave, ability)
			if ability == ruleset.DEX {
				save.Score += s.quickness(save.Who)
			}
			save.Advantage = save.Advantage || p.Winner == dice.SideOf(seat)
			save, err = s.consultSide(seat, onSave, save)
			if err != nil {
				return Pass{}, err
			}
			c[seat] = save.dice()
		}
		what := "the " + ability.String() + " contest"
		roll, err := c.Roll(s.roller, dice.Label{Who: s.fighter(0).ID, For: what}, dice.Label{Who: s.fighter(1).ID, For: what})
		if err != nil {
			return Pass{}, err
		}
		p.Contests = append(p.Contests, roll)
		p.Winner = roll.Winner
	}
	return p, s.settle(&p.Traits)
}

// touch deals the blow of the fighter in a seat, who has won a pass.
func (s *scene) touch(seat int, record *Blow) error {
	b, err := s.roll(&swing{strike: strike{by: seat}, on: 1 - seat, causes: Causes{Showdown: true}}, &record.Roll)
	if err != nil {
		return err
	}
	if record.Roll.Harmless {
		record.Fate = wasNegated
		record.On = s.fighter(b.on).who()
		return nil
	}
	b.goDirect(lostShowdown)
	s.fighter(b.on).end(Tripped)
	record.Roll.Broke = s.fighter(seat).spend(BothHands, false)
	return s.land(&b, record)
}

// Account tells the showdown in plain English.
func (o ShowdownOutcome) Account() ruleset.Account {
	var t story.Teller
	who := map[dice.Side]story.Who{dice.First: o.Fighters[0].who(), dice.Second: o.Fighters[1].who()}
	for _, p := range o.Passes {
		tellTraits(&t, p.Traits)
		for i, c := range p.Contests[:min(len(p.Contests), len(showdownAbilities))] {
			for seat, save := range c.Saves {
				t.Save(who[dice.SideOf(seat)], showdownAbilities[i].String(), save)
			}
		}
		if p.Winner == dice.Neither {
			t.Say("pass_drawn")
		} else {
			t.Say("pass_won", who[p.Winner])
		}
		p.Blow.tell(&t)
	}
	switch {
	case o.FightOn:
		t.Say("fight_on")
	case o.Winner == dice.Neither:
		t.Say("no_winner")
	default:
		t.Say("winner", who[o.Winner])
	}
	return t.Account
}

// MarshalJSON writes the fields and "account".
func (o ShowdownOutcome) MarshalJSON() ([]byte, error) {
	type fields ShowdownOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *ShowdownOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
