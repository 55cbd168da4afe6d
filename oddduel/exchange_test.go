package oddduel_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

const attack, block, dodge, feint, misc = oddduel.Attack, oddduel.Block, oddduel.Dodge, oddduel.Feint, oddduel.Misc

var cards = []oddduel.Card{attack, block, dodge, feint, misc}

func fighter(name string) oddduel.Fighter {
	return oddduel.Fighter{Character: ruleset.New(name, 9, 12, 8, 6), Weapon: ruleset.Weapon{Name: "sword", Dice: dice.D(6)}}
}

func pair() oddduel.State { return oddduel.New(fighter("Ana"), fighter("Bo")) }

func round(t *testing.T, rules oddduel.Rules, s oddduel.State, a, b oddduel.Card, faces ...int) oddduel.Outcome {
	t.Helper()
	return testkit.Scripted(t, faces, func(r dice.Roller) (oddduel.Outcome, error) { return rules.Resolve(r, s, a, b) })
}

// An effect is what an exchange did to one fighter.
type effect struct {
	hpLost   int
	footing  oddduel.Footing
	drawnOut bool
	misc     string
}

func effects(o oddduel.Outcome) (e [2]effect) {
	for seat, p := range o.Exchange.Plays {
		e[seat] = effect{9 - o.Next.Fighters[seat].HP.Now, o.Next.Footing[seat], p.DrawnOut, p.Misc}
	}
	return e
}

var (
	guards = oddduel.Footing{Advantage: oddduel.ByBlock}
	picks  = oddduel.Footing{OwedPick: true}
)

func TestEveryEndOfEveryPair(t *testing.T) {
	done := effect{misc: "done"}
	tested := map[[2]oddduel.Card]bool{}
	for _, c := range []struct {
		a, b  oddduel.Card
		faces []int
		want  [2]effect
		open  bool
	}{
		{a: attack, b: attack, faces: []int{2, 5}, want: [2]effect{{hpLost: 5}, {hpLost: 2}}},
		{a: attack, b: block, faces: []int{12, 11, 4}, want: [2]effect{1: {hpLost: 4}}},
		{a: attack, b: block, faces: []int{2, 13, 4}, want: [2]effect{1: {hpLost: 4}}},
		{a: attack, b: block, faces: []int{11, 12}, want: [2]effect{1: {footing: guards}}},
		{a: attack, b: block, faces: []int{13, 2}, want: [2]effect{1: {footing: guards}}},
		{a: attack, b: block, faces: []int{7, 7}},
		{a: attack, b: block, faces: []int{13, 14}},
		{a: attack, b: dodge, faces: []int{2, 9, 3}, want: [2]effect{1: {hpLost: 3}}},
		{a: attack, b: dodge, faces: []int{7, 8}, want: [2]effect{1: {footing: picks}}},
		{a: attack, b: dodge, faces: []int{13, 9}},
		{a: attack, b: feint, faces: []int{6}, want: [2]effect{1: {hpLost: 6}}},
		{a: attack, b: misc, faces: []int{8, 1}, want: [2]effect{1: {hpLost: 1, misc: "before"}}},
		{a: attack, b: misc, faces: []int{9, 1}, want: [2]effect{1: {hpLost: 1, misc: "after"}}},
		{a: feint, b: block, want: [2]effect{1: {drawnOut: true}}},
		{a: dodge, b: dodge, faces: []int{8, 7}, want: [2]effect{{footing: picks}}},
		{a: dodge, b: dodge, faces: []int{9, 1}, want: [2]effect{1: {footing: picks}}},
		{a: dodge, b: dodge, faces: []int{9, 10}},
		{a: block, b: block, open: true},
		{a: block, b: dodge, open: true},
		{a: dodge, b: feint, open: true},
		{a: feint, b: feint, open: true},
		{a: misc, b: block, want: [2]effect{done}, open: true},
		{a: misc, b: dodge, want: [2]effect{done}, open: true},
		{a: misc, b: feint, want: [2]effect{done}, open: true},
		{a: misc, b: misc, want: [2]effect{done, done}, open: true},
	} {
		thrown := dice.Recorder{Roller: dice.NewScript(c.faces...)}
		testkit.Must(oddduel.Rules{}.Resolve(&thrown, pair(), c.a, c.b))
		out := round(t, oddduel.Rules{}, pair(), c.a, c.b, c.faces...)
		assert.Equal(t, c.want, effects(out), c)
		assert.Equal(t, c.open, out.Exchange.Open, c)
		mirror := testkit.Must(oddduel.Rules{}.Resolve(testkit.Again(thrown.Records, true), pair(), c.b, c.a))
		assert.Equal(t, [2]effect{c.want[1], c.want[0]}, effects(mirror), c)
		tested[[2]oddduel.Card{c.a, c.b}], tested[[2]oddduel.Card{c.b, c.a}] = true, true
	}
	assert.Len(t, tested, 25)
}

func TestDamage(t *testing.T) {
	s := pair()
	s.Fighters[0].Enhanced, s.Fighters[1].Impaired, s.Fighters[1].Armor = true, true, 5
	out := round(t, oddduel.Rules{}, s, attack, attack, 12, 4)
	assert.Equal(t, [2]effect{{hpLost: 4}, {hpLost: 9}}, effects(out))
	assert.Contains(t, out.Account().String(), "Ana strikes: 12 against 3 Armor is 9 damage (d12: 12; enhanced).")
	assert.Zero(t, out.Exchange.Plays[0].Blow.Harm.Scar)
	assert.Equal(t, 9, round(t, oddduel.Rules{Scars: ruleset.On}, s, attack, attack, 12, 4).Exchange.Plays[0].Blow.Harm.Scar.Number)

	s = pair()
	s.Fighters[0].HP.Now, s.Fighters[1].HP.Now, s.Footing[0].Advantage = 0, 0, oddduel.ByDodge
	assert.Equal(t, ruleset.Result{Ending: ruleset.Defeat}, round(t, oddduel.Rules{}, s, attack, attack, 1, 1, 12, 12).Next.Result,
		"both fall, and advantage does not help the save")
}

func TestAdvantage(t *testing.T) {
	for _, held := range []oddduel.Advantage{oddduel.ByBlock, oddduel.ByDodge} {
		s := pair()
		s.Footing[0].Advantage = held
		spent := round(t, oddduel.Rules{}, s, attack, block, 20, 9, 5, 1)
		assert.Equal(t, [2]effect{1: {hpLost: 1}}, effects(spent))
		assert.Contains(t, spent.Account().String(), "Ana spends the advantage")
		assert.Equal(t, "before", round(t, oddduel.Rules{}, s, misc, attack, 20, 3, 1).Exchange.Plays[0].Misc)

		unused := round(t, oddduel.Rules{}, s, attack, feint, 1)
		assert.Equal(t, held == oddduel.ByBlock, unused.Exchange.Plays[0].Lapsed)
		assert.Equal(t, held == oddduel.ByDodge, unused.Next.Footing[0].Advantage == held)

		s.DrawnOut[0] = true
		assert.Zero(t, round(t, oddduel.Rules{}, s, attack, block, 20, 20).Next.Footing, "spent even when it is cancelled")
	}
}

func TestDrawnOutTouchesEverySaveForOneRound(t *testing.T) {
	s := pair()
	s.DrawnOut[1], s.Fighters[1].HP.Now = true, 0
	out := round(t, oddduel.Rules{}, s, attack, block, 5, 9, 2, 1, 3, 12)
	assert.Equal(t, 12, out.Exchange.Plays[0].Blow.Harm.Save.Kept)
	assert.Zero(t, out.Next.DrawnOut)
}

func TestPicks(t *testing.T) {
	s := pair()
	s.Footing[0].Advantage = oddduel.ByDodge
	assert.ErrorIs(t, testkit.Err(s.Pick(1, oddduel.PickAdvantage)), oddduel.ErrNoPick)
	owed := round(t, oddduel.Rules{UnopposedDodge: true}, s, feint, dodge).Next
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Resolve(dice.Crypto(), owed, attack, attack)), oddduel.ErrPickOwed)
	assert.ErrorIs(t, testkit.Err(owed.Pick(1, oddduel.PickLater)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(owed.Pick(2, oddduel.PickAdvantage)), ruleset.ErrFighter)
	assert.Equal(t, oddduel.Footing{Advantage: oddduel.ByDodge}, testkit.Must(owed.Pick(1, oddduel.PickAdvantage)).Footing[1])

	apart := testkit.Must(owed.Pick(1, oddduel.PickDisengage))
	assert.Equal(t, ruleset.Result{Ending: ruleset.Disengaged, By: dice.Second}, apart.Result)
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Resolve(dice.Crypto(), apart, attack, attack)), oddduel.ErrNotEngaged)
	assert.Equal(t, pair(), testkit.Must(apart.Engage()), "disengaging clears both sides' advantage")
	assert.ErrorIs(t, testkit.Err(pair().Engage()), oddduel.ErrEngaged)
	assert.ErrorIs(t, testkit.Err(oddduel.State{Result: ruleset.Result{Ending: ruleset.Defeat}}.Engage()), ruleset.ErrOver)

	declared := testkit.Must(oddduel.Rules{UnopposedDodge: true}.Exchange(dice.NewScript(), s,
		oddduel.Choice{Card: block}, oddduel.Choice{Card: dodge, Pick: oddduel.PickDisengage}, nil))
	assert.Equal(t, apart, declared.Next)
}

func TestMiscActions(t *testing.T) {
	play := func(hp int, act oddduel.Act, faces ...int) (oddduel.Outcome, error) {
		s := pair()
		s.Fighters[1].HP.Now = hp
		return oddduel.Rules{}.Exchange(dice.NewScript(faces...), s, oddduel.Choice{Card: attack}, oddduel.Choice{Card: misc, Deed: "potion"}, act)
	}
	heal := func(_ dice.Roller, _ int, _ string, f oddduel.Fighter) (oddduel.Fighter, error) {
		f.HP.Now = f.HP.Max
		return f, nil
	}
	scores := func(o oddduel.Outcome) [2]int { return [2]int{o.Next.Fighters[1].HP.Now, o.Next.Fighters[1].STR.Now} }
	assert.Equal(t, [2]int{5, 12}, scores(testkit.Must(play(1, heal, 8, 4))))
	assert.Equal(t, [2]int{9, 9}, scores(testkit.Must(play(1, heal, 9, 4, 9))))
	fell := testkit.Must(play(1, heal, 9, 4, 10))
	assert.Equal(t, [2]int{0, 9}, scores(fell))
	assert.Contains(t, fell.Account().String(), "Bo falls before acting: potion.")

	spilt := errors.New("spilt")
	assert.ErrorIs(t, testkit.Err(play(1, func(dice.Roller, int, string, oddduel.Fighter) (oddduel.Fighter, error) {
		return oddduel.Fighter{}, spilt
	}, 8, 4)), spilt)
	assert.ErrorIs(t, testkit.Err(play(1, func(_ dice.Roller, _ int, _ string, f oddduel.Fighter) (oddduel.Fighter, error) {
		f.HP.Now = 99
		return f, nil
	}, 8, 4)), ruleset.ErrCharacter)
}

func TestOptions(t *testing.T) {
	hurt := [2]effect{1: {hpLost: 3}}
	for _, card := range []oddduel.Card{block, dodge} {
		assert.Equal(t, hurt, effects(round(t, oddduel.Rules{AttackerWinsDraws: true}, pair(), attack, card, 7, 7, 3)))
	}
	assert.Zero(t, effects(round(t, oddduel.Rules{AttackerWinsDraws: true, UnopposedDodge: true}, pair(), dodge, dodge, 7, 7)))
	for _, card := range []oddduel.Card{block, feint, misc} {
		assert.Equal(t, picks, round(t, oddduel.Rules{UnopposedDodge: true}, pair(), dodge, card).Next.Footing[0])
	}
	on := oddduel.Rules{Noticing: oddduel.NoticingOn}
	for _, card := range []oddduel.Card{feint, misc} {
		assert.Equal(t, [2]effect{1: {footing: guards}}, effects(round(t, on, pair(), attack, card, 6, 3, 12)))
	}
	assert.Equal(t, hurt, effects(round(t, on, pair(), attack, feint, 7, 3)))
	assert.Equal(t, "before", round(t, on, pair(), attack, misc, 7, 8, 3).Exchange.Plays[1].Misc)
	assert.Equal(t, hurt, effects(round(t, oddduel.Rules{Noticing: oddduel.NoticingDisadvantage}, pair(), attack, feint, 2, 7, 3)))
}

func TestEnemies(t *testing.T) {
	want := oddduel.Fighter{Character: ruleset.New("Rat", 2, 3, 6, 18)}
	want.NPC = true
	rolled, _, err := oddduel.Rules{}.FromBlock(testkit.Must(statblock.Parse("Rat: 2 HP")), statblock.Options{NPC: true, Abilities: dice.NewScript(1, 1, 1, 1, 2, 3, 6, 6, 6)})
	require.NoError(t, err)
	assert.Equal(t, want, rolled)
	assert.Equal(t, 10, oddduel.Enemy("Rat", 2, ruleset.Weapon{}).WIL.Now)
}

func TestFromBlockKeepsArmor(t *testing.T) {
	f, assumed, err := oddduel.Rules{}.FromBlock(testkit.Must(statblock.Parse("4 HP, 2 Armor, 9 STR, 9 DEX, axe (d8)")), statblock.Options{NPC: true})
	require.NoError(t, err)
	assert.Equal(t, "ability_assumed", testkit.Kinds(assumed))
	assert.Equal(t, [2]int{2, 8}, [2]int{f.Armor, f.Weapon.Dice.Largest()})
}

func TestBadInputRollsNothing(t *testing.T) {
	refused := func(want error, rules oddduel.Rules, c oddduel.Choice, spoil func(*oddduel.State)) {
		t.Helper()
		s := pair()
		spoil(&s)
		require.ErrorIs(t, testkit.Err(rules.Exchange(dice.NewScript(), s, oddduel.Choice{Card: attack}, c, nil)), want)
	}
	fine, same := oddduel.Choice{Card: attack}, func(*oddduel.State) {}
	refused(ruleset.ErrChoice, oddduel.Rules{}, oddduel.Choice{}, same)
	refused(ruleset.ErrChoice, oddduel.Rules{}, oddduel.Choice{Card: dodge, Pick: "never"}, same)
	refused(ruleset.ErrLimit, oddduel.Rules{}, oddduel.Choice{Card: misc, Deed: string(make([]byte, 201))}, same)
	refused(ruleset.ErrRules, oddduel.Rules{Noticing: "never"}, fine, same)
	refused(ruleset.ErrDown, oddduel.Rules{}, fine, func(s *oddduel.State) { s.Fighters[1].Status = ruleset.Out })
	refused(ruleset.ErrWeapon, oddduel.Rules{}, fine, func(s *oddduel.State) { s.Fighters[1].Weapon.Dice = dice.D(0) })
	refused(ruleset.ErrState, oddduel.Rules{}, fine, func(s *oddduel.State) { s.Footing[0].Advantage = 3 })
	refused(ruleset.ErrOver, oddduel.Rules{}, fine, func(s *oddduel.State) { s.Result.Ending = ruleset.Defeat })
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Resolve(nil, pair(), block, block)), dice.ErrNoRoller)
	assert.ErrorIs(t, new(oddduel.Card).UnmarshalText([]byte("lunge")), dice.ErrWord)
}
