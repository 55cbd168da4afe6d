package oddduel_test

import (
	"cmp"
	"testing"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
)

type vectorFighter struct {
	testkit.Fighter
	Advantage oddduel.Advantage
	DrawnOut  bool `json:"drawn_out"`
	Pick      oddduel.Pick
}

func TestVectors(t *testing.T) {
	testkit.Vectors(t, func(t *testing.T, v struct {
		Rules   oddduel.Rules
		A, B    vectorFighter
		Choices [2]oddduel.Card
		Results []testkit.Changes
	},
	) {
		var s oddduel.State
		var choices [2]oddduel.Choice
		for seat, f := range []vectorFighter{v.A, v.B} {
			s.Fighters[seat] = oddduel.Fighter{Character: f.Character(), Weapon: f.Weapon()}
			s.Footing[seat].Advantage, s.DrawnOut[seat] = f.Advantage, f.DrawnOut
			choices[seat] = oddduel.Choice{Card: v.Choices[seat], Pick: cmp.Or(f.Pick, oddduel.PickAdvantage)}
		}
		type after struct {
			next     oddduel.State
			scar     [2]ruleset.Scar
			misc     [2]string
			drawnOut [2]bool
		}
		// Some lines have more sequences of faces than odds.MaxBranches.
		testkit.Expect(t, false, v.Results, func(r dice.Roller) (a after, err error) {
			out, err := v.Rules.Exchange(r, s, choices[0], choices[1], nil)
			for seat, p := range out.Exchange.Plays {
				a.next, a.scar[1-seat], a.misc[seat], a.drawnOut[seat] = out.Next, p.Blow.Harm.Scar, p.Misc, p.DrawnOut
			}
			return a, err
		}, func(a after) testkit.Changes {
			held := map[oddduel.Advantage]string{oddduel.ByBlock: "block", oddduel.ByDodge: "dodge"}
			both := testkit.Changes{}
			for seat, key := range []string{"a", "b"} {
				c := testkit.Changed(s.Fighters[seat].Character, a.next.Fighters[seat].Character, a.scar[seat])
				c.Note("advantage", held[s.Footing[seat].Advantage], held[a.next.Footing[seat].Advantage])
				c.Note("disengaged", false, a.next.Result.By == dice.SideOf(seat))
				c.Note("drawn_out", s.DrawnOut[seat], a.drawnOut[seat])
				c.Note("misc", "", a.misc[seat])
				both[key] = c
			}
			return both
		})
	})
}
