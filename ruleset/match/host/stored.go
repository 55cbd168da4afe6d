package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
)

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
		if e.format == match.Format {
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
	if m.game.about.Slots { // the game has had all the rest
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

// TakeIn makes a duel that format 3 saved beside its fight a part of that fight, as it stands between
// rounds. The other log is then no longer needed. If the two are not aside, or are dueling here already,
// it is a match.ErrStale.
func (m *Match) TakeIn(other *Match) error {
	var ids [2]int
	var result ruleset.Result
	start, err := look(other, func(*pause) (*scene, error) {
		for seat := range ids {
			n, err := other.noteOf(seat)
			if err != nil || n.Outer == nil {
				return nil, fmt.Errorf("%w: this match is not a duel in the midst of a fight", match.ErrGame)
			}
			ids[seat] = *n.Outer
		}
		result = other.result
		return other.completed()
	})
	if err != nil {
		return err
	}
	return m.rule(ruleset.Phrase("the duel goes on"), func(sc *scene, e *entry) (*scene, error) {
		if sc.duel != nil || !sc.member(ids[0]).Aside || !sc.member(ids[1]).Aside {
			return nil, fmt.Errorf("that duel is %w", match.ErrStale)
		}
		next, err := m.takeIn(sc, ids, start)
		if err != nil || !result.Over() || next.duel.Back != nil {
			return next, err
		}
		return next.endDuel(e, result.Ending, result.By)
	})
}

// completed returns the start of a fight between the match's fighters, each whole as they stand.
func (m *Match) completed() (*scene, error) {
	sc, err := m.at.scene()
	if err != nil {
		return nil, err
	}
	g, state := m.game, m.game.empty
	for _, member := range sc.roster {
		sheet, err := m.sheet(sc, member.ID)
		if err != nil {
			return nil, err
		}
		sheet.ID = member.ID
		state, _, err = g.join(state, sheet.Fighter, member.Side, false)
		if err != nil {
			return nil, err
		}
	}
	state, err = g.ready(state)
	return newScene(g, state, nil), err
}
