package duel_test

import (
	"testing"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

type vector struct {
	Rules struct {
		Mode   string
		ArmorA int `json:"armor_a"`
		ArmorB int `json:"armor_b"`
		Parry  int `json:"parry_bonus"`
		Push   int `json:"push_bonus"`
	}
	A, B    testkit.Fighter
	Choices [2]duel.Action
	AAfter  []testkit.Changes `json:"a_after"`
	BAfter  []testkit.Changes `json:"b_after"`
}

func TestVectors(t *testing.T) {
	testkit.Vectors(t, func(t *testing.T, v vector) {
		var rules duel.Rules
		if r := v.Rules; r.Mode == "house" {
			rules = duel.Rules{Armor: [2]duel.Amount{duel.Set(r.ArmorA), duel.Set(r.ArmorB)}, ParryBonus: duel.Set(r.Parry), PushBonus: duel.Set(r.Push)}
		} else {
			rules.Mode = duel.Mode(r.Mode)
		}
		s := duel.New(duel.Fighter{Character: v.A.Character(), Weapon: v.A.Weapon()}, duel.Fighter{Character: v.B.Character(), Weapon: v.B.Weapon()})
		type after struct {
			ruleset.Character
			scar ruleset.Scar
		}
		for seat, want := range [][]testkit.Changes{v.AAfter, v.BAfter} {
			testkit.Expect(t, true, want, func(r dice.Roller) (after, error) {
				out, err := rules.Resolve(r, s, v.Choices[0], v.Choices[1])
				return after{out.Next.Fighters[seat].Character, out.Blows[1-seat].Harm.Scar}, err
			}, func(a after) testkit.Changes { return testkit.Changed(s.Fighters[seat].Character, a.Character, a.scar) })
		}
	})
}
