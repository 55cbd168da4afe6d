package host_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

func crowd(party, foes int) (all []host.Entrant) {
	all = slices.Repeat([]host.Entrant{{Block: "Guard: 5 HP, 1 Armor, 12 STR, sword (d8)", Side: dice.First}}, party)
	return append(all, slices.Repeat([]host.Entrant{{Block: "Goblin: 4 HP, 8 STR, 12 DEX, 8 WIL, spear (d6)", Side: dice.Second}}, foes)...)
}

func fightOf(game string, cast []host.Entrant) *host.Match {
	m, _, err := games.Start(host.Setup{Game: game, Entrants: cast, Options: match.Options{Seed: dice.NewSeeded(1)}})
	return testkit.Must(m, err)
}

// sturdy is a fight between players at Close, whom no one round fells.
func sturdy(game string, n int, store match.Store) *host.Match {
	setup := host.Setup{Game: game, Options: match.Options{Seed: dice.NewSeeded(1), Store: store}}
	for i := range n {
		setup.Entrants = append(setup.Entrants, host.Entrant{Block: "Guard: 30 HP, 12 STR, sword (d8)", Side: dice.SideOf(i % 2), Player: true})
	}
	if game == "bdp" {
		setup.Rules = []byte(`{"range":"close"}`)
	}
	m, _, err := games.Start(setup)
	return testkit.Must(m, err)
}

// playUntil has the computer answer each question in turn, as a bot would.
func playUntil(m *host.Match, done func(host.View) bool) {
	for {
		v := testkit.Must(m.Brief(match.Spectator, math.MaxInt))
		if done(v) {
			return
		}
		for _, q := range v.Questions {
			testkit.Must(0, move(m, dice.NewSeeded(1), q.ID, host.Best))
		}
	}
}

func oneRound(v host.View) bool { return v.Rounds > 0 }

func BenchmarkRoundOfMany(b *testing.B) {
	for _, game := range []string{"bdp", "oddduel"} {
		for _, n := range []int{10, 100} {
			b.Run(fmt.Sprint(game, "/", n), func(b *testing.B) {
				for b.Loop() {
					playUntil(sturdy(game, n, nil), oneRound)
				}
			})
		}
	}
}

func BenchmarkBrief(b *testing.B) {
	for name, entries := range map[string]int{"between rounds": 0, "in mid-round": 130} {
		b.Run(name, func(b *testing.B) {
			m := sturdy("bdp", 100, nil)
			playUntil(m, func(v host.View) bool { return v.Latest > entries })
			for b.Loop() {
				testkit.Must(m.Brief(0, math.MaxInt))
			}
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	store := new(memory)
	m := sturdy("bdp", 10, store)
	for round := 1; round <= 10; round++ {
		for now(m).Rounds < round {
			q := open(m)[0]
			say(m, map[match.Kind]string{match.Choice: fmt.Sprint("attack #", q.Fighter^1), match.Decision: "none"}[q.Kind])
		}
		for id := range 10 * (round % 3 / 2) {
			require.NoError(b, m.Correct(id, func(c *ruleset.Character) { c.HP.Now = 30 }))
		}
	}
	for b.Loop() {
		reopen(store)
	}
	b.ReportMetric(float64(len(store.log)), "entries")
}

func BenchmarkViewOfFiftyAgainstFifty(b *testing.B) {
	m := fightOf("bdp", crowd(50, 50))
	for name, view := range map[string]func(int, int) (host.View, error){"whole": m.View, "brief": m.Brief} {
		b.Run(name, func(b *testing.B) {
			size := 0
			for b.Loop() {
				size = len(testkit.Must(json.Marshal(testkit.Must(view(0, 0)))))
			}
			b.ReportMetric(float64(size), "bytes")
		})
	}
}

// unlearned starts a fight of games that have not seen it yet.
func unlearned(game string, cast []host.Entrant) *host.Match {
	m, _, err := riposte.Games().Start(host.Setup{Game: game, Entrants: cast, Options: match.Options{Seed: dice.NewSeeded(1)}})
	return testkit.Must(m, err)
}

func BenchmarkOddsOfFourAgainstSeven(b *testing.B) {
	for _, game := range sides {
		b.Run(game, func(b *testing.B) {
			var odds host.Odds
			for b.Loop() {
				odds = testkit.Must(unlearned(game, crowd(4, 7)).Odds(b.Context(), 0, host.Inquiry{}))
			}
			b.ReportMetric(float64(odds.Peril.Trials), "trials")
		})
	}
}

func BenchmarkOddsWithSkillsAndMagic(b *testing.B) {
	cast := crowd(4, 7)
	cast[0].Block = "Ilse: 3 HP, 9 STR, 11 DEX, 15 WIL, staff (d6), 4 gear, Skills: Gifted 3, Hard to Kill"
	cast[1].Block = "Odo: 5 HP, 2 Armor, 12 STR, 14 WIL, mace (d8), shield, Skills: Devotion 2 (goblin), Protect, Miracles: Replenish, Rebuke"
	cast[2].Block += ", Skills: Savage Strikes, Trooper"
	cast[3].Block += ", Skills: Commander, Momentum Master"
	for _, edition := range []string{"1.32", "2"} {
		for name, foe := range map[string]string{"goblins": cast[4].Block, "orcs": "Orc: 8 HP, 1 Armor, 14 STR, axe (d10), fearless"} {
			b.Run(edition+"/"+name, func(b *testing.B) {
				setup := host.Setup{Game: "bdp", Rules: fmt.Appendf(nil, `{"edition":%q}`, edition)}
				setup.Entrants = append(setup.Entrants, cast[:4]...)
				setup.Entrants = append(setup.Entrants, host.Entrant{Block: foe, Side: dice.Second, Count: 7})
				var odds host.Odds
				for b.Loop() {
					odds = testkit.Must(riposte.Games().Odds(b.Context(), setup, host.Inquiry{}))
				}
				b.ReportMetric(float64(odds.Peril.Trials), "trials")
				b.ReportMetric(odds.Win, "wins")
			})
		}
	}
}

// underWay returns a fight of four against seven in which the next question is more than a wait for one's turn.
func underWay(game string) (*host.Match, host.Question) {
	m := unlearned(game, crowd(4, 7))
	for len(open(m)[0].Offers) == 1 {
		say(m, open(m)[0].Offers[0].Text)
	}
	return m, open(m)[0]
}

func BenchmarkFirstMove(b *testing.B) {
	for _, game := range sides {
		b.Run(game, func(b *testing.B) {
			for b.Loop() {
				m, q := underWay(game)
				testkit.Must(0, move(m, dice.NewSeeded(1), q.ID, host.Best))
			}
		})
	}
}

// Each is the mean of all the moves of a fight but its first.
func BenchmarkLaterMove(b *testing.B) {
	for _, game := range sides {
		b.Run(game, func(b *testing.B) {
			testkit.Must(0, fightOf(game, crowd(4, 7)).Play(0, 1))
			b.ResetTimer()
			moves := 0
			for range b.N {
				m := fightOf(game, crowd(4, 7))
				testkit.Must(0, m.Play(0, 1))
				moves += testkit.Must(m.Brief(0, math.MaxInt)).Latest - 1
			}
			b.ReportMetric(float64(b.Elapsed())/float64(moves), "ns/move")
		})
	}
}

func BenchmarkAdvice(b *testing.B) {
	advise := func(b *testing.B, game string, kind match.Kind) {
		for b.Loop() {
			m, q := underWay(game)
			for ; q.Kind != kind; q = open(m)[0] {
				testkit.Must(0, move(m, dice.NewSeeded(1), q.ID, host.Best))
			}
			testkit.Must(m.Advise(b.Context(), q.Seat, q.ID, host.Inquiry{}))
		}
	}
	for _, game := range sides {
		b.Run(game, func(b *testing.B) { advise(b, game, match.Choice) })
	}
	b.Run("reaction", func(b *testing.B) { advise(b, "bdp", match.Decision) })
}

func BenchmarkOddsOfACount(b *testing.B) {
	for _, count := range []string{"3", "1d6"} {
		b.Run(count, func(b *testing.B) {
			foes := host.Entrant{Block: count + " Goblins" + goblin, Side: dice.Second}
			setup := host.Setup{Game: "fight", Entrants: append(crowd(4, 0), foes)}
			for b.Loop() {
				testkit.Must(riposte.Games().Odds(b.Context(), setup, host.Inquiry{Trials: 10000}))
			}
		})
	}
}

func BenchmarkSweepOfTen(b *testing.B) {
	for _, game := range sides {
		b.Run(game, func(b *testing.B) {
			for b.Loop() {
				testkit.Must(riposte.Games().Sweep(b.Context(), host.Setup{Game: game, Entrants: crowd(4, 1)}, 10, host.Inquiry{}))
			}
		})
	}
}

func BenchmarkOddsOfTwo(b *testing.B) {
	for _, game := range []string{"fight", "oddduel", "bdp"} {
		for name, special := range map[string]string{
			"plain": "", "nature": ", [Blur: ranged attacks on it impaired]",
			"specials": ", [Gaze: action, 3 rounds, then paralysed], [Venom: on wound, each round d4 damage]",
		} {
			b.Run(game+"/"+name, func(b *testing.B) {
				var odds host.Odds
				for b.Loop() {
					m := unlearned(game, versus("6 HP, 1 Armor, 12 STR, sword (d8)", "8 HP, 1 Armor, 13 STR, bite (d8)"+special))
					odds = testkit.Must(m.Odds(b.Context(), 0, host.Inquiry{}))
				}
				b.ReportMetric(odds.Error, "error")
			})
		}
	}
}

// Each side's seat is played in turn until the round is over.
func BenchmarkPlayOfFiftyAgainstFifty(b *testing.B) {
	for b.Loop() {
		games = riposte.Games() // which have learned nothing
		m := sturdy("bdp", 100, nil)
		for seat := 0; !oneRound(testkit.Must(m.Brief(match.Spectator, math.MaxInt))); seat = 1 - seat {
			require.NoError(b, m.Play(seat))
		}
	}
}
