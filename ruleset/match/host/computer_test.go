package host_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/bdp"
	"example.com/riposte/bdp/hosted"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

func seeded(game string, seed uint64, cast []host.Entrant) host.Setup {
	return host.Setup{Game: game, Entrants: cast, Options: match.Options{Seed: dice.NewSeeded(seed)}}
}

func band(side dice.Side, gear int, blocks ...string) (all []host.Entrant) {
	for _, block := range blocks {
		all = append(all, host.Entrant{Block: block, Side: side, Gear: gear})
	}
	return all
}

func TestAPotionIsKeptUntilItIsNeeded(t *testing.T) {
	t.Parallel()
	for _, game := range testkit.Some(t, 1, sides) {
		cast := versus("A: 6 HP, 12 STR, sword (d8) [Potion: action, self, 1 use, heal d6 STR]", "2 Rats: 3 HP, 8 STR, bite (d6)")
		for seed := range uint64(10) {
			m := begin(t, seeded(game, seed, cast))
			require.NoError(t, m.Play(0, 1))
			assert.NotContains(t, told(m, 0), "regains 0", game)
		}
	}
}

func TestAMonsterBitesThoseWhomItHasPutToSleep(t *testing.T) {
	t.Parallel()
	cast := versus("3 Guards: 4 HP, 1 Armor, 11 STR, sword (d8)", "Eye: 15 HP, 9 STR, 8 DEX, 16 WIL, bite (d8) [Sleep: action, one foe, WIL save, asleep]")
	for _, game := range testkit.Some(t, 1, sides) {
		o := oddsOf(t, game, cast, host.Inquiry{Trials: 2000})
		assert.Less(t, o.Endless, 0.002, game)
		assert.Positive(t, o.Lose, game)
		assert.InDelta(t, 1, o.Win+o.Lose+o.Draw+o.Endless, 1e-9)
	}
}

func TestAJavelinIsThrownAtWhatOnlyARangedAttackCanHarm(t *testing.T) {
	t.Parallel()
	cast := versus("A: 6 HP, 12 STR, javelin (d8, ranged)", "Wisp: 3 HP, 6 STR, touch (d4) [Mist: attacks on it harmless unless ranged]")
	assert.Greater(t, oddsOf(t, "bdp", cast, host.Inquiry{Trials: 1000}).Win, 0.8)
}

func TestATraitThatItHasNeverSeenChangesItsWeapon(t *testing.T) {
	t.Parallel()
	keen := bdp.Trait{Name: "keen", OnRoll: func(_ *bdp.Context, r *bdp.Roll) {
		if r.Weapon.Name == "knife" {
			r.Dice = dice.D(12)
			r.Damage += 3
		}
	}}
	for traits, wanted := range map[int]string{0: "club", 1: "knife"} {
		cast := versus("A: 6 HP, 12 STR, knife (d4) or club (d8)", "Ogre: 8 HP, 1 Armor, 14 STR, fist (d8)")
		cast[0].Traits = []string{"keen"}[:traits]
		m, _, err := host.Games{hosted.Encounter(keen)}.Start(seeded("bdp", 1, cast))
		require.NoError(t, err)
		require.NoError(t, m.Play(0))
		assert.Contains(t, now(m).Fighters[0].Chosen, wanted)
	}
}

// A party that always Dodges wins 96% of the time, with a death in 25%.
func TestAgainstAGolemItDoesAsWellAsAlwaysDodging(t *testing.T) {
	testkit.OnlyLong(t)
	t.Parallel()
	cast := slices.Concat(
		band(dice.First, 4, "6 HP, 2 Armor, 14 STR, longsword (d8), shield", "4 HP, 1 Armor, 11 STR, mace (d8)", "4 HP, 1 Armor, 10 STR, 15 DEX, dagger (d6)"),
		band(dice.Second, 0, "18 HP, 3 Armor, 18 STR, 4 DEX, fists (d12+d12), fearless"))
	o := oddsOf(t, "bdp", cast, host.Inquiry{})
	t.Logf("a win in %.1f%%, a death in %.1f%%", 100*o.Win, 100*o.AnyDies.Share)
	assert.Greater(t, o.Win-o.AnyDies.Share/2, 0.96-0.25/2)
	assert.Less(t, o.AnyDies.Share, 0.25)
	assert.LessOrEqual(t, o.Peril.Win.HalfWidth(), 0.01)
	assert.LessOrEqual(t, o.AnyDies.HalfWidth(), 0.02)
	assert.Contains(t, o.Basis, "never retreated")
}

// These figures are the same on every machine and platform. They change only with the rules or the computer.
func TestOddsReadNoClock(t *testing.T) {
	t.Parallel()
	setup := seeded("bdp", 1, versus("Mara: 2 HP, 5 STR, sword (d6)", "Orc: 2 HP, 6 STR, axe (d8)"))
	setup.Rules = []byte(`{"edition":"2"}`)
	o := testkit.Must(begin(t, setup).Odds(t.Context(), 0, host.Inquiry{Trials: 10_000}))
	assert.InDelta(t, 0.7899, o.Win, 1e-9)
}

func TestASeededMatchGetsTheSameMovesAfterARestart(t *testing.T) {
	t.Parallel()
	for _, game := range testkit.Some(t, 1, games) {
		cast := crowd(2, 2)
		if game.Pair {
			cast = crowd(1, 1)
		}
		store := new(memory)
		setup := seeded(game.Name, 3, cast)
		setup.Options.Store = store
		m := begin(t, setup)
		require.NoError(t, m.Play(0, 1))
		again := testkit.Must(riposte.Games().Open(&memory{log: slices.Clone(store.log[:len(store.log)/2])}))
		require.NoError(t, again.Play(0, 1))
		assert.Equal(t, told(m, 0), told(again, 0), game.Name)
	}
}

func TestTheCallersLimitsHoldFromTheStart(t *testing.T) {
	t.Parallel()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, game := range sides {
		for _, cast := range [][]host.Entrant{crowd(1, 1), crowd(30, 31)} {
			m := unlearned(game, cast)
			q := testkit.Must(m.Brief(match.Referee, 0)).Questions[0]
			assert.ErrorIs(t, testkit.Err(m.Odds(cancelled, 0, host.Inquiry{})), context.Canceled, game)
			assert.ErrorIs(t, testkit.Err(m.Advise(cancelled, q.Seat, q.ID, host.Inquiry{})), context.Canceled, game)
			hurried := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Budget: solve.Budget{Time: time.Nanosecond}}))
			require.NotNil(t, hurried.Peril, "the cancelled calls solved nothing in %s", game)
			assert.Equal(t, 1, hurried.Peril.Trials, game)
			assert.Contains(t, hurried.Basis, "too little time", game)
		}
	}
}

func TestAFightThatIsSolvedStaysExactWithNoTimeToThink(t *testing.T) {
	t.Parallel()
	m := unlearned("oddduel", crowd(1, 1))
	exact := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{}))
	require.Equal(t, solve.Exact, exact.Method)
	for range 20 {
		hurried := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Budget: solve.Budget{Time: time.Nanosecond}}))
		assert.Equal(t, exact, hurried)
	}
}

func worths(t *testing.T, m *host.Match, q host.Question) map[string]host.Worth {
	advice := testkit.Must(m.Advise(t.Context(), q.Seat, q.ID, host.Inquiry{Trials: 400}))
	byText := map[string]host.Worth{}
	for _, w := range advice.Offers {
		byText[w.Text] = w
		assert.Positive(t, w.Win.HalfWidth())
		assert.Positive(t, w.AnyDies.HalfWidth())
	}
	assert.NotEmpty(t, advice.Basis)
	assert.Len(t, byText, len(allowed(q)))
	return byText
}

func TestAdviceIsForTheSideThatAsks(t *testing.T) {
	t.Parallel()
	setup := seeded("fight", 1, versus("2 Guards: 1 HP, 4 STR, pike (d10)", "Ogre: 3 HP, 6 STR, twig (d4) or tree (d12, blast), fearless"))
	setup.Rules = []byte(`{"turn":"second"}`)
	m := begin(t, setup)
	w := worths(t, m, open(m)[0])
	best := host.Worth{}
	for _, one := range w {
		if one.Win.Share > best.Win.Share {
			best = one
		}
	}
	assert.Contains(t, best.Text, "#0 #1", "the Blast")
	assert.Greater(t, best.Win.Low, w["attack #0"].Win.High)
	assert.Less(t, best.AnyDies.High, w["attack #0"].AnyDies.Low)
	assert.Equal(t, w["attack #0"].Win, w["attack #1"].Win, "twins")
}

func TestAdviceOnAReactionPlaysTheAttackOut(t *testing.T) {
	t.Parallel()
	setup := seeded("bdp", 1, versus("A: 1 HP, 3 STR, 1 DEX, sword (d10), shield", "Ogre: 2 HP, 3 STR, tree (d12), fearless"))
	setup.Rules = []byte(`{"range":"close"}`)
	m := begin(t, setup)
	say(m, "wait", "attack #0")
	q := open(m)[0]
	require.Equal(t, match.Decision, q.Kind)
	w := worths(t, m, q)
	assert.Greater(t, w["parry"].Win.Low, w["none"].Win.High)
	o := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Trials: 2000}))
	assert.Greater(t, o.Win, w["none"].Win.High, "the odds are with the computer's reaction")
	assert.Less(t, o.Win, 0.75, "and with the attack that is coming")
}

func TestAdviceInASolvedFightFollowsTheSolution(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"duel", "oddduel"} {
		m := begin(t, seeded(game, 1, versus("3 HP, 6 STR, sword (d8)", "3 HP, 6 STR, axe (d6)")))
		exact := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{}))
		w := worths(t, m, open(m)[0])
		var mixed float64
		for text, worth := range w {
			for _, share := range exact.Mix[0] {
				if strings.HasPrefix(text, share.Choice) {
					mixed += share.Chance * worth.Win.Share
				}
			}
		}
		assert.InDelta(t, exact.Win, mixed, 0.06, game)
	}
}

func TestAdviceTellsNoSecret(t *testing.T) {
	t.Parallel()
	m := begin(t, seeded("oddduel", 1, crowd(1, 2)))
	mine, theirs := open(m)[0], open(m)[1]
	before := worths(t, m, mine)
	require.NoError(t, m.Answer(1, theirs.ID, "feint #0"))
	assert.Equal(t, before, worths(t, m, mine), "a sealed card changes nothing")

	advise := func(seat int) error {
		return testkit.Err(m.Advise(t.Context(), seat, mine.ID, host.Inquiry{Trials: 1}))
	}
	assert.ErrorIs(t, advise(1), match.ErrSeat)
	require.NoError(t, m.Hide(1, true))
	assert.ErrorIs(t, advise(0), host.ErrHidden)
	assert.NoError(t, advise(match.Referee))
}

func TestAdviceForEveryQuestionOfAFightWithADuel(t *testing.T) {
	t.Parallel()
	for _, game := range testkit.Some(t, 1, sides) {
		for _, duel := range []string{"duel", "bdp"} {
			m := brawl(t, game, duel, new(memory))
			for n := 0; n < 12 && len(open(m)) > 0; n++ {
				q := open(m)[0]
				advice, err := m.Advise(t.Context(), q.Seat, q.ID, host.Inquiry{Trials: 2})
				require.NoError(t, err, "%s in %s", duel, game)
				assert.NotEmpty(t, advice.Offers)
				testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Trials: 2}))
				require.NoError(t, move(m, dice.NewSeeded(1), q.ID, host.Best))
			}
		}
	}
	m := begin(t, seeded("duel", 1, crowd(1, 1)))
	require.NoError(t, m.SetRealDice(0, true))
	say(m, "push", "push")
	assert.ErrorIs(t, testkit.Err(m.Advise(t.Context(), 0, open(m)[0].ID, host.Inquiry{})), ruleset.ErrChoice)
}
