package match_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

func TestTwinsLookAlikeWhileAChoiceIsSealed(t *testing.T) {
	var seen [2]string
	for i, action := range []duel.Action{duel.Push, duel.Feint} {
		m := start(duelists(6, 6), match.Options{Seed: dice.NewSeeded(uint64(7 + i)), Note: fmt.Sprint("secret", i)})
		testkit.Must(m.Choose(0, "1.0", action))
		assert.Equal(t, map[int]duel.Action{0: action}, view(m, 0).Chosen)
		assert.Equal(t, map[int]duel.Action{0: action}, view(m, match.Referee).Chosen)
		seen[i] = text(view(m, 1)) + text(view(m, match.Spectator)) +
			fmt.Sprint(testkit.Err(m.Answer(1, "1.0", "push")), testkit.Err(m.Answer(1, "1.1", "kick")))

		// Nor does a choice come out once it is withdrawn, or the fight is over.
		testkit.Must(m.Correct(0, func(*ruleset.Character) {}))
		testkit.Must(m.Choose(match.Referee, "3.0", action))
		testkit.Must(m.End(ruleset.Abandoned, dice.Neither))
		seen[i] += text(view(m, 1)) + text(view(m, match.Spectator))
	}
	assert.Equal(t, seen[0], seen[1])
	assert.NotContains(t, seen[0], "seed")
}

func TestSpectatorReconnects(t *testing.T) {
	m := start(duelists(6, 4), match.Options{})
	say(m, slices.Repeat([]string{"parry"}, 41)...)
	v := testkit.Must(m.View(match.Spectator, 40))
	require.Len(t, v.History, 2)
	last := v.History[1]
	assert.Equal(t, []int{41, 42, 42}, []int{v.History[0].N, last.N, v.Latest})
	assert.Equal(t, "Mara has chosen.", last.Account.String())
	assert.NotContains(t, text(last), "parry")
	assert.Empty(t, v.Chosen)
}

func TestAnswersAtOnceAndRepeats(t *testing.T) {
	var matches sync.WaitGroup
	for range 1000 {
		matches.Add(1)
		go func() {
			defer matches.Done()
			m := start(duelists(20, 6), match.Options{})
			errs := make(chan error)
			for _, q := range slices.Repeat(view(m, match.Spectator).Questions, 2) {
				go func() { errs <- testkit.Err(m.Answer(q.Seat, q.ID, "push")) }()
			}
			repeats := 0
			for range 4 {
				if err := <-errs; err != nil && assert.ErrorIs(t, err, match.ErrAnswered) {
					repeats++
				}
			}
			v := testkit.Must(m.View(0, 3))
			assert.Equal(t, []int{2, 1, 3}, []int{repeats, v.Rounds, v.Latest})
		}()
	}
	matches.Wait()
}

func TestDefaultDiceAreIndependent(t *testing.T) {
	throws := func() string {
		return text(say(start(duelists(6, 100, 100, 100), match.Options{}), "feint", "feint").Throws)
	}
	assert.NotEqual(t, throws(), throws())
}

func TestAbsentPlayer(t *testing.T) {
	waiting := func() *duelMatch {
		m := start(duelists(20, 6), match.Options{})
		say(m, "push")
		return m
	}
	awaited := view(waiting(), match.Spectator).Questions
	require.Len(t, awaited, 1)
	assert.Equal(t, 1, awaited[0].Seat)

	m := waiting()
	e := testkit.Must(m.End(ruleset.Forfeit, dice.Second))
	assert.Equal(t, "Osk forfeits.\nMara wins.", e.Account.String())
	assert.ErrorIs(t, testkit.Err(m.Answer(1, "1.1", "push")), match.ErrStale)
	assert.ErrorIs(t, testkit.Err(m.End(ruleset.Abandoned, dice.Neither)), ruleset.ErrOver)
	assert.Equal(t, e.Result, testkit.Must(m.Correct(1, func(c *ruleset.Character) { c.HP.Now = 1 })).Result)

	e = testkit.Must(waiting().Choose(match.Referee, "1.1", duel.Parry))
	assert.Equal(t, map[int]duel.Action{0: duel.Push, 1: duel.Parry}, e.Revealed)
	assert.Equal(t, "The referee answers for Osk.", e.Account[0].Text)

	assert.Equal(t, ruleset.Result{Ending: ruleset.Abandoned}, testkit.Must(waiting().End(ruleset.Abandoned, dice.Neither)).Result)
}

func TestSeedAcrossRestartAndUndo(t *testing.T) {
	store := new(memory)
	unbroken := start(duelists(40, 8), match.Options{Seed: dice.NewSeeded(7)})
	broken := start(duelists(40, 8), match.Options{Seed: dice.NewSeeded(7), Store: store})
	say(unbroken, "feint", "feint", "feint", "feint")
	say(broken, "feint", "feint", "feint", "feint")
	broken = testkit.Must(match.Open(duel.Game{}, store))
	third := say(broken, "feint", "feint")
	require.Equal(t, say(unbroken, "feint", "feint"), third)

	undone := testkit.Must(broken.Undo(third.N))
	assert.Equal(t, []int{third.N, 2}, []int{undone.Undoes, undone.Rounds})
	assert.ErrorIs(t, testkit.Err(broken.Undo(third.N)), match.ErrStale)
	again := say(testkit.Must(match.Open(duel.Game{}, store)), "feint", "feint")
	assert.NotEqual(t, third.Throws, again.Throws)
	assert.Equal(t, say(unbroken, "feint", "feint").Throws, again.Throws, "the stream goes on")
}

func TestCorrection(t *testing.T) {
	store, s := new(memory), duelists(6, 4)
	s.Fighters[0].HP.Now = 1
	m := start(s, match.Options{Store: store})
	say(m, slices.Repeat([]string{"parry"}, 15)...)
	e := testkit.Must(m.Correct(0, func(c *ruleset.Character) { c.HP.Now, c.Impaired, c.Enhanced = 4, true, true }))
	assert.Equal(t, 17, e.N)
	assert.Equal(t, "The referee corrects Mara: 4/6 HP, 0 Armor, 12 STR, 10 DEX, 10 WIL, up, Impaired, Enhanced.\nMara's sealed choice is withdrawn: the referee corrected a fighter.", e.Account.String())
	for _, m := range []*duelMatch{m, testkit.Must(match.Open(duel.Game{}, store))} {
		for seat := match.Spectator; seat < 2; seat++ {
			v := view(m, seat)
			assert.Equal(t, 4, v.State.Fighters[0].HP.Now)
			assert.Len(t, v.Questions, 2, "the sealed choice is asked for again")
			assert.Len(t, slices.DeleteFunc(v.History, func(e match.Entry[duel.State, duel.Action, duel.Outcome]) bool { return e.Outcome == nil }), 7)
		}
	}
	assert.ErrorIs(t, testkit.Err(m.Answer(1, "15.1", "push")), match.ErrStale)

	assert.Equal(t, dice.Second, testkit.Must(m.Correct(0, func(c *ruleset.Character) { c.STR.Now = 0 })).Result.Winner)
	assert.Len(t, testkit.Must(m.Correct(0, func(c *ruleset.Character) { c.STR.Now, c.Status = 1, ruleset.Up })).Asks, 2)
}

func TestRealDice(t *testing.T) {
	store := new(memory)
	m := start(duelists(20, 8, 8), match.Options{Seats: []match.Seat{{RealDice: true}}, Store: store})
	q := say(m, "feint", "parry").Asks[0]
	assert.Equal(t, "Mara throws d8+d8+d8 for damage.", q.Prompt)
	assert.Len(t, view(m, match.Spectator).Chosen, 2)
	for _, bad := range []string{"9 1 1", "1 1", "1 1 1 1", "", "one two three", "-1 2 3", "264 1 1"} {
		require.ErrorIs(t, testkit.Err(m.Answer(0, q.ID, bad)), dice.ErrFace, bad)
	}
	assert.ErrorIs(t, testkit.Err(m.Choose(0, q.ID, duel.Push)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(m.Correct(0, func(*ruleset.Character) {})), match.ErrMidRound)

	m = testkit.Must(match.Open(duel.Game{}, store))
	e := testkit.Must(m.Answer(0, q.ID, " 2, 7 3"))
	assert.Equal(t, 7, e.Outcome.Blows[0].Roll.Value)
	assert.Equal(t, []bool{true, false}, []bool{e.Throws[0].Typed, e.Throws[1].Typed})

	began := say(m, "push", "push")
	assert.Equal(t, began.N, testkit.Must(m.Undo(began.N)).Undoes)
	say(m, "push", "push")
	e = testkit.Must(m.SetRealDice(0, false))
	assert.Equal(t, 2, e.Rounds, "the match makes the throw that was owed")
	assert.Equal(t, "Real dice are now thrown for: no one.", e.Account[0].Text)
	assert.NoError(t, match.Verify(duel.Game{}, store))
}

func TestDodgerIsAskedToPick(t *testing.T) {
	both := match.Options{Seats: []match.Seat{{RealDice: true}, {RealDice: true}}}
	m := testkit.Must(match.New(oddduel.Game{}, oddDuelists(), both))
	q := say(m, "dodge", "attack", "14", "3").Asks[0]
	assert.Equal(t, match.Decision, q.Kind)
	assert.Equal(t, []string{"advantage", "disengage"}, q.Options)
	assert.Equal(t, oddduel.ByDodge, say(m, "Advantage").State.Footing[0].Advantage)
	assert.Equal(t, ruleset.Disengaged, say(m, "dodge", "attack", "14 20", "3", "disengage").Result.Ending)
}

func TestReactionIsAskedWhenTheAttackComes(t *testing.T) {
	seats := []match.Seat{{Fighters: []int{0}}, {Fighters: []int{1}}, {Fighters: []int{7}}}
	m := testkit.Must(match.New(bdp.EncounterGame{}, encounter(), match.Options{Seats: seats}))
	q := say(m, "wait", "wait", "attack #0").Asks[0]
	assert.Equal(t, "Mara is attacked by Bandit with Flamberge (d8). How do they react?", q.Prompt)
	assert.Equal(t, []string{"none", "block", "dodge", "parry", "fight_back", "sacrifice weapon", "fight_back non-lethal"}, q.Options)
	assert.Equal(t, 1, say(m, "block").State.Combatants[0].Fighter.Fatigue)
}

func TestNamesakesStayApart(t *testing.T) {
	store := new(memory)
	m := testkit.Must(match.New(oddduel.MeleeGame{}, melee(), match.Options{Store: store, Seats: []match.Seat{{RealDice: true}}}))
	say(m, "attack #2", "misc #0", "feint #0", "misc #0", "3")
	var hp []int
	for _, member := range view(testkit.Must(match.Open(oddduel.MeleeGame{}, store)), 1).Roster {
		hp = append(hp, member.Character.HP.Now)
	}
	assert.Equal(t, []int{9, 5, 2, 5}, hp)
}

func TestOpenKeepsSavedRulesAndGivenFunctions(t *testing.T) {
	store := new(memory)
	testkit.Must(match.New(oddduel.Game{Rules: oddduel.Rules{Scars: true}}, oddDuelists(), match.Options{Store: store}))
	given := &oddduel.Game{Act: func(_ dice.Roller, _ int, _ string, f oddduel.Fighter) (oddduel.Fighter, error) {
		f.Armor = 2
		return f, nil
	}}
	m := testkit.Must(match.Open(given, store))
	assert.True(t, m.Game().(*oddduel.Game).Rules.Scars)
	assert.False(t, given.Rules.Scars)
	assert.Equal(t, 2, say(m, "misc", "block").State.Fighters[0].Armor)
}

func TestViewsShareNoMemory(t *testing.T) {
	s := encounter()
	m := testkit.Must(match.New(bdp.EncounterGame{}, s, match.Options{}))
	v := view(m, match.Referee)
	before := text(v)
	s.Combatants[0].Fighter.Name, v.State.Combatants[0].Fighter.Name, v.History[0].State.Combatants[0].Fighter.Name = "a", "b", "c"
	v.Seats[0].Fighters[0], v.Questions[0].ID = 9, "d"
	assert.Equal(t, before, text(view(m, match.Referee)))
}

func TestBadCalls(t *testing.T) {
	m := start(duelists(6, 6), match.Options{})
	with := func(edit func(*duel.State, *match.Options)) error {
		s, o := duelists(6, 6), match.Options{}
		edit(&s, &o)
		return testkit.Err(match.New(duel.Game{}, s, o))
	}
	seated := func(seats ...match.Seat) error {
		return with(func(_ *duel.State, o *match.Options) { o.Seats = seats })
	}
	owed := oddDuelists()
	owed.Footing[0].OwedPick = true
	for i, c := range []struct{ got, want error }{
		{testkit.Err(m.Answer(0, "9.9", "push")), match.ErrQuestion},
		{testkit.Err(m.Choose(1, "1.0", duel.Push)), match.ErrSeat},
		{testkit.Err(m.Answer(match.Spectator, "1.0", "push")), match.ErrSeat},
		{testkit.Err(m.Answer(0, "1.0", "kick")), ruleset.ErrChoice},
		{testkit.Err(m.Choose(0, "1.0", 0)), ruleset.ErrChoice},
		{testkit.Err(m.View(2, 0)), match.ErrSeat},
		{testkit.Err(m.SetRealDice(match.Referee, true)), match.ErrSeat},
		{testkit.Err(m.Undo(1)), match.ErrNoUndo},
		{testkit.Err(m.End(ruleset.Defeat, dice.First)), ruleset.ErrChoice},
		{testkit.Err(m.Correct(2, func(*ruleset.Character) {})), ruleset.ErrFighter},
		{testkit.Err(m.Correct(0, nil)), ruleset.ErrChoice},
		{testkit.Err(m.Correct(0, func(c *ruleset.Character) { c.HP.Now = 7 })), ruleset.ErrCharacter},
		{testkit.Err(match.New[duel.State, duel.Action, duel.Outcome](nil, duel.State{}, match.Options{})), match.ErrGame},
		{testkit.Err(match.New(oddduel.Game{}, owed, match.Options{})), oddduel.ErrPickOwed},
		{testkit.Err(match.New(duel.Game{Rules: duel.Rules{PushBonus: duel.Set(-1)}}, duelists(6, 6), match.Options{})), ruleset.ErrRules},
		{with(func(s *duel.State, _ *match.Options) { s.Fighters[1].Status = ruleset.Out }), ruleset.ErrDown},
		{with(func(s *duel.State, _ *match.Options) { s.Fighters[1].Name = "\xff" }), ruleset.ErrCharacter},
		{with(func(s *duel.State, _ *match.Options) { *s = testkit.Must(s.Yield(0)) }), ruleset.ErrOver},
		{with(func(_ *duel.State, o *match.Options) { o.Note = "\xff" }), ruleset.ErrState},
		{with(func(_ *duel.State, o *match.Options) { o.Note = strings.Repeat("x", match.MaxEntry) }), ruleset.ErrLimit},
		{with(func(_ *duel.State, o *match.Options) { o.Store = &memory{log: [][]byte{nil}} }), match.ErrStore},
		{with(func(_ *duel.State, o *match.Options) { o.Store = &memory{fail: true} }), errDisk},
		{seated(match.Seat{Fighters: []int{0}}), match.ErrSeat},
		{seated(match.Seat{Fighters: []int{0, 1, 1}}), match.ErrSeat},
		{seated(match.Seat{Name: "\xff"}), match.ErrSeat},
		{seated(make([]match.Seat, match.MaxFighters+1)...), ruleset.ErrLimit},
	} {
		assert.ErrorIs(t, c.got, c.want, "case %d", i)
	}
	assert.Equal(t, 1, view(m, 0).Latest)
}

func BenchmarkEntry(b *testing.B) {
	for _, length := range []int{10, 10_000} {
		b.Run(fmt.Sprint("after=", length), func(b *testing.B) {
			var m *duelMatch
			for i := 0; b.Loop(); i++ {
				if i%1000 == 0 {
					b.StopTimer()
					m = start(duelists(6, 4), match.Options{})
					say(m, slices.Repeat([]string{"parry"}, length)...)
					b.StartTimer()
				}
				say(m, "parry")
			}
		})
	}
}
