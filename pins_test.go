package riposte_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var repin = flag.Bool("repin", false, "rewrite testdata/pins.txt, after correcting a wrong result")

// Each pin is a whole fight: every throw, whose it was, and how it ended.
func TestSeededFightsStayTheSame(t *testing.T) {
	const file = "testdata/pins.txt"
	var got strings.Builder
	for _, game := range []struct {
		name string
		play func(dice.Roller, picker) []ruleset.Member
	}{
		{"duel", pinDuel}, {"oddduel", pinOddDuel}, {"melee", pinMelee}, {"bdp", pinBout}, {"encounter", pinEncounter},
		{"fight", pinFight},
	} {
		for seed := range uint64(60) {
			thrown := dice.Recorder{Roller: dice.NewSeeded(seed)}
			roster := game.play(&thrown, picker{dice.NewSeeded(seed).Fork(1)})
			sum := crc32.NewIEEE()
			for _, r := range thrown.Records {
				_, _ = fmt.Fprintln(sum, r.Throw.Who, r.Throw.Dice, r.Faces)
			}
			fmt.Fprintf(&got, "%s %d: %d throws %08x", game.name, seed, len(thrown.Records), sum.Sum32())
			for _, m := range roster {
				fmt.Fprintf(&got, ", %d/%d %v", m.Character.HP.Now, m.Character.STR.Now, m.Character.Status)
			}
			got.WriteString("\n")
		}
	}
	pinSpecials(&got)
	if *repin {
		require.NoError(t, os.WriteFile(file, []byte(got.String()), 0o600))
	}
	assert.Equal(t, string(testkit.Must(os.ReadFile(file))), got.String())
}

// A picker makes the fighters and their choices.
type picker struct{ rand.Source }

func (p picker) below(n int) int { return int(p.Uint64() % uint64(n)) }

func (p picker) coin() bool { return p.below(2) == 0 }

func pick[T any](p picker, list []T) T { return list[p.below(len(list))] }

func (p picker) character(npc bool) ruleset.Character {
	c := ruleset.New("", 1+p.below(8), 6+p.below(12), 6+p.below(12), 6+p.below(12))
	c.Armor, c.NPC = p.below(3), npc
	return c
}

func (p picker) weapon() ruleset.Weapon {
	return ruleset.Weapon{Dice: pick(p, []dice.Pool{dice.D(6), dice.D(8), dice.D(6, 6), dice.D(10)})}
}

func pinDuel(r dice.Roller, p picker) []ruleset.Member {
	g := duel.Game{Rules: duel.Rules{Mode: pick(p, []duel.Mode{duel.Standard, duel.ByDEX, duel.BySTR, duel.Relative, duel.Fast})}}
	s := duel.New(duel.Fighter{Character: p.character(false), Weapon: p.weapon()}, duel.Fighter{Character: p.character(true), Weapon: p.weapon()})
	for !s.Result.Over() {
		s = testkit.Must(g.Rules.Resolve(r, s, pick(p, g.Choices(s, 0)), pick(p, g.Choices(s, 1)))).Next
	}
	return g.Roster(s)
}

func (p picker) oddRules() oddduel.Rules {
	return oddduel.Rules{Noticing: []oddduel.Noticing{"", oddduel.NoticingOn, oddduel.NoticingDisadvantage}[p.below(3)], UnopposedDodge: p.coin(), Scars: switched(p.coin())}
}

func pinOddDuel(r dice.Roller, p picker) []ruleset.Member {
	g := oddduel.Game{Rules: p.oddRules()}
	s := oddduel.New(oddduel.Fighter{Character: p.character(false), Weapon: p.weapon()}, oddduel.Fighter{Character: p.character(true), Weapon: p.weapon()})
	for !s.Result.Over() {
		next, _, err := g.Play(r, nil, s, byID(pick(p, g.Choices(s, 0)), pick(p, g.Choices(s, 1))))
		s = testkit.Must(next, err)
	}
	return g.Roster(s)
}

func byID[C any](first, second C) map[int]C { return map[int]C{0: first, 1: second} }

func pinMelee(r dice.Roller, p picker) []ruleset.Member {
	g, m := oddduel.MeleeGame{Rules: p.oddRules()}, oddduel.Melee{}
	for id := range 5 {
		f := oddduel.Fighter{ID: id, Character: p.character(id%2 == 1), Weapon: p.weapon()}
		m = testkit.Must(m.Join(oddduel.Combatant{Side: dice.SideOf(id % 2), Fighter: f}))
		if id > 0 {
			m = testkit.Must(m.Engage(id-1, id))
		}
	}
	for !m.Result().Over() {
		choices := map[int]oddduel.Choice{}
		for id := range 5 {
			if opponents := m.Opponents(id); len(opponents) > 0 {
				choices[id] = oddduel.Choice{Card: oddduel.Card(1 + p.below(5)), Target: pick(p, opponents), Pick: oddduel.PickAdvantage}
			}
		}
		m = testkit.Must(g.Rules.Round(r, m, choices, nil)).Next
	}
	return g.Roster(m)
}

func (p picker) bdpRules() bdp.Rules {
	return bdp.Rules{
		OldParry: p.coin(), OldReach: p.coin(), OldGambit: p.coin(), Defence: pick(p, []bdp.DefenceRule{bdp.AnyGear, bdp.Requirements, bdp.Negation}),
		HitLocations: p.coin(), NoClashes: p.below(4) == 0, Scars: switched(p.coin()),
	}
}

func (p picker) bdpFighter(id int) bdp.Fighter {
	f := bdp.Fighter{ID: id, Character: p.character(id%2 == 1), Weapon: pick(p, bdp.Weapons())}
	f.Knows = ruleset.Known{Block: p.coin(), Parry: p.coin(), FightBack: p.coin()}
	if !f.Weapon.Bulky && p.coin() {
		f.Second = testkit.Must(bdp.Lookup("Parrying Dagger"))
	}
	return f
}

func pinBout(r dice.Roller, p picker) []ruleset.Member {
	rules, s := p.bdpRules(), bdp.New(p.bdpFighter(0), p.bdpFighter(1))
	s.Range = bdp.Range(p.below(2))
	react := func(seat int) bdp.Reaction {
		strike := bdp.Strike{Attacker: s.Fighters[1-seat]}
		if strike.Attacker.Weapon.Ranged && !strike.Attacker.Disarmed {
			strike.Range = s.Range
		}
		return pick(p, legal(rules.Reactions(s.Fighters[seat], strike))).Choice.Reaction
	}
	for !s.Result.Over() {
		s = testkit.Must(rules.Resolve(r, s, react(0), react(1))).Next
	}
	return bdp.BoutGame{}.Roster(bdp.NewBout(s))
}

func legal(all []bdp.Candidate[bdp.Response]) []bdp.Candidate[bdp.Response] {
	return slices.DeleteFunc(all, func(o bdp.Candidate[bdp.Response]) bool { return !o.Legal })
}

func switched(on bool) ruleset.Switch {
	if on {
		return ruleset.On
	}
	return ruleset.Off
}

func pinEncounter(r dice.Roller, p picker) []ruleset.Member {
	g, e := bdp.EncounterGame{Rules: p.bdpRules()}, bdp.Encounter{Range: bdp.Range(p.below(3))}
	for id := range 6 {
		e = testkit.Must(e.Join(bdp.Combatant{Fighter: p.bdpFighter(id), Side: dice.SideOf(id % 2), Leader: id == 1 && p.coin()}))
	}
	react := func(target bdp.Fighter, strikes []bdp.Strike) (bdp.Response, error) {
		return pick(p, legal(g.Rules.Reactions(target, strikes...))).Choice, nil
	}
	for round := 0; round < 30 && !e.Result().Over(); round++ {
		intentions := map[int]bdp.Intention{}
		for id, c := range e.Combatants {
			if c.Fighter.Status != ruleset.Up {
				continue
			}
			legal := slices.DeleteFunc(g.Choices(e, id), func(in bdp.Intention) bool {
				return in.Action == bdp.Flee || in.Before == bdp.Withdraw || in.After == bdp.Withdraw
			})
			intentions[id] = pick(p, legal)
		}
		e = testkit.Must(g.Rules.Round(r, e, intentions, react)).Next
	}
	return g.Roster(e)
}

func pinFight(r dice.Roller, p picker) []ruleset.Member {
	g := combat.FightGame{Rules: combat.Rules{EnhancedJoins: p.coin(), NPCsSurvive: p.coin(), Scars: switched(!p.coin())}}
	var sides [2][]combat.Fighter
	for id := range 7 {
		f := combat.Fighter{Character: p.character(id%2 == 1), Weapon: p.weapon()}
		f.Weapon.Blast = p.below(4) == 0
		f.Detachment = f.NPC && p.below(4) == 0
		sides[id%2] = append(sides[id%2], f)
	}
	f := testkit.Must(g.Rules.Begin(r, combat.New(sides[0], sides[1]))).Next
	for !f.Result().Over() {
		orders := map[int]combat.Order{}
		for _, id := range f.Actors() {
			orders[id] = pick(p, g.Choices(f, id))
		}
		f = testkit.Must(g.Rules.Turn(r, f, orders)).Next
	}
	return g.Roster(f)
}

// pinSpecials pins fights of every game between those who have specials, with any of the answers on offer.
func pinSpecials(w io.Writer) {
	for _, game := range riposte.Games() {
		for seed := range uint64(15) {
			p := picker{dice.NewSeeded(seed).Fork(1)}
			setup := host.Setup{Game: game.Name, Options: match.Options{Seed: dice.NewSeeded(seed)}}
			for i := 0; i < 2 || i < 4 && !game.Pair; i++ {
				setup.Entrants = append(setup.Entrants, host.Entrant{Block: pick(p, cast[len(cast)-4:]), Side: dice.SideOf(i % 2)})
			}
			m, _, err := riposte.Games().Start(setup)
			v := testkit.Must(testkit.Must(m, err).Brief(match.Referee, 0))
			for ; !v.Result.Over() && v.Rounds < 5; v = testkit.Must(m.Brief(match.Referee, v.Latest)) {
				q := v.Questions[0]
				allowed := slices.DeleteFunc(q.Offers, func(o ruleset.Option) bool { return o.Why != "" })
				testkit.Must(0, m.Answer(q.Seat, q.ID, pick(p, allowed).Text))
			}
			_, _ = fmt.Fprintf(w, "%s with specials %d: %d entries", game.Name, seed, v.Latest)
			for _, f := range v.Fighters {
				_, _ = fmt.Fprintf(w, ", %d/%d %v", f.Character.HP.Now, f.Character.STR.Now, f.Status)
			}
			_, _ = fmt.Fprintln(w)
		}
	}
}
