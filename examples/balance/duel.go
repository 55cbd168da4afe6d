package main

import (
	"context"
	"strconv"

	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/solve"
)

const average = "6 HP, 12 STR, sword (d6)"

func duelOf(a, b string) duel.State {
	return duel.New(fighter(duel.Rules{}.FromBlock, a), fighter(duel.Rules{}.FromBlock, b))
}

func bonuses() string {
	t := newTable("Weapon", "Parry / Push bonus", "Push", "Parry", "Feint")
	for _, c := range []struct {
		die         string
		parry, push int
	}{{"d6", 2, 5}, {"d8", 2, 5}, {"d10", 2, 5}, {"d6", 2, 2}, {"d6", 1, 5}} {
		s := duelOf("6 HP, 12 STR, sword "+c.die, "6 HP, 12 STR, sword "+c.die)
		g := duel.Game{Rules: duel.Rules{ParryBonus: duel.Set(c.parry), PushBonus: duel.Set(c.push)}}
		mix := must(solved(g, s).At(s)).Mix[0]
		t.row(c.die, "+"+strconv.Itoa(c.parry)+" / +"+strconv.Itoa(c.push), percent(mix[0].Chance), percent(mix[1].Chance), percent(mix[2].Chance))
	}
	return t.String()
}

func lethality() string {
	t := newTable("Fight", "Rounds", "Both fall", "The first is killed outright")
	add := func(name string, o solve.Odds) {
		t.row(name, rounds(o), percent(o.Draw), percent(o.Dead))
	}
	s := duelOf(average, average)
	for _, armor := range []int{0, 2} {
		f := s.Fighters[0]
		f.Armor = armor
		both := [2]combat.Fighter{combat.Fighter(f), combat.Fighter(f)}
		both[1].ID = 1
		o := solved(combat.Game{Rules: combat.Rules{Scars: ruleset.Off}}, combat.State{Fighters: both}).Odds()
		o.Rounds /= 2 // the solver counts turns
		add("ordinary, Armor "+strconv.Itoa(armor), o)
	}
	best, random := solved(duel.Game{}, s), solve.Random(duel.Game{})
	add("duel, random play", must(best.Play(context.Background(), random, random)).Odds())
	add("duel, optimal play", best.Odds())
	return t.String()
}

func reading() string {
	t := newTable("The reader", "Optimal opponent", "Random", "Pushes 60%", "Always Pushes")
	var habit solve.Strategy[duel.State, duel.Action] = func(duel.State, int) (solve.Mix[duel.Action], error) {
		return solve.Mix[duel.Action]{{Choice: duel.Push, Chance: 0.6}, {Choice: duel.Parry, Chance: 0.2}, {Choice: duel.Feint, Chance: 0.2}}, nil
	}
	for _, scores := range []string{"6 HP, 12 STR", "4 HP, 10 STR", "2 HP, 8 STR"} {
		best := solved(duel.Game{}, duelOf(scores+", sword (d6)", average))
		against := func(st solve.Strategy[duel.State, duel.Action]) string {
			return percent(must(best.Reply(context.Background(), 0, st)).Odds().Win)
		}
		t.row(scores, percent(best.Odds().Win), against(solve.Random(duel.Game{})), against(habit), against(solve.Always[duel.State](duel.Push)))
	}
	return t.String()
}

func modes() string {
	t := newTable("Mode", "Knight wins", "Fencer wins", "Rounds")
	s := duelOf("6 HP, 2 Armor, 16 STR, 8 DEX, sword (d6)", "6 HP, 12 STR, 16 DEX, sword (d6)")
	for _, mode := range []duel.Mode{duel.Standard, duel.ByDEX, duel.BySTR, duel.Relative, duel.Fast} {
		o := solved(duel.Game{Rules: duel.Rules{Mode: mode}}, s).Odds()
		t.row(mode, percent(o.Win), percent(o.Lose), rounds(o))
	}
	return t.String()
}
