package main

import (
	"context"

	"example.com/riposte"
	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// parryOnly is a fight in which both Parry every round.
type parryOnly struct{ rules bdp.Rules }

func (parryOnly) Choices(bdp.State, int) []bdp.Reaction { return []bdp.Reaction{bdp.Parry} }

func (parryOnly) Roster(s bdp.State) []ruleset.Member {
	return bdp.EncounterGame{}.Roster(bdp.NewEncounter(s.Fighters[:1], s.Fighters[1:]))
}

func (parryOnly) Result(s bdp.State) ruleset.Result { return s.Result }

func (parryOnly) Size(s bdp.State) int { return s.Fighters[0].STR.Now * s.Fighters[1].STR.Now }

func (g parryOnly) Play(r dice.Roller, _ ruleset.Ask, s bdp.State, _ map[int]bdp.Reaction) (bdp.State, bdp.Outcome, error) {
	out, err := g.rules.Resolve(r, s, bdp.Parry, bdp.Parry)
	return out.Next, out, err
}

func parries() string {
	t := newTable("Edition", "Falls to the first parry", "Loses the fight", "Rounds")
	swordsman, goblin := fighter(bdp.Rules{}.FromBlock, "18 HP, 18 STR, longsword (d8)"), fighter(bdp.Rules{}.FromBlock, "2 HP, 8 STR, dagger (d6)")
	for i, rules := range []bdp.Rules{{Edition: bdp.EditionOld}, {}} {
		falls := must(odds.Of(context.Background(), func(r dice.Roller) (bool, error) {
			out, err := rules.Attack(r, bdp.Strike{Attacker: swordsman}, goblin, bdp.Response{Reaction: bdp.Parry})
			return out.Attacker.Status != ruleset.Up, err
		})).Chance(func(fell bool) bool { return fell })
		o := solved(parryOnly{rules}, bdp.New(swordsman, goblin)).Odds()
		t.row([]string{"before 1.32", "1.32"}[i], percent(falls.Float()), percent(o.Lose), rounds(o))
	}
	return t.String()
}

// reactions gives the worth of each answer to a mirror fight's first attack, as it is played.
func reactions() string {
	t := newTable("Weapons", "Free slots", "Take it ±", "Block ±", "Dodge ±", "Parry ±", "Fight Back ±")
	for _, c := range []struct {
		weapon string
		free   int
	}{{"shortsword (d6)", 3}, {"shortsword (d6)", 1}, {"club (d10)", 3}} {
		block := "6 HP, 12 STR, " + c.weapon
		gear := bdp.MaxSlots - fighter(bdp.Rules{}.FromBlock, block).Slots() - c.free
		m, _, err := riposte.Games().Start(host.Setup{
			Game: "bdp", Rules: []byte(`{"range":"close"}`), Options: match.Options{Seed: dice.NewSeeded(1)},
			Entrants: []host.Entrant{{Block: block, Gear: gear, Side: dice.First}, {Block: block, Gear: gear, Side: dice.Second, Player: true}},
		})
		next := func() host.Question { return must(must(m, err).View(match.Referee, 0)).Questions[0] }
		must(0, m.Answer(match.Referee, next().ID, "attack"))
		must(0, m.Answer(match.Referee, next().ID, "attack"))
		row := []any{c.weapon, c.free}
		advice := must(m.Advise(context.Background(), match.Referee, next().ID, host.Inquiry{Trials: 10_000}))
		for _, worth := range advice.Offers[:5] {
			row = append(row, percent(worth.Win.Share))
		}
		t.row(row...)
	}
	return t.String()
}
