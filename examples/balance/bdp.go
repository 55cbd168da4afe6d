package main

import (
	"context"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

// parryOnly leaves out the other reactions, and so most of the states.
type parryOnly struct{ bdp.Game }

func (parryOnly) Choices(bdp.State, int) []bdp.Reaction { return []bdp.Reaction{bdp.Parry} }

func (parryOnly) Size(s bdp.State) int { return s.Fighters[0].STR.Now * s.Fighters[1].STR.Now }

func (parryOnly) StepsFit(any) bool { return true }

func parries() string {
	t := newTable("Edition", "Falls to the first parry", "Loses the fight", "Rounds")
	swordsman, goblin := fighter(bdp.Rules{}.FromBlock, "18 HP, 18 STR, longsword (d8)"), fighter(bdp.Rules{}.FromBlock, "2 HP, 8 STR, dagger (d6)")
	for i, rules := range []bdp.Rules{bdp.OldEdition(), {}} {
		falls := must(odds.Of(context.Background(), func(r dice.Roller) (bool, error) {
			out, err := rules.Attack(r, bdp.Strike{Attacker: swordsman}, goblin, bdp.Response{Reaction: bdp.Parry})
			return out.Attacker.Status != ruleset.Up, err
		})).Chance(func(fell bool) bool { return fell })
		var g solve.Game[bdp.State, bdp.Reaction] = parryOnly{bdp.Game{Rules: rules}}
		o := solved(g, bdp.New(swordsman, goblin)).Odds()
		t.row([]string{"before 1.32", "1.32"}[i], percent(falls.Float()), percent(o.Lose), rounds(o))
	}
	return t.String()
}
