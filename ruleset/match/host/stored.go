package host

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
)

// formatOfStories is the first in which an entry holds its whole story, a state holds whole fighters,
// and an undo takes back one thing.
const formatOfStories = 4

// What formats 1 to 3 stored is turned into today's form here, as it is read.
func init() { strict.Upgrade[Sheet](upgradeSheet) }

// upgradeSheet reads a sheet of format 3, which had a character, a stat block and more beside them.
func upgradeSheet(o *strict.Object) {
	var c ruleset.Character
	if !o.Take("character", &c) {
		return
	}
	var block statblock.Block
	var attack string
	var traits, scars []string
	var own map[string]json.RawMessage
	var f ruleset.Fighter
	o.Take("attack", &attack)
	if o.Take("block", &block) && block.HP != nil {
		var err error
		f, _, err = block.Fighter(statblock.Options{Attack: attack, AsWritten: true})
		o.Fail(err)
	}
	f.Character = c
	o.Take("traits", &traits)
	o.Take("gear", &f.Gear)
	o.Take("injuries", &f.Injuries)
	o.Take("scars", &scars)
	o.Take("own", &own)
	f.Traits = ruleset.ListOf(traits...)
	addScars(&f.Character, scars)
	for _, key := range slices.Sorted(maps.Keys(own)) {
		if key == "bdp" && fight.ReadKit != nil {
			o.Fail(fight.ReadKit(own[key], &f))
		} else {
			f.Notes = f.Notes.With(key + ": " + string(own[key]))
		}
	}
	o.Set("format", match.Format)
	o.Set("fighter", f)
}

// addScars puts Scars that were stored by name in front of a character's own. They count as having grown.
func addScars(c *ruleset.Character, names []string) {
	own := slices.Collect(c.Scars.All())
	var earlier []ruleset.Scar
	for _, name := range names {
		number := 1 + slices.IndexFunc(ruleset.DefaultScars()[:], func(row ruleset.ScarRow) bool { return row.Name == name })
		mending := len(own) > 0 && own[0].Name == name && c.Deprived
		if !mending { // that one is on the character already
			earlier = append(earlier, ruleset.Scar{Number: number, Name: name})
		}
	}
	c.Scars = ruleset.ListOf(append(earlier, own...)...)
}

// earlierStory puts together the story of an entry that stored only the part which came from the rules.
func (m *Match) earlierStory(e *entry) (ruleset.Account, error) {
	var outcome struct{ Account ruleset.Account }
	var err error
	switch {
	case e.Events != nil:
		err = json.Unmarshal(e.Events, &outcome.Account)
	case e.Outcome != nil:
		_ = json.Unmarshal(e.Outcome, &outcome) // a game's outcome need have no account
	}
	if err != nil {
		return nil, err
	}
	told := *e
	told.news = outcome.Account
	return m.narrate(&told)
}

// completeFromEarlier gives a fighter what an earlier format kept beside the state: in the sheet that
// they entered with, and the Scars in the story.
func (m *Match) completeFromEarlier(f *ruleset.Fighter, entered *Sheet) error {
	var scars []string
	for _, e := range m.log {
		if e.format >= formatOfStories {
			break
		}
		told, err := e.story()
		if err != nil {
			return err
		}
		for _, event := range told {
			if event.Kind == "scar" && event.IDs["name"] == f.ID && !e.undone {
				scars = append(scars, event.Values["scar"])
			}
		}
	}
	addScars(&f.Character, scars)
	if entered == nil {
		return nil
	}
	was := entered.Fighter
	grown := slices.DeleteFunc(slices.Collect(was.Scars.All()), func(s ruleset.Scar) bool { return s.Pending })
	f.Scars = ruleset.ListOf(slices.AppendSeq(grown, f.Scars.All())...)
	if f.Weapon.Name == was.Weapon.Name && f.Weapon.Dice == was.Weapon.Dice {
		f.Weapon = was.Weapon
		f.Spares = cmp.Or(f.Spares, was.Spares)
	}
	if m.game.about.logName == "bdp.encounter" { // its state has had all the rest
		f.Notes = was.Notes
		return nil
	}
	was.Character, f.Character = f.Character, was.Character
	was.Injuries = f.Injuries
	was.Wounds = f.Wounds
	was.Legs = f.Legs
	was.HurtArm = f.HurtArm
	was.OffHand = f.OffHand
	*f = was
	return nil
}
