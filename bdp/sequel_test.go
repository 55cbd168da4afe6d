package bdp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
)

func TestSlashingAddsNothingAgainstAnyArmor(t *testing.T) {
	sabre := bdp.Weapon{Die: 8, Type: bdp.Slashing}
	for _, c := range []attack{
		{rules: bdp.Rules{Book: skills.Book()}, on: fighter(1, d6, traits("fancy footwork"))},
		{on: fighter(1, d6, func(f *bdp.Fighter) { f.ExtraArmor = 1 })},
	} {
		c.by = fighter(0, sabre)
		assert.Equal(t, 20-3, testkit.Scripted(t, []int{4}, c.run).Target.HP.Now)
	}
}

func TestACounterThatKillsHasItsSequels(t *testing.T) {
	frail := fighter(0, d6, hp(0), func(f *bdp.Fighter) { f.STR.Now = 1 })
	guard := fighter(1, tagged(d8, bdp.Tags{Counter: 2}), hp(10), traits("bloodlust"))
	out := testkit.Must(attack{rules: bdp.Rules{Book: skills.Book()}, by: frail, on: guard}.run(dice.NewScript(1, 3, 3)))
	assert.Regexp(t, "(?s)A is dead.*Bloodlust", out.Account().String())
}

func TestATraitAttacksAgainAfterAKill(t *testing.T) {
	cleave := bdp.Trait{Name: "cleave", Follow: func(h bdp.Hit) bdp.Sequel { return bdp.Sequel{Again: h.Killed} }}
	frail := func(f *bdp.Fighter) { f.NPC, f.Fearless, f.HP.Now, f.STR.Now = true, true, 0, 1 }
	e := sides(bdp.Close, 1, fighter(0, d6, traits("cleave")), fighter(1, d6, frail), fighter(2, d6, frail))
	rules := bdp.Rules{Book: testkit.Must(bdp.NewBook(cleave))}
	out := testkit.Must(rules.Round(dice.NewSeeded(1), e, intentions{0: hit(1), 1: wait, 2: wait}, nil))
	assert.Equal(t, dice.First, out.Next.Result().Winner)
}
