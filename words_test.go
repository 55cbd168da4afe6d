package riposte_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// threes returns faces on which a d20 shows 19 and any other die 3.
func threes(pool dice.Pool) string {
	face := "3 "
	if pool.Largest() == 20 {
		face = "19 "
	}
	return strings.Repeat(face, pool.Len())
}

// playWords plays until a line has been told, with real dice. Each fighter makes the first choice that has
// the wanted word, or else attacks, and nobody reacts.
func playWords(t *testing.T, game string, party, foes []string, wanted, until string) *host.Match {
	t.Helper()
	setup := host.Setup{Game: game, Options: match.Options{Seats: []match.Seat{{RealDice: true}, {RealDice: true}}}}
	if game == "bdp" {
		setup.Rules = []byte(`{"range":"close","no_morale":true}`)
	}
	for seat, blocks := range [][]string{party, foes} {
		for _, block := range blocks {
			setup.Entrants = append(setup.Entrants, host.Entrant{Block: block, Side: dice.SideOf(seat)})
		}
	}
	m, _, err := riposte.Games().Start(setup)
	require.NoError(t, err)
	for range 60 {
		v := testkit.Must(m.View(match.Referee, 0))
		if strings.Contains(toldIn(v), until) || len(v.Questions) == 0 {
			break
		}
		q := v.Questions[0]
		if q.Kind == match.RealThrow {
			require.NoError(t, m.Answer(match.Referee, q.ID, threes(q.Throw.Dice)))
			continue
		}
		at := -1
		for _, word := range []string{wanted, "attack", "push", "none", ""} {
			if at < 0 {
				at = slices.IndexFunc(q.Offers, func(o ruleset.Option) bool { return o.Why == "" && strings.Contains(o.Text, word) })
			}
		}
		require.NoError(t, m.Answer(match.Referee, q.ID, q.Offers[at].Text))
	}
	assert.Contains(t, toldIn(testkit.Must(m.View(match.Referee, 0))), until)
	return m
}

func toldIn(v host.View) string {
	var all []string
	for _, news := range v.History {
		all = append(all, news.Story.String())
	}
	return strings.Join(append(all, v.SoFar.String()), "\n")
}

func TestTheWordsOfSpecialsHoldInEveryGame(t *testing.T) {
	const mara, ogre = "Mara: 30 HP, 19 DEX, 19 WIL, stick (d6) ", "Ogre: 30 HP, stick (d6), fearless "
	for name, c := range map[string]struct {
		party, foes []string
		line, never string
		actions     bool
	}{
		"up to so many": {[]string{mara + "[Arc: action, 2 foes, d4 damage]"}, []string{ogre, "Elk: 30 HP", "Hog: 30 HP"}, "Elk is the target of Arc", "Hog is the target", true},
		"two Fatigue":   {[]string{mara + "[Arc: action, costs 2 Fatigue, d4 damage]"}, []string{ogre}, "Mara takes 2 Fatigue.", "", true},
		"a cost in WIL": {[]string{mara + "[Arc: action, costs d4 WIL, d4 damage]"}, []string{ogre}, "Mara loses 3 WIL", "", true},
		"a Difficulty":  {[]string{mara + "[Arc: on hit, WIL save, difficulty 2, d4 damage]"}, []string{ogre}, "Difficulty 2", "", false},
		"past HP":       {[]string{mara + "[Arc: on hit, d4 damage, past HP]"}, []string{ogre}, "Ogre loses 3 STR", "", false},
		"immune":        {[]string{mara + "[Arc: on hit, d4 fire damage]"}, []string{ogre + "[Hide: immune to fire]"}, "Ogre cannot be harmed by Arc", "", false},
		"immune blows":  {[]string{mara}, []string{ogre + "[Hide: immune to stick]"}, "harm", "Ogre loses", false},
		"when hit":      {[]string{mara}, []string{ogre + "[Spines: when hit, d4 DEX loss]"}, "Mara loses 3 DEX", "", false},
		"on death":      {[]string{mara}, []string{"Spore: 0 HP, 1 STR [Burst: on death, d4 DEX loss]"}, "Mara loses 3 DEX", "", false},
		"on all foes": {
			[]string{mara, "Tam: 30 HP, 19 DEX"}, []string{"Spore: 0 HP, 1 STR [Burst: on death, all foes, d4 DEX loss]", ogre}, "Tam loses 3 DEX", "", true,
		},
		"its giver falls": {
			[]string{mara}, []string{"Eel: 3 HP, 1 STR, bite (d4), fearless [Coil: on hit, -1 Armor, until its giver falls]", ogre}, "Mara's Coil ends", "Ogre is dead", true,
		},
	} {
		for _, game := range []string{"fight", "oddduel", "bdp", "duel"} {
			if game == "duel" && c.actions {
				continue
			}
			t.Run(name+"/"+game, func(t *testing.T) {
				m := playWords(t, game, c.party, c.foes, "Arc", c.line)
				if c.never != "" {
					assert.NotContains(t, toldIn(testkit.Must(m.View(match.Referee, 0))), c.never)
				}
			})
		}
	}
}

func TestABombIsThrownOnce(t *testing.T) {
	for _, game := range []string{"fight", "oddduel", "bdp", "duel"} {
		m := playWords(t, game, []string{"Mara: 30 HP, 19 DEX, bomb (d12, 1 use)"}, []string{"Ogre: 30 HP, stick (d6), fearless"}, "attack", "d4: 3")
		assert.Equal(t, 1, strings.Count(toldIn(testkit.Must(m.View(match.Referee, 0))), "(d12: 3"), game)
	}
}

func TestUsesComeBackByTheirPeriod(t *testing.T) {
	f := ruleset.Fighter{Character: ruleset.New("Mara", 5, 9, 9, 9), Weapon: ruleset.Weapon{Name: "bomb", Dice: dice.D(12)}.With("1 use")}
	f.Wear(&f.Weapon)
	for _, words := range []string{"Shout: action, 0/1 uses a fight, idle", "Gaze: action, 0/1 uses a day, idle", "Potion: action, self, 0/1 uses, heal d6 STR"} {
		f.Specials = f.Specials.With(testkit.Must(ruleset.ParseSpecial(words)))
	}
	for care, want := range map[ruleset.Care]string{
		ruleset.ShortRest: "Shout", ruleset.NightRest: "Shout Gaze", ruleset.WeekRest: "Shout Gaze", ruleset.Recharge: "Shout Gaze",
		ruleset.Recharge.Of("potion"): "Shout Potion", ruleset.Recharge.Of("Bomb"): "Shout bomb",
	} {
		rested, _, err := ruleset.Rest(dice.NewScript(), []ruleset.Fighter{f}, care, nil)
		require.NoError(t, err)
		var usable []string
		for _, s := range rested[0].Actions() {
			usable = append(usable, s.Effect.Name)
		}
		if rested[0].UsesLeft(&rested[0].Weapon) > 0 {
			usable = append(usable, "bomb")
		}
		assert.Equal(t, want, strings.Join(usable, " "), care)
	}
}
