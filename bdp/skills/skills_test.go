package skills_test

import (
	"slices"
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

func TestPassiveSkills(t *testing.T) {
	playAll(t, []scene{
		{name: "Alert has advantage", party: mara + ", Skills: Alert", foes: "Ogre: 30 HP, bow (d6)", rounds: rounds(
			r("0 attack #1 | 1 attack #0", "", "19 3 2 1", "with advantage", "passes the initiative save"),
		)},
		{name: "Alert passes in the first round", edition: v2, party: mara + ", Skills: Alert", foes: "Ogre: 30 HP, bow (d6)", rounds: rounds(
			r("0 attack #1 | 1 attack #0", "", "2 1", "passes the initiative save, with no roll"),
			r("0 attack #1 | 1 attack #0", "", "19 2 1", "fails the initiative save"),
		)},
		{name: "Bloodlust", party: "Mara: 1/9 HP, stick (d8), Skills: Bloodlust", foes: rat + " | " + ogre, rounds: rounds(
			r("0 attack #1", "", "4 3", "Mara regains 3 HP"),
			r("0 attack #2", "", "4", "!Bloodlust"),
		)},
		{name: "Brawler", party: "Mara: 5 HP, Skills: Brawler", foes: ogre, rounds: rounds(
			r("0 attack #1", "", "6", "rolls 6 (d6: 6)"),
		)},
		{name: "Brutal Blows", party: "Mara: 20 HP, stick (d12), Skills: Brutal Blows", foes: ogre, rounds: rounds(
			r("0 attack #1", "", "9", "!Battered"),
			r("0 attack #1 | 1 attack and withdraw #0", "", "10 4", "Ogre now has Battered", "d4: 4; Impaired"),
			r("1 advance and attack #0", "", "8", "!Impaired"),
		)},
		{name: "Crippling Shot", at: bdp.Near, party: "Mara: 20 HP, sling (d6), Skills: Crippling Shot", foes: ogre, rounds: rounds(
			r("0 attack #1", "", "3", "!Pinned"),
			r("0 attack #1 | 1 advance and attack #0", "", "4", "Ogre's next attack is Impaired", "Ogre is pinned, and cannot move", "Ogre's Pinned ends"),
		)},
		{name: "Defensive Posture", party: mara + ", Skills: Defensive Posture", foes: ogre, rounds: rounds(
			r("1 attack #0", "", "5", "4 damage (5 - 1 Armor)"),
		)},
		{name: "Distraction Master", party: mara + ", Skills: Distraction Master [ruckus: until the fight ends] | " + tam + ", Skills: Distraction Master", foes: ogre, rounds: rounds(
			r("2 attack #0", "", "4", "d4: 4; Impaired"),
			r("2 attack #1", "", "8", "!Impaired"),
		)},
		{name: "Opportunist", edition: v2, party: mara + ", Skills: Opportunist [ruckus: until the fight ends]", foes: ogre, rounds: rounds(
			r("1 attack #0", "", "4", "d4: 4; Impaired"),
		)},
		{name: "Elemental", party: mara + ", Skills: Elemental (fire)", foes: "Imp: 9 HP, brand (d8, fire) or stick (d8) [Spit: action, d6 fire damage]", rounds: rounds(
			r("1 attack #0", "", "5", "5 - 3 Armor"),
			r("1 use Spit on #0", "", "5", "5 - 3 Armor"),
			r("1 attack #0 with spare 1", "", "5", "takes 5 damage"),
		)},
		{name: "Elemental only against magic", edition: v2, party: mara + ", Skills: Elemental (fire)", foes: "Imp: 9 HP, brand (d8, fire) [Spit: action, d6 magic fire damage]", rounds: rounds(
			r("1 attack #0", "", "5", "takes 5 damage"),
			r("1 use Spit on #0", "", "5", "5 - 3 Armor"),
		)},
		{name: "Fancy Footwork", party: mara + ", Skills: Fancy Footwork", foes: ogre, rounds: rounds(
			r("1 attack #0", "", "5", "5 - 1 Armor"),
		)},
		{name: "Firm Grip", party: mara + ", Skills: Firm Grip", foes: ogre, rounds: rounds(
			r("1 disarm #0", "", "5 20", "Firm Grip", "!The gambit works"),
		)},
		{name: "Hard to Kill has advantage once", party: frail + ", Skills: Hard to Kill", foes: ogre, rounds: rounds(
			r("1 attack #0", "", "1 20 2", "from 20 and 2 with advantage"),
			r("1 attack #0", "", "1 2", "!advantage"),
		)},
		{name: "Hard to Kill rolls again once", edition: v2, party: frail + ", Skills: Hard to Kill", foes: ogre, rounds: rounds(
			r("1 attack #0", "", "1 2", "!Hard to Kill"),
			r("1 attack #0", "", "1 20 3", "has a save of 20 rolled again"),
			r("1 attack #0", "", "1 20 1 1", "!rolled again"),
		)},
		{name: "Inspiring", morale: true, party: mara, foes: rat + " | " + ogre + ", Skills: Inspiring | " + ogre, rounds: rounds(
			r("0 attack #1", "", "4", "passes the morale save, with no roll", "!flees"),
		)},
		{name: "Know Your Enemy", party: mara + ", Skills: Know Your Enemy (ogres)", foes: ogre + " | Elk: 30 HP", rounds: rounds(
			r("0 attack #1", "", "4", "5 damage (4 + 1 extra)"),
			r("0 attack #2", "", "4", "takes 4 damage"),
		)},
		{name: "Know Your Enemy as a group", party: mara + ", Skills: Know Your Enemy (giant, group)", foes: ogre + ", giant", rounds: rounds(
			r("0 attack #1", "", "4 7", "rolls 7"),
		)},
		{name: "Know Your Enemy as an individual", party: mara + ", Skills: Know Your Enemy (Ogre, individual)", foes: ogre, rounds: rounds(
			r("0 attack #1", "", "4 11", "rolls 11", "Enhanced"),
		)},
		{name: "Marksman", party: "Mara: 5 HP, sling (d6), Skills: Marksman, marksman", foes: ogre, rounds: rounds(
			r("0 attack #1", "", "4", "5 damage (4 + 1 extra)"),
		)},
		{name: "no Marksman in version 2", edition: v2, party: "Mara: 5 HP, sling (d6), Skills: Marksman", foes: ogre, rounds: rounds(
			r("0 attack #1", "", "4", "takes 4 damage"),
		)},
		{name: "Merciless", morale: true, party: mara + ", Skills: Merciless", foes: rat + " | Elk: 0 HP | " + ogre + " | " + ogre + " | " + ogre, rounds: rounds(
			r("0 attack #1", "", "4 1 1 1 1", "morale"),
			r("0 attack #2", "", "2 20 1 1 1", "Merciless", "morale"),
		)},
		{name: "Momentum Master", party: mara + ", Skills: Momentum Master", foes: rat + " | " + ogre, rounds: rounds(
			r("0 attack #1", "", "4 6", "Ogre is attacked again", "Ogre takes 6 damage"),
		)},
		{name: "Mounted Warrior", party: mara + ", Skills: Mounted Warrior [mounted: until the fight ends]", foes: ogre + " [mounted: until the fight ends]", rounds: rounds(
			r("0 attack #1", "", "4 11", "Enhanced"),
		)},
		{name: "Mounted Warrior only on those afoot", edition: v2, party: mara + ", Skills: Mounted Warrior [mounted: until the fight ends]", foes: ogre + " [mounted: until the fight ends] | " + ogre, rounds: rounds(
			r("0 attack #1", "", "4", "!Enhanced"),
			r("0 attack #2", "", "4 11", "Enhanced"),
		)},
		{name: "Quick Draw", party: "Mara: 9 HP, stick (d8) or rod (d8), Skills: Quick Draw (stick)", foes: ogre, rounds: rounds(
			r("0 attack #1 | 1 attack #0", "", "2 1", "passes the DEX save, with no roll"),
			r("0 attack #1 with spare 1 | 1 attack #0", "", "20 2 1", "fails the DEX save"),
		)},
		{name: "Scrap Fighter", party: mara + ", 1 gear, Skills: Scrap Fighter", foes: ogre, rounds: rounds(
			r("1 attack #0", "sacrifice gear", "8", "lets a piece of gear be destroyed", "!loses"),
		)},
		{name: "Showfighter", party: frail + ", Skills: Showfighter [audience: until the fight ends]", foes: ogre, rounds: rounds(
			r("1 attack #0", "", "5 18", "5 - 1 Armor", "18 against 18"),
		)},
		{name: "Snake's Parry", edition: v2, party: mara + ", Skills: Snake's Parry", foes: ogre, rounds: rounds(
			r("1 attack #0", "parry", "5 5", "Ogre loses 5 STR", "!equal"),
		)},
		{name: "Trooper with an ally", party: mara + ", Skills: Trooper | " + tam, foes: ogre, rounds: rounds(
			r("0 attack #2", "", "4", "5 damage (4 + 1 extra)"),
		)},
		{name: "Trooper alone", party: mara + ", Skills: Trooper", foes: ogre, rounds: rounds(
			r("0 attack #1", "", "4", "takes 4 damage"),
		)},
		{name: "Adept, Seasoned and Expert", edition: v2, party: mara + ", Skills: Adept, Expert (ogre), Seasoned (elk)", foes: ogre + " | Elk: 30 HP | Hog: 30 HP", rounds: rounds(
			r("0 attack #1", "", "1", "takes 4"),
			r("0 attack #2", "", "1", "takes 3"),
			r("0 attack #3", "", "1", "takes 2"),
		)},
		{name: "Wind's Wrath", edition: v2, party: mara + ", Skills: Wind's Wrath", foes: ogre + " | " + ogre, rounds: rounds(
			r("1 attack #0 | 0 attack #2", "dodge", "20 2 4", "now has Wind's Wrath", "!Enhanced"),
			r("1 attack #0 | 0 attack #1", "dodge", "20 2 4 11", "Enhanced"),
			r("0 attack #1", "", "4", "!Enhanced"),
		)},
	})
}

func TestDeclaredSkills(t *testing.T) {
	playAll(t, []scene{
		{name: "Patient Strike", edition: v2, party: mara + ", Skills: Patient Strike", foes: ogre, rounds: rounds(
			r("0 attack #1 by Patient Strike | 1 attack #0", "", "2 4 11", "fails the DEX save, with no roll", "rolls 11"),
			r("0 attack #1 by Patient Strike", "", "4", "!Enhanced"),
		)},
		{name: "Rage", edition: v2, party: mara + ", Skills: Rage", foes: ogre, rounds: rounds(
			r("0 attack #1 by Rage", "", "1 2", "now has Raging", "Enhanced"),
			r("1 attack #0", "", "1 3", "Enhanced"),
			r("0 use a save against Raging on #0", "", "1", "Mara's Raging ends"),
		)},
		{name: "Savage Strikes", party: mara + ", Skills: Savage Strikes", foes: ogre, rounds: rounds(
			r("0 attack #1 by Savage Strikes", "", "4 11", "Mara takes 1 Fatigue", "rolls 11"),
			r("0 attack #1", "", "4", "!Fatigue"),
		)},
		{name: "True Strikes", party: mara + ", Skills: True Strikes", foes: "Ghost: 30 HP, 3 Armor [Mist: attacks on it harmless unless magic]", rounds: rounds(
			r("0 attack #1 with bare hands by True Strikes", "", "3 8", "Mara loses 3 WIL", "Ghost takes 8 damage"),
			r("0 attack #1", "", "", "Mara's stick can do no harm"),
		)},
		{name: "Tunnel Vision", party: mara + ", Skills: Tunnel Vision", foes: ogre + " | " + ogre, rounds: rounds(
			r("0 attack #1 by Tunnel Vision", "", "4 11", "Enhanced"),
			r("1 attack #0", "", "4", "Impaired"),
			r("2 attack #0", "", "1 2", "Enhanced"),
			r("0 attack #2", "", "4", "!Enhanced"),
		)},
	})
}

func TestSkillsThatAreActions(t *testing.T) {
	playAll(t, []scene{
		{name: "Commander urges on", party: mara + ", Skills: Commander | " + tam, foes: ogre, rounds: rounds(
			r("0 use Commander (attack) on #1 by Commander | 1 attack #2", "", "4 11", "rolls 11"),
		)},
		{name: "Commander heals", party: mara + ", Skills: Commander | Tam: 2/20 HP, 4/12 STR, stick (d8)", foes: ogre, rounds: rounds(
			r("0 use Commander (HP) on #1 by Commander", "", "5", "Tam regains 5 HP"),
		)},
		{name: "Lay On Hands heals", party: mara + ", Skills: Lay On Hands | Tam: 2/20 HP, 4/12 STR, stick (d8)", foes: ogre, rounds: rounds(
			r("0 use Lay On Hands (STR) on #1 by Lay On Hands", "", "5", "Tam regains 5 STR"),
		)},
		{name: "Lay On Hands cures", party: mara + ", Skills: Lay On Hands [Curse: -1 Armor, until cured]", foes: ogre, rounds: rounds(
			r("0 use Lay On Hands (Curse) on #0 by Lay On Hands", "", "", "Mara's Curse ends"),
		)},
		{name: "Protect", party: mara + ", Skills: Protect | " + tam, foes: ogre + " | Elf: 5 HP, sling (d6)", rounds: rounds(
			r("0 wait by Protect | 2 attack #1 | 3 attack #1", "block", "3 5", "Mara Blocks", "Mara takes 3", "Tam takes 5"),
			r("2 attack #1", "", "3", "Tam takes 3"),
		)},
		{name: "Provocateur", party: mara + ", Skills: Provocateur | " + tam, foes: ogre, rounds: rounds(
			r("0 use Provocateur on #2 by Provocateur | 2 attack #1", "", "1 20", "Ogre now has Provoked", "Ogre's attack lapses"),
			r("2 attack #0", "", "3", "Mara takes 3"),
		)},
		{name: "Rousing Words", party: mara + ", Skills: Rousing Words | " + tam, foes: ogre, rounds: rounds(
			r("0 use Rousing Words on #1 by Rousing Words | 1 attack #2", "", "2 7", "rolls 7"),
			r("1 attack #2", "", "2", "rolls 2"),
		)},
		{name: "Rousing Words for all", edition: v2, party: mara + ", Skills: Rousing Words | " + tam + " | " + tam, foes: ogre, rounds: rounds(
			r("0 use Rousing Words on #1 #2 by Rousing Words | 1 attack #3 | 2 attack #3", "", "2 3 7 1", "takes 7"),
		)},
		{name: "Words of Grace", party: mara + ", Skills: Words of Grace | Tam: 2/20 HP, 4/12 STR, stick (d8)", foes: ogre, rounds: rounds(
			r("0 use Words of Grace (STR) on #1 by Words of Grace", "", "5", "Tam regains 5 STR", "Mara now has Words of Grace"),
		)},
	})
}

func TestFeatures(t *testing.T) {
	playAll(t, []scene{
		{name: "charge", edition: v2, at: bdp.Near, party: mara, foes: ogre + ", charge", rounds: rounds(
			r("1 advance and attack #0", "", "2 9", "Enhanced"),
			r("1 attack #0", "", "2", "!Enhanced"),
		)},
		{name: "no charge in 1.32", at: bdp.Near, party: mara, foes: ogre + ", charge", rounds: rounds(
			r("1 advance and attack #0", "", "2", "!Enhanced"),
		)},
		{name: "constrict", edition: v2, party: mara, foes: ogre + ", constrict", rounds: rounds(
			r("1 attack #0", "", "2 20 20 3", "Mara now has Caught", "takes 3 damage"),
			r("", "", "1", "Mara's Caught ends", "!damage"),
		)},
		{name: "flying", edition: v2, party: mara + " | Tam: 5 HP, sling (d6)", foes: ogre + ", flying", rounds: rounds(
			r("0 attack #2", "", "20", "cannot get at the target"),
			r("0 attack #2", "", "1 4", "takes 4"),
			r("1 attack #2", "", "4", "takes 4"),
			r("2 attack #0", "fight_back", "1 4", "Ogre takes 4"),
		)},
		{name: "mounted", edition: v2, party: mara, foes: ogre + ", mounted", rounds: rounds(
			r("0 attack #1", "", "20", "cannot get at the target"),
		)},
		{name: "horde", edition: v2, party: mara, foes: ogre + ", horde", rounds: rounds(
			r("0 attack #1", "", "1 9", "Enhanced"),
			r("1 attack #0", "", "4", "Impaired"),
		)},
		{name: "invisible", edition: v2, party: mara, foes: ogre + ", invisible", rounds: rounds(
			r("0 attack #1", "", "4", "Impaired"),
		)},
		{name: "pack and squad tactics", edition: v2, party: mara, foes: ogre + ", pack tactics | " + ogre + ", squad tactics", rounds: rounds(
			r("1 attack #0", "", "4", "takes 4"),
			r("1 attack #0 | 2 attack #0", "", "1 12 2", "takes 12"),
		)},
		{name: "terrifying", edition: v2, party: mara + " | " + tam, foes: ogre + ", terrifying", rounds: rounds(
			r("0 attack #2", "", "20 1 4", "Mara now has Terrified", "Tam is not affected", "Impaired"),
			r("1 attack #2", "", "8", "!WIL"),
		)},
		{name: "wounding", edition: v2, party: mara, foes: ogre + ", wounding", rounds: rounds(
			r("1 attack #0", "", "4", "!wound"),
			r("1 attack #0", "", "5", "Mara takes a light wound"),
		)},
	})
}

func TestMiracles(t *testing.T) {
	playAll(t, []scene{
		{name: "Bless", party: "Odo: 20 HP, 14 WIL, stick (d8), Skills: Devotion 2 (undead) | Mara: 0 HP, 12 STR", foes: ogre, rounds: rounds(
			r("0 cast Bless 2 dice on #0 #1", "", "6 4", "Mara now has Bless", "Odo loses 4 WIL"),
			r("2 attack #1", "", "1 19", "19 against 19"),
			r("2 attack #1", "", "1 12", "12 against 12"),
			r("2 attack #1", "", "1 9", "9 against 9"),
		)},
		{name: "Rebuke", party: "Odo: 20 HP, 14 WIL, stick (d8), Skills: Devotion 1 (undead)", foes: "Skeleton: 5 HP, undead | Wight: 5 HP, undead | Ghoul: 5 HP, undead | Bandit: 5 HP", rounds: rounds(
			r("0 cast Rebuke 1 die on #1 #2 #3", "", "2 1 5", "Skeleton flees", "Wight is not affected", "!Ghoul", "Odo loses 1 WIL"),
		)},
		{name: "Empower", party: "Odo: 20 HP, 14 WIL, stick (d8), Skills: Devotion 2 (undead)", foes: ogre, rounds: rounds(
			r("0 cast Empower 2 dice on #0", "", "1 1"),
			r("0 attack #1", "", "3", "rolls 5"),
			r("0 attack #1", "", "7", "rolls 8"),
		)},
		{name: "Replenish", party: "Odo: 20 HP, 14 WIL, stick (d8), Skills: Devotion 2 (undead) | Mara: 1/20 HP | Tam: 5/20 HP | Ulf: 19/20 HP", foes: ogre, rounds: rounds(
			r("0 cast Replenish 2 dice on #1 #2 #3", "", "4 6", "Mara regains 10 HP", "Tam regains 10 HP", "!Ulf", "Odo loses 4 WIL"),
		)},
		{name: "Smite", party: "Odo: 20 HP, 14 WIL, stick (d8), Skills: Devotion 2 (undead)", foes: ogre, rounds: rounds(
			r("0 cast Smite 2 dice on #0", "", "1 2"),
			r("0 attack #1", "", "3", "rolls 6"),
			r("0 attack #1", "", "7", "rolls 8"),
			r("0 attack #1", "", "3", "rolls 3"),
		)},
		{name: "Divine Protection", edition: v2, party: "Odo: 20 HP, 14 WIL, stick (d8), Skills: Devotion 1 (undead), Miracles: Divine Protection | Mara: 20 HP", foes: ogre, rounds: rounds(
			r("0 cast Divine Protection 1 die on #0 #1", "", "6", "Odo now has", "!Mara"),
			r("2 attack #0", "", "5", "5 - 3 Armor"),
			r("2 attack #0", "", "5", "takes 5 damage"),
		)},
		{name: "Surge of Resilience", edition: v2, party: "Odo: 20 HP, 14 WIL, stick (d8), Skills: Devotion 1 (undead), Miracles: Surge of Resilience | Mara: 0 HP, 6/12 STR", foes: ogre, rounds: rounds(
			r("0 cast Surge of Resilience 1 die STR on #1", "", "4"),
			r("2 attack #1", "", "1 9", "9 against 9"),
		)},
	})
}

func TestAMiracleLeavesNoReaction(t *testing.T) {
	g, e := scene{party: "Odo: 20 HP, 1 FD", foes: ogre}.start()
	choices := map[int]bdp.Intention{0: g.Choices(e, 0)[slices.Index(offers(g, e, 0), "cast Smite 1 die on #0")], 1: {Action: bdp.Attack}}
	out, err := g.Rules.Round(dice.NewScript(3, 1), e, choices, func(bdp.Fighter, []bdp.Strike) (bdp.Response, error) {
		return bdp.Response{Reaction: bdp.Parry}, nil
	})
	require.NoError(t, err)
	assert.NotContains(t, out.Account().String(), "Parries")
	assert.False(t, out.Next.Combatants[0].Fighter.Has(bdp.Invoking))
}

func TestEachEditionHasItsOwnMiracles(t *testing.T) {
	const odo = "Odo: 1/5 HP, 1 FD, Miracles: Smite, Divine Protection"
	g, e := scene{party: odo, foes: ogre}.start()
	casts := func() []string {
		return slices.DeleteFunc(offers(g, e, 0), func(text string) bool { return !strings.HasPrefix(text, "cast") })
	}
	assert.Equal(t, []string{"cast Bless 1 die on #0", "cast Empower 1 die on #0", "cast Replenish 1 die on #0", "cast Smite 1 die on #0"}, casts())
	assert.Zero(t, e.Combatants[0].Fighter.Slots())
	g, e = scene{edition: v2, party: odo, foes: ogre}.start()
	assert.Equal(t, []string{"cast Smite 1 die on #0", "cast Divine Protection 1 die on #0"}, casts())
	assert.Equal(t, 2, e.Combatants[0].Fighter.Slots())
}

func TestAlertRollsSurpriseAgainOnce(t *testing.T) {
	g, e := scene{edition: v2, party: mara + ", Skills: Alert", foes: ogre}.start()
	e.Surprise = "roll"
	for faces, want := range map[string]string{"1 3": "", "1 1": "first", "6": "second"} {
		assert.Equal(t, want, r("", "", faces).play(t, g, e).Surprise, faces)
	}
}

func TestUsesComeBackWithAFightOrANight(t *testing.T) {
	for edition, needsNight := range map[bdp.Edition]bool{bdp.Edition132: false, v2: true} {
		const declared = "attack #1 by Tunnel Vision"
		s := scene{edition: edition, party: mara + ", Skills: Tunnel Vision", foes: ogre, rounds: rounds(r("0 "+declared, "", "1 1"))}
		g, _ := s.start()
		e := s.play(t)
		assert.NotContains(t, offers(g, e, 0), declared)
		f := &e.Combatants[0].Fighter
		f.Character = f.AfterFight()
		assert.Equal(t, needsNight, !slices.Contains(offers(g, e, 0), declared))
		*f = testkit.Must(g.Rules.Rest(dice.NewScript(), *f, ruleset.NightRest, 0)).Next
		assert.Contains(t, offers(g, e, 0), declared)
	}
}

func TestWhatASkillRulesOutIsNotOffered(t *testing.T) {
	provoked := scene{party: mara + ", Skills: Provocateur | " + tam, foes: ogre, rounds: rounds(r("0 use Provocateur on #2 by Provocateur", "", "20"))}
	g, _ := provoked.start()
	e := provoked.play(t)
	assert.Contains(t, offers(g, e, 2), "attack #0")
	assert.NotContains(t, offers(g, e, 2), "attack #1")
	out := testkit.Must(g.Rules.Affect(dice.NewScript(), e, ruleset.Effect{Name: "Pit", Kind: ruleset.Fells, Status: ruleset.Dead}, 0))
	assert.Contains(t, out.Account().String(), "Ogre's Provoked ends")
	assert.Contains(t, offers(g, out.Next, 2), "attack #1")

	g, e = scene{party: "Mara: 5 HP, 10 gear, Deprived, Skills: Savage Strikes, Words of Grace | Tam: 1 HP, 1/9 STR", foes: ogre}.start()
	assert.NotContains(t, strings.Join(offers(g, e, 0), ","), " by ")
}

func TestANameWithNoRuleIsCarriedAndToldOnce(t *testing.T) {
	rules := bdp.Rules{Edition: v2, Book: skills.Book()}
	block := testkit.Must(statblock.Parse("Mara: 5 HP, 9 STR, 9 DEX, 9 WIL, stick (d8), Skills: lockpicker, MARKSMAN, hard TO kill, Miracles: Bless"))
	f, told, err := rules.FromBlock(block, statblock.Options{})
	require.NoError(t, err)
	assert.Equal(t, `lockpicker does nothing in a fight by these rules.
MARKSMAN does nothing in a fight by these rules.
Bless does nothing in a fight by these rules.`, told.String())
	assert.Equal(t, ruleset.ListOf("lockpicker", "MARKSMAN", "hard TO kill"), f.Whole().Skills)
}

func TestTheBookHasThemAll(t *testing.T) {
	_, err := bdp.NewBook(skills.All()...)
	require.NoError(t, err)
	for _, trait := range skills.All() {
		assert.NotEmpty(t, trait.Help, trait.Name)
		assert.True(t, trait.Condition == nil || trait.Condition.Help != "", trait.Name)
	}
}
