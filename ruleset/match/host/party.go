package host

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Sheets returns the fighters of a side as they stand, by rising id and with every secret. Once the
// fight is over, what lasts only for a fight has ended. Take someone's sheet before they Leave.
func (m *Match) Sheets(side dice.Side) ([]Sheet, error) {
	return look(m, func(now *pause) (party []Sheet, _ error) {
		for _, id := range slices.Sorted(maps.Keys(now.names)) {
			if now.member(id).Side != side {
				continue
			}
			sheet, err := m.sheet(now.scene, id)
			if err != nil {
				return nil, err
			}
			if m.result.Over() {
				sheet.Character = sheet.AfterFight()
			}
			party = append(party, sheet)
		}
		return party, nil
	})
}

func (m *Match) sheet(sc *scene, id int) (Sheet, error) {
	if m.game.whole == nil {
		return Sheet{}, m.game.unsupported("way to give a fighter back")
	}
	n, err := m.noteOf(id)
	f := sc.whole(id)
	f.ID = id
	err = cmp.Or(err, m.completeFromEarlier(&f, n.Sheet))
	f.ID = 0
	if n.Name != "" && strings.HasPrefix(f.Name, n.Name+" #") {
		f.Name = n.Name // the number was for this fight
	}
	return Sheet{Format: match.Format, Key: n.Key, Fighter: f}, err
}

// RestOptions are the settings of a [Rest]. All may be left zero.
type RestOptions struct {
	Dice      dice.Roller        // without them, nobody can predict the throws
	ScarTable *ruleset.ScarTable // that the party's Scars came from, if it is not the default
	Comfort   ruleset.Comfort    // of a comfortable night, and the bonus to a prayer
}

// Rest is ruleset.Rest for a party of sheets, with at most one set of options. Events name each by
// their position. For one fighter, pass a party of one.
func Rest(party []Sheet, care ruleset.Care, options ...RestOptions) ([]Sheet, ruleset.Account, error) {
	o := cmp.Or(options...)
	fighters := make([]ruleset.Fighter, len(party))
	for i, sheet := range party {
		if err := sheet.Validate(); err != nil {
			return nil, nil, err
		}
		fighters[i] = sheet.Fighter
		fighters[i].ID = i
	}
	fighters, told, err := ruleset.Rest(cmp.Or(o.Dice, dice.Crypto()), fighters, care, o.ScarTable, o.Comfort)
	if err != nil {
		return nil, nil, err
	}
	rested := slices.Clone(party)
	for i := range rested {
		fighters[i].ID = party[i].ID
		rested[i].Fighter = fighters[i]
	}
	return rested, told, nil
}
