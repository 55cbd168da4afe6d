package skills_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// A scene is a fight at Close between stat blocks, which are parted by " | " and numbered from 0. The foes are NPCs.
type scene struct {
	name        string
	edition     bdp.Edition
	party, foes string
	at          bdp.Range
	morale      bool
	rounds      []round
}

// A round has the choices of those who do not wait, as in "0 attack #1 | 1 attack #0", the answers to its questions,
// all of its dice, and lines that its account has. A line that begins with "!" is one that it lacks.
type round struct {
	choices, answers string
	faces            []int
	lines            []string
}

func r(choices, answers, faces string, lines ...string) round {
	next := round{choices: choices, answers: answers, lines: lines}
	for _, face := range strings.Fields(faces) {
		next.faces = append(next.faces, testkit.Must(strconv.Atoi(face)))
	}
	return next
}

func (s scene) start() (bdp.EncounterGame, bdp.Encounter) {
	rules := bdp.Rules{Edition: s.edition, Book: skills.Book(), NoMorale: !s.morale}
	var sides [2][]bdp.Fighter
	for seat, blocks := range []string{s.party, s.foes} {
		for block := range strings.SplitSeq(blocks, " | ") {
			f, _, err := rules.FromBlock(testkit.Must(statblock.Parse(block)), statblock.Options{NPC: seat == 1})
			sides[seat] = append(sides[seat], testkit.Must(f, err))
		}
	}
	e := bdp.NewEncounter(sides[0], sides[1])
	e.Range = s.at
	return bdp.EncounterGame{Rules: rules}, e
}

func offers(g bdp.EncounterGame, e bdp.Encounter, id int) (texts []string) {
	for _, in := range g.Choices(e, id) {
		texts = append(texts, in.String())
	}
	return texts
}

func (s scene) play(t *testing.T) bdp.Encounter {
	t.Helper()
	g, e := s.start()
	for _, next := range s.rounds {
		e = next.play(t, g, e)
	}
	return e
}

func (next round) play(t *testing.T, g bdp.EncounterGame, e bdp.Encounter) bdp.Encounter {
	t.Helper()
	choices := map[int]bdp.Intention{}
	for id := range e.Combatants {
		wanted := "wait"
		for choice := range strings.SplitSeq(next.choices, " | ") {
			text, own := strings.CutPrefix(choice, fmt.Sprint(id, " "))
			if own {
				wanted = text
			}
		}
		if texts := offers(g, e, id); texts != nil {
			require.Contains(t, texts, wanted)
			choices[id] = g.Choices(e, id)[slices.Index(texts, wanted)]
		}
	}
	answers := slices.DeleteFunc(strings.Split(next.answers, " | "), func(answer string) bool { return answer == "" })
	script := dice.NewScript(next.faces...)
	after, out, err := g.Play(script, func(ruleset.Decision) (answer string, _ error) {
		if len(answers) == 0 {
			return "none", nil
		}
		answer, answers = answers[0], answers[1:]
		return answer, nil
	}, e, choices)
	require.NoError(t, err)
	assert.Empty(t, answers)
	next.check(t, script, out)
	return after
}

func (next round) check(t *testing.T, script *dice.Script, out bdp.RoundOutcome) {
	t.Helper()
	told := out.Account().String()
	assert.Zero(t, script.Left(), told)
	for _, line := range next.lines {
		if lacking, lacks := strings.CutPrefix(line, "!"); lacks {
			assert.NotContains(t, told, lacking)
		} else {
			assert.Contains(t, told, line)
		}
	}
}

func playAll(t *testing.T, scenes []scene) {
	t.Helper()
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) { s.play(t) })
	}
}

const (
	v2    = bdp.Edition2
	ogre  = "Ogre: 30 HP, stick (d8)"
	rat   = "Rat: 1 HP, 1 STR, nip (d4)"
	mara  = "Mara: 20 HP, stick (d8)"
	tam   = "Tam: 20 HP, stick (d8)"
	frail = "Mara: 0 HP, 12 STR, stick (d8)"
)

func rounds(all ...round) []round { return all }
