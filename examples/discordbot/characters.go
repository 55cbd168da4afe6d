package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"reflect"
	"slices"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

// Each member may keep one character in each server, in a file that arena can read too.

var errNoCharacter = errors.New("you have no character here: give /character a stat block")

func ownerOf(i *discordgo.Interaction, user *discordgo.User) string { return i.GuildID + "-" + user.ID }

func (s *shelf) characterPath(owner string) string {
	return pathOf(s.characters, url.PathEscape(owner))
}

func (s *shelf) character(owner string) (host.Sheet, error) {
	data, err := os.ReadFile(s.characterPath(owner))
	if errors.Is(err, fs.ErrNotExist) {
		return host.Sheet{}, errNoCharacter
	}
	if err != nil {
		return host.Sheet{}, stored(err)
	}
	party, err := host.ReadParty(bytes.NewReader(data))
	if err != nil {
		return host.Sheet{}, stored(err)
	}
	return party[0], nil
}

// keep replaces a character's file in one step. The caller holds s.keeping.
func (s *shelf) keep(sheet host.Sheet) error {
	path := s.characterPath(sheet.Key)
	draft, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err == nil {
		err = errors.Join(host.WriteParty(draft, []host.Sheet{sheet}), draft.Sync(), draft.Close())
	}
	if err == nil {
		err = rename(draft.Name(), path)
	}
	return stored(err)
}

// enter gives an entrant with no stat block their owner's character, or else an average one.
func (s *shelf) enter(e *host.Entrant, owner string) error {
	if e.Block != "" {
		return nil
	}
	sheet, err := s.character(owner)
	switch {
	case errors.Is(err, errNoCharacter):
		e.Block = average
	case err != nil:
		return err
	case sheet.Status != ruleset.Up:
		return fmt.Errorf("%s is in no state to duel: see /character", sheet.Name)
	default:
		e.Sheet = &sheet
	}
	return nil
}

// keepDuelists saves the characters of a duel that is over. One who has been changed since the
// challenge, by a rest or by another duel, stays as they are. So it is safe to do this twice.
func (s *shelf) keepDuelists(d *duel) error {
	s.keeping.Lock()
	defer s.keeping.Unlock()
	for seat, e := range noteOf(d.Note).Setup.Entrants {
		if e.Sheet == nil {
			continue
		}
		kept, err := s.character(e.Sheet.Key)
		if err != nil || !reflect.DeepEqual(kept, *e.Sheet) {
			continue
		}
		sheets, err := d.match.Sheets(dice.SideOf(seat))
		if err == nil {
			err = s.keep(sheets[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// character makes, rests or shows a member's character.
func (b *bot) character(i *discordgo.Interaction, options map[string]string) error {
	b.shelf.keeping.Lock()
	sheet, told, err := b.shelf.tend(ownerOf(i, userOf(i)), nameOf(userOf(i), i.Member), options)
	b.shelf.keeping.Unlock()
	if err == nil {
		b.whisper(i, slices.Concat(told, say("{block}", sheet), lasting(&sheet.Character)), nil)
	}
	return err
}

func (s *shelf) tend(owner, name string, options map[string]string) (sheet host.Sheet, told ruleset.Account, err error) {
	if options["block"] == "" {
		sheet, err = s.character(owner)
	} else {
		sheet, told, err = newCharacter(host.Entrant{Side: dice.First, Block: options["block"], Name: name, Key: owner})
	}
	if err != nil {
		return sheet, nil, err
	}
	if options["care"] != "" {
		party, rested, err := host.Rest([]host.Sheet{sheet}, ruleset.Care(options["care"]))
		if err != nil {
			return sheet, nil, err
		}
		sheet = party[0]
		told = append(told, rested...)
	}
	return sheet, told, s.keep(sheet)
}

// newCharacter reads a stat block as a fight would, and returns what was assumed.
func newCharacter(e host.Entrant) (host.Sheet, ruleset.Account, error) {
	m, assumed, err := games.Start(host.Setup{Game: "fight", Entrants: []host.Entrant{e, {Side: dice.Second, Block: average}}})
	if err != nil {
		return host.Sheet{}, nil, err
	}
	sheets, err := m.Sheets(dice.First)
	if err != nil {
		return host.Sheet{}, nil, err
	}
	return sheets[0], assumed[0], nil
}

// blockOf returns an entrant as a stat block.
func blockOf(e host.Entrant) string {
	if e.Sheet == nil {
		return e.Block
	}
	return e.Sheet.String()
}

// lasting tells a character's Scars, Fatigue and wounds.
func lasting(c *ruleset.Character) (told ruleset.Account) {
	for _, fact := range host.FactsOf(*c) {
		if fact.Kind == host.HarmFact {
			told.Add("fact", "{fact}", fact)
		}
	}
	return told
}
