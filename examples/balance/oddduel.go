package main

import (
	"context"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

// cards looks at every state of some fights for one where a card beats Attack.
func cards() string {
	t := newTable("Rules", "Fights", "States", "Where another card is better than Attack")
	blocks := []string{
		"4 HP, 10 STR, 10 DEX, 10 WIL, sword (d6)", "2 HP, 6 STR, 18 DEX, 18 WIL, knife (d4)", "3 HP, 3 Armor, 16 STR, 4 DEX, 4 WIL, maul (d10)",
	}
	for _, c := range []struct {
		name  string
		rules oddduel.Rules
	}{
		{"as written", oddduel.Rules{}},
		{"attacker wins draws", oddduel.Rules{AttackerWinsDraws: true}},
		{"unopposed dodge", oddduel.Rules{UnopposedDodge: true}},
		{"noticing", oddduel.Rules{Noticing: oddduel.NoticingOn}},
	} {
		fights, states, better := 0, 0, 0
		for i, a := range blocks {
			for _, b := range blocks[i:] {
				g := &listed{Game: oddduel.Game{Rules: c.rules}, states: map[oddduel.State]bool{}}
				best := solved(g, oddduel.New(fighter(c.rules.FromBlock, a), fighter(c.rules.FromBlock, b)))
				for s := range g.states {
					worth := must(best.At(s)).Worth
					if slices.Max(worth[0]) > worth[0][0]+1e-9 || slices.Max(worth[1]) > worth[1][0]+1e-9 {
						better++
					}
				}
				fights++
				states += len(g.states)
			}
		}
		t.row(c.name, fights, states, better)
	}
	return t.String()
}

// listed notes each state in which the solver begins a round.
type listed struct {
	oddduel.Game
	states map[oddduel.State]bool
}

func (g *listed) Choices(s oddduel.State, seat int) []oddduel.Card {
	g.states[s] = true
	return g.Game.Choices(s, seat)
}

func (*listed) StepsFit(any) bool { return true }

// allies simulates two against a brute, who always Attacks the first of them.
func allies() string {
	t := newTable("The one attacked plays", "The two win", "The one attacked falls")
	hero, brute := fighter(oddduel.Rules{}.FromBlock, "4 HP, 12 STR, 14 DEX, sword (d6)"), fighter(oddduel.Rules{}.FromBlock, "10 HP, 1 Armor, 14 STR, maul (d10)")
	start := oddduel.NewMelee([]oddduel.Fighter{hero, hero}, []oddduel.Fighter{brute})
	for _, card := range []oddduel.Card{oddduel.Attack, oddduel.Block, oddduel.Dodge} {
		estimate := func(judge func(oddduel.Melee) ruleset.Result) string {
			win := must(solve.Simulate(context.Background(), solve.Simulation{Trials: 20_000, Seed: 1}, func(r dice.Roller) (solve.Trial, error) {
				end, err := gangUp(r, start, card)
				return solve.Trial{Result: judge(end)}, err
			})).Win
			return fmt.Sprintf("%.0f%% ± %.1f", 100*win.Share, 50*(win.High-win.Low))
		}
		t.row(card, estimate(oddduel.Melee.Result), estimate(func(m oddduel.Melee) ruleset.Result {
			return ruleset.ResultOf(ruleset.Up, m.Combatants[0].Fighter.Status) // a "win" is their fall
		}))
	}
	return t.String()
}

func gangUp(r dice.Roller, m oddduel.Melee, card oddduel.Card) (oddduel.Melee, error) {
	for !m.Result().Over() {
		standing := m.Opponents(2)
		choices := map[int]oddduel.Choice{2: {Card: oddduel.Attack, Target: standing[0]}}
		for _, id := range standing {
			choices[id] = oddduel.Choice{Card: oddduel.Attack, Target: 2}
		}
		if len(standing) == 2 {
			choices[0] = oddduel.Choice{Card: card, Target: 2, Pick: oddduel.PickAdvantage}
		}
		out, err := oddduel.Rules{}.Round(r, m, choices, nil)
		if err != nil {
			return m, err
		}
		m = out.Next
	}
	return m, nil
}
