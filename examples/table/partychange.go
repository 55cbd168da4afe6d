package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// A change is one thing that is done to a party. Do says which of the rest count.
type change struct {
	Do     string `json:"do"`
	Member int    `json:"member"` // an id: for all but add, load and rest
	Text   string `json:"text"`   // add, write: a stat block; hold, drop: a weapon; skill, miracle: as a sheet has it
	Was    string `json:"was"`    // write: if it is given, the block that its sender began from
	On     bool   `json:"on"`     // skill, miracle, hide
	Number int    `json:"number"` // gear; rest: the bonus to a prayer

	Data      []byte       `json:"data"`       // load: a saved party
	AsWritten bool         `json:"as_written"` // add, write: as in statblock.Options
	Untold    bool         `json:"untold"`     // write: it is still being typed, so the account leaves it out
	Care      ruleset.Care `json:"care"`       // rest
	Edition   bdp.Edition  `json:"edition"`    // rest
}

var errNotYours = fmt.Errorf("%w: this link cannot make that change to the party", match.ErrSeat)

func (c change) applyTo(p *party, r rights, roller dice.Roller) (assumed []string, err error) {
	at := slices.Index(p.IDs, c.Member)
	switch {
	case !r.inGroup, !r.referee && c.isReferees():
		return nil, errNotYours
	case c.Do == "add":
		return c.add(p)
	case c.Do == "load":
		return nil, c.load(p)
	case c.Do == "rest":
		return nil, c.rest(p, roller)
	case at < 0:
		return nil, errors.New("they are no longer in the party")
	case c.Do == "leave" && r.mayLeave(p, at):
		p.leave(at)
		return nil, nil
	case c.Do == "leave" || !r.mayEdit(p, c.Member):
		return nil, errNotYours
	}
	return c.edit(p, at)
}

func (c change) isReferees() bool {
	anyonesCare := slices.Contains([]ruleset.Care{ruleset.FirstAid, ruleset.ShortRest, ruleset.NightRest, ruleset.WeekRest}, c.Care)
	return c.Do == "load" || c.Do == "hide" || c.Do == "rest" && (!anyonesCare || c.Number != 0)
}

// read returns the fighters of a stat block, of whom there are several if it has a count.
func (c change) read() (sheets []host.Sheet, assumed []string, err error) {
	block, warnings, err := statblock.Reader{}.Parse(c.Text)
	if err != nil {
		return nil, nil, err
	}
	block, count, err := block.Count(dice.Crypto())
	if err != nil {
		return nil, nil, err
	}
	f, told, err := block.Fighter(statblock.Options{AsWritten: c.AsWritten})
	for _, w := range warnings {
		told.Say("warning", w.Text)
	}
	return slices.Repeat([]host.Sheet{{Format: match.Format, Fighter: f}}, min(count, match.MaxFighters)), texts(told), err
}

func (c change) add(p *party) ([]string, error) {
	sheets, assumed, err := c.read()
	if err != nil {
		return nil, err
	}
	return assumed, p.add(sheets...)
}

// load puts a saved party in the place of this one.
func (c change) load(p *party) error {
	sheets, err := host.ReadParty(bytes.NewReader(c.Data))
	if err != nil {
		return err
	}
	*p = party{NextID: p.NextID}
	return p.add(sheets...)
}

func (c change) rest(p *party, roller dice.Roller) (err error) {
	options := host.RestOptions{Dice: roller, Comfort: bdp.Rules{Edition: c.Edition}.Comfort(0)}
	options.Comfort.Prayer = c.Number
	var told ruleset.Account
	p.Sheets, told, err = host.Rest(p.Sheets, c.Care, options)
	p.Told = append(p.Told, texts(told)...)
	return err
}

// edit changes one member.
func (c change) edit(p *party, at int) (assumed []string, err error) {
	f, name := &p.Sheets[at].Fighter, p.name(at)
	switch c.Do {
	case "write":
		return c.write(p, at)
	case "hold", "drop":
		return nil, c.arm(p, at)
	case "gear":
		f.Gear = c.Number
		p.tell("%s's other gear now fills %d of their slots.", name, c.Number)
	case "hide":
		p.Hidden = slices.DeleteFunc(p.Hidden, func(id int) bool { return id == c.Member })
		if c.On {
			p.Hidden = append(p.Hidden, c.Member)
		}
	case "npc":
		f.NPC = c.On
	case "skill":
		f.Traits = c.without(f.Traits)
		f.Skills = c.choose(p, name, f.Skills)
	case "miracle":
		f.Miracles = c.choose(p, name, f.Miracles)
	default:
		return nil, fmt.Errorf("no such change to a party: %.20q", c.Do)
	}
	return nil, nil
}

// write gives a member another stat block.
func (c change) write(p *party, at int) ([]string, error) {
	sheets, assumed, err := c.read()
	if err != nil {
		return nil, err
	}
	if len(sheets) != 1 {
		return nil, fmt.Errorf("that is %d fighters: type one here, and add the rest as newcomers", len(sheets))
	}
	was, name, now := p.Sheets[at], p.name(at), &p.Sheets[at]
	if c.Was != "" && c.Was != was.String() {
		return nil, fmt.Errorf("%s has changed since you began to type, and is now: %v", name, was)
	}
	now.Fighter = sheets[0].Fighter
	// What the block had no words for was not there to delete.
	said, _, err := change{Text: was.String(), AsWritten: true}.read()
	if err == nil && len(said) == 1 {
		now.Conditions = withUnsaid(now.Conditions, was.Conditions, said[0].Conditions, func(d ruleset.Condition) string { return d.Name })
		now.Specials = withUnsaid(now.Specials, was.Specials, said[0].Specials, func(s ruleset.Special) string { return s.Effect.Name })
	}
	if !c.Untold && now.String() != was.String() {
		p.tell("%s's stat block is now: %v", name, now)
	}
	return assumed, nil
}

// withUnsaid adds to a list whatever was on a sheet, and not in its stat block.
func withUnsaid[T comparable](list, was, said ruleset.List[T], nameOf func(T) string) ruleset.List[T] {
	known := slices.Concat(slices.Collect(said.All()), slices.Collect(list.All()))
	for item := range was.All() {
		if !slices.ContainsFunc(known, func(other T) bool { return nameOf(other) == nameOf(item) }) {
			list = list.With(item)
		}
	}
	return list
}

// arm has a member take up a weapon, which makes a spare of what they held, or drop one.
func (c change) arm(p *party, at int) error {
	f := &p.Sheets[at].Fighter
	weapons := slices.DeleteFunc(f.Weapons(), func(w ruleset.Weapon) bool { return w.Dice.Len() == 0 })
	var weapon ruleset.Weapon
	owned := slices.IndexFunc(weapons, func(w ruleset.Weapon) bool { return w.String() == c.Text })
	switch block, err := statblock.Parse("1 HP, " + c.Text); {
	case owned >= 0:
		weapon = weapons[owned]
		weapons = slices.Delete(weapons, owned, owned+1)
	case c.Do == "drop":
		return errors.New("they no longer have that weapon")
	case err != nil || len(block.Attacks) != 1 || block.Notes != nil:
		return errors.New("type one weapon with its die, such as: axe (d8)")
	default:
		weapon = block.Attacks[0]
	}
	if c.Do == "hold" {
		weapons = slices.Insert(weapons, 0, weapon)
		p.tell("%s takes up %v.", p.name(at), weapon)
	} else {
		p.tell("%s gives up %v.", p.name(at), weapon)
	}
	f.Weapon = append(weapons, ruleset.Weapon{})[0]
	f.Spares = ruleset.ListOf(weapons[min(1, len(weapons)):]...)
	return nil
}

// without returns a list without any form of the skill or the miracle.
func (c change) without(list ruleset.List[string]) ruleset.List[string] {
	wanted, _, _ := ruleset.SplitSkill(c.Text)
	return ruleset.ListOf(slices.DeleteFunc(slices.Collect(list.All()), func(skill string) bool {
		name, _, _ := ruleset.SplitSkill(skill)
		return strings.EqualFold(name, wanted)
	})...)
}

// choose returns a member's list with the skill or the miracle, or without it.
func (c change) choose(p *party, name string, list ruleset.List[string]) ruleset.List[string] {
	if !c.On {
		p.tell("%s gives up %s.", name, c.Text)
		return c.without(list)
	}
	p.tell("%s takes %s.", name, c.Text)
	return c.without(list).With(strings.TrimSpace(c.Text))
}
