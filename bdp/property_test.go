package bdp_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/story"
)

func seldom(t *rapid.T, label string) bool { return rapid.IntRange(0, 4).Draw(t, label) == 2 }

func drawRules(t *rapid.T) bdp.Rules { return ruletest.BDPRules().Draw(t, "rules") }

func drawFighter(t *rapid.T, id int) bdp.Fighter {
	all := append(bdp.Weapons(), edition2.Weapons()...)
	for i := range all {
		all[i].Name = "fine " + all[i].Name // a copy, which any edition takes
	}
	weapons := rapid.SampledFrom(append(all, bdp.Weapon{}, bdp.Weapon{Dice: dice.D(6), Handling: ruleset.Handling{Improvised: true}}, tagged(d6, ruleset.Tags{Eversharp: 1, Magic: 1})))
	f := bdp.Fighter{ID: id, Character: ruletest.Character().Draw(t, "character"), Weapon: weapons.Draw(t, "weapon")}
	if seldom(t, "knows") {
		f.Knows = knowsAll
	}
	for _, change := range []change{second(weapons.Draw(t, "second")), shield} {
		more := f
		if change(&more); more.Validate() == nil && seldom(t, "other hand") {
			f = more
		}
	}
	if seldom(t, "monster") || seldom(t, "hero") {
		f = ruletest.BDPFighter().Draw(t, "monster")
		f.ID, f.Gear = id, 0
	}
	f.Gear = rapid.IntRange(0, bdp.MaxSlots-f.Slots()).Draw(t, "gear")
	return f
}

func drawLegal[C any](t *rapid.T, options []bdp.Candidate[C]) C {
	return rapid.SampledFrom(slices.DeleteFunc(options, func(o bdp.Candidate[C]) bool { return !o.Legal })).Draw(t, "option").Choice
}

// A watch checks the events of a round in order.
type watch struct {
	t      *rapid.T
	rules  bdp.Rules
	fallen map[int]bool
}

func (w watch) acts(who story.Who) { require.False(w.t, w.fallen[who.ID], "the fallen never act") }

func (w watch) falls(who story.Who, s ruleset.Status) {
	w.fallen[who.ID] = w.fallen[who.ID] || s != ruleset.Up
}

func (w watch) blows(blows ...bdp.Blow) {
	for _, b := range blows {
		if b.Fate != "" {
			w.acts(b.Roll.By)
			w.falls(b.On, b.Harm.Status)
			w.effects(b.Sequels)
			w.traits(b.Traits)
		}
	}
}

func (w watch) effects(affected []bdp.Affected) {
	for _, a := range affected {
		w.fallen[a.Impact.On] = a.Impact.Status != ruleset.Up
	}
}

func (w watch) traits(uses []bdp.TraitUse) {
	for _, use := range uses {
		w.effects(use.Effects)
	}
}

func (w watch) event(e bdp.Incident) {
	switch {
	case e.Traits != nil:
		w.traits(e.Traits)
	case e.Repeat != nil:
		w.event(bdp.Incident{Attack: e.Repeat})
	case e.Spell != nil:
		w.acts(e.Spell.By)
		w.traits(e.Spell.Worked)
		w.falls(e.Spell.By, e.Spell.Status)
		w.effects(slices.Concat(e.Spell.Targets, e.Spell.Cost.Struck, e.Spell.Counter.Struck))
	case e.Save != nil:
		w.acts(e.Save.Who)
		w.falls(e.Save.Who, e.Save.Status)
	case e.Move != nil:
		w.acts(e.Move.Who)
	case e.Follows != nil:
		w.falls(*e.Follows, ruleset.Fled)
	case e.Cast != nil:
		if e.Cast.By != nil {
			w.acts(*e.Cast.By)
		}
		w.effects(e.Cast.Targets)
	case e.Bleed != nil:
		w.falls(e.Bleed.Who, e.Bleed.Harm.Status)
	case e.Gambit != nil:
		w.acts(e.Gambit.By)
		w.blows(e.Gambit.Answer)
	case e.Sweep != nil:
		require.False(w.t, e.Sweep.Blow.Sweep || e.Sweep.FightBack.Sweep, "a Sweep never chains")
		w.event(bdp.Incident{Attack: e.Sweep})
	case e.Attack != nil && e.Attack.Forestall:
		w.blows(e.Attack.FightBack, e.Attack.Blow)
	case e.Attack != nil:
		harm := e.Attack.Parry.Harm
		require.True(w.t, harm.HPLost == 0 && (w.rules.OldParry || w.rules.Edition == bdp.EditionOld || !harm.Save.Rolled()))
		w.blows(e.Attack.Parry, e.Attack.Blow, e.Attack.FightBack)
	}
}

func TestAGambitDealsNoDamage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		by, on := drawFighter(t, 0), drawFighter(t, 1)
		on.Detachment = false
		g := bdp.Gambit{Effect: rapid.SampledFrom([]bdp.Manoeuvre{bdp.Disarm, bdp.Trip, bdp.Shove, bdp.Stun, bdp.FreeEffect}).Draw(t, "effect"), Ability: ruleset.STR, NoAnswer: true}
		out := testkit.Must(drawRules(t).Gambit(ruletest.Roller(t), by, on, g))
		out.Target.Conditions = on.Conditions
		require.Equal(t, [2]ruleset.Character{by.Character, on.Character}, [2]ruleset.Character{out.Attacker.Character, out.Target.Character})
	})
}

func TestAClashIsTheSameFromEitherSide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, a, b := drawRules(t), drawFighter(t, 0), drawFighter(t, 1)
		for _, f := range []*bdp.Fighter{&a, &b} {
			if f.Weapon.Ranged {
				*f = f.With(bdp.Disarmed)
			}
		}
		approaching, one := rapid.Bool().Draw(t, "approaching"), seldom(t, "one weapon")
		face := rapid.IntRange(1, 20).Draw(t, "face")
		out := testkit.Must(rules.Clash(dice.NewScript(face, face), a, b, bdp.Clash{Approaching: approaching, OneWeapon: [2]bool{one, false}}))
		swapped := testkit.Must(rules.Clash(dice.NewScript(face, face), b, a, bdp.Clash{Approaching: approaching, OneWeapon: [2]bool{false, one}}))
		require.Equal(t, out.Reason, swapped.Reason)
		if out.Reason != "save" || a.NPC != b.NPC { // between equals, the first listed saves
			require.Equal(t, out.First, swapped.First.Other())
		}
	})
}

func drawPair(t *rapid.T) (bdp.Rules, bdp.State) {
	s := bdp.New(drawFighter(t, 0), drawFighter(t, 1))
	s.Range = bdp.Range(rapid.IntRange(0, 1).Draw(t, "range"))
	return drawRules(t), s
}

func TestResolveIsARoundWithStandingOrders(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawPair(t)
		for n := 0; n < 12 && !s.Result.Over() && ruled(s.Fighters[0]) && ruled(s.Fighters[1]); n++ {
			e, in := sides(s.Range, 1, s.Fighters[:]...), intentions{}
			for seat, f := range s.Fighters {
				reactions := [2]bdp.Reaction{none, none}
				reactions[seat] += bdp.Reaction(rapid.IntRange(0, 4).Draw(t, "reaction"))
				if errors.Is(testkit.Err(rules.Resolve(dice.NewSeeded(1), s, reactions[0], reactions[1])), bdp.ErrReaction) {
					reactions[seat] = none
				}
				e.Combatants[seat].Always = reactions[seat]
				in[seat] = hit(1 - seat)
				if !f.Loaded() {
					in[seat] = bdp.Intention{Action: bdp.Load, Target: 1 - seat}
				}
				if s.Range > f.Reach() {
					in[seat] = after(bdp.Advance, in[seat])
				}
			}
			thrown := dice.Recorder{Roller: ruletest.Roller(t)}
			out := testkit.Must(rules.Resolve(&thrown, s, e.Combatants[0].Always, e.Combatants[1].Always))
			again := testkit.Again(thrown.Records, false)
			many := testkit.Must(rules.Round(steadfast{again}, e, in, nil))
			require.Equal(t, out.Incidents, slices.DeleteFunc(many.Incidents, func(e bdp.Incident) bool { return e.Save != nil && e.Save.For == "morale" }))
			require.Equal(t, out.Next.Fighters, [2]bdp.Fighter{many.Next.Combatants[0].Fighter, many.Next.Combatants[1].Fighter})
			require.Equal(t, out.Next.Range, many.Next.Between(0, 1))
			testkit.RoundTrip(t, out)
			s = out.Next
		}
	})
}

// ruled reports whether a fighter has no conditions but this game's own.
func ruled(f bdp.Fighter) bool {
	return !slices.ContainsFunc(slices.Collect(f.Conditions.All()), func(d ruleset.Condition) bool { return d.Rule == "" })
}

// steadfast passes every morale save.
type steadfast struct{ dice.Roller }

func (s steadfast) Roll(t dice.Throw) (dice.Faces, error) {
	if t.For == "morale" {
		return dice.Showing(1), nil
	}
	return s.Roller.Roll(t)
}

func TestADiceFailureIsNeverAnOutcome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, e := drawRules(t), bdp.Encounter{}
		for id := range 4 {
			always := none + bdp.Reaction(rapid.IntRange(0, 4).Draw(t, "always"))
			e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: drawFighter(t, id), Side: dice.SideOf(id % 2), Always: always})
		}
		if e.Result().Over() {
			return
		}
		in := ruletest.Choices(bdp.EncounterGame{Rules: rules}, e).Draw(t, "intentions")
		testkit.StopsWithTheDice(t, ruletest.Roller(t), func(r dice.Roller) (bdp.RoundOutcome, error) { return rules.Round(r, e, in, nil) })
		a, b := e.Combatants[0].Fighter, e.Combatants[1].Fighter
		testkit.StopsWithTheDice(t, ruletest.Roller(t), func(r dice.Roller) (bdp.Outcome, error) { return rules.Resolve(r, bdp.New(a, b), none, none) })
		testkit.StopsWithTheDice(t, ruletest.Roller(t), func(r dice.Roller) (bdp.ShowdownOutcome, error) {
			return rules.Showdown(r, a, b, bdp.Showdown{Form: bdp.ToTheDeath})
		})
	})
}

func TestBadFightsOfTwo(t *testing.T) {
	s, r := bdp.New(fighter(0, d6), fighter(1, d6, npc)), dice.NewScript()
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Resolve(r, s, 0, none)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Resolve(r, s, none, parry)), bdp.ErrReaction)
	s.Range = bdp.Far
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Resolve(r, s, none, none)), bdp.ErrRange)
	s.Range, s.Fighters[1].ID = bdp.Close, 0
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Resolve(r, s, none, none)), ruleset.ErrState)
}

func FuzzRoundOutcome(f *testing.F) {
	e, in := battle(2)
	testkit.FuzzJSON(f, func(o bdp.RoundOutcome) {
		o.Account()
		_, _ = bdp.Rules{}.Round(dice.NewSeeded(1), o.Next, in, nil)
	}, testkit.Must(bdp.Rules{}.Round(dice.NewSeeded(1), e, in, nil)))
}

func FuzzState(f *testing.F) {
	testkit.FuzzJSON(f, func(s bdp.State) { _, _ = bdp.Rules{}.Resolve(dice.NewSeeded(1), s, parry, fightBack) },
		bdp.New(fighter(0, bdp.Spear, shield), fighter(1, flail, second(bdp.Dagger))))
}

// everyRound checks each round of random encounters, in which some blows were met with a question.
func everyRound(t *testing.T, check func(w watch, out bdp.RoundOutcome, asked int)) {
	rapid.Check(t, func(t *rapid.T) {
		rules, e := drawRules(t), bdp.Encounter{Range: bdp.Range(rapid.IntRange(0, 2).Draw(t, "range"))}
		for id := range rapid.IntRange(2, 7).Draw(t, "fighters") {
			e = testkit.Must(e.Join(bdp.Combatant{Fighter: drawFighter(t, id), Side: dice.SideOf(id % 2), Leader: seldom(t, "leader"), Unaware: seldom(t, "unaware")}))
		}
		for n := 0; n < 10 && !e.Result().Over(); n++ {
			in, w := intentions{}, watch{t, rules, map[int]bool{}}
			for id, c := range e.Combatants {
				if w.fallen[id] = c.Fighter.Status != ruleset.Up; !w.fallen[id] && !c.Fighter.Idle() {
					in[id] = rapid.SampledFrom(bdp.EncounterGame{Rules: rules}.Choices(e, id)).Draw(t, "intention")
					if seldom(t, "effect") {
						in[id] = bdp.Intention{Action: bdp.Use, Effect: ruletest.Effect().Draw(t, "effect"), Targets: ruleset.ListOf(id), Full: seldom(t, "full")}
					}
					testkit.RoundTrip(t, in[id])
				}
			}
			before, asked := testkit.Must(json.Marshal(e)), 0
			out := testkit.Must(rules.Round(ruletest.Roller(t), e, in, func(target bdp.Fighter, strikes []bdp.Strike) (bdp.Response, error) {
				if strikes[0].Effect.Name == "" && strikes[0].Gambit == (bdp.Gambit{}) && strikes[0].Spell.Dice == 0 {
					asked++
				}
				return drawLegal(t, rules.Reactions(target, strikes...)), nil
			}))
			require.Equal(t, before, testkit.Must(json.Marshal(e)))
			check(w, out, asked)
			e = out.Next
		}
	})
}

func TestTheFallenNeverAct(t *testing.T) {
	everyRound(t, func(w watch, out bdp.RoundOutcome, _ int) {
		for _, event := range out.Incidents {
			w.event(event)
		}
		for id, c := range out.Next.Combatants {
			require.Equal(w.t, w.fallen[id], c.Fighter.Status != ruleset.Up, "the events tell of every fall")
		}
	})
}

func TestNoReactionAnswersAReaction(t *testing.T) {
	everyRound(t, func(w watch, out bdp.RoundOutcome, asked int) {
		attacks := slices.DeleteFunc(out.Incidents, func(e bdp.Incident) bool { return e.Attack == nil && e.Sweep == nil && e.Repeat == nil })
		require.LessOrEqual(w.t, asked, len(attacks))
	})
}

func TestNobodyFillsMoreThanTenSlots(t *testing.T) {
	everyRound(t, func(w watch, out bdp.RoundOutcome, _ int) {
		for _, c := range out.Next.Combatants {
			require.LessOrEqual(w.t, c.Fighter.Slots(), bdp.MaxSlots)
		}
		testkit.RoundTrip(w.t, out)
		w.rules.Book = nil // it is not saved
		testkit.RoundTrip(w.t, bdp.EncounterGame{Rules: w.rules})
	})
}
