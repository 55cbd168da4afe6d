package bdp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

type intentions = map[int]bdp.Intention

var wait = bdp.Intention{Action: bdp.Wait}

func hit(id int) bdp.Intention { return bdp.Intention{Action: bdp.Attack, Target: id} }

func after(step bdp.Step, in bdp.Intention) bdp.Intention {
	in.Before = step
	return in
}

// sides puts the first n fighters against the rest.
func sides(at bdp.Range, n int, fighters ...bdp.Fighter) bdp.Encounter {
	e := bdp.Encounter{Range: at}
	for i, f := range fighters {
		e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: f, Side: dice.SideOf(min(i/n, 1))})
	}
	return e
}

func round(t *testing.T, e bdp.Encounter, in intentions, faces ...int) bdp.RoundOutcome {
	t.Helper()
	return told(t, faces, func(r dice.Roller) (bdp.RoundOutcome, error) { return bdp.Rules{}.Round(r, e, in, nil) })
}

// outline lists the events, each with whom it concerns.
func outline(events []bdp.Incident) string {
	words := make([]string, len(events))
	for i, e := range events {
		switch {
		case e.Save != nil:
			words[i] = fmt.Sprint(e.Save.Who, " ", e.Save.For)
		case e.Clash != nil:
			words[i] = "clash"
		case e.Bleed != nil:
			words[i] = fmt.Sprint(e.Bleed.Who, " bleeds")
		case e.Move != nil:
			words[i] = fmt.Sprint(e.Move.Who, " to ", e.Move.Range)
		case e.Gambit != nil:
			words[i] = fmt.Sprint(e.Gambit.By, " gambit")
		case e.Attack != nil:
			words[i] = fmt.Sprint("on ", e.Attack.Target)
		case e.Sweep != nil:
			words[i] = fmt.Sprint("sweep ", e.Sweep.Target)
		case e.PickedUp != nil:
			words[i] = fmt.Sprint(e.PickedUp, " picks up")
		case e.Follows != nil:
			words[i] = fmt.Sprint(e.Follows, " follows")
		case e.Repeat != nil:
			words[i] = fmt.Sprint("again ", e.Repeat.Target)
		case e.Cast != nil:
			words[i] = e.Cast.Effect.Name
		case e.Drawn != nil:
			words[i] = fmt.Sprint(e.Drawn.Who, " draws")
		case e.Returned != nil:
			words[i] = fmt.Sprint(e.Returned.Who, " returns")
		default:
			words[i] = fmt.Sprint(e.Lapse.Who, " ", e.Lapse.Why)
		}
	}
	return strings.Join(words, ", ")
}

func TestTheOrderOfARound(t *testing.T) {
	bow := func(id int, changes ...change) bdp.Fighter { return fighter(id, bdp.Bow, changes...) }
	e := sides(bdp.Near, 2, bow(0), fighter(1, d6), bow(2, npc), bow(3, npc))
	in := intentions{0: hit(2), 1: after(bdp.Advance, hit(3)), 2: hit(0), 3: hit(0)}
	assert.Equal(t, "A initiative, on C, on A, B to close, on D", outline(round(t, e, in, 12, 1, 1, 1, 1).Incidents),
		"quick turns first; B meets no full turn, and so makes no save")
	out := round(t, e, in, 13, 2, 5, 1, 1)
	assert.Equal(t, "A initiative, on A, on C, B to close, on D", outline(out.Incidents))
	assert.Equal(t, 15, out.Next.Combatants[0].Fighter.HP.Now, "only the highest of a moment lands")
	assert.Equal(t, [2]bdp.Range{bdp.Close, bdp.Near}, [2]bdp.Range{out.Next.Between(3, 1), out.Next.Between(1, 2)})
}

func TestClashesInARound(t *testing.T) {
	e, in := sides(bdp.Close, 1, fighter(0, d8), fighter(1, d6, npc)), intentions{0: hit(1), 1: hit(0)}
	assert.Equal(t, "clash, on A, on B", outline(round(t, e, in, 1, 1).Incidents))
	out := testkit.Must(bdp.Rules{NoClashes: true}.Round(dice.NewScript(1, 1, 1), e, in, nil))
	assert.Equal(t, "A initiative, on B, on A", outline(out.Incidents))
	e.Combatants[0].Fighter.HP.Now = 0
	assert.Equal(t, "clash, on A", outline(round(t, e, in, 1, 20, 2).Incidents), "whoever falls first does not strike")
}

func TestASpearKeepsAChargingEnemyAtBay(t *testing.T) {
	e := sides(bdp.Near, 1, fighter(0, bdp.Spear), fighter(1, bdp.Longsword))
	e.Combatants[1].Always = fightBack
	in := intentions{0: after(bdp.Brace, hit(1)), 1: after(bdp.Advance, hit(0))}
	for range 2 {
		out := round(t, e, in, 6)
		assert.Equal(t, "clash, B to close, on B, B pushed", outline(out.Incidents))
		e = out.Next
	}
	assert.Equal(t, "clash, B to close, on B, on A", outline(round(t, e, in, 5, 1, 1).Incidents))
	assert.Equal(t, "A out_of_range", outline(round(t, e, intentions{0: in[0], 1: wait}).Incidents))
}

func TestAChargeIntoABraceIsOneStep(t *testing.T) {
	e := sides(bdp.Near, 1, fighter(0, d6), fighter(1, bdp.Spear))
	in := intentions{0: after(bdp.Brace, hit(1)), 1: after(bdp.Advance, hit(0))}
	assert.Equal(t, "clash, B to close, on A, on B", outline(round(t, e, in, 1, 1).Incidents))
	assert.Equal(t, "clash, B to close, on A, A pushed", outline(round(t, e, in, 6).Incidents))
}

func TestALapseSaysWhoPushedWhom(t *testing.T) {
	lapse := func(a, b bdp.Weapon, reaction bdp.Reaction, faces ...int) string {
		s := bdp.New(fighter(0, a, enhanced), fighter(1, b))
		return outline(told(t, faces, func(r dice.Roller) (bdp.Outcome, error) { return bdp.Rules{}.Resolve(r, s, none, reaction) }).Incidents)
	}
	assert.Equal(t, "clash, on B, B pushed", lapse(bdp.Spear, d6, none, 6, 1))
	assert.Equal(t, "clash, on B, B out_of_range", lapse(d6, bdp.Spear, fightBack, 1, 1, 6))
}

func TestBleedAndShock(t *testing.T) {
	e := sides(bdp.Close, 1, fighter(0, tagged(d6, ruleset.Tags{Bleed: 3, Shock: 5})), fighter(1, d8))
	in := intentions{0: hit(1), 1: hit(0)}
	out := round(t, e, in, 5, 13, 3)
	assert.Equal(t, "clash, on B, B bleeds, B shocked", outline(out.Incidents))
	assert.Equal(t, fighter(1, d8, hp(15), func(f *bdp.Fighter) { f.STR.Now = 9 }), out.Next.Combatants[1].Fighter)
}

func TestSweepHitsAnotherOnce(t *testing.T) {
	e := sides(bdp.Close, 1, fighter(0, scimitar), fighter(1, d6), fighter(2, d6), fighter(3, d6))
	in := intentions{0: hit(3), 1: wait, 2: wait, 3: wait}
	assert.Equal(t, "on D, sweep B", outline(round(t, e, in, 6, 8).Incidents))
	e = testkit.Must(e.Place(0, 1, bdp.Near))
	assert.Equal(t, "on D, sweep C", outline(round(t, e, in, 6, 8).Incidents))
	assert.Equal(t, "on D", outline(round(t, testkit.Must(e.Leave(2)), intentions{0: hit(3), 1: wait, 3: wait}, 6).Incidents))
}

func TestGambitsComeBeforeDamage(t *testing.T) {
	e := sides(bdp.Close, 2, fighter(0, d6), fighter(1, d6), fighter(2, d6))
	gambit := func(effect bdp.Manoeuvre) intentions {
		return intentions{0: hit(2), 1: {Action: bdp.TryGambit, Target: 2, Gambit: bdp.Gambit{Effect: effect, Ability: ruleset.STR}}, 2: wait}
	}
	assert.Equal(t, 9, round(t, e, gambit(bdp.Trip), 6, 13, 1, 11).Next.Combatants[2].Fighter.HP.Now)
	assert.Equal(t, bdp.Near, round(t, e, gambit(bdp.Shove), 6, 13, 1).Next.Between(1, 2))
	disarmed := round(t, e, gambit(bdp.Disarm), 6, 13, 1).Next
	out := round(t, disarmed, intentions{0: wait, 1: wait, 2: {Action: bdp.PickUp}})
	assert.Equal(t, "C picks up", outline(out.Incidents))
	assert.False(t, out.Next.Combatants[2].Fighter.Has(bdp.Disarmed))
}

func TestRetreatAndLapses(t *testing.T) {
	e := sides(bdp.Near, 2, fighter(0, bdp.Bow), fighter(1, d6), fighter(2, d6, npc), fighter(3, d6, npc))
	in := intentions{0: hit(2), 1: after(bdp.Advance, hit(2)), 2: {Action: bdp.Flee}, 3: wait}
	assert.Equal(t, "A initiative, C retreat, D morale, A target_down, B target_down", outline(round(t, e, in, 20, 1, 1).Incidents))
	in[2] = bdp.Intention{Before: bdp.Withdraw, Action: bdp.Wait, Target: 1}
	assert.Equal(t, "A initiative, on C, C to far, B to near, B out_of_range", outline(round(t, e, in, 1, 1).Incidents))
	e.Range, in[1], in[2] = bdp.Close, wait, bdp.Intention{Action: bdp.Flee}
	assert.Equal(t, "on C, C to near, C to near, C retreat, D morale", outline(round(t, e, in, 1, 1, 1).Incidents), "from Close it is a full turn")
}

func TestMorale(t *testing.T) {
	band := func(w bdp.Weapon, n int) (bdp.Encounter, intentions) {
		fighters, in := []bdp.Fighter{fighter(0, w)}, intentions{0: hit(1)}
		for id := 1; id <= n; id++ {
			fighters, in[id] = append(fighters, fighter(id, d6, npc, hp(0))), wait
		}
		return sides(bdp.Close, 1, fighters...), in
	}
	e, in := band(d6, 3)
	assert.Equal(t, "on B, C morale, D morale", outline(round(t, e, in, 1, 20, 13, 12).Incidents), "the first casualty")
	e.Combatants[3].Leader = true
	out := round(t, e, in, 1, 20, 13)
	assert.Equal(t, "on B, D morale, C follows", outline(out.Incidents))
	assert.Equal(t, dice.First, out.Result.Winner)

	for n, want := range map[int]string{4: "on B, D morale", 5: "on B"} { // the second casualty is half of four
		for w, brutal := range map[bdp.Weapon]bool{d6: false, executionersAxe: true} {
			e, in = band(w, n)
			e.Combatants[3].Leader, e.Combatants[2].Fighter.Status = true, ruleset.Dead
			delete(in, 2)
			got := outline(testkit.Must(bdp.Rules{}.Round(dice.NewScript(5, 20, 1), e, in, nil)).Incidents)
			assert.Equal(t, map[bool]string{false: want, true: "on B, D morale"}[brutal], got)
		}
	}
	e, in = band(d6, 1)
	e.Combatants[1].Fighter.HP.Now = 2
	assert.Equal(t, "on B", outline(round(t, e, in, 1).Incidents))
	assert.Equal(t, "on B, B morale", outline(round(t, e, in, 2, 1).Incidents), "a lone foe at 0 HP")
}

func TestReactionsAreAskedForWhenTheAttackComes(t *testing.T) {
	e, in := sides(bdp.Close, 1, fighter(0, d6), fighter(1, d6)), intentions{0: hit(1), 1: wait}
	play := func(response bdp.Response, failure error) (out bdp.RoundOutcome, asked int, err error) {
		out, err = bdp.Rules{}.Round(dice.NewSeeded(1), e, in, func(target bdp.Fighter, strikes []bdp.Strike) (bdp.Response, error) {
			assert.Equal(t, [2]int{1, 0}, [2]int{target.ID, strikes[0].Attacker.ID})
			asked++
			return response, failure
		})
		return out, asked, err
	}
	out, asked, _ := play(bdp.Response{Reaction: block}, nil)
	assert.Equal(t, [2]int{1, int(block)}, [2]int{asked, int(out.Incidents[0].Attack.Reaction)})
	gone := errors.New("gone")
	_, _, err := play(bdp.Response{}, gone)
	assert.ErrorIs(t, err, gone)
	_, _, err = play(bdp.Response{Reaction: parry, Against: 1}, nil)
	assert.ErrorIs(t, err, ruleset.ErrChoice)

	e.Combatants[1].Always = dodge
	out, asked, _ = play(bdp.Response{}, gone)
	assert.Equal(t, [2]int{0, int(dodge)}, [2]int{asked, int(out.Incidents[0].Attack.Reaction)})
	e.Combatants[1].Unaware = true
	out, _, _ = play(bdp.Response{}, gone)
	assert.Equal(t, "unaware", out.Incidents[0].Attack.Blow.Direct)
	assert.False(t, out.Next.Combatants[1].Unaware)
}

func TestBadRoundsRollNothing(t *testing.T) {
	for i, c := range []struct {
		want error
		in   bdp.Intention
	}{
		{bdp.ErrRange, hit(2)},
		{bdp.ErrRange, bdp.Intention{Action: bdp.TryGambit, Target: 2, Gambit: bdp.Gambit{Effect: bdp.Trip, Ability: ruleset.STR}}},
		{ruleset.ErrFighter, hit(9)},
		{ruleset.ErrChoice, hit(1)},
		{ruleset.ErrChoice, bdp.Intention{}},
		{ruleset.ErrChoice, bdp.Intention{Action: bdp.PickUp}},
		{ruleset.ErrChoice, after(bdp.Brace, wait)},
		{ruleset.ErrChoice, bdp.Intention{Action: bdp.Wait, Gambit: bdp.Gambit{Effect: bdp.Trip}}},
		{ruleset.ErrChoice, bdp.Intention{Before: bdp.Advance, Action: bdp.Attack, After: bdp.Withdraw, Target: 2}},
	} {
		e := sides(bdp.Near, 2, fighter(0, d6), fighter(1, d6), fighter(2, d6))
		assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Round(dice.NewScript(), e, intentions{0: c.in, 1: wait, 2: wait}, nil)), c.want, i)
	}
	for i, c := range []struct {
		want  error
		spoil func(*bdp.Encounter, intentions)
	}{
		{ruleset.ErrChoice, func(_ *bdp.Encounter, in intentions) { delete(in, 1) }},
		{ruleset.ErrFighter, func(_ *bdp.Encounter, in intentions) { in[9] = wait }},
		{ruleset.ErrChoice, func(e *bdp.Encounter, _ intentions) { e.Combatants[0].Always = 9 }},
		{ruleset.ErrOver, func(e *bdp.Encounter, _ intentions) { e.Combatants[1].Fighter.Status = ruleset.Fled }},
		{bdp.ErrSlots, func(e *bdp.Encounter, _ intentions) { e.Combatants[1].Fighter.Gear = 10 }},
		{bdp.ErrRange, func(e *bdp.Encounter, _ intentions) { e.Gaps = []bdp.Gap{{IDs: [2]int{0, 1}, Range: 9}} }},
		{ruleset.ErrDuplicate, func(e *bdp.Encounter, _ intentions) { e.Gaps = []bdp.Gap{{IDs: [2]int{0, 1}}, {IDs: [2]int{1, 0}}} }},
	} {
		e, in := sides(bdp.Close, 1, fighter(0, d6), fighter(1, d6)), intentions{0: wait, 1: wait}
		c.spoil(&e, in)
		assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Round(dice.NewScript(), e, in, nil)), c.want, i)
	}
	e := sides(bdp.Close, 1, fighter(0, d6), fighter(1, d6))
	assert.Len(t, testkit.Must(e.Join(bdp.Combatant{Fighter: fighter(2, d6), Side: dice.First})).Combatants, 3)
	assert.ErrorIs(t, testkit.Err(e.Join(e.Combatants[0])), ruleset.ErrDuplicate)
	assert.ErrorIs(t, testkit.Err(e.Leave(9)), ruleset.ErrFighter)
	assert.ErrorIs(t, testkit.Err(e.Actions(9)), ruleset.ErrFighter)
	assert.ErrorIs(t, testkit.Err(e.Place(0, 9, bdp.Far)), ruleset.ErrFighter)
}

// battle has n a side, each attacking the one opposite.
func battle(n int) (bdp.Encounter, intentions) {
	fighters, in := make([]bdp.Fighter, 2*n), intentions{}
	for id := range fighters {
		fighters[id], in[id] = fighter(id, bdp.Weapons()[id%27], hp(3)), hit((id+n)%(2*n))
		fighters[id].Name = fmt.Sprintf("%032d", id)
	}
	e := sides(bdp.Close, n, fighters...)
	for i := range e.Combatants {
		e.Combatants[i].Always = none + bdp.Reaction(i%5)
	}
	return e, in
}

func TestALongRoundSplitsBetweenEvents(t *testing.T) {
	e, in := battle(10)
	account := testkit.Must(bdp.Rules{}.Round(dice.NewSeeded(1), e, in, nil)).Account()
	parts := account.Split(2000, nil)
	require.Greater(t, len(parts), 2)
	for _, part := range parts {
		assert.LessOrEqual(t, utf8.RuneCountInString(part), 2000)
	}
	assert.Equal(t, account.String(), strings.Join(parts, "\n"))
}

func BenchmarkEncounter(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		e, in := battle(n / 2)
		r := dice.NewSeeded(1)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				testkit.Must(bdp.Rules{}.Round(r, e, in, nil))
			}
		})
	}
}
