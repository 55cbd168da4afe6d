package host

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
)

// An Entrant is one fighter, or several of a kind, as a host takes them in. It needs a Side, and one
// of Block, Parsed and Sheet. A game carries what it has no use for.
type Entrant struct {
	Block  string           `json:"block"`           // a stat block, as package statblock reads them; "3 Goblins: …" is three
	Parsed *statblock.Block `json:"parsed,omitzero"` // one that has been read, as from a bestiary
	Sheet  *Sheet           `json:"sheet,omitzero"`  // a fighter as an earlier fight left them

	Side  dice.Side `json:"side"`
	Name  string    `json:"name,omitzero"`  // if the block has none
	Count int       `json:"count,omitzero"` // so many times all that it describes
	Key   string    `json:"key,omitzero"`   // the host's own id for them, which views and sheets give back

	// Seat is the Name of the seat that runs them, which is added if there is none. Without it they
	// have their side's.
	Seat string `json:"seat,omitzero"`

	// In a fight between sides, the second side are NPCs unless they are a Player's, or their Sheet says so.
	// Anyone else is one only if NPC is set.
	NPC    bool `json:"npc,omitzero"`
	Player bool `json:"player,omitzero"`

	Leader   bool `json:"leader,omitzero"` // makes the side's morale saves; of several, the first
	Hidden   bool `json:"hidden,omitzero"`
	Impaired bool `json:"impaired,omitzero"`
	Enhanced bool `json:"enhanced,omitzero"`

	// As in ruleset.Fighter.
	OffHand bool     `json:"off_hand,omitzero"`
	Traits  []string `json:"traits,omitzero"`
	Gear    int      `json:"gear,omitzero"`
	Knows   []string `json:"knows,omitzero"` // such as "parry"

	// As in statblock.Options.
	Attack    string `json:"attack,omitzero"`
	AsWritten bool   `json:"as_written,omitzero"`

	Single bool `json:"single,omitzero"` // the block has a count, and this is one of them

	Dice   dice.Roller      `json:"-"` // rolls a count, HP given as dice, and abilities that are not given, which are otherwise 10
	Reader statblock.Reader `json:"-"` // for a Block in other words

	from     int  // its position among those given
	rolled   bool // its count was
	expanded bool // it is one of those that Setup.Expand made
}

// An EntrantError is a fault in one entrant.
type EntrantError struct {
	Index int // from 0
	Err   error
}

// Error implements error.
func (e *EntrantError) Error() string { return fmt.Sprintf("stat block %d: %v", e.Index+1, e.Err) }

// Unwrap returns the cause.
func (e *EntrantError) Unwrap() error { return e.Err }

// Expand returns one entrant for each fighter, as [Games.Start] and [Match.Join] do by themselves. Call it
// to make those of a count differ. Only the first is a Leader, and a Key gets "#1", "#2" and so on. A count
// such as "1d4" is rolled with Dice, and is a dice.ErrNoRoller without them. One past match.MaxFighters is
// a ruleset.ErrLimit.
func (e Entrant) Expand() ([]Entrant, error) { return e.expand(e.Dice) }

func (e Entrant) expand(r dice.Roller) ([]Entrant, error) {
	n := 1
	if e.Sheet == nil && !e.Single {
		block, _, err := e.block(dice.NewSeeded(0)) // only the name is wanted
		if err != nil {
			return nil, err
		}
		one, count, err := block.Count(r)
		if err != nil {
			return nil, err
		}
		n = count
		e.Single = one.Name != block.Name
	}
	if e.Count < 0 || e.Count > match.MaxFighters || n*max(1, e.Count) > match.MaxFighters {
		return nil, fmt.Errorf("their number is %w of 1 to %d fighters in a match", ruleset.ErrLimit, match.MaxFighters)
	}
	all := slices.Repeat([]Entrant{e}, n*max(1, e.Count))
	for i := range all {
		all[i].Count = 0
		all[i].Leader = e.Leader && i == 0
		if e.Key != "" && len(all) > 1 {
			all[i].Key += "#" + strconv.Itoa(i+1)
		}
	}
	return all, nil
}

// Expand returns the setup with one entrant for each fighter, as [Entrant.Expand] makes them. Counts are rolled as
// [Games.Start] would roll them. An [*EntrantError] about one of those still has the Index that they had here.
func (s Setup) Expand() (Setup, error) {
	in, err := newIntake(0, s.Entrants, s.Options.Seed)
	s.Entrants = in.entrants
	for i := range s.Entrants {
		s.Entrants[i].expanded = true
	}
	return s, err
}

// expandAll returns one entrant for each fighter. Counts are rolled with r, unless an entrant has dice.
func expandAll(given []Entrant, r dice.Roller) (all []Entrant, err error) {
	for i, e := range given {
		thrown := dice.Recorder{Roller: cmp.Or(e.Dice, r)}
		some, err := e.expand(&thrown)
		if err != nil {
			return nil, &EntrantError{i, err}
		}
		for _, one := range some {
			if !e.expanded {
				one.from = i
			}
			one.rolled = len(thrown.Records) > 0
			all = append(all, one)
		}
		if len(all) > match.MaxFighters {
			return nil, fmt.Errorf("the match is %w of %d fighters", ruleset.ErrLimit, match.MaxFighters)
		}
	}
	return all, nil
}

// block returns the entrant's stat block. HP that is given as dice is rolled with r, if there are dice at all.
func (e *Entrant) block(r dice.Roller) (statblock.Block, []statblock.Warning, error) {
	if e.Parsed != nil {
		return *e.Parsed, nil, nil
	}
	reader := e.Reader
	if reader.Dice != nil || e.Dice != nil {
		reader.Dice = cmp.Or(r, reader.Dice, e.Dice)
	}
	return reader.Parse(e.Block)
}

// fighter returns who the entrant is in a game, and what was assumed.
func (e *Entrant) fighter(about *Game) (f ruleset.Fighter, assumed ruleset.Account, err error) {
	switch {
	case e.Block != "" && (e.Sheet != nil || e.Parsed != nil), e.Sheet != nil && e.Parsed != nil:
		return f, nil, fmt.Errorf("%w: an entrant has only one of Block, Parsed and Sheet", ruleset.ErrChoice)
	case e.NPC && e.Player:
		return f, nil, fmt.Errorf("%w: an entrant is not both an NPC and a player's", ruleset.ErrChoice)
	case len(e.Traits) > 0 && len(about.Traits) == 0:
		return f, nil, fmt.Errorf("%w: %s has no skills or traits", ruleset.ErrChoice, about.Title)
	case e.Sheet != nil:
		f, err = e.fromSheet()
	default:
		f, assumed, err = e.fromBlock(e.Side == dice.Second && !about.Pair)
	}
	if err := cmp.Or(err, checkKey(e.Key), e.teach(&f, about.Traits)); err != nil {
		return f, nil, err
	}
	f.NPC = (f.NPC || e.NPC) && !e.Player
	f.Impaired = f.Impaired || e.Impaired
	f.Enhanced = f.Enhanced || e.Enhanced
	f.OffHand = f.OffHand || e.OffHand
	f.Gear = cmp.Or(e.Gear, f.Gear)
	return f, assumed, f.Validate()
}

func (e *Entrant) fromBlock(npc bool) (ruleset.Fighter, ruleset.Account, error) {
	block, warnings, err := e.block(nil)
	if err == nil && e.Single {
		block, _, err = block.Count(dice.NewSeeded(0)) // only the name is wanted
	}
	if err != nil {
		return ruleset.Fighter{}, nil, err
	}
	block.Name = cmp.Or(block.Name, e.Name)
	f, assumed, err := block.Fighter(statblock.Options{Attack: e.Attack, NPC: npc, Abilities: e.Dice, AsWritten: e.AsWritten})
	for _, w := range warnings {
		assumed.Say("warning", w.Text)
	}
	return f, assumed, err
}

func (e *Entrant) fromSheet() (ruleset.Fighter, error) {
	f := e.Sheet.Fighter
	if err := e.Sheet.Validate(); err != nil || e.Attack == "" {
		return f, err
	}
	arms, _, err := statblock.Of(ruleset.New("", 1, 1, 1, 1), f.Weapons()...).Fighter(statblock.Options{Attack: e.Attack})
	f.Weapon = arms.Weapon
	f.Spares = arms.Spares
	return f, err
}

// teach gives a fighter the entrant's reactions and traits. A trait is one of the game's in any letter case.
func (e *Entrant) teach(f *ruleset.Fighter, known []Term) error {
	k := &f.Knows
	reactions := map[string]*bool{"block": &k.Block, "dodge": &k.Dodge, "parry": &k.Parry, "fight back": &k.FightBack}
	for _, name := range e.Knows {
		if reactions[plainName(name)] == nil {
			return fmt.Errorf("%w: %.40q is none of block, dodge, parry and fight back", ruleset.ErrChoice, name)
		}
		*reactions[plainName(name)] = true
	}
	traits := slices.Collect(f.Traits.All())
	for _, name := range e.Traits {
		at := slices.IndexFunc(known, func(t Term) bool { return plainName(t.Name) == plainName(name) })
		if at >= 0 {
			name = known[at].Name
		}
		traits = append(traits, name)
	}
	f.Traits = ruleset.ListOf(traits...)
	return nil
}

var separators = strings.NewReplacer("_", " ", "-", " ")

func plainName(name string) string {
	return separators.Replace(strings.ToLower(strings.TrimSpace(name)))
}
