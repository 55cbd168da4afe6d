package computer_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/computer"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
)

func read[F any](from func(statblock.Block, statblock.Options) (F, ruleset.Account, error), npc bool, blocks ...string) (all []F) {
	for _, text := range blocks {
		f, _, err := from(testkit.Must(statblock.Parse(text)), statblock.Options{NPC: npc})
		all = append(all, testkit.Must(f, err))
	}
	return all
}

// wins returns the share of fights that the first side wins.
func wins[S, C, O any](t *testing.T, g match.Game[S, C, O], s S, fights int) (share float64) {
	p := testkit.Must(computer.New(t.Context(), g, s))
	for seed := range uint64(fights) {
		end, _, err := p.Play(dice.NewSeeded(seed), s)
		if g.Result(testkit.Must(end, err)).Winner == dice.First {
			share += 1 / float64(fights)
		}
	}
	return share
}

// siege is a game of a user's own. A swing is a d4 and a lunge a d10, and a target who stumbles takes 4 more.
type siege struct{}

type move struct {
	Lunge  bool
	Target int
}

func (m move) String() string {
	if m.Lunge {
		return fmt.Sprint("lunge #", m.Target)
	}
	return fmt.Sprint("swing #", m.Target)
}

type walls [4]ruleset.Character

func (siege) Name() string { return "siege" }

func (siege) Roster(s walls) (all []ruleset.Member) {
	for id, c := range s {
		all = append(all, ruleset.Member{ID: id, Side: dice.SideOf(id / 2), Character: c})
	}
	return all
}

func (siege) Result(s walls) ruleset.Result {
	for seat := range 2 {
		if s[2*seat].Status != ruleset.Up && s[2*seat+1].Status != ruleset.Up {
			return ruleset.Result{Ending: ruleset.Defeat, Winner: dice.SideOf(1 - seat)}
		}
	}
	return ruleset.Result{}
}

func (siege) Choices(s walls, id int) (all []move) {
	for foe := range s {
		if foe/2 != id/2 && s[foe].Status == ruleset.Up {
			all = append(all, move{false, foe}, move{true, foe})
		}
	}
	return all
}

func (siege) Check(walls, int, move) error { return nil }

func (siege) Correct(s walls, id int, c ruleset.Character) (walls, error) {
	s[id] = c
	return s, nil
}

func (siege) Play(r dice.Roller, ask ruleset.Ask, s walls, moves map[int]move) (walls, struct{}, error) {
	for id := range s {
		m, chosen := moves[id]
		if !chosen || s[id].Status != ruleset.Up || s[m.Target].Status != ruleset.Up {
			continue
		}
		answer, err := ask(ruleset.Decision{Who: m.Target, Options: []string{"stumble", "stand"}})
		if err != nil {
			return s, struct{}{}, err
		}
		pool := dice.D(4)
		if m.Lunge {
			pool = dice.D(10)
		}
		damage := testkit.Must(pool.Sum(r, dice.Label{Who: id})).Value
		if answer == "stumble" {
			damage += 4
		}
		s[m.Target], _, err = s[m.Target].Take(r, m.Target, ruleset.Damage{Roll: damage})
		if err != nil {
			return s, struct{}{}, err
		}
	}
	return s, struct{}{}, nil
}

func TestItPlaysAGameThatItHasNeverSeen(t *testing.T) {
	t.Parallel()
	soldier, ironclad := ruleset.New("", 4, 10, 10, 10), ruleset.New("", 40, 18, 10, 10)
	s := walls{soldier, soldier, ironclad, soldier}
	p := testkit.Must(computer.New(t.Context(), siege{}, s))
	choices := testkit.Must(p.Choices(s))
	assert.Equal(t, move{true, 3}, choices[0], "the larger die, at the foe who can be felled")
	assert.True(t, choices[2].Lunge)
	assert.Equal(t, "stand", testkit.Must(p.Ask(s)(ruleset.Decision{Who: 0, Options: []string{"stumble", "stand"}})))
}

// pacifist is the ordinary fight, in which the weapon in hand may not be used.
type pacifist struct{ combat.FightGame }

func (g pacifist) Choices(f combat.Fight, id int) (allowed []combat.Order) {
	for _, o := range g.FightGame.Choices(f, id) {
		if o.Action != combat.Attack || o.Weapon > 0 {
			allowed = append(allowed, o)
		}
	}
	return allowed
}

func TestItKeepsToTheChoicesOfAGameThatEmbedsOurs(t *testing.T) {
	t.Parallel()
	both := read(combat.Rules{}.FromBlock, false, "4 HP, 10 STR, axe (d12) or twig (d4)")
	f := combat.New(both, both)
	f.Turn = dice.First
	p := testkit.Must(computer.New(t.Context(), pacifist{}, f))
	assert.Equal(t, combat.Order{Action: combat.Attack, Target: 1, Weapon: 1}, testkit.Must(p.Choices(f))[0])
}

func ambush() bdp.Encounter {
	return bdp.NewEncounter(
		read(bdp.Rules{}.FromBlock, false, "4 HP, 11 STR, sword (d8)", "3 HP, 9 STR, bow (d6)"),
		read(bdp.Rules{}.FromBlock, true, "3 HP, 8 STR, spear (d6)", "3 HP, 8 STR, spear (d6)"))
}

func TestOutOfReachItRunsAtTheFoe(t *testing.T) {
	t.Parallel()
	e := ambush()
	e.Range = bdp.Distant
	in := testkit.Must(testkit.Must(computer.New(t.Context(), bdp.EncounterGame{}, e)).Choices(e))[0]
	assert.Equal(t, [2]bdp.Step{bdp.Advance, bdp.Advance}, [2]bdp.Step{in.Before, in.After})
}

// Its quick way to play is the game's own rules, so the same dice and choices must give the same fight.
func TestPlayIsTheRoundsOfTheGame(t *testing.T) {
	t.Parallel()
	g := combat.FightGame{}
	band := read(g.Rules.FromBlock, false, drawBand(3, true)...)
	start := combat.New(band, read(g.Rules.FromBlock, true, drawBand(4, true)...))
	p := testkit.Must(computer.New(t.Context(), g, start))
	for seed := range uint64(50) {
		f := start
		for r := dice.NewSeeded(seed); !f.Result().Over(); {
			next, _, err := g.Play(r, nil, f, testkit.Must(p.Choices(f)))
			f = testkit.Must(next, err)
		}
		end, _, err := p.Play(dice.NewSeeded(seed), start)
		require.NoError(t, err)
		require.Equal(t, f, end)
	}
}

func TestWhatItRefuses(t *testing.T) {
	t.Parallel()
	e := ambush()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, testkit.Err(computer.New(cancelled, bdp.EncounterGame{}, e)), context.Canceled)
	assert.ErrorIs(t, testkit.Err(computer.New[bdp.Encounter, bdp.Intention, bdp.RoundOutcome](t.Context(), nil, e)), match.ErrGame)
	assert.ErrorIs(t, testkit.Err(new(computer.Player[walls, move]).For(walls{}).Choices(walls{})), match.ErrGame)

	late, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	p, err := computer.New(late, bdp.EncounterGame{}, e)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.Len(t, testkit.Must(p.Choices(e)), 4, "it still plays")

	_, _, err = p.Play(nil, e)
	assert.ErrorIs(t, err, dice.ErrNoRoller)
	_, _, err = p.PlayAfter(dice.NewSeeded(1), e, map[int]bdp.Intention{9: {}})
	assert.ErrorIs(t, err, ruleset.ErrFighter)
	_, _, err = p.PlayAfter(dice.NewSeeded(1), e, map[int]bdp.Intention{0: {Action: bdp.Attack, Target: 1}})
	assert.ErrorIs(t, err, ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(p.Ask(e)(ruleset.Decision{})), ruleset.ErrChoice)
	e.Combatants[1].Fighter.ID = 0
	assert.ErrorIs(t, testkit.Err(p.Choices(e)), ruleset.ErrDuplicate)
	assert.ErrorIs(t, testkit.Err(computer.New(t.Context(), bdp.EncounterGame{}, e)), ruleset.ErrDuplicate)
}
