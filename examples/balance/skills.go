package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/computer"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

const (
	scores  = "4 HP, 11 STR, 11 DEX, 11 WIL, 4 gear"
	raiders = "Raider: 12 HP, 2 Armor, 15 STR, 10 DEX, 10 WIL, brand (d10, fire, magic), fearless"
)

var ordinaryParty = []string{scores + ", 1 Armor, blade (d8)", scores + ", 2 Armor, blade (d8), shield", scores + ", bow (d6)"}

// asTaken gives a skill the word or the setting that it needs.
var asTaken = map[string]string{
	"Devotion": " 2 (raider), Miracles: Smite, Rebuke", "Gifted": " 2", "Elemental": " (fire)", "Know Your Enemy": " (raider)", "Quick Draw": " (blade)",
	"Mounted Warrior": " [mounted:]", "Showfighter": " [audience:]", "Distraction Master": " [ruckus:]", "Opportunist": " [ruckus:]",
}

func withSkill(edition bdp.Edition, words string) float64 {
	setup := host.Setup{Game: "bdp", Rules: fmt.Appendf(nil, `{"edition":%q}`, edition)}
	for _, block := range ordinaryParty {
		setup.Entrants = append(setup.Entrants, host.Entrant{Block: block + words, Side: dice.First})
	}
	setup.Entrants = append(setup.Entrants, host.Entrant{Block: raiders, Side: dice.Second, Count: 3})
	return simulatedTimes(setup, 1500).Win
}

// ranking gives each skill to all of an ordinary party.
func ranking() string {
	type row struct {
		name string
		wins map[bdp.Edition]float64
		mean float64
	}
	rows := []row{{name: "No skill"}}
	for _, skill := range skills.All() {
		if skill.Miracle == nil && !skill.Feature && rows[len(rows)-1].name != skill.Name {
			rows = append(rows, row{name: skill.Name})
		}
	}
	editions := []bdp.Edition{bdp.Edition132, bdp.Edition2}
	for i := range rows {
		r := &rows[i]
		r.wins = map[bdp.Edition]float64{}
		var gains float64
		for _, edition := range editions {
			_, exists := bdp.Rules{Edition: edition, Book: skills.Book()}.Trait(r.name)
			switch {
			case i == 0:
				r.wins[edition] = withSkill(edition, "")
			case exists:
				r.wins[edition] = withSkill(edition, ", Skills: "+r.name+asTaken[r.name])
				gains += r.wins[edition] - rows[0].wins[edition]
			}
		}
		r.mean = gains / float64(len(r.wins))
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.mean, a.mean) })
	t := newTable("Skill", "Wins in 1.32 ±", "In version 2 ±")
	for _, r := range rows {
		cells := []any{r.name}
		for _, edition := range editions {
			wins, exists := r.wins[edition]
			cell := ""
			if exists {
				cell = fmt.Sprintf("%.0f%%", 100*wins)
			}
			cells = append(cells, cell)
		}
		t.row(cells...)
	}
	return t.String()
}

// wizardsDice has a wizard open a fight with a bolt of so many dice.
func wizardsDice() string {
	t := newTable("Edition", "The wizard's WIL", "1 die ±", "2 dice ±", "3 dice ±", "4 dice ±")
	for _, edition := range []bdp.Edition{bdp.Edition132, bdp.Edition2} {
		for _, wil := range []int{15, 6} {
			rules := bdp.Rules{Edition: edition, Book: skills.Book()}
			ogre, _, err := rules.FromBlock(must(statblock.Parse("Ogre: 12 HP, 1 Armor, 16 STR, tree (d12), fearless")), statblock.Options{NPC: true})
			ogre = must(ogre, err)
			wizard := fighter(rules.FromBlock, fmt.Sprintf("3 HP, 9 STR, 11 DEX, %d WIL, staff (d6), 4 gear, 4 MD", wil))
			e := bdp.NewEncounter([]bdp.Fighter{wizard, fighter(rules.FromBlock, ordinaryParty[0])}, []bdp.Fighter{ogre, ogre})
			player := must(computer.New(context.Background(), bdp.EncounterGame{Rules: rules}, e))
			row := []any{edition, wil}
			for n := 1; n <= 4; n++ {
				row = append(row, percent(winsAfter(player, e, bdp.Spell{Kind: bdp.Bolt, Dice: n})))
			}
			t.row(row...)
		}
	}
	return t.String()
}

func winsAfter(player *computer.Player[bdp.Encounter, bdp.Intention], e bdp.Encounter, s bdp.Spell) float64 {
	const fights = 5000
	first := map[int]bdp.Intention{0: {Action: bdp.CastSpell, Spell: s, Targets: ruleset.ListOf(2)}}
	roller, won := dice.NewSeeded(1), 0
	for range fights {
		end, _, err := player.PlayAfter(roller, e, first)
		if must(end, err).Result().Winner == dice.First {
			won++
		}
	}
	return float64(won) / fights
}
