package ruletest_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/ruletest"
)

func TestOurGamesPass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var err error
		switch rapid.IntRange(0, 5).Draw(t, "game") {
		case 0:
			err = ruletest.TestGame(duel.Game{}, ruletest.DuelState().Draw(t, "state"))
		case 1:
			err = ruletest.TestGame(oddduel.MeleeGame{}, ruletest.Melee().Draw(t, "state"))
		case 2:
			err = ruletest.TestGame(oddduel.MeleeGame{Rules: oddduel.Rules{FreeMisc: true, Regroup: true}}, ruletest.Melee().Draw(t, "state"))
		case 3:
			err = ruletest.TestGame(combat.FightGame{}, ruletest.Fight().Draw(t, "state"))
		default:
			err = ruletest.TestGame(bdp.EncounterGame{Rules: ruletest.BDPRules().Draw(t, "rules")}, ruletest.Encounter().Draw(t, "state"))
		}
		require.NoError(t, err)
	})
}

// A tug is a game of someone else's, with a fault of the test's choosing.
type tug struct{ Fault string }

type rope struct {
	Pulls  []int
	secret int
}

func (tug) Name() string { return "tug" }

func (tug) Roster(s rope) []ruleset.Member {
	return testkit.Pair(ruleset.New("", min(1, s.Pulls[0]), 1, 1, 1), ruleset.New("", 1, 1, 1, 1))
}

func (tug) Result(rope) ruleset.Result                               { return ruleset.Result{} }
func (tug) Choices(rope, int) []string                               { return []string{"pull"} }
func (tug) Correct(s rope, _ int, _ ruleset.Character) (rope, error) { return s, nil }

func (g tug) Check(rope, int, string) error {
	if g.Fault == "refused" {
		return ruleset.ErrChoice
	}
	return nil
}

func (g tug) Play(r dice.Roller, _ ruleset.Ask, s rope, _ map[int]string) (rope, map[string]*int, error) {
	roll, err := dice.D(6).Highest(r, dice.Label{})
	next := rope{Pulls: []int{s.Pulls[0] + roll.Value}}
	switch g.Fault {
	case "not pure":
		s.Pulls[0]++
	case "not repeatable":
		next.Pulls[0] = rand.Int()
	case "does not survive JSON":
		next.secret = 1
	case "impossible":
		next.Pulls[0] = -1
	case "does not return the error":
		err = nil
	}
	return next, map[string]*int{"roll": &roll.Value}, err
}

func TestABrokenGameIsCaught(t *testing.T) {
	require.NoError(t, ruletest.TestGame(tug{}, rope{Pulls: []int{0}}))
	for _, fault := range []string{"not pure", "not repeatable", "does not survive JSON", "does not return the error", "refused", "impossible"} {
		assert.ErrorContains(t, ruletest.TestGame(tug{fault}, rope{Pulls: []int{0}}), fault)
	}
}

func TestValuesPrintAsTheyAreWritten(t *testing.T) {
	assert.Equal(t, "dice.D(4, 4) dice.Showing(3)", fmt.Sprintf("%#v %#v", dice.D(4, 4), dice.Showing(3)))
}

func ExampleTestGame() {
	fighter := duel.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10)}
	fmt.Println(ruletest.TestGame(duel.Game{}, duel.New(fighter, fighter)))
	// Output: <nil>
}

// shortcut overrides Play, and claims the duel's steps.
type shortcut struct{ duel.Game }

func (shortcut) StepsFit(any) bool { return true }

func (g shortcut) Play(r dice.Roller, ask ruleset.Ask, s duel.State, _ map[int]duel.Action) (duel.State, duel.Outcome, error) {
	return g.Game.Play(r, ask, s, map[int]duel.Action{0: duel.Push, 1: duel.Push})
}

func TestAWrongShortcutIsCaught(t *testing.T) {
	fighter := duel.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10)}
	assert.ErrorContains(t, ruletest.TestSolver(shortcut{}, duel.New(fighter, fighter)), "the steps are off")
}

func TestWhatIsDrawnHasWhatRealFightsHave(t *testing.T) {
	seen := map[any]bool{}
	for seed := range 3000 {
		f := ruletest.Fighter().Example(seed)
		require.NoError(t, f.Validate())
		for s := range f.Specials.All() {
			seen[s.Effect.Kind], seen[s.When] = true, true
		}
		seen[[2]bool{f.Idle(), f.Scars.IsZero()}] = true
	}
	assert.Len(t, seen, 10+6+4)
}

func TestDrawnChoicesAreLegal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, e := bdp.EncounterGame{Rules: ruletest.BDPRules().Draw(t, "rules")}, ruletest.Encounter().Draw(t, "state")
		if !e.Result().Over() {
			testkit.Must(g.Rules.Round(ruletest.Roller(t), e, ruletest.Choices(g, e).Draw(t, "choices"), nil))
		}
	})
}
