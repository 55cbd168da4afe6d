package oddduel_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
)

func drawRules(t *rapid.T) oddduel.Rules {
	on := func(label string) bool { return rapid.Bool().Draw(t, label) }
	return oddduel.Rules{
		Noticing:          []oddduel.Noticing{"", oddduel.NoticingOn, oddduel.NoticingDisadvantage}[rapid.IntRange(0, 2).Draw(t, "noticing")],
		AttackerWinsDraws: on("draws"), UnopposedDodge: on("dodge"), Scars: ruleset.Switch(rapid.IntRange(0, 2).Draw(t, "Scars")),
	}
}

func drawFighter(t *rapid.T) oddduel.Fighter {
	return oddduel.Fighter{Character: ruletest.Character().Draw(t, "character"), Weapon: ruletest.Weapon().Draw(t, "weapon")}
}

func drawChoice(t *rapid.T, targets ...int) oddduel.Choice {
	return oddduel.Choice{
		Card: rapid.SampledFrom(cards).Draw(t, "card"), Target: rapid.SampledFrom(targets).Draw(t, "target"),
		Pick: rapid.SampledFrom([]oddduel.Pick{oddduel.PickAdvantage, oddduel.PickAdvantage, oddduel.PickDisengage}).Draw(t, "pick"),
	}
}

// advantages lists what is held, by holder and opponent.
func advantages(m oddduel.Melee) map[[2]int]oddduel.Advantage {
	held := map[[2]int]oddduel.Advantage{}
	for _, e := range m.Engagements {
		held[e.IDs], held[[2]int{e.IDs[1], e.IDs[0]}] = e.Footing[0].Advantage, e.Footing[1].Advantage
	}
	return held
}

func TestTheSolversStepsAreTheRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := oddduel.New(drawFighter(t), drawFighter(t))
		for seat := range s.Footing {
			s.Footing[seat].Advantage = oddduel.Advantage(rapid.IntRange(0, 2).Draw(t, "advantage"))
			s.DrawnOut[seat] = rapid.Bool().Draw(t, "drawn out")
		}
		require.NoError(t, ruletest.TestSolver(oddduel.Game{Rules: drawRules(t)}, s))
	})
}

func TestAnExchangeAllocatesNothing(t *testing.T) {
	r, s := dice.NewSeeded(1), pair()
	s.Fighters[0].HP.Now = 1
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for i := range 100 {
			testkit.Must(oddduel.Rules{Noticing: oddduel.NoticingOn}.Resolve(r, s, cards[i%5], cards[i/5%5]))
		}
	}))
}

func FuzzState(f *testing.F) {
	testkit.FuzzJSON(f, func(s oddduel.State) { _, _ = oddduel.Rules{}.Resolve(dice.NewSeeded(1), s, attack, dodge) }, pair())
}

func FuzzRoundOutcome(f *testing.F) {
	cs := choices{0: at(dodge, 1), 1: at(attack, 0), 2: at(attack, 0)}
	testkit.FuzzJSON(f, func(o oddduel.RoundOutcome) {
		o.Account()
		_, _ = oddduel.Rules{}.Round(dice.NewSeeded(1), o.Next, cs, nil)
	}, testkit.Must(oddduel.Rules{}.Round(dice.NewSeeded(1), mob(2), cs, nil)))
}

// An exchanged is one round of a random fight between two.
type exchanged struct {
	rules  oddduel.Rules
	s      oddduel.State
	a, b   oddduel.Choice
	thrown []dice.Record
	out    oddduel.Outcome
}

func everyExchange(t *testing.T, check func(*rapid.T, exchanged)) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawRules(t), oddduel.New(drawFighter(t), drawFighter(t))
		for n := 0; n < 20 && !s.Result.Over(); n++ {
			a, b := drawChoice(t, 1), drawChoice(t, 0)
			thrown := dice.Recorder{Roller: ruletest.Roller(t)}
			out := testkit.Must(rules.Exchange(&thrown, s, a, b, nil))
			check(t, exchanged{rules, s, a, b, thrown.Records, out})
			s = out.Next
		}
	})
}

func TestNeitherSeatIsFavoured(t *testing.T) {
	everyExchange(t, func(t *rapid.T, x exchanged) {
		swapped := oddduel.New(x.s.Fighters[1], x.s.Fighters[0])
		swapped.Footing = [2]oddduel.Footing{x.s.Footing[1], x.s.Footing[0]}
		mirror := testkit.Must(x.rules.Exchange(testkit.Again(x.thrown, true), swapped, x.b, x.a, nil)).Next
		require.Equal(t, x.out.Next.Result.Winner, mirror.Result.Winner.Other())
		for seat := range 2 {
			require.Equal(t, x.out.Next.Fighters[seat], mirror.Fighters[1-seat])
			require.Equal(t, x.out.Next.Footing[seat], mirror.Footing[1-seat])
		}
		testkit.RoundTrip(t, x.out)
		testkit.RoundTrip(t, x.a)
		testkit.RoundTrip(t, oddduel.MeleeGame{Rules: x.rules})
	})
}

func TestAMeleeOfTwoIsADuel(t *testing.T) {
	everyExchange(t, func(t *rapid.T, x exchanged) {
		m := oddduel.Melee{Engagements: []oddduel.Engagement{{IDs: [2]int{0, 1}, Footing: x.s.Footing}}}
		for seat, f := range x.s.Fighters {
			m.Combatants = append(m.Combatants, oddduel.Combatant{Side: dice.SideOf(seat), Fighter: withID(seat, f)})
		}
		many := testkit.Must(x.rules.Round(testkit.Again(x.thrown, false), m, choices{0: x.a, 1: x.b}, nil))
		require.Equal(t, []oddduel.Exchange{x.out.Exchange}, many.Exchanges)
		require.Equal(t, x.out.Next.Fighters, [2]oddduel.Fighter{many.Next.Combatants[0].Fighter, withID(0, many.Next.Combatants[1].Fighter)})
		require.Equal(t, x.out.Next.Result.Ending, many.Result.Ending)
		if !x.out.Next.Result.Over() {
			require.Equal(t, x.out.Next.Footing, many.Next.Engagements[0].Footing)
		}
	})
}

func everyMeleeRound(t *testing.T, check func(t *rapid.T, m oddduel.Melee, cs choices, out oddduel.RoundOutcome)) {
	rapid.Check(t, func(t *rapid.T) {
		rules, m := drawRules(t), oddduel.Melee{}
		for id := range rapid.IntRange(2, 6).Draw(t, "fighters") {
			m = testkit.Must(m.Join(oddduel.Combatant{Side: dice.SideOf(id % 2), Fighter: withID(id, drawFighter(t))}))
			for other := range id {
				if other == id-1 || rapid.Bool().Draw(t, "engaged") {
					m = testkit.Must(m.Engage(id, other))
				}
			}
		}
		for n := 0; n < 8 && !m.Result().Over(); n++ {
			cs := choices{}
			for id := range m.Combatants {
				if opponents := m.Opponents(id); opponents != nil {
					cs[id] = drawChoice(t, opponents...)
				}
			}
			before := testkit.Must(json.Marshal(m))
			out := testkit.Must(rules.Round(ruletest.Roller(t), m, cs, nil))
			require.Equal(t, before, testkit.Must(json.Marshal(m)))
			check(t, m, cs, out)
			m = out.Next
		}
	})
}

func aimedAt(cs choices, card oddduel.Card, id int) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(cs)), func(c oddduel.Choice) bool { return c.Card == card && c.Target == id })
}

func TestOnlyAnAttackDoesHarm(t *testing.T) {
	everyMeleeRound(t, func(t *rapid.T, m oddduel.Melee, cs choices, out oddduel.RoundOutcome) {
		for id, c := range m.Combatants {
			require.True(t, aimedAt(cs, attack, id) || c == out.Next.Combatants[id])
		}
		testkit.RoundTrip(t, out)
	})
}

func TestOnlyAFeintDrawsOutABlock(t *testing.T) {
	everyMeleeRound(t, func(t *rapid.T, _ oddduel.Melee, cs choices, out oddduel.RoundOutcome) {
		for _, x := range out.Exchanges {
			for _, p := range x.Plays {
				require.Equal(t, aimedAt(cs, feint, p.Who) && cs[p.Who].Card == block, p.DrawnOut)
			}
		}
	})
}

func TestAnAdvantageIsSpentOnce(t *testing.T) {
	everyMeleeRound(t, func(t *rapid.T, m oddduel.Melee, _ choices, out oddduel.RoundOutcome) {
		held, next := advantages(m), advantages(out.Next)
		for _, x := range out.Exchanges {
			for seat, p := range x.Plays {
				if against := [2]int{p.Who, x.Plays[1-seat].Who}; p.Spent != oddduel.NoAdvantage {
					require.Equal(t, held[against], p.Spent)
					require.Contains(t, []oddduel.Advantage{oddduel.NoAdvantage, p.Gained}, next[against])
					delete(held, against)
				} else if saved := x.Contest.Saves[seat]; saved.Rolled() {
					require.NotEqual(t, dice.Advantage, saved.Save.Edge)
				}
			}
		}
	})
}

func withID(id int, f oddduel.Fighter) oddduel.Fighter {
	f.ID = id
	return f
}
