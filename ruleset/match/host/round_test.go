package host_test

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
	oddgames "example.com/riposte/oddduel/hosted"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

func TestTwinsLookAlikeWhileAChoiceIsSealed(t *testing.T) {
	var seen [2]string
	for i, action := range []duel.Action{duel.Push, duel.Feint} {
		m := start(duelists(6, 6), match.Options{Seed: dice.NewSeeded(uint64(7 + i)), Note: fmt.Sprint("secret", i)})
		say(m, action.String())
		assert.Equal(t, action.String(), view(m, 0).Fighters[0].Answer)
		assert.Equal(t, action.String(), view(m, match.Referee).Fighters[0].Answer)
		seen[i] = text(view(m, 1)) + text(view(m, match.Spectator)) +
			fmt.Sprint(m.Answer(1, "1.0", "push"), m.Answer(1, "1.1", "kick"))

		// Nor does a choice come out once it is withdrawn, or the fight is over.
		last(m, m.Withdraw(0))
		require.NoError(t, m.Answer(match.Referee, "3.0", action.String()))
		last(m, m.End(ruleset.Abandoned, dice.Neither))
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
	assert.Equal(t, "Mara has chosen.", last.Story.String())
	assert.NotContains(t, text(last), "parry")
	assert.Empty(t, v.Fighters[0].Chosen)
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
				go func() { errs <- m.Answer(q.Seat, q.ID, "push") }()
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
	waiting := func() *host.Match {
		m := start(duelists(20, 6), match.Options{})
		say(m, "push")
		return m
	}
	awaited := view(waiting(), match.Spectator).Questions
	require.Len(t, awaited, 1)
	assert.Equal(t, 1, awaited[0].Seat)

	m := waiting()
	e := last(m, m.End(ruleset.Forfeit, dice.Second))
	assert.Equal(t, "Osk forfeits.\nMara wins.", e.Story.String())
	assert.ErrorIs(t, m.Answer(1, "1.1", "push"), match.ErrStale)
	assert.ErrorIs(t, m.End(ruleset.Abandoned, dice.Neither), ruleset.ErrOver)
	assert.Equal(t, e.Result, last(m, m.Correct(1, func(c *ruleset.Character) { c.HP.Now = 1 })).Result)

	m = waiting()
	e = last(m, m.Answer(match.Referee, "1.1", "parry"))
	assert.Equal(t, map[int]string{0: "Push", 1: "Parry"}, e.Revealed)
	assert.Equal(t, "The referee answers for Osk.", e.Story[0].Text)

	m = waiting()
	assert.Equal(t, ruleset.Result{Ending: ruleset.Abandoned}, last(m, m.End(ruleset.Abandoned, dice.Neither)).Result)
}

func TestSeedAcrossRestartAndUndo(t *testing.T) {
	store := new(memory)
	unbroken := start(duelists(40, 8), match.Options{Seed: dice.NewSeeded(7)})
	broken := start(duelists(40, 8), match.Options{Seed: dice.NewSeeded(7), Store: store})
	say(unbroken, "feint", "feint", "feint", "feint")
	say(broken, "feint", "feint", "feint", "feint")
	broken = reopen(store)
	third := say(broken, "feint", "feint")
	require.Equal(t, say(unbroken, "feint", "feint"), third)

	undone := last(broken, broken.Undo(third.N))
	assert.Equal(t, []int{third.N, 2}, []int{undone.Undoes, undone.Rounds})
	assert.ErrorIs(t, broken.Undo(third.N), match.ErrStale)
	again := say(reopen(store), "feint", "feint")
	assert.NotEqual(t, third.Throws, again.Throws)
	assert.Equal(t, say(unbroken, "feint", "feint").Throws, again.Throws, "the stream goes on")
}

func TestCorrection(t *testing.T) {
	store, s := new(memory), duelists(6, 4)
	s.Fighters[0].HP.Now = 1
	m := start(s, match.Options{Store: store})
	say(m, slices.Repeat([]string{"parry"}, 15)...)
	e := last(m, m.Correct(0, func(c *ruleset.Character) { c.HP.Now, c.Impaired, c.Enhanced = 4, true, true }))
	assert.Equal(t, 17, e.N)
	assert.Equal(t, "The referee corrects Mara: 4/6 HP, 0 Armor, 12 STR, 10 DEX, 10 WIL, up, Impaired, Enhanced.", e.Story.String())
	for _, m := range []*host.Match{m, reopen(store)} {
		for seat := match.Spectator; seat < 2; seat++ {
			v := view(m, seat)
			assert.Equal(t, 4, v.Fighters[0].Character.HP.Now)
			assert.Len(t, v.Questions, 1, "the sealed choice stays")
			assert.Len(t, slices.DeleteFunc(v.History, func(e host.Entry) bool { return !e.Completes }), 7)
		}
	}
	assert.Equal(t, "parry", view(m, 0).Fighters[0].Answer)

	assert.Equal(t, dice.Second, last(m, m.Correct(0, func(c *ruleset.Character) { c.STR.Now = 0 })).Result.Winner)
	require.NoError(t, m.Correct(0, func(c *ruleset.Character) { c.STR.Now, c.Status = 1, ruleset.Up }))
	assert.Len(t, open(m), 2)
}

func TestRealDice(t *testing.T) {
	store := new(memory)
	m := start(duelists(20, 8, 8), match.Options{Seats: []match.Seat{{RealDice: true}}, Store: store})
	say(m, "feint", "parry")
	q := open(m)[0]
	assert.Equal(t, "Mara throws d8+d8+d8 for damage.", q.Prompt)
	assert.Equal(t, "Parry", view(m, match.Spectator).Fighters[1].Chosen)
	for _, bad := range []string{"9 1 1", "1 1", "1 1 1 1", "", "one two three", "-1 2 3", "264 1 1"} {
		require.ErrorIs(t, m.Answer(0, q.ID, bad), dice.ErrFace, bad)
	}

	assert.ErrorIs(t, m.Correct(0, func(*ruleset.Character) {}), match.ErrMidRound)

	m = reopen(store)
	e := last(m, m.Answer(0, q.ID, " 2, 7 3"))
	assert.Equal(t, 7, e.Story[1].Throws[0].Value)
	assert.Equal(t, []bool{true, false}, []bool{e.Throws[0].Typed, e.Throws[1].Typed})

	began := say(m, "push", "push")
	assert.Equal(t, began.N, last(m, m.Undo(began.N)).Undoes)
	say(m, "push", "push")
	e = last(m, m.SetRealDice(0, false))
	assert.Equal(t, 2, e.Rounds, "the match makes the throw that was owed")
	assert.Equal(t, "Real dice are now thrown for: no one.", e.Story[0].Text)
	assert.NoError(t, m.Verify())
}

func TestDodgerIsAskedToPick(t *testing.T) {
	both := match.Options{Seats: []match.Seat{{RealDice: true}, {RealDice: true}}}
	m := testkit.Must(host.New(oddduel.MeleeGame{}, melee(1), both))
	say(m, "dodge", "attack", "14", "3")
	q := open(m)[0]
	assert.Equal(t, match.Decision, q.Kind)
	assert.Equal(t, []string{"advantage", "disengage"}, allowed(q))
	say(m, "Advantage")
	assert.Equal(t, oddduel.ByDodge, stateOf[oddduel.Melee](m).Engagements[0].Footing[0].Advantage)
	assert.Equal(t, ruleset.Disengaged, say(m, "dodge", "attack", "14 20", "3", "disengage").Result.Ending)
}

func TestReactionIsAskedWhenTheAttackComes(t *testing.T) {
	seats := []match.Seat{{Fighters: []int{0}}, {Fighters: []int{1}}, {Fighters: []int{7}}}
	m := testkit.Must(host.New(bdp.EncounterGame{}, encounter(), match.Options{Seats: seats}))
	say(m, "wait", "wait", "attack #0")
	q := open(m)[0]
	assert.Equal(t, "Mara is attacked by Bandit with Flamberge (d8), Balanced. How do they react?", q.Prompt)
	assert.Equal(t, []string{"none", "block", "dodge", "parry", "fight_back", "sacrifice weapon", "fight_back non-lethal"}, allowed(q))
	assert.Equal(t, 1, say(m, "block").Fighters[0].Character.Fatigue)
}

func TestNamesakesStayApart(t *testing.T) {
	store := new(memory)
	m := testkit.Must(host.New(oddduel.MeleeGame{}, melee(3), match.Options{Store: store, Seats: []match.Seat{{RealDice: true}}}))
	say(m, "attack #2", "misc #0", "feint #0", "misc #0", "3")
	assert.Equal(t, []int{9, 5, 2, 5}, hpOf(reopen(store)))
}

func TestOpenKeepsSavedRulesAndGivenFunctions(t *testing.T) {
	store := new(memory)
	testkit.Must(host.New(oddduel.MeleeGame{Rules: oddduel.Rules{Scars: ruleset.On}}, melee(1), match.Options{Store: store}))
	given := oddduel.MeleeGame{Act: func(_ dice.Roller, _ int, _ string, f oddduel.Fighter) (oddduel.Fighter, error) {
		f.Armor = 2
		return f, nil
	}}
	m := testkit.Must(host.Games{oddgames.Melee(given)}.Open(store))
	assert.Equal(t, "scars", now(m).Rules[0].Rule.Key)
	assert.Equal(t, 2, say(m, "misc", "block").Fighters[0].Character.Armor)
}

func TestViewsShareNoMemory(t *testing.T) {
	s := encounter()
	m := testkit.Must(host.New(bdp.EncounterGame{}, s, match.Options{}))
	v := view(m, match.Referee)
	before := text(v)
	s.Combatants[0].Fighter.Name = "a"
	stateOf[bdp.Encounter](m).Combatants[0].Fighter.Name = "b"
	v.Fighters[0].Character.Name, v.History[0].State[2] = "c", 'x'
	v.Seats[0].Fighters[0], v.Questions[0].ID = 9, "d"
	assert.Equal(t, before, text(view(m, match.Referee)))
}

func TestUndoTakesBackOneThing(t *testing.T) {
	m := begin(t, host.Setup{Game: "bdp", Rules: []byte(`{"range":"close"}`), Entrants: entrants("A: 9 HP", "B: 9 HP", "C: 9 HP", "D: 9 HP")})
	asked := func() int { return len(open(m)) }
	undo := func() { require.NoError(t, m.Undo(now(m).Latest)) }
	say(m, "wait", "attack #0", "wait")
	undo()
	assert.Equal(t, 2, asked())
	undo()
	assert.Equal(t, 3, asked())
	assert.Equal(t, "wait", now(m).Fighters[0].Answer)

	require.NoError(t, m.SetRealDice(1, true))
	say(m, "attack #0", "wait", "attack #0", "block", "1")
	undo()
	assert.Equal(t, match.RealThrow, open(m)[0].Kind)
	undo()
	assert.Equal(t, match.Decision, open(m)[0].Kind)
	assert.Zero(t, now(m).Fighters[0].Character.Fatigue)
}

func TestAFullLogCanStillBeEnded(t *testing.T) {
	testkit.OnlyLong(t)
	m := start(duelists(6, 6), match.Options{})
	var err error
	for size := 1 << 19; size > 0; {
		err = m.Edit(strings.Repeat("x", size), []byte("{}"))
		if err != nil {
			size /= 8
		}
	}
	assert.ErrorIs(t, err, ruleset.ErrLimit)
	assert.NoError(t, m.End(ruleset.Abandoned, dice.Neither))
}

func TestBadCalls(t *testing.T) {
	m := start(duelists(6, 6), match.Options{})
	with := func(edit func(*duel.State, *match.Options)) error {
		s, o := duelists(6, 6), match.Options{}
		edit(&s, &o)
		return testkit.Err(host.New(duel.Game{}, s, o))
	}
	seated := func(seats ...match.Seat) error {
		return with(func(_ *duel.State, o *match.Options) { o.Seats = seats })
	}

	for i, c := range []struct{ got, want error }{
		{m.Answer(0, "9.9", "push"), match.ErrQuestion},
		{m.Answer(1, "1.0", "push"), match.ErrSeat},
		{m.Answer(match.Spectator, "1.0", "push"), match.ErrSeat},
		{m.Answer(0, "1.0", "kick"), ruleset.ErrChoice},
		{m.Answer(0, "1.0", `"kick"`), ruleset.ErrChoice},
		{testkit.Err(m.View(2, 0)), match.ErrSeat},
		{m.SetRealDice(match.Referee, true), match.ErrSeat},
		{m.Undo(1), match.ErrNoUndo},
		{m.End(ruleset.Defeat, dice.First), ruleset.ErrChoice},
		{m.Correct(2, func(*ruleset.Character) {}), ruleset.ErrFighter},
		{m.Correct(0, nil), ruleset.ErrChoice},
		{m.Correct(0, func(c *ruleset.Character) { c.HP.Now = 7 }), ruleset.ErrCharacter},
		{testkit.Err(host.New[duel.State, duel.Action, duel.Outcome](nil, duel.State{}, match.Options{})), match.ErrGame},
		{testkit.Err(host.State[bdp.Encounter](m)), match.ErrGame},
		{testkit.Err(host.New(duel.Game{Rules: duel.Rules{PushBonus: duel.Set(-1)}}, duelists(6, 6), match.Options{})), ruleset.ErrRules},
		{with(func(s *duel.State, _ *match.Options) { s.Fighters[1].Status = ruleset.Out }), ruleset.ErrDown},
		{with(func(s *duel.State, _ *match.Options) { s.Fighters[1].HP.Now = 7 }), ruleset.ErrCharacter},
		{with(func(s *duel.State, _ *match.Options) { s.Fighters[1].Name = "\xff" }), ruleset.ErrCharacter},
		{with(func(s *duel.State, _ *match.Options) { *s = testkit.Must(s.Yield(0)) }), ruleset.ErrOver},
		{with(func(_ *duel.State, o *match.Options) { o.Note = "\xff" }), ruleset.ErrState},
		{with(func(_ *duel.State, o *match.Options) { o.Note = strings.Repeat("x", match.MaxEntry) }), ruleset.ErrLimit},
		{with(func(_ *duel.State, o *match.Options) { o.Store = &memory{log: [][]byte{nil}} }), match.ErrStore},
		{with(func(_ *duel.State, o *match.Options) { o.Store = &memory{fail: true} }), errDisk},

		{seated(match.Seat{Fighters: []int{0, 1, 1}}), match.ErrSeat},
		{seated(match.Seat{Name: "\xff"}), match.ErrSeat},
		{seated(make([]match.Seat, 2*match.MaxFighters)...), ruleset.ErrLimit},
	} {
		assert.ErrorIs(t, c.got, c.want, "case %d", i)
	}
	assert.Equal(t, 1, view(m, 0).Latest)
}

func BenchmarkEntry(b *testing.B) {
	for _, length := range []int{10, 10_000} {
		b.Run(fmt.Sprint("after=", length), func(b *testing.B) {
			var m *host.Match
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
