package host_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

func kill(c *ruleset.Character) { c.STR.Now = 0 }

func TestWhatCouldNotBePlayedIsRefusedAtOnce(t *testing.T) {
	for _, game := range sides {
		setup := host.Setup{Game: game, Entrants: entrants("A: 6 HP", "B: 6 HP", "C: 6 HP", "D: 6 HP")}
		setup.Options.Seats = []match.Seat{{RealDice: true}, {RealDice: true}}
		m := begin(t, setup)
		require.NoError(t, m.Correct(2, kill))
		before := now(m)
		for _, rules := range []string{`{"range":"sideways"}`, `{"edition":"2","old_parry":true}`} {
			_, _, want := games.Start(host.Setup{Game: "bdp", Rules: json.RawMessage(rules), Entrants: setup.Entrants[:2]})
			require.Error(t, want, rules)
			assert.EqualError(t, m.Duel(0, 1, "bdp", json.RawMessage(rules)), want.Error())
		}
		assert.Equal(t, before, now(m))

		require.NoError(t, m.Duel(0, 1, "duel", nil))
		before = now(m)
		assert.Error(t, m.Affect(dart, 0, 2), game)
		assert.Equal(t, before, now(m))

		m = begin(t, setup)
		require.NoError(t, m.End(ruleset.Yielded, dice.Second))
		assert.ErrorIs(t, testkit.Err(m.Join(0, setup.Entrants[0])), ruleset.ErrOver)
		assert.ErrorIs(t, m.Duel(0, 1, "duel", nil), ruleset.ErrOver)
		assert.ErrorIs(t, m.StepAside(0, 1), ruleset.ErrOver)
	}
}

func TestAShieldThatIsSacrificedInADuelStaysGone(t *testing.T) {
	store := new(memory)
	cast := entrants("A: 6 HP, 1 Armor, sword (d8), shield", "B: 6 HP, axe (d8)", "C: 90 HP", "D: 90 HP")
	m := begin(t, host.Setup{Game: "bdp", Entrants: cast, Options: match.Options{Store: store}})
	require.NoError(t, m.Duel(0, 1, "bdp", nil))
	say(m, "wait", "advance and attack #0", "sacrifice shield")
	untilTheDuelIsNext(m)
	say(m, "wait", "break away")
	require.Nil(t, now(m).Duel)
	sheet := testkit.Must(reopen(store).Sheets(dice.First))[0]
	assert.Equal(t, []any{0, false, "sword"}, []any{sheet.Armor, sheet.Shield, sheet.Weapon.Name})
	playUntil(m, func(v host.View) bool { return v.Rounds == 3 })
	assert.NoError(t, m.Verify())
}

func TestWhatLastsForAFightEndsWithIt(t *testing.T) {
	for _, game := range games {
		store := new(memory)
		m := begin(t, host.Setup{Game: game.Name, Entrants: entrants("A: 6 HP", "B: 6 HP"), Options: match.Options{Store: store}})
		require.NoError(t, m.Affect(spell("Daze: idle"), 0))
		require.NoError(t, m.Affect(spell("Curse: own attacks impaired, until cured"), 0))
		e := last(m, m.Correct(1, kill))
		assert.Contains(t, e.Story.String(), "A's Daze ends.", game.Name)
		for seat := match.Spectator; seat < 2; seat++ {
			seen := text(view(reopen(store), seat).Fighters)
			assert.NotContains(t, seen, "Daze")
			assert.NotContains(t, seen, "cannot act")
			assert.Contains(t, seen, "Curse")
		}
		require.NoError(t, undo(m))
		assert.Contains(t, text(now(m).Fighters), "Daze")
	}

	s := encounter()
	s.Combatants[0].Fighter = s.Combatants[0].Fighter.With(bdp.Bleeding).With(bdp.Shocked)
	m := testkit.Must(games.Open(storeOf(bdp.EncounterGame{}, s)))
	e := last(m, m.End(ruleset.Yielded, dice.Second))
	assert.Contains(t, e.Story.String(), "Mara's Bleeding ends.\nMara's Shocked ends.")
	assert.Empty(t, now(m).Fighters[0].Unable)
}

func storeOf[S, C, O any](g match.Game[S, C, O], s S) *memory {
	store := new(memory)
	testkit.Must(host.New(g, s, match.Options{Store: store}))
	return store
}

func TestWhoeverIsLeftHelplessDies(t *testing.T) {
	for _, game := range testkit.Some(t, 1, sides) {
		for _, foe := range []string{"Ghoul: 6 HP, claws (d8), [Touch: on hit, DEX save, paralysed]", "Thug: 6 HP, club (d8), [Cosh: on hit, STR save, knocked out]"} {
			for _, party := range testkit.Some(t, 1, []int{1, 2}) {
				cast := versus("A: 4 HP, knife (d6)", foe)
				cast[0].Count, cast[1].Count = party, party
				o := oddsOf(t, game, cast, host.Inquiry{Trials: 400})
				require.Greater(t, o.Lose, 0.1, "%s %s", game, foe)
				assert.GreaterOrEqual(t, o.AnyDies.High, o.Lose-0.1, "%s %s", game, foe)
				spared := oddsOf(t, game, cast, host.Inquiry{Trials: 400, Prisoners: true})
				assert.Less(t, spared.AnyDies.High, o.AnyDies.Low, "%s %s", game, foe)
			}
		}
	}
}

func TestTheRulesInForceIncludeThoseOnByDefault(t *testing.T) {
	listed := func(rules string) (all []string) {
		for _, s := range now(begin(t, host.Setup{Game: "fight", Rules: []byte(rules), Entrants: entrants("A: 6 HP", "B: 6 HP")})).Rules {
			all = append(all, s.Rule.Key+"="+s.Value)
		}
		return all
	}
	assert.Equal(t, []string{"scars=true"}, listed(""))
	assert.Equal(t, []string{"scars=false"}, listed(`{"scars":false}`))
}
