package combat_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

type (
	orders = map[int]combat.Order
	side   = []combat.Fighter
)

var wait, retreat = combat.Order{Action: combat.Wait}, combat.Order{Action: combat.Retreat}

func hit(target int, others ...int) combat.Order {
	o := combat.Order{Action: combat.Attack, Target: target}
	if others != nil {
		o.Targets = ruleset.ListOf(append([]int{target}, others...)...)
	}
	return o
}

func read(text string, npc bool) combat.Fighter {
	f, _, err := combat.Rules{}.FromBlock(testkit.Must(statblock.Parse(text)), statblock.Options{NPC: npc})
	return testkit.Must(f, err)
}

var (
	mara   = read("Mara: 6 HP, 1 Armor, 12 STR, spear (d8)", false)
	goblin = read("Goblin: 2 HP, 4 STR, fork (d6)", true)
	swarm  = read("Swarm: 6 HP, 6 STR, stings (d6), detachment", true)
)

func begun(players, foes side, turn dice.Side) combat.Fight {
	f := combat.New(players, foes)
	f.Turn = turn
	return f
}

func play(t *testing.T, rules combat.Rules, f combat.Fight, o orders, faces ...int) combat.Outcome {
	t.Helper()
	out := testkit.Scripted(t, faces, func(r dice.Roller) (combat.Outcome, error) { return rules.Turn(r, f, o) })
	testkit.RoundTrip(t, out)
	return out
}

func statuses(f combat.Fight) string {
	var words []string
	for _, c := range f.Combatants {
		words = append(words, c.Fighter.Status.String())
	}
	return strings.Join(words, " ")
}

func attack(t *testing.T, rules combat.Rules, on combat.Fighter, by side, faces ...int) combat.AttackOutcome {
	t.Helper()
	out := testkit.Scripted(t, faces, func(r dice.Roller) (combat.AttackOutcome, error) { return rules.Attack(r, on, by...) })
	testkit.RoundTrip(t, out)
	return out
}

func TestAttacksOnOneTarget(t *testing.T) {
	out := attack(t, combat.Rules{}, mara, slices.Repeat(side{goblin}, 9), 1, 2, 3, 5, 4, 1, 1, 5, 2)
	assert.Equal(t, 2, out.Target.HP.Now)
	assert.Len(t, out.Blow.Others, 8)

	shade := read("3 HP, touch (d6+1, ignores armor)", true)
	assert.Equal(t, 2, attack(t, combat.Rules{}, mara, side{shade, goblin}, 3, 3).Target.HP.Now, "the first of equal rolls gives its qualities")
	assert.Equal(t, 4, attack(t, combat.Rules{}, mara, side{goblin, shade}, 3, 3).Target.HP.Now)
	assert.Equal(t, 4, attack(t, combat.Rules{}, mara, side{shade, goblin}, 2, 3).Blow.Harm.HPLost+2, "a modifier does not help a roll to land")
}

func TestOtherAbilitiesScarsAndCriticalDamage(t *testing.T) {
	numbed := attack(t, combat.Rules{}, mara, side{read("3 HP, chill (d20 DEX damage)", true)}, 17).Target
	assert.Equal(t, "0/6 12 0/10 paralysed", fmt.Sprint(numbed.HP, numbed.STR, numbed.DEX, numbed.Status))
	assert.Equal(t, 6, attack(t, combat.Rules{}, mara, side{mara}, 7).Blow.Harm.Scar.Number)
	assert.Zero(t, attack(t, combat.Rules{Scars: ruleset.Off}, mara, side{mara}, 7).Blow.Harm.Scar)
	assert.Equal(t, ruleset.Out, attack(t, combat.Rules{}, mara, side{mara}, 8, 12).Target.Status)
	assert.Equal(t, ruleset.Dead, attack(t, combat.Rules{}, goblin, side{mara}, 3, 4).Target.Status)
	assert.Equal(t, ruleset.Out, attack(t, combat.Rules{NPCsSurvive: true}, goblin, side{mara}, 3, 4).Target.Status)
}

func TestWhatFollowsCriticalDamage(t *testing.T) {
	ghoul := read("Ghoul: 6 HP, claws (d8). Critical Damage: the target is paralysed", true)
	ghoul.Specials = ghoul.Specials.With(ruleset.Special{When: ruleset.OnCritical, Effect: ruleset.Effect{Name: "paralysis", Kind: ruleset.Drains, Stat: ruleset.DEX, Modifier: 999}})
	out := attack(t, combat.Rules{}, mara, side{ghoul}, 8, 20)
	assert.Contains(t, out.Account().String(), "Mara: Critical Damage: the target is paralysed.")
	assert.Zero(t, out.Target.DEX.Now)
	killed := attack(t, combat.Rules{}, goblin, side{ghoul}, 3, 20)
	assert.Contains(t, killed.Account().String(), "Critical Damage: the target")
	assert.Equal(t, 10, killed.Target.DEX.Now, "nothing befalls the dead")
	assert.NotContains(t, attack(t, combat.Rules{}, mara, side{ghoul}, 8, 1).Account().String(), "paralysed")
}

func TestDetachmentsAndBlast(t *testing.T) {
	pool := func(on, by combat.Fighter) string {
		return attack(t, combat.Rules{}, on, side{by}, 1).Blow.Roll.Roll.Dice.String()
	}
	bomber := read("3 HP, bomb (d6, blast)", false)
	assert.Equal(t, "d4 d6 d12 d6", strings.Join([]string{pool(swarm, mara), pool(swarm, bomber), pool(mara, swarm), pool(swarm, swarm)}, " "))
	assert.Equal(t, ruleset.Fled, attack(t, combat.Rules{}, swarm, side{read("3 HP, bomb (d8, blast)", false)}, 7, 20).Target.Status)

	f := begun(side{mara, mara}, side{swarm, goblin}, dice.Second)
	out := play(t, combat.Rules{}, f, orders{2: hit(0, 1), 3: hit(1)}, 2, 3, 5)
	assert.Equal(t, [2]int{5, 2}, [2]int{out.Next.Combatants[0].Fighter.HP.Now, out.Next.Combatants[1].Fighter.HP.Now})
}

func TestTheOpeningSave(t *testing.T) {
	f := combat.New(side{mara, mara, goblin}, side{goblin})
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Turn(dice.NewScript(), f, nil)), ruleset.ErrState)
	begin := func(faces ...int) combat.Fight {
		return testkit.Scripted(t, faces, func(r dice.Roller) (combat.Outcome, error) { return combat.Rules{}.Begin(r, f) }).Next
	}
	opened := begin(11, 10)
	assert.Equal(t, []int{1, 2}, opened.Actors())
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Begin(dice.NewScript(), opened)), ruleset.ErrState)
	next := play(t, combat.Rules{}, opened, orders{1: wait, 2: wait}).Next
	assert.Equal(t, []int{0, 1, 2}, play(t, combat.Rules{}, next, orders{3: wait}).Next.Actors())
	f = combat.New(side{mara}, side{goblin})
	assert.Equal(t, []int{1}, begin(11).Actors(), "with everyone late, the foes start")
}

func TestEffectsThenAttacksThenRetreats(t *testing.T) {
	bless := combat.Order{Action: combat.Use, Target: 0, Effect: ruleset.Effect{Name: "blessing", Kind: ruleset.Enhances}}
	bolt := combat.Order{Action: combat.Use, Target: 5, Effect: ruleset.Effect{Name: "bolt", Kind: ruleset.Damages, Modifier: 9}}
	f := begun(slices.Repeat(side{mara}, 5), side{goblin, mara}, dice.First)
	out := play(t, combat.Rules{}, f, orders{0: hit(6), 1: retreat, 2: bless, 3: hit(5), 4: bolt}, 2, 10)
	assert.Equal(t, "uses effect next_enhanced uses effect effect_damage lose_both dead attack_roll damage_sum lose_hp lapsed save_passed fled", testkit.Kinds(out.Account()))
	assert.Equal(t, dice.D(12), out.Blows[0].Roll.Roll.Dice)
	assert.False(t, out.Next.Combatants[0].Fighter.NextEnhanced)

	blessed := mara
	blessed.NextEnhanced = true
	assert.Equal(t, side{mara}, attack(t, combat.Rules{EnhancedJoins: true}, mara, side{blessed}, 1, 1).Attackers)
}

func TestMorale(t *testing.T) {
	skeleton, brave := read("2 HP, 4 STR, 0 WIL", true), goblin
	brave.Fearless = true
	kill := func(rules combat.Rules, foes side, change func([]combat.Combatant), saves ...int) string {
		f := begun(side{mara}, foes, dice.First)
		if change != nil {
			change(f.Combatants)
		}
		return statuses(play(t, rules, f, orders{0: hit(1)}, append([]int{8}, saves...)...).Next)
	}
	rules := combat.Rules{}
	assert.Equal(t, "up dead fled up up up", kill(rules, side{goblin, goblin, goblin, skeleton, brave}, nil, 11, 10))
	assert.Equal(t, "up dead up", kill(combat.Rules{NoMorale: true}, side{goblin, goblin}, nil))
	assert.Equal(t, "up dead fled fled up", kill(rules, side{goblin, goblin, goblin, brave}, func(c []combat.Combatant) { c[3].Leader = true }, 11))
	six := slices.Repeat(side{goblin}, 6)
	assert.Equal(t, "up dead dead up up up up", kill(rules, six, func(c []combat.Combatant) { c[2].Fighter.Status = ruleset.Dead }))
	assert.Equal(t, "up dead dead fled up up fled", kill(rules, six, func(c []combat.Combatant) {
		c[2].Fighter.Status, c[3].Fighter.Status = ruleset.Dead, ruleset.Fled
	}, 1, 1, 20))
	alone := play(t, rules, begun(side{mara}, side{goblin}, dice.First), orders{0: hit(1)}, 2, 11)
	assert.Equal(t, "up fled", statuses(alone.Next))
	assert.Equal(t, dice.First, alone.Result.Winner)
}

func TestADuelInTheMidst(t *testing.T) {
	f := testkit.Must(begun(side{mara}, side{goblin, goblin, goblin}, dice.Second).StepAside(0, 1))
	assert.False(t, f.Result().Over())
	assert.Equal(t, []int{2, 3}, f.Actors())
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Turn(dice.NewScript(), f, orders{2: hit(0), 3: wait})), ruleset.ErrAside)
	assert.ErrorIs(t, testkit.Err(f.StepAside(0, 2)), ruleset.ErrAside)
	assert.ErrorIs(t, testkit.Err(f.StepAside(2, 3)), ruleset.ErrChoice)

	s := duel.New(duel.Fighter(mara), duel.Fighter{Character: goblin.Character})
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Rejoin(dice.NewScript(), f, s.Duelists(0, 1))), ruleset.ErrState)
	s = testkit.Must(s.Yield(1))
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Rejoin(dice.NewScript(), f, s.Duelists(0, 2))), ruleset.ErrChoice)
	out := testkit.Scripted(t, []int{20, 1}, func(r dice.Roller) (combat.Outcome, error) { return combat.Rules{}.Rejoin(r, f, s.Duelists(0, 1)) })
	assert.Equal(t, "up fled fled up", statuses(out.Next))
	assert.Equal(t, mara, out.Next.Combatants[0].Fighter)
}

func TestBadInputThrowsNoDie(t *testing.T) {
	f, none := begun(side{mara, swarm}, side{goblin, goblin}, dice.First), dice.NewScript()
	for i, c := range []struct {
		order combat.Order
		cause error
	}{
		{combat.Order{}, ruleset.ErrChoice}, {hit(1), ruleset.ErrChoice}, {hit(9), ruleset.ErrFighter}, {hit(2, 3), ruleset.ErrChoice},
		{hit(2, 2), ruleset.ErrDuplicate}, {combat.Order{Action: combat.Attack, Target: 2, Weapon: 1}, ruleset.ErrChoice},
		{combat.Order{Action: combat.Use, Effect: ruleset.Effect{Name: "dud", Kind: ruleset.Damages}}, ruleset.ErrEffect},
	} {
		assert.ErrorIs(t, testkit.Err(combat.Rules{}.Turn(none, f, orders{0: c.order, 1: hit(2, 3)})), c.cause, i)
	}
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Turn(none, f, orders{0: wait})), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Turn(none, f, orders{0: wait, 1: wait, 2: wait})), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Turn(none, f, orders{0: wait, 1: wait, 7: wait})), ruleset.ErrFighter)
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Affect(none, f, ruleset.Effect{Name: "on no one"})), ruleset.ErrEffect)
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Attack(none, mara)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Attack(nil, mara, goblin)), dice.ErrNoRoller)
}

type vector struct {
	Kind          string
	Joins, Morale bool
	Target, A, B  testkit.Fighter
	Attackers     []testkit.Fighter
	Results       []testkit.Changes
	Win           float64
}

func TestVectors(t *testing.T) {
	arm := func(f testkit.Fighter) combat.Fighter {
		return combat.Fighter{Character: f.Character(), Weapon: f.Weapon()}
	}
	testkit.Vectors(t, func(t *testing.T, v vector) {
		rules := combat.Rules{EnhancedJoins: v.Joins, NoMorale: !v.Morale}
		if v.Kind == "fight" {
			solution := testkit.Must(solve.Solve(t.Context(), combat.Game{Rules: rules}, combat.State{Fighters: [2]combat.Fighter{arm(v.A), arm(v.B)}}))
			assert.InDelta(t, v.Win, solution.Odds().Win, 1e-11)
			return
		}
		// Nine attackers fall in too many ways to walk. Each pair's higher roll is all
		// that counts, so their odds are found one attacker at a time, by the rule itself.
		target := arm(v.Target)
		highest := map[int]*big.Rat{0: big.NewRat(1, 1)}
		for _, a := range v.Attackers {
			a.STR = 1
			next := map[int]*big.Rat{}
			for best, p := range highest {
				for _, r := range testkit.Must(odds.ByReading(t.Context(), func(r dice.Roller) (int, error) {
					out, err := rules.Attack(&rigged{r, max(best, 1)}, target, flat, arm(a))
					return out.Blow.Roll.Roll.Value, err
				})) {
					next[r.Value] = new(big.Rat).Add(cmp.Or(next[r.Value], new(big.Rat)), new(big.Rat).Mul(p, r.Chance.Rat()))
				}
			}
			highest = next
		}
		got, want := map[string]*big.Rat{}, map[string]*big.Rat{}
		for best, p := range highest {
			for _, r := range testkit.Must(odds.Of(t.Context(), func(r dice.Roller) (string, error) {
				out, err := rules.Attack(&rigged{r, best}, target, flat)
				return string(testkit.Must(json.Marshal(testkit.Changed(target.Character, out.Target.Character, out.Blow.Harm.Scar)))), err
			})) {
				got[r.Value] = new(big.Rat).Add(cmp.Or(got[r.Value], new(big.Rat)), new(big.Rat).Mul(p, r.Chance.Rat()))
			}
		}
		for _, c := range v.Results {
			p, _ := new(big.Rat).SetString(fmt.Sprint(c["p"]))
			delete(c, "p")
			want[string(testkit.Must(json.Marshal(c)))] = p
		}
		assert.Equal(t, fmt.Sprint(want), fmt.Sprint(got))
	})
}

// flat stands for the attackers so far: rigged gives its d100 their highest roll.
var flat = read("1 HP, so far (d100)", false)

type rigged struct {
	dice.Roller
	face int
}

func (r *rigged) Roll(t dice.Throw) (dice.Faces, error) {
	if t.Dice == dice.D(100) {
		return dice.Showing(r.face), nil
	}
	return r.Roller.Roll(t)
}

func TestAnAttackAllocatesNothing(t *testing.T) {
	r := dice.NewSeeded(1)
	assert.Zero(t, testing.AllocsPerRun(100, func() { testkit.Must(combat.Rules{}.Attack(r, goblin, mara)) }))
}

func FuzzOutcome(f *testing.F) {
	o := orders{0: hit(1)}
	testkit.FuzzJSON(f, func(out combat.Outcome) {
		out.Account()
		_, _ = combat.Rules{}.Turn(dice.NewSeeded(1), out.Next, o)
	}, testkit.Must(combat.Rules{}.Turn(dice.NewSeeded(1), begun(side{mara}, side{goblin, swarm}, dice.First), o)))
}

func BenchmarkAttack(b *testing.B) {
	r := dice.NewSeeded(1)
	b.ReportAllocs()
	for b.Loop() {
		testkit.Must(combat.Rules{}.Attack(r, goblin, mara))
	}
}

func BenchmarkFourAgainstSeven(b *testing.B) {
	foe := read("Goblin: 4 HP, 8 STR, 12 DEX, 8 WIL, dagger (d6)", true)
	start, r, o := combat.New(slices.Repeat(side{mara}, 4), slices.Repeat(side{foe}, 7)), dice.NewSeeded(1), orders{}
	var targets []int
	for b.Loop() {
		for f := testkit.Must(combat.Rules{}.Begin(r, start)).Next; !f.Result().Over(); {
			clear(o)
			targets = targets[:0]
			acting := f.Acting()
			for id := range f.Combatants {
				if c := &f.Combatants[id]; c.Side != acting && c.Fighter.Status == ruleset.Up {
					targets = append(targets, id)
				}
			}
			for i, id := range f.Actors() {
				o[id] = hit(targets[i%len(targets)])
			}
			f = testkit.Must(combat.Rules{}.Turn(r, f, o)).Next
		}
	}
}

func TestAnAttackOnDEXMayBeWordedInFull(t *testing.T) {
	assert.Equal(t, ruleset.DEX, read("6 HP, bite (d6, damages DEX instead of STR)", true).Weapon.Hurts)
}

func everyTurn(t *testing.T, check func(t *rapid.T, f combat.Fight, o orders, out combat.Outcome)) {
	rapid.Check(t, func(t *rapid.T) {
		g, f := combat.FightGame{}, ruletest.Fight().Draw(t, "fight")
		for turn := 0; turn < 12 && !f.Result().Over(); turn++ {
			o := orders{}
			for _, m := range g.Roster(f) {
				if choices := g.Choices(f, m.ID); choices != nil {
					o[m.ID] = rapid.SampledFrom(choices).Draw(t, "order")
					barred := func(o ruleset.Option) bool { return o.Why != "" }
					require.Len(t, slices.DeleteFunc(g.Options(f, m.ID), barred), len(choices))
				}
			}
			if actors := f.Actors(); actors != nil {
				improvised := combat.Order{Action: combat.Use, Target: actors[0], Effect: ruletest.Effect().Draw(t, "effect")}
				if rapid.Bool().Draw(t, "improvises") && g.Check(f, actors[0], improvised) == nil { // it may be a special that is spent
					o[actors[0]] = improvised
				}
			}
			next, out, err := g.Play(ruletest.Roller(t), nil, f, o)
			require.NoError(t, err)
			require.NoError(t, next.Validate())
			check(t, f, o, out)
			f = next
		}
	})
}

func TestOnlyTheHighestRollLands(t *testing.T) {
	everyTurn(t, func(t *rapid.T, _ combat.Fight, _ orders, out combat.Outcome) {
		struck := map[int]bool{}
		for _, b := range out.Blows {
			require.False(t, struck[b.On])
			struck[b.On] = true
			for _, other := range b.Others {
				require.LessOrEqual(t, other.Roll.Value, b.Roll.Roll.Value)
			}
		}
	})
}

func TestNobodyIsStruckInTheirOwnTurn(t *testing.T) {
	everyTurn(t, func(t *rapid.T, f combat.Fight, _ orders, out combat.Outcome) {
		for _, b := range out.Blows {
			require.NotEqual(t, f.Acting(), f.Combatants[b.On].Side)
		}
		testkit.RoundTrip(t, out)
	})
}

func TestATurnIsWholeOrNotAtAll(t *testing.T) {
	everyTurn(t, func(t *rapid.T, f combat.Fight, o orders, _ combat.Outcome) {
		if f.Actors() != nil {
			testkit.StopsWithTheDice(t, dice.NewSeeded(1), func(r dice.Roller) (combat.Outcome, error) { return combat.Rules{}.Turn(r, f, o) })
		}
	})
}
