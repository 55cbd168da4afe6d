package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
)

// Aid stabilises a character who is Out. They are Up again after a rest.
func (c Character) Aid() (Character, error) {
	if err := c.Validate(); err != nil {
		return c, err
	}
	if c.Status != Out {
		return c, fmt.Errorf("%w: %q is %v, and aid is for the dying", ErrChoice, c.Name, c.Status)
	}
	c.Status = Stable
	return c, nil
}

// AfterFight returns the character without what lasts only for a fight: having
// fled, the power that an [Effect] gave their next attack, and each condition that is not
// their nature and does not last until rested or cured. Uses of so many a fight come back. Wounds stay.
func (c Character) AfterFight() Character {
	if c.Status == Fled {
		c.Status = Up
	}
	c.NextImpaired = false
	c.NextEnhanced = false
	c.shed(Condition.endsWithFight)
	c.Conditions = c.Conditions.each(func(d *Condition) {
		d.Due = false
		d.UntilFall = false // an id is for one fight
		d.Other = 0
	})
	c.regain(func(s *Special) bool { return s.Per == PerFight })
	return c.Settle()
}

// Care is something that is done for a character between fights.
type Care string

// The kinds of care. Each rest does all that the shorter ones do. Whoever is still deprived after a night
// takes a Fatigue for each further one.
//
// Any party can also spend the night in the ways that package bdp names: "sleepless", which deprives;
// "perilous", which clears no Fatigue; and "comfortable", which also restores some of one ability.
const (
	FirstAid  Care = "aid"      // stabilises someone who is Out
	ShortRest Care = "short"    // restores HP, and brings round the stable and the knocked out
	NightRest Care = "night"    // clears Fatigue, gives back the day's uses, and ends what lasts until rested and any deprivation but a Mortal wound's
	WeekRest  Care = "week"     // restores abilities, and heals Injuries and all wounds but permanent ones
	Recharge  Care = "recharge" // the referee's call: uses of so many a day come back now; for any others, see Care.Of
	Grow      Care = "grow"     // the referee's call: each Scar's growth comes now
)

const (
	sleepless   Care = "sleepless"
	perilous    Care = "perilous"
	comfortable Care = "comfortable"
)

var cares = []Care{FirstAid, ShortRest, NightRest, WeekRest, sleepless, perilous, comfortable, Recharge, Grow}

// Of returns a [Recharge] of the special, weapon or skill with a name, whenever its uses would come back.
func (c Care) Of(name string) Care { return c + " " + Care(name) }

// named parts a Recharge from the name of what it is of.
func (c Care) named() (Care, string) {
	name, found := strings.CutPrefix(string(c), string(Recharge)+" ")
	if !found {
		return c, ""
	}
	return Recharge, strings.TrimSpace(name)
}

// length orders the rests. It is 0 for any other care.
func (c Care) length() int {
	if c == perilous || c == comfortable {
		c = NightRest
	}
	return slices.Index([]Care{ShortRest, NightRest, WeekRest}, c) + 1
}

func (c Care) nights() int {
	switch c {
	case NightRest, sleepless, perilous, comfortable:
		return 1
	case WeekRest:
		return 7
	}
	return 0
}

// Comfort is how good a night is. With the zero value, a comfortable one restores d6 of the ability that has lost most.
type Comfort struct {
	Ability Stat
	Points  int // in place of the d6
	Prayer  int // from 0 to 3, added to the d6 with which those who have Faith Dice pray on any night
}

func (c Comfort) validate() error {
	if c.Prayer < 0 || c.Prayer > 3 {
		return fmt.Errorf("%w: the bonus to a prayer is from 0 to 3, not %d", ErrChoice, c.Prayer)
	}
	if c.Ability != 0 && !c.Ability.isAbility() || uint(c.Points) > MaxScore {
		return fmt.Errorf("%w: a night restores 0 to %d points of STR, DEX or WIL, not %d of %v", ErrChoice, MaxScore, c.Points, c.Ability)
	}
	return nil
}

// Rest returns a party after some care, and tells what it did. A nil table is the default one, and
// one Comfort may follow it.
//
// What lasts only for a fight ends first. A rest then begins with aid for the dying, if any of the
// party is Up. The details of new Scars are rolled, then any growth that is due, and last comes the
// healing. Someone who cannot rest is told why, and that is no error.
//
// Events and throws have each fighter's ID, or their position if none has an ID.
func Rest(r dice.Roller, party []Fighter, care Care, table *ScarTable, comfort ...Comfort) ([]Fighter, Account, error) {
	if r == nil {
		return nil, nil, dice.ErrNoRoller
	}
	kind, _ := care.named()
	if err := cmp.Or(enum.OneOf(ErrChoice, kind, cares...), cmp.Or(comfort...).validate()); err != nil {
		return nil, nil, err
	}
	roster := make([]Member, len(party))
	hasIDs := slices.ContainsFunc(party, func(f Fighter) bool { return f.ID != 0 })
	tended := false
	for i, f := range party {
		if err := cmp.Or(f.Validate(), table.Validate()); err != nil {
			return nil, nil, err
		}
		roster[i] = Member{ID: i, Character: f.Character}
		tended = tended || f.AfterFight().Status == Up
	}
	names := Names(roster)
	rested := slices.Clone(party)
	var told Account
	for i := range rested {
		c := recovery{Fighter: party[i], name: names[i], roller: labelled{r, i}, table: table, comfort: cmp.Or(comfort...)}
		if hasIDs {
			c.roller.who = party[i].ID
		}
		if err := c.take(care, tended); err != nil {
			return nil, nil, err
		}
		rested[i] = c.Fighter
		for _, e := range c.account {
			e.IDs = map[string]int{"name": c.roller.who}
			told = append(told, e)
		}
	}
	return rested, told, nil
}
