package host_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

var sides = []string{"fight", "oddduel", "bdp"}

func versus(a, b string) []host.Entrant {
	return []host.Entrant{{Block: a, Side: dice.First}, {Block: b, Side: dice.Second, NPC: true}}
}

func oddsOf(t *testing.T, game string, cast []host.Entrant, in host.Inquiry) host.Odds {
	return testkit.Must(begin(t, host.Setup{Game: game, Entrants: cast}).Odds(t.Context(), match.Referee, in))
}

func TestVectorsOfSpecials(t *testing.T) {
	testkit.Vectors(t, func(t *testing.T, v struct {
		A, B string
		Win  float64
	}) {
		fighter := func(text string, npc bool) combat.Fighter {
			block, warnings, err := new(statblock.Reader).Parse(text)
			require.NoError(t, err)
			require.Empty(t, warnings)
			f, _, err := block.Fighter(statblock.Options{NPC: npc})
			require.NoError(t, err)
			return combat.Fighter(f)
		}
		best := testkit.Must(solve.Solve(t.Context(), combat.Game{Rules: combat.Rules{NoMorale: true}}, combat.State{Fighters: [2]combat.Fighter{fighter(v.A, false), fighter(v.B, true)}}))
		assert.InDelta(t, v.Win, best.Odds().Win, 1e-9)
	})
}

func TestANatureGivesTheOddsOfTheFlag(t *testing.T) {
	for _, game := range testkit.Some(t, 1, []string{"fight", "duel", "oddduel", "bdp"}) {
		flagged := versus("3 HP, 5 STR, axe (d8)", "2 HP, 4 STR, claws (d6)")
		flagged[0].Impaired = true
		natured := versus("3 HP, 5 STR, axe (d8)", "2 HP, 4 STR, claws (d6), [Blur: attacks on it impaired]")
		want, got := oddsOf(t, game, flagged, host.Inquiry{}), oddsOf(t, game, natured, host.Inquiry{})
		assert.Equal(t, want.Method, got.Method, game)
		assert.InDelta(t, want.Win, got.Win, 1e-9+want.Error+got.Error, game)
	}
}

func TestAStrongActionIsDeadlierAndAUselessOneIsNot(t *testing.T) {
	testkit.OnlyLong(t)
	const monster = "Banshee: 6 HP, 10 STR, touch (d6)"
	for _, game := range sides {
		wins := func(special string) float64 {
			cast := append(versus("A: 5 HP, 8 WIL, axe (d8)", monster+special), host.Entrant{Block: "B: 5 HP, 8 WIL, axe (d8)", Side: dice.First})
			return oddsOf(t, game, cast, host.Inquiry{Trials: 600}).Win
		}
		plain := wins("")
		assert.Less(t, wins(", [Wail: action, all foes, WIL save, knocked out]"), plain-0.15, game)
		assert.Less(t, wins(", [Hum: action, one foe, 9 rounds]"), plain+0.03, game)
		assert.Less(t, wins(", [Gaze: action, one foe, 9 rounds, then dies]"), plain+0.03, game)
	}
}

func TestOneRoundOfIdleCostsExactlyOneTurn(t *testing.T) {
	for _, game := range testkit.Some(t, 1, games) {
		for bearer := range 2 {
			m := begin(t, host.Setup{Game: game.Name, Entrants: entrants("A: 90 HP, 20 DEX", "B: 90 HP, 20 DEX")})
			require.NoError(t, m.Affect(spell("Daze: action, idle, 1 round"), bearer))
			for v := now(m); v.Fighters[bearer].Character.Idle(); v = now(m) {
				require.Less(t, v.Rounds, 2, game.Name)
				require.NotEqual(t, bearer, v.Questions[0].Fighter, game.Name)
				require.NoError(t, move(m, dice.NewSeeded(1), v.Questions[0].ID, host.Best))
			}
			assert.Contains(t, told(m, 0), "Daze ends", game.Name)
			assert.Positive(t, now(m).Rounds, game.Name)
		}
	}
}

func TestAnActionIsAnOfferAndItsUsesRunOut(t *testing.T) {
	for _, game := range testkit.Some(t, 1, sides) {
		m := begin(t, host.Setup{Game: game, Entrants: entrants("A: 90 HP, 20 DEX, [Spark: action, 1 use, costs Fatigue, 3 STR loss]", "B: 90 HP")})
		uses := 0
		for v := now(m); v.Rounds < 6 && !v.Result.Over(); v = now(m) {
			q := v.Questions[0]
			at := slices.IndexFunc(q.Offers, func(o ruleset.Option) bool { return strings.Contains(o.Label, "Spark") && o.Why == "" })
			if at < 0 {
				require.NoError(t, move(m, dice.NewSeeded(1), q.ID, map[bool]host.Style{true: "none", false: host.Best}[q.Threats != nil]))
				continue
			}
			require.NoError(t, m.Answer(q.Seat, q.ID, q.Offers[at].Text))
		}
		for _, e := range testkit.Must(m.View(0, 0)).History {
			uses += strings.Count(e.Story.String(), "target of Spark")
		}
		assert.Equal(t, 1, uses, game)
		assert.Equal(t, 1, testkit.Must(m.Sheets(dice.First))[0].Fatigue, game)
	}
}

func TestEveryTimedConditionEndsAndTheIdleAreNeverAsked(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		game := rapid.SampledFrom(games).Draw(rt, "game")
		cast := entrants("A: 99 HP", "B: 99 HP", "C: 99 HP")
		if game.Pair {
			cast = cast[:2]
		}
		seed := dice.NewSeeded(rapid.Uint64().Draw(rt, "seed"))
		m := begin(t, host.Setup{Game: game.Name, Entrants: cast, Options: match.Options{Seed: seed}})
		bearer := rapid.IntRange(0, len(cast)-1).Draw(rt, "bearer")
		rounds := rapid.IntRange(1, 3).Draw(rt, "rounds")
		does := rapid.SampledFrom([]string{"idle", "helpless", "own attacks impaired", "each round 1 damage", "+1 Armor"}).Draw(rt, "does")
		require.NoError(rt, m.Affect(spell(fmt.Sprintf("Hex: action, %s, %d rounds", does, rounds)), bearer))
		for v := now(m); fact(v.Fighters[bearer], "Hex") != "" && v.Fighters[bearer].Status == ruleset.Up && !v.Result.Over(); v = now(m) {
			require.LessOrEqual(rt, v.Rounds, 2*rounds)
			for _, q := range v.Questions {
				require.False(rt, v.Fighters[q.Fighter].Character.Idle(), q.Prompt)
			}
			require.NoError(rt, move(m, seed.Fork(uint64(v.Latest)), v.Questions[0].ID, host.Random))
		}
	})
}

func TestEachOfCairnsSpecialsIsFought(t *testing.T) {
	monsters := 0
	for line := range strings.Lines(string(testkit.Must(os.ReadFile("../../statblock/cairn-specials.txt")))) {
		name, specials, found := strings.Cut(line, ":")
		if !found || strings.HasPrefix(line, "#") {
			continue
		}
		monsters++
		scores, _, _ := strings.Cut(specials, "[")
		for _, game := range sides {
			m, assumed, err := games.Start(host.Setup{Game: game, Entrants: versus("4 HP, 9 STR, 9 DEX, 9 WIL, magic axe (d8)", name+":"+scores+", 9 DEX, 9 WIL, claws (d8)")})
			require.NoError(t, err)
			assert.NotRegexp(t, "warning|unused", testkit.Kinds(assumed[1]), "%s in %s", name, game)
			assert.Contains(t, testkit.Kinds(assumed[1]), "special", name)
			if testkit.Long() {
				require.NoError(t, m.Play(0, 1))
			}
		}
	}
	assert.Equal(t, 48, monsters)
}

func TestAnNPCKnowsTheReactionsThatItIsGiven(t *testing.T) {
	byEntrant := versus("9 HP, sword (d8)", "9 HP, sword (d8)")
	byEntrant[1].Knows = []string{"parry"}
	for want, cast := range map[string][]host.Entrant{"parry": byEntrant, "dodge": versus("9 HP, sword (d8)", "9 HP, sword (d8). Reactions: dodge")} {
		m := begin(t, host.Setup{Game: "bdp", Entrants: cast})
		say(m, "advance and attack #1", "wait")
		assert.Contains(t, allowed(open(m)[0]), want)
	}
}

func TestAGazeThatPaysIsUsed(t *testing.T) {
	cast := entrants("3 Guards: 5 HP, 12 STR, 5 WIL, sword (d8)", "3 Goblins"+goblin)
	lizard := host.Entrant{Block: "Lizard: 6 HP, bite (d6)", Side: dice.Second}
	plain := oddsOf(t, "bdp", append(cast, lizard), host.Inquiry{Trials: 600}).Win
	lizard.Block += ", [Gaze: action, all foes, WIL save, stunned]"
	assert.Less(t, oddsOf(t, "bdp", append(cast, lizard), host.Inquiry{Trials: 600}).Win, plain-0.08)
}

func TestCairnsMonstersHaveTheirSpecialsByDefault(t *testing.T) {
	for foe, want := range map[*host.Entrant]string{
		{Block: "Harpy: 8 HP, 7 STR, claws (d6+d6)"}:                                      "Song",
		{Block: "3 Harpies: 8 HP, 7 STR, claws (d6+d6)"}:                                  "Song",
		{Block: "Harpy: 8 HP, 7 STR, claws (d6+d6)", AsWritten: true}:                     "",
		{Block: "Harpy: 9 HP, 7 STR, claws (d6+d6)"}:                                      "",
		{Block: "Harpy: 8 HP, 7 STR, claws (d6+d6), [Dive: action, one foe, d10 damage]"}: "Dive",
	} {
		foe.Side = dice.Second
		m, assumed, err := games.Start(host.Setup{Game: "fight", Entrants: []host.Entrant{{Block: "Mara: 6 HP", Side: dice.First}, *foe}})
		require.NoError(t, err)
		for _, sheet := range testkit.Must(m.Sheets(dice.Second)) {
			var names string
			for special := range sheet.Specials.All() {
				names += special.Effect.Name
			}
			assert.Equal(t, want, names, foe.Block)
		}
		assert.Equal(t, want == "Song", strings.Contains(assumed[1].String(), "Cairn"), foe.Block)
	}
}

func TestTwoSpecialsWithOneNameAreBothOnOffer(t *testing.T) {
	for _, game := range testkit.Some(t, 1, sides) {
		const block = "A: 9 HP, 20 DEX, [Potion: action, self, 1 use, heal 1 HP], [Potion: action, self, 1 use, heal 2 STR]"
		m := begin(t, host.Setup{Game: game, Entrants: versus(block, "B: 9 HP, bow (d4)")})
		if game == "fight" {
			say(m, "wait") // the opening save
		}
		potions := slices.DeleteFunc(allowed(open(m)[0]), func(text string) bool { return !strings.Contains(text, "Potion") })
		require.Len(t, slices.Compact(potions), 2, game)
		say(m, potions[1])
		playUntil(m, oneRound)
		left := now(m).Fighters[0].Character.Actions()
		require.Len(t, left, 1, game)
		assert.Equal(t, ruleset.HP, left[0].Effect.Stat)
	}
}
