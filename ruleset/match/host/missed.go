package host

import (
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// omissions is what odds do not apply of the fighters who are Up. Twins are told of once.
type omissions struct {
	missed       map[int][]statblock.Power
	names, lines []string
}

func (sc *scene) omissions(noteOf func(id int) (note, error)) (omissions, error) {
	var o omissions
	for _, m := range sc.roster {
		entered, err := noteOf(m.ID)
		if err != nil {
			return omissions{}, err
		}
		if m.Character.Status != ruleset.Up {
			continue
		}
		f := ruleset.Fighter{Character: m.Character}
		if sc.game.whole != nil {
			f = sc.whole(m.ID)
		}
		o.add(m.ID, &f, entered.LeftOut)
	}
	return o, nil
}

// add takes in a fighter, and the sentences on what was not applied when they entered.
func (o *omissions) add(id int, f *ruleset.Fighter, unused []string) {
	who := ruleset.Printable(f.Called(id))
	// Of their prose only the powers are listed, and a bracket may have been written for one since.
	bare := ruleset.Fighter{Notes: f.Notes}
	prose := unapplied(fight.Unused(&bare, f.Weapons()...))
	unused = slices.DeleteFunc(slices.Clone(unused), func(line string) bool { return slices.Contains(prose, line) })
	for _, power := range statblock.Missed(*f) {
		if o.missed == nil {
			o.missed = map[int][]statblock.Power{}
		}
		o.missed[id] = append(o.missed[id], power)
		o.names = withNew(o.names, fmt.Sprintf(`%s's "%s"`, who, ruleset.Printable(power.Name)))
		o.lines = withNew(o.lines, who+": "+fight.Sentence("note_unused", strings.TrimSuffix(power.Note, ".")).Text)
	}
	for _, line := range unused {
		o.lines = withNew(o.lines, who+": "+line)
	}
}

func withNew(all []string, one string) []string {
	if slices.Contains(all, one) {
		return all
	}
	return append(all, one)
}

func (o omissions) addTo(odds *Odds) {
	const mostNamed = 8
	odds.Missed = o.missed
	odds.LeftOut = o.lines
	if len(o.names) > mostNamed {
		o.names = append(o.names[:mostNamed], fmt.Sprintf("and %d more", len(o.names)-mostNamed))
	}
	if o.names != nil {
		odds.Basis += " They miss what is only in prose, and so may be far off: " + strings.Join(o.names, ", ") + "."
	}
}

// unapplied returns the sentences on what the odds leave out, of all that was assumed.
func unapplied(assumed ruleset.Account) (lines []string) {
	kinds := []string{"note_unused", "special_unused", "quality_unused", "modifier_unused", "attack_unused", "count_rolled"}
	for _, e := range assumed {
		if slices.Contains(kinds, e.Kind) {
			lines = append(lines, e.Text)
		}
	}
	return lines
}
