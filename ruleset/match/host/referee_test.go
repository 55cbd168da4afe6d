package host_test

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/ruletest"
)

// ambush is Mara, whom a quick goblin and a charging ogre are about to attack.
func ambush(o match.Options) *host.Match {
	e := bdp.Encounter{Gaps: []bdp.Gap{{IDs: [2]int{0, 2}, Range: bdp.Near}}}
	for id, name := range []string{"Mara", "Goblin", "Ogre"} {
		f := bdp.Fighter{ID: id, Character: ruleset.New(name, 6, 12, 10, 10), Weapon: bdp.Weapon{Name: "club", Dice: dice.D(6 + 2*(id/2))}}
		f.NPC = id > 0
		e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: f, Side: dice.SideOf(min(id, 1))})
	}
	return testkit.Must(host.New(bdp.EncounterGame{}, e, o))
}

func TestAViewIsTrueInMidRound(t *testing.T) {
	m := ambush(match.Options{Seats: []match.Seat{{}, {RealDice: true}}})
	say(m, "wait", "attack #0", "advance and attack #0", "none", "6")
	v := view(m, 0)
	assert.Zero(t, stateOf[bdp.Encounter](m).Combatants[0].Fighter.HP.Now)
	assert.Zero(t, v.Fighters[0].Character.HP.Now)
	assert.Equal(t, "chosen decided attacked typed damage_roll damage lose_hp move", testkit.Kinds(v.SoFar))

	d := testkit.Must(m.Describe(0, v.Questions[0].ID))
	assert.Equal(t, "Ogre club d8", fmt.Sprint(d.Threats[0].Name, " ", d.Threats[0].Weapon, " ", d.Threats[0].Dice))
	assert.Equal(t, bdp.Response{Reaction: bdp.Block}, d.Offers[1].Value)
	assert.Contains(t, d.Offers[1].Help, "Fatigue")

	last := say(m, "block", "1")
	var story ruleset.Account
	for _, e := range view(m, 0).History {
		story = append(story, e.Story...)
	}
	calls := func(e ruleset.Event) bool { return e.Kind == "chosen" || e.Kind == "decided" || e.Kind == "typed" }
	assert.Equal(t, accountOf(last), slices.DeleteFunc(story, calls), "each event once, in order")
	assert.Empty(t, view(m, 0).SoFar)
}

func TestOddDuelIsTrueInMidRound(t *testing.T) {
	m := testkit.Must(host.New(oddduel.MeleeGame{}, melee(3), match.Options{Seats: []match.Seat{{RealDice: true}, {RealDice: true}}}))
	say(m, "dodge #1", "attack #0", "attack #0", "block #0", "20", "1", "4", "1", "20")
	v := view(m, 0)
	assert.Equal(t, 5, v.Fighters[0].Character.HP.Now)
	assert.Equal(t, match.Decision, v.Questions[0].Kind)
	assert.Equal(t, "decided advantage_gained", testkit.Kinds(say(m, "advantage").Story))
}

// Whatever the story has told in mid-round, the whole round tells too.
func TestTheStoryNeverTakesAnythingBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := bdp.EncounterGame{Rules: ruletest.BDPRules().Draw(t, "rules")}
		m := testkit.Must(host.New(g, ruletest.Encounter().Draw(t, "encounter"), match.Options{Seats: []match.Seat{{RealDice: true}, {RealDice: true}}}))
		if open(m)[0].Kind == match.RealThrow {
			t.Skip("all are idle, so the round began unasked")
		}
		var story []string
		for {
			e := say(m, anyAnswer(open(m)[0], func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "answer") }))
			for _, event := range e.Story[1:] {
				if !theMatchsOwn(event) {
					story = append(story, event.Text)
				}
			}
			if e.Completes {
				whole := slices.DeleteFunc(accountOf(e), theMatchsOwn)
				require.ElementsMatch(t, strings.FieldsFunc(whole.String(), func(r rune) bool { return r == '\n' }), story)
				return
			}
		}
	})
}

func TestOptionsSayWhyNot(t *testing.T) {
	m := ambush(match.Options{})
	d := testkit.Must(m.Describe(0, "1.0"))
	at := slices.IndexFunc(d.Offers, func(o ruleset.Option) bool { return o.Text == "trip #2" })
	assert.Equal(t, []any{"Trip", "Trip: Ogre", 2}, []any{d.Offers[at].Action, d.Offers[at].Label, *d.Offers[at].Target})
	assert.Contains(t, d.Offers[at].Why, "at near")
	assert.NotContains(t, allowed(d), "trip #2")
	assert.ErrorIs(t, testkit.Err(m.Describe(1, "1.0")), match.ErrSeat)
}

func accountOf(e host.Entry) ruleset.Account {
	var out bdp.RoundOutcome
	testkit.Must(0, json.Unmarshal(e.Outcome, &out))
	return out.Account()
}

func TestRulingsKeepWhatIsStillLegal(t *testing.T) {
	store := new(memory)
	ambush(match.Options{Store: store, Seed: dice.NewSeeded(1)})
	m := reopen(store)
	say(m, "attack #1", "wait")
	testkit.Must(m.Join(2, host.Entrant{Block: "Tam: 4 HP", Side: dice.First}))
	assert.Len(t, view(m, 2).Questions, 2)

	e := last(m, host.Change(m, "the goblin backs off", func(e bdp.Encounter) (bdp.Encounter, error) { return e.Place(0, 1, bdp.Far) }))
	assert.Contains(t, view(m, 0).History[e.N-1].Story.String(), "Mara's sealed choice is withdrawn: their offers have changed")
	assert.Len(t, open(m), 4, "the goblin's offers have changed too")
	require.NoError(t, m.Answer(1, open(m)[1].ID, "wait"))
	require.NoError(t, m.Withdraw(1))
	assert.ErrorIs(t, m.Withdraw(1), match.ErrNoUndo)
	assert.Len(t, open(m), 4)
	for _, what := range []string{"withdrawal", "Goblin", "backs off", "reinforcements"} {
		assert.Contains(t, now(m).Undo, what)
		require.NoError(t, m.Undo(now(m).Latest))
	}
	assert.Len(t, view(m, 0).Seats, 2)
	assert.True(t, view(m, 0).History[e.N-1].Undone)

	require.NoError(t, m.Leave(2))
	say(m, "attack #1", "wait")
	for open(m)[0].Kind != match.Choice {
		say(m, "none")
	}
	assert.Equal(t, 1, view(m, 0).Rounds)
	require.NoError(t, m.StepAside(0, 1))
	v := view(reopen(store), 0)
	assert.Equal(t, []any{0, false}, []any{len(v.Questions), v.Result.Over()})
	require.NoError(t, m.Verify())
}

// keyed deals each throw from what it is for, so that a throw which only one of two
// matches makes does not shift the rest.
func keyed(q host.Question, round int) string {
	rng := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(q.Prompt))), uint64(round)))
	return anyAnswer(q, rng.IntN)
}

func TestHiddenScoresChangeNothingThatPlayersGet(t *testing.T) {
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		var secrets [2]ruleset.Character
		for i := range secrets {
			score := func(label string) int { return rapid.IntRange(301, 399).Draw(t, label) }
			secrets[i] = ruleset.New("Osk", score("HP"), score("STR"), score("DEX"), score("WIL"))
		}
		switch rapid.IntRange(0, 3).Draw(t, "game") {
		case 0:
			compared += twins(t, duel.Game{}, duelists(9, 6), 1, secrets)
		case 1:
			compared += twins(t, oddduel.MeleeGame{}, melee(1), 1, secrets)
		case 2:
			compared += twins(t, combat.FightGame{}, skirmish(), 2, secrets)
		default:
			compared += twins(t, bdp.EncounterGame{}, encounter(), 1, secrets)
		}
	})
	assert.Greater(t, compared, 10)
}

// twins plays two matches alike, with a different secret in each, and returns how many
// views it has compared. Scores above 20 make every save fall the same way.
func twins[S, C, O any](t *rapid.T, g match.Game[S, C, O], s S, hidden int, secrets [2]ruleset.Character) (compared int) {
	seed, realDice := rapid.Uint64().Draw(t, "seed"), rapid.Bool().Draw(t, "real dice")
	var pair [2]*host.Match
	for i, secret := range secrets {
		o := match.Options{Seed: dice.NewSeeded(seed), Hidden: []int{hidden}, Seats: []match.Seat{{RealDice: realDice}, {RealDice: realDice}}}
		pair[i] = testkit.Must(host.New(g, testkit.Must(g.Correct(s, hidden, secret)), o))
		last(pair[i], pair[i].Correct(hidden, func(c *ruleset.Character) { c.HP.Now-- }))
	}
	for n := 0; n < 25 && len(open(pair[0])) > 0; n++ {
		answer := keyed(open(pair[0])[0], int(seed)+n)
		say(pair[0], answer)
		say(pair[1], answer)
		for _, seat := range []int{0, match.Spectator} {
			seen := text(view(pair[0], seat))
			require.Equal(t, seen, text(view(pair[1], seat)))
			require.NotRegexp(t, `3\d\d`, seen)
			compared++
		}
	}
	require.Regexp(t, `3\d\d`, text(view(pair[0], 1)), "whoever runs them sees the scores")
	return compared
}

func TestAHiddenFoeShowsDamageAndAWord(t *testing.T) {
	s := duelists(6, 6)
	m := start(s, match.Options{Hidden: []int{1}, Seats: []match.Seat{{RealDice: true}, {RealDice: true}}})
	say(m, "push", "push", "6", "1", "3")
	v := view(m, 0)
	assert.Equal(t, host.Fighter{ID: 1, Side: dice.Second, Name: "Osk", Hidden: true, Hurt: "badly wounded", Facts: nil}, v.Fighters[1])
	assert.Contains(t, told(m, 0), "Mara's Push meets Push: 9 damage.")
	assert.Contains(t, told(m, 0), "Osk passes the Critical Damage save.")
	last(m, m.Hide(1, false))
	assert.NotNil(t, view(m, 0).Fighters[1].Character)
	assert.ErrorIs(t, m.Hide(5, true), ruleset.ErrFighter)
}

func TestAFailedActFailsAlone(t *testing.T) {
	g := oddduel.MeleeGame{Act: func(dice.Roller, int, string, oddduel.Fighter) (oddduel.Fighter, error) {
		return oddduel.Fighter{}, errDisk
	}}
	e := say(testkit.Must(host.New(g, melee(1), match.Options{})), "misc", "block")
	assert.Contains(t, e.Story.String(), "Mara's action fails.")
	assert.JSONEq(t, text(melee(1)), string(e.State))
}

type house struct {
	duel.Game
	Bonus int
}

type unreadable struct{ duel.Game }

func (unreadable) MarshalJSON() ([]byte, error) { return []byte(`{"other":1}`), nil }

func TestAGameThatEmbedsAnotherOpensAgain(t *testing.T) {
	store, g := new(memory), house{duel.Game{Rules: duel.Rules{Mode: duel.Fast}}, 3}
	assert.ErrorIs(t, testkit.Err(host.New(unreadable{}, duelists(6, 6), match.Options{Store: store})), match.ErrGame)
	assert.Empty(t, store.log)
	testkit.Must(host.New(g, duelists(6, 6), match.Options{Store: store}))
	assert.Contains(t, string(store.log[0]), `"rules":{"rules":{"mode":"fast"},"Bonus":3}`)
	assert.Contains(t, text(open(testkit.Must(host.Open(house{}, store)))), "3 more damage")
}

// slow holds a write until it is let go.
type slow struct {
	memory
	writing, release chan struct{}
}

func (s *slow) Append(n int, entry []byte) error {
	if n > 1 {
		close(s.writing)
		<-s.release
	}
	return s.memory.Append(n, entry)
}

func TestASlowWriteBlocksNoView(t *testing.T) {
	store := &slow{writing: make(chan struct{}), release: make(chan struct{})}
	m, done := start(duelists(6, 6), match.Options{Store: store}), make(chan error)
	go func() { done <- m.Answer(0, "1.0", "push") }()
	<-store.writing
	assert.Equal(t, 1, view(m, 0).Latest)
	close(store.release)
	require.NoError(t, <-done)
}

func TestZeroValuesAreErrors(t *testing.T) {
	for _, m := range []*host.Match{nil, {}} {
		assert.ErrorIs(t, testkit.Err(m.View(0, 0)), match.ErrGame)
		assert.ErrorIs(t, m.Answer(0, "", ""), match.ErrGame)
		assert.ErrorIs(t, testkit.Err(m.Describe(0, "")), match.ErrGame)
		assert.ErrorIs(t, m.Refresh(), match.ErrGame)
		assert.ErrorIs(t, m.Play(0), match.ErrGame)
	}
	for _, file := range []*match.File{nil, {}} {
		assert.ErrorIs(t, testkit.Err(host.New(duel.Game{}, duelists(6, 6), match.Options{Store: file})), match.ErrStore)
		assert.Error(t, file.Append(1, nil))
		assert.Error(t, file.Close())
		assert.False(t, file.Torn())
	}
	long := match.Options{Seats: []match.Seat{{Name: strings.Repeat("x", 201)}}}
	assert.ErrorIs(t, testkit.Err(host.New(duel.Game{}, duelists(6, 6), long)), ruleset.ErrLimit)
}

func TestAGameWithNoAffectOfItsOwnTakesAnEffect(t *testing.T) {
	type plain = match.Game[duel.State, duel.Action, duel.Outcome]
	m := testkit.Must(host.New[duel.State, duel.Action, duel.Outcome](struct{ plain }{duel.Game{}}, duelists(6, 6), match.Options{}))
	rock := ruleset.Effect{Name: "rock", Kind: ruleset.Damages, Modifier: 4}
	e := last(m, m.Affect(rock, 1))
	assert.Equal(t, []int{6, 2}, []int{e.Fighters[0].Character.HP.Now, e.Fighters[1].Character.HP.Now})
	assert.Contains(t, e.Story.String(), "Osk loses 4 HP")
	assert.Error(t, m.Affect(rock, 7))
}

// theMatchsOwn reports whether an event is one that a match words or adds by itself.
func theMatchsOwn(e ruleset.Event) bool {
	return e.Kind == "winner" || e.Kind == "idle" || e.Kind == "condition_ended"
}

func TestAnEffectAfterTheFightAsksForRealDice(t *testing.T) {
	store := new(memory)
	m, _, err := games.Start(host.Setup{Game: "fight", Entrants: entrants("A: 6 HP", "B: 6 HP"), Options: match.Options{Store: store, Seats: []match.Seat{{RealDice: true}}}})
	require.NoError(t, err)
	require.NoError(t, m.End(ruleset.Yielded, dice.Second))
	require.NoError(t, m.Affect(testkit.Special("Sting: d4 damage").Effect, 0))
	require.NoError(t, m.Answer(0, now(m).Questions[0].ID, "3"))
	require.NoError(t, undo(m))

	summary := testkit.Must(match.Summarize(store))
	assert.Equal(t, []int{0}, summary.Awaited)
	assert.Equal(t, ruleset.Yielded, summary.Result.Ending)
	m = reopen(store)
	require.NoError(t, m.Answer(0, now(m).Questions[0].ID, "2"))
	assert.Equal(t, 4, now(m).Fighters[0].Character.HP.Now)
	assert.Equal(t, ruleset.Yielded, now(m).Result.Ending)
}

func TestARulesValueIsReadInAnyLetterCase(t *testing.T) {
	start := func(rules string) (*host.Match, error) {
		m, _, err := games.Start(host.Setup{Game: "bdp", Rules: []byte(rules), Entrants: entrants("A: 6 HP", "B: 6 HP")})
		return m, err
	}
	v := now(testkit.Must(start(`{"edition":2,"range":"FAR"}`)))
	assert.Equal(t, []string{"2", "far"}, []string{v.Rules[0].Value, v.Rules[1].Value})
	err := testkit.Err(start(`{"edition":"3"}`))
	assert.ErrorIs(t, err, ruleset.ErrRules)
	assert.EqualError(t, err, `invalid rules: edition: unknown word "3" is none of 1.32, 2, old`)
}
