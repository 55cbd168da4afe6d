package computer_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/computer"
	"example.com/riposte/ruleset/match"
)

// The file has the exact chance to win of two who attack every round and react as well as can be.
func TestItComesCloseToBestPlay(t *testing.T) {
	testkit.OnlyLong(t)
	type numbers struct {
		HP, STR, DEX, Armor, Die, Slots int
		NPC                             bool
	}
	side := func(n numbers) []bdp.Fighter {
		f := bdp.Fighter{Character: ruleset.New("", n.HP, n.STR, n.DEX, 10), Weapon: bdp.Weapon{Dice: dice.D(n.Die)}, Gear: n.Slots - 1}
		f.Armor = n.Armor
		f.NPC = n.NPC
		return []bdp.Fighter{f}
	}
	lines := strings.Split(strings.TrimSpace(string(testkit.Must(os.ReadFile("testdata/best-play.jsonl")))), "\n")
	var mean, worst float64
	for _, line := range lines {
		var best struct {
			A, B numbers
			Win  float64
		}
		require.NoError(t, json.Unmarshal([]byte(line), &best))
		e := bdp.NewEncounter(side(best.A), side(best.B))
		e.Range = bdp.Close
		off := math.Abs(wins(t, bdp.EncounterGame{Rules: bdp.Rules{NoMorale: true}}, e, 20_000) - best.Win)
		mean += off / float64(len(lines))
		worst = max(worst, off)
	}
	t.Logf("points off: %.2f on average, %.1f at worst", 100*mean, 100*worst)
	assert.Less(t, mean, 0.01)
	assert.Less(t, worst, 0.04)
}

// drawBand returns three to five stat blocks. With actions, two of them have one.
func drawBand(seed uint64, actions bool) []string {
	rng := rand.New(rand.NewPCG(seed, 1))
	attacks := []string{"cudgel (d6)", "spear (d8)", "mace (d8)", "claws (d6+d6)", "greataxe (d10)", "short bow (d6) or dagger (d6)"}
	specials := []string{
		"[Potion: action, self, 1 use, heal d6 STR]", "[Sleep: action, one foe, WIL save, idle, 2 rounds]", "[Bolt: action, one foe, 2 uses, d10 damage]",
		"[Hex: action, one foe, attacks impaired, 2 rounds]", "[Spark: action, all foes, d4 damage]",
	}
	band := make([]string, 3+rng.IntN(3))
	for i := range band {
		band[i] = fmt.Sprintf("%d HP, %d Armor, %d STR, %d DEX, %s", 2+rng.IntN(8), rng.IntN(3), 7+rng.IntN(9), 7+rng.IntN(9), attacks[rng.IntN(len(attacks))])
		if actions && i < 2 {
			band[i] += " " + specials[rng.IntN(len(specials))]
		}
	}
	return band
}

// A habit is the computer's play with one thing changed. Its functions pick among texts, or return -1 to change nothing.
type habit struct {
	name    string
	actions bool // the bands have some
	choose  func(made string, offered []string, roster []ruleset.Member, rng *rand.Rand) int
	react   string
}

func starting(prefix string) func(string) bool {
	return func(text string) bool { return strings.HasPrefix(text, prefix) }
}

// aimed returns a habit of making the same attack on whichever foe who is Up has the lowest rank.
func aimed(name string, rank func(c ruleset.Character, rng *rand.Rand) int) habit {
	return habit{name: name, choose: func(made string, offered []string, roster []ruleset.Member, rng *rand.Rand) int {
		attack, _, _ := strings.Cut(made, " #")
		best, lowest := -1, math.MaxInt
		for i, text := range offered {
			id, err := strconv.Atoi(strings.TrimPrefix(text, attack+" #"))
			if err != nil || !strings.Contains(attack, "attack") || roster[id].Character.Status != ruleset.Up {
				continue
			}
			n := rank(roster[id].Character, rng)
			if n < lowest {
				best = i
				lowest = n
			}
		}
		return best
	}}
}

func always(prefix string, actions bool) habit {
	return habit{name: "always " + prefix, actions: actions, choose: func(made string, offered []string, _ []ruleset.Member, _ *rand.Rand) int {
		if strings.HasPrefix(made, prefix) {
			return -1
		}
		return slices.IndexFunc(offered, starting(prefix))
	}}
}

func usualHabits() []habit {
	never := habit{name: "never use", actions: true, choose: func(made string, offered []string, _ []ruleset.Member, _ *rand.Rand) int {
		if !strings.HasPrefix(made, "use") {
			return -1
		}
		return slices.IndexFunc(offered, func(text string) bool { return strings.Contains(text, "attack") })
	}}
	return []habit{
		aimed("focus fire", func(c ruleset.Character, _ *rand.Rand) int { return c.HP.Now + c.STR.Now }),
		aimed("random targets", func(_ ruleset.Character, rng *rand.Rand) int { return rng.IntN(1000) }),
		always("use", true), never,
	}
}

// against plays one fight in which a side has a habit, and returns the winner.
func against[S, C, O any](g match.Game[S, C, O], p *computer.Player[S, C], s S, h habit, side dice.Side, seed uint64) dice.Side {
	r, rng := dice.NewSeeded(seed), rand.New(rand.NewPCG(seed, 2))
	for round := 0; round < 100 && !g.Result(s).Over(); round++ {
		roster := g.Roster(s)
		choices := testkit.Must(p.Choices(s))
		for _, m := range roster {
			made, chosen := choices[m.ID]
			if !chosen || m.Side != side || h.choose == nil {
				continue
			}
			offered := g.Choices(s, m.ID)
			var texts []string
			for _, c := range offered {
				texts = append(texts, fmt.Sprint(c))
			}
			if at := h.choose(fmt.Sprint(made), texts, roster, rng); at >= 0 {
				choices[m.ID] = offered[at]
			}
		}
		next, _, err := g.Play(r, func(d ruleset.Decision) (string, error) {
			at := slices.IndexFunc(d.Options, starting(h.react))
			if h.react != "" && roster[d.Who].Side == side && at >= 0 {
				return d.Options[at], nil
			}
			return p.Ask(s)(d)
		}, s, choices)
		s = testkit.Must(next, err)
	}
	return g.Result(s).Winner
}

// mirror sets bands against copies of themselves, and has each side take each habit in turn.
func mirror[S, C, O any](t *testing.T, g match.Game[S, C, O], start func(band []string) S, habits ...habit) {
	t.Parallel()
	const bands, fights = 10, 200
	for _, actions := range []bool{false, true} {
		won, lost := make([]float64, len(habits)), make([]float64, len(habits))
		for b := range uint64(bands) {
			s := start(drawBand(b, actions))
			p := testkit.Must(computer.New(t.Context(), g, s))
			for i, h := range habits {
				for n := 0; n < fights && h.actions == actions; n++ {
					side := dice.SideOf(n % 2)
					switch against(g, p, s, h, side, b*fights+uint64(n)) {
					case side:
						lost[i]++
					case side.Other():
						won[i]++
					}
				}
			}
		}
		for i, h := range habits {
			if h.actions == actions {
				t.Logf("against %s: won %.1f%%, lost %.1f%%", h.name, 100*won[i]/bands/fights, 100*lost[i]/bands/fights)
				assert.Less(t, lost[i]-won[i], 2*math.Sqrt(lost[i]+won[i]), h.name)
			}
		}
	}
}

func TestNoSimpleHabitBeatsIt(t *testing.T) {
	testkit.OnlyLong(t)
	t.Run("fight", func(t *testing.T) {
		mirror(t, combat.FightGame{}, func(band []string) combat.Fight {
			all := read(combat.Rules{}.FromBlock, false, band...)
			return combat.New(all, all)
		}, usualHabits()...)
	})
	t.Run("oddduel", func(t *testing.T) {
		g := oddduel.MeleeGame{Rules: oddduel.Rules{Regroup: true}}
		mirror(t, g, func(band []string) oddduel.Melee {
			all := read(g.Rules.FromBlock, false, band...)
			return oddduel.NewMelee(all, all)
		}, append(usualHabits(), always("attack", false), always("block", false), always("dodge", false))...)
	})
	t.Run("bdp", func(t *testing.T) {
		habits := usualHabits()
		for _, reaction := range []string{"none", "block", "dodge", "parry", "fight_back"} {
			habits = append(habits, habit{name: "always " + reaction, react: reaction})
		}
		mirror(t, bdp.EncounterGame{}, func(band []string) bdp.Encounter {
			all := read(bdp.Rules{}.FromBlock, false, band...)
			for i := range all {
				all[i].Gear = 4
			}
			return bdp.NewEncounter(all, all)
		}, habits...)
	})
}
