package host_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/ruletest"
)

const wish = `{"name":"Wish","kind":"fell","status":"dead"}`

func TestOnlyUseAndTheRefereeImprovise(t *testing.T) {
	for game, answer := range map[string]string{
		"fight":   `{"action":"use","targets":[1],"effect":` + wish + `}`,
		"bdp":     `{"action":"use","targets":[1],"effect":` + wish + `}`,
		"oddduel": `{"card":"misc","target":1,"targets":[1],"effect":` + wish + `}`,
	} {
		m := begin(t, host.Setup{Game: game, Entrants: versus("Mara: 6 HP, 20 DEX", "Dragon: 12 HP")})
		if game == "fight" {
			say(m, "wait") // the opening save
		}
		before := now(m)
		q := before.Questions[0]
		require.ErrorIs(t, m.Answer(q.Seat, q.ID, answer), ruleset.ErrChoice, game)
		assert.Equal(t, before, now(m))
		assert.NoError(t, m.Answer(match.Referee, q.ID, answer), game)
	}
}

// A choiceJSON is a choice of any game.
type choiceJSON map[string]any

func asJSON(v any) (c choiceJSON) {
	_ = json.Unmarshal([]byte(text(v)), &c) // a card of the duel is no object
	return c
}

// playersOwn has the keys that say how a player does what is on offer.
var playersOwn = []string{"non_lethal", "one_weapon", "break", "always", "pick", "deed"}

// isAllowedBy reports whether a choice does no more than one of some offers.
func (c choiceJSON) isAllowedBy(offers []choiceJSON) bool {
	if c["action"] == "attack" && c["targets"] != nil { // a Blast, on those whom the weapon could be aimed at singly
		return !slices.ContainsFunc(c["targets"].([]any), func(id any) bool {
			return !slices.ContainsFunc(offers, func(o choiceJSON) bool {
				return o["action"] == "attack" && o["target"] == id && o["weapon"] == c["weapon"] && o["spare"] == c["spare"]
			})
		})
	}
	plain := maps.Clone(c)
	maps.DeleteFunc(plain, func(key string, _ any) bool { return slices.Contains(playersOwn, key) })
	return slices.ContainsFunc(offers, func(o choiceJSON) bool {
		if c["card"] != nil && c["targets"] != nil { // whom they face meanwhile is theirs to say
			plain["target"] = o["target"]
		}
		return text(plain) == text(o)
	})
}

// forge returns an offer with some of its parts taken from another choice, or made up.
func forge(t *rapid.T, offers, others []choiceJSON) choiceJSON {
	c := maps.Clone(rapid.SampledFrom(offers).Draw(t, "offer"))
	id := rapid.IntRange(0, 3).Draw(t, "id")
	madeUp := choiceJSON{
		"effect": ruletest.Effect().Draw(t, "effect"), "target": id, "targets": []int{id, 3 - id}, "weapon": id, "spare": id,
		"special": true, "full": true, "break": true, "non_lethal": true, "always": "dodge", "pick": "advantage", "deed": "wins",
		"gambit": choiceJSON{"effect": "stun", "ability": "WIL"}, "before": "advance", "after": "withdraw", "action": "use", "card": "misc",
	}
	for range rapid.IntRange(0, 2).Draw(t, "changes") {
		from := rapid.SampledFrom([]choiceJSON{madeUp, rapid.SampledFrom(others).Draw(t, "other")}).Draw(t, "from")
		key := rapid.SampledFrom(slices.Sorted(maps.Keys(from))).Draw(t, "key")
		c[key] = from[key]
	}
	return c
}

func offersOf(questions ...host.Question) (offers []choiceJSON) {
	for _, q := range questions {
		for _, o := range q.Offers {
			if o.Why == "" {
				offers = append(offers, asJSON(o.Value))
			}
		}
	}
	return offers
}

func TestNoTextOfAPlayerDoesMoreThanTheirOffers(t *testing.T) {
	accepted, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		store := new(memory)
		m, _, err := games.Start(host.Setup{
			Game:    rapid.SampledFrom(sides).Draw(t, "game"),
			Options: match.Options{Store: store, Seed: dice.NewSeeded(rapid.Uint64().Draw(t, "seed"))},
			Entrants: entrants(
				"A: 9 HP, axe (d8) or bomb (d6, blast), [Tonic: action, self, 1 use, heal d4 HP]", "B: 9 HP, [Doom: action, d12 damage]",
				"C: 9 HP, bow (d6), [Daze: action, 1 use, stunned]", "D: 9 HP, claws (d6+d6)"),
		})
		require.NoError(t, err)
		for n := 0; n < 12 && len(open(m)) > 0; n++ {
			questions := open(m)
			q := questions[0]
			if q.Kind != match.Choice {
				require.Error(t, m.Answer(q.Seat, q.ID, rapid.SampledFrom([]string{wish, `{"reaction":"fight_back","special":true}`}).Draw(t, "reply")))
				say(m, anyAnswer(q, func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "answer") }))
				continue
			}
			own := offersOf(q)
			made := len(store.log)
			if m.Answer(q.Seat, q.ID, text(forge(t, own, offersOf(questions...)))) != nil {
				refused++
				require.Len(t, store.log, made)
				say(m, testkit.Must(m.Suggest(dice.NewSeeded(1), q.ID, "")))
				continue
			}
			accepted++
			var entry struct{ Choice choiceJSON }
			require.NoError(t, json.Unmarshal(store.log[made], &entry))
			require.True(t, entry.Choice.isAllowedBy(own), "%s", text(entry.Choice))
		}
	})
	assert.Greater(t, min(accepted, refused), 20)
}

func TestAHiddenFoeKeepsItsKeyAndItsNature(t *testing.T) {
	for _, game := range sides {
		var seen [2]string
		for i, nature := range []string{"", ", [Stone: attacks on it impaired]"} {
			cast := entrants("A: 6 HP, 20 DEX, bow (d8)", "B: 6 HP"+nature, "C: 6 HP, 20 DEX", "D: 6 HP")
			cast[1].Key, cast[1].Hidden = fmt.Sprint("secret", i), true
			m := begin(t, host.Setup{Game: game, Entrants: cast})
			require.NoError(t, m.Correct(1, func(c *ruleset.Character) { c.DEX.Now = 0 }))
			seen[i] = text(view(m, 0)) + text(view(m, match.Spectator))
			assert.Equal(t, cast[1].Key, view(m, 1).Fighters[1].Key)
		}
		assert.Equal(t, seen[0], seen[1], game)
	}
}

func TestTheEnemyLearnsNothingWhenATargetIsRemoved(t *testing.T) {
	for game, answers := range map[string][]string{"bdp": {"advance and attack #1", "advance #3", "wait"}, "oddduel": {"attack #1", "block #3"}} {
		seen := map[string]bool{}
		for _, answer := range answers {
			cast := entrants("Mara: 6 HP", "B: 6 HP", "", "D: 6 HP")
			cast[2] = host.Entrant{Block: "C: 6 HP", Side: dice.Second}
			m := begin(t, host.Setup{Game: game, Entrants: cast})
			say(m, answer)
			require.NoError(t, m.Leave(1))
			seen[text(view(m, 1))+text(view(m, match.Spectator))] = true
		}
		assert.Len(t, seen, 1, game)
	}
}
