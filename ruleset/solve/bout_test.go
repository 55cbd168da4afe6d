package solve_test

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/solve"
)

type boutFighter struct {
	HP, STR, DEX, Armor, Die, Slots int
	NPC                             bool
}

func (v boutFighter) fighter() bdp.Fighter {
	f := bdp.Fighter{Character: ruleset.New("", v.HP, v.STR, v.DEX, 10), Weapon: bdp.Weapon{Die: v.Die}, Gear: v.Slots - 1}
	f.Armor, f.NPC = v.Armor, v.NPC
	return f
}

var patient = solve.Budget{Time: time.Hour, Memory: 1 << 30}

func think(t testkit.T, rules bdp.Rules, b bdp.Bout, budget solve.Budget) solve.Verdict[bdp.Reaction] {
	v, err := solve.NewOpponent(bdp.BoutGame{Rules: rules}, nil).Think(context.Background(), b, budget)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return v
}

func TestBoutVectors(t *testing.T) {
	for i, line := range strings.Fields(string(testkit.Must(os.ReadFile("testdata/bouts.jsonl")))) {
		var v struct {
			A, B       boutFighter
			Win        float64
			ByReaction map[bdp.Reaction]float64 `json:"win_by_reaction"`
		}
		require.NoError(t, json.Unmarshal([]byte(line), &v))
		if !testkit.Long() && i > 4 && i < 11 {
			continue
		}
		s := bdp.New(v.A.fighter(), v.B.fighter())
		o := solve.NewOpponent(bdp.BoutGame{Rules: bdp.Rules{NoMorale: true}}, nil)
		got := testkit.Must(o.Think(t.Context(), bdp.NewBout(s), patient))
		assert.InDelta(t, v.Win, got.Win, got.Error, "line %d", i+1)
		assert.LessOrEqual(t, got.Error, 1e-4)
		assert.Empty(t, got.Table)
		if v.ByReaction == nil {
			continue
		}
		attacked := bdp.NewBoutAt(s, 0, true)
		got = testkit.Must(o.Think(t.Context(), attacked, patient))
		require.Len(t, got.Prospects, len(v.ByReaction))
		for _, p := range got.Prospects {
			assert.InDelta(t, v.ByReaction[p.Choice], p.Win, got.Error, "line %d, %v", i+1, p.Choice)
		}
		assert.Equal(t, got.Prospects[0].Choice, testkit.Must(o.Strategy().Choose(dice.NewSeeded(1), attacked, 0)))
	}
}

// frenzy strikes again after a high roll.
var frenzy = bdp.Trait{Name: "frenzy", Follow: func(h bdp.Hit) bdp.Sequel { return bdp.Sequel{Again: h.Roll >= 4 && h.Damage > 0} }}

// unsized gets past the general solver's estimate, which is far too high for these.
type unsized struct{ bdp.BoutGame }

func (unsized) Size(bdp.Bout) int { return 1 }

func drawSmallBout(t *rapid.T) (bdp.Rules, bdp.State) {
	traits := append(skills.All(), frenzy)
	rules := ruletest.BDPRules().Draw(t, "rules")
	rules.Book = testkit.Must(bdp.NewBook(traits...))
	var pair [2]bdp.Fighter
	for seat := range pair {
		small := func(label string, least, most int) int { return rapid.IntRange(least, most).Draw(t, label) }
		tag := func(label string, x uint8) uint8 { return rapid.SampledFrom([]uint8{0, 0, 0, x}).Draw(t, label) }
		f := boutFighter{HP: small("HP", 0, 2), STR: small("STR", 1, 2), DEX: 9, Armor: small("Armor", 0, 1), Die: small("die", 2, 4), Slots: small("slots", 7+seat, 10)}.fighter()
		f.NPC = small("NPC", 0, 3) == 0
		f.Weapon.Type = []bdp.DamageType{"", bdp.Piercing, bdp.Bludgeoning, bdp.Slashing}[small("type", 0, 3)]
		f.Weapon.Ranged = small("ranged", 0, 4) == 0
		f.Weapon.OldReach = tag("Reach", 3)
		f.Weapon.Tags = bdp.Tags{Bleed: tag("Bleed", 3), Counter: tag("Counter", 1), Heavy: tag("Heavy", 1), Push: tag("Push", 3), Shock: tag("Shock", 3)}
		f.Traits = ruleset.ListOf(rapid.SampledFrom(traits).Draw(t, "trait").Name)
		pair[seat] = f
	}
	s := bdp.New(pair[0], pair[1])
	s.Range = bdp.Range(rapid.IntRange(0, 1).Draw(t, "range"))
	return rules, s
}

func TestTheFastSolverAgreesWithTheGeneralOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawSmallBout(t)
		if rules.HitLocations { // injuries multiply the states
			s.Fighters[1].NPC = true
		}
		general, err := solve.Solve(context.Background(), unsized{bdp.BoutGame{Rules: rules}}, bdp.NewBout(s))
		require.NoError(t, err)
		want, got := general.Odds(), think(t, rules, bdp.NewBout(s), patient)
		require.InDelta(t, want.Value(), got.Value(), 2*got.Error+1e-9)
		if want.Endless == 0 {
			require.InDelta(t, want.Win, got.Win, got.Error+1e-9)
		}
	})
}

// An arrow cannot end this fight at once, so at first the reactions differ only in the HP that they leave.
func TestReactionsThatDifferOnlyInDamageAreAllWeighed(t *testing.T) {
	a := boutFighter{HP: 10, STR: 2, DEX: 10, Die: 4, Slots: 5}.fighter()
	b := boutFighter{HP: 9, STR: 2, DEX: 10, Die: 8, Slots: 1, NPC: true}.fighter()
	b.Weapon.Ranged = true
	start := bdp.NewBout(bdp.New(a, b))
	general := testkit.Must(solve.Solve(t.Context(), unsized{}, start))
	fast := think(t, bdp.Rules{}, start, patient)
	assert.InDelta(t, general.Odds().Win, fast.Win, fast.Error+1e-9)
}

func TestRealRoundsAgreeWithTheSolver(t *testing.T) {
	a, b := boutFighter{HP: 2, STR: 5, DEX: 12, Die: 6, Slots: 7}.fighter(), boutFighter{HP: 3, STR: 5, DEX: 9, Armor: 1, Die: 8, Slots: 1, NPC: true}.fighter()
	a.Weapon, b.Weapon, a.Traits = testkit.Must(bdp.Lookup("Mace")), bdp.Spear, ruleset.ListOf("fancy footwork")
	rules, start := bdp.Rules{Book: skills.Book(), NoMorale: true}, bdp.New(a, b)
	o := solve.NewOpponent(bdp.BoutGame{Rules: rules}, nil)
	want := testkit.Must(o.Think(t.Context(), bdp.NewBout(start), patient))
	general := testkit.Must(solve.Solve(t.Context(), unsized{bdp.BoutGame{Rules: rules}}, bdp.NewBout(start)))
	assert.InDelta(t, general.Odds().Win, want.Win, want.Error)

	// The rounds are those of an encounter in a match, which tells how things stand at each question.
	game := bdp.EncounterGame{Rules: rules}
	got := testkit.Must(solve.Simulate(t.Context(), solve.Simulation{Trials: 3000, Seed: 1}, func(r dice.Roller) (trial solve.Trial, err error) {
		e := bdp.Encounter{Combatants: []bdp.Combatant{{Fighter: start.Fighters[0], Side: dice.First}, {Fighter: start.Fighters[1], Side: dice.Second}}}
		for ; !e.Result().Over(); trial.Rounds++ {
			in := map[int]bdp.Intention{0: {Action: bdp.Attack, Target: 1}, 1: {Action: bdp.Attack}}
			if e.Between(0, 1) != bdp.Close {
				in = map[int]bdp.Intention{0: {Before: bdp.Advance, Action: bdp.Attack, Target: 1}, 1: {Before: bdp.Advance, Action: bdp.Attack}}
			}
			thrown := &dice.Recorder{Roller: r}
			e = testkit.Must(game.Rules.Round(thrown, e, in, func(me bdp.Fighter, strikes []bdp.Strike) (bdp.Response, error) {
				hasStruck := slices.ContainsFunc(thrown.Records, func(r dice.Record) bool { return r.Throw.For == "damage" })
				v, err := o.Think(t.Context(), bdp.NewBoutAt(bdp.New(me, strikes[0].Attacker), 0, !hasStruck), patient)
				return bdp.Response{Reaction: v.Prospects[0].Choice}, err
			})).Next
		}
		trial.Result = e.Result()
		return trial, nil
	}))
	assert.InDelta(t, want.Win, got.Win.Share, 1.5*got.Win.HalfWidth())
	assert.InDelta(t, want.Rounds, got.Rounds, 0.1)
}

func TestPastTheBudgetTheOddsAreSimulated(t *testing.T) {
	giant := boutFighter{HP: 60, STR: 60, DEX: 10, Die: 12, Slots: 1}.fighter()
	for _, budget := range []solve.Budget{{Time: 200 * time.Millisecond}, {Time: time.Second, Memory: 1 << 20}} {
		v := think(t, bdp.Rules{}, bdp.NewBout(bdp.New(giant, giant)), budget)
		assert.Equal(t, solve.Simulated, v.Method)
		assert.InDelta(t, 0.5, v.Win, 2*v.Error)
	}
	v := testkit.Must(solve.NewOpponent(duel.Game{}, nil).Think(t.Context(), duelMirror(999, 999, 100), solve.Budget{Time: 100 * time.Millisecond}))
	assert.Equal(t, solve.Simulated, v.Method)
	assert.Positive(t, v.Error)
}

func TestAnOpponentPlaysBetterOnceItHasThought(t *testing.T) {
	s, o := duelMirror(6, 12, 6), solve.NewOpponent(duel.Game{}, nil)
	assert.InDelta(t, 1.0/3, testkit.Must(o.Strategy()(s, 0))[1].Chance, 1e-9)
	v := testkit.Must(o.Think(t.Context(), s, patient))
	assert.Equal(t, solve.Exact, v.Method)
	assert.Equal(t, v.Mix[0], testkit.Must(o.Strategy()(s, 0)))
	assert.Equal(t, v.Odds, o.Solution().Odds())
}

// rigged embeds the duel, and has seat 0 always win.
type rigged struct{ duel.Game }

func (rigged) Play(_ dice.Roller, _ ruleset.Ask, s duel.State, _ map[int]duel.Action) (duel.State, duel.Outcome, error) {
	s.Fighters[1].Status = ruleset.Out
	s.Result = ruleset.ResultOf(ruleset.Up, ruleset.Out)
	return s, duel.Outcome{}, nil
}

func TestAnEmbeddedGameIsSolvedByItsOwnRounds(t *testing.T) {
	assert.InDelta(t, 1, testkit.Must(solve.Solve(t.Context(), rigged{}, duelMirror(6, 12, 6))).Odds().Win, 1e-12)
}

func TestZeroValuesAreErrors(t *testing.T) {
	var zero solve.Solution[duel.State, duel.Action]
	s, random := duelMirror(1, 1, 4), solve.Random(duel.Game{})
	assert.Zero(t, zero.Odds())
	assert.ErrorIs(t, testkit.Err(zero.At(s)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(zero.Play(t.Context(), random, random)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(zero.Reply(t.Context(), 0, random)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(new(solve.Learner[duel.State, duel.Action]).Strategy(nil)(s, 0)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(solve.Random[duel.State, duel.Action](nil)(s, 0)), solve.ErrGame)
	assert.ErrorIs(t, testkit.Err(solve.Solve(t.Context(), (*duel.Game)(nil), s)), solve.ErrGame)
	nobody := solve.NewOpponent[duel.State, duel.Action, duel.Outcome](nil, nil)
	assert.ErrorIs(t, testkit.Err(nobody.Think(t.Context(), s, patient)), solve.ErrGame)
	assert.ErrorIs(t, testkit.Err(nobody.Strategy()(s, 0)), solve.ErrGame)
	assert.ErrorIs(t, testkit.Err(solve.Forecast(t.Context(), solve.Simulation{Trials: 1}, nil)), solve.ErrGame)
}

func TestAPanicReachesTheCaller(t *testing.T) {
	assert.PanicsWithValue(t, "boom", func() {
		_, _ = solve.Simulate(t.Context(), solve.Simulation{Trials: 1000}, func(dice.Roller) (solve.Trial, error) { panic("boom") })
	})
}

// lateContext has a deadline that has passed, and a timer that never fires, as under js/wasm.
type lateContext struct{ context.Context }

func (lateContext) Deadline() (time.Time, bool) { return time.Unix(1, 0), true }

func TestADeadlineNeedsNoTimer(t *testing.T) {
	assert.ErrorIs(t, testkit.Err(solve.Solve(lateContext{t.Context()}, duel.Game{}, duelMirror(6, 12, 6))), context.DeadlineExceeded)
}

func TestForecastCountsWhoFalls(t *testing.T) {
	p := testkit.Must(solve.Forecast(t.Context(), solve.Simulation{Trials: 4000, Seed: 1}, func(r dice.Roller) (solve.Aftermath, error) {
		roll, err := dice.D(4).Highest(r, dice.Label{})
		status := []ruleset.Status{1: ruleset.Up, ruleset.Fled, ruleset.Out, ruleset.Dead}[roll.Value]
		roster := testkit.Pair(ruleset.Character{Status: status}, ruleset.Character{Status: ruleset.Dead})
		return solve.Aftermath{Trial: solve.Trial{Result: fight.ResultAmong(roster), Rounds: roll.Value}, Roster: roster}, err
	}))
	assert.InDeltaSlice(t, []float64{0.25, 0.5, 0.5, 1}, []float64{p.Win.Share, p.AnyDies.Share, p.Fighters[0].Falls.Share, p.Fighters[1].Dies.Share}, 0.03)
	assert.InDelta(t, 1.96*math.Sqrt(1.25/4000), p.RoundsError, 0.002)
}

func BenchmarkBout(b *testing.B) {
	hero := boutFighter{HP: 6, STR: 12, DEX: 10, Die: 6, Slots: 1}.fighter()
	dragon := boutFighter{HP: 18, STR: 18, DEX: 12, Die: 10, Slots: 1, NPC: true}.fighter()
	dragon.Second = dragon.Weapon
	for name, c := range map[string]struct {
		foe   bdp.Fighter
		error float64
	}{"mirror": {hero, 1e-4}, "monster": {dragon, 1e-3}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				think(b, bdp.Rules{}, bdp.NewBout(bdp.New(hero, c.foe)), solve.Budget{Error: c.error})
			}
		})
	}
}

func TestAnNPCInABoutSavesForMorale(t *testing.T) {
	s := bdpMirror(3, 6, testkit.Must(bdp.Lookup("Shortsword")))
	s.Fighters[0].Gear, s.Fighters[1].NPC = 7, true
	win := func(rules bdp.Rules) float64 {
		return testkit.Must(solve.NewOpponent(bdp.BoutGame{Rules: rules}, nil).Think(t.Context(), bdp.NewBout(s), patient)).Win
	}
	whole := testkit.Must(solve.Solve(t.Context(), bdp.BoutGame{}, bdp.NewBout(s))).Odds().Win
	assert.InDelta(t, whole, win(bdp.Rules{}), 1e-4)
	assert.Greater(t, whole, win(bdp.Rules{NoMorale: true})+1e-3)
}
