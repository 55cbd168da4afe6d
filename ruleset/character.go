package ruleset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
)

// Limits of a [Character] and a [Weapon].
const (
	MaxScore = 999 // HP, abilities, Armor and any bonus
	MaxName  = 200 // bytes
)

// Armor from gear. Add up what a character wears: light armor is 1.
const (
	HeavyArmor = 2
	Shield     = 1
	MaxWorn    = 3 // worn Armor counts no higher
)

// A Score is the current and the maximum value of HP or an ability.
type Score struct {
	Now int `json:"now"`
	Max int `json:"max"`
}

func (s Score) valid() bool { return uint(s.Now) <= uint(s.Max) && uint(s.Max) <= MaxScore }

// UnmarshalJSON reads {"now":3,"max":6}, or a plain 6 for a score at its maximum.
func (s *Score) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return strict.Decode(data, s)
	}
	var n int
	if err := strict.Decode(data, &n); err != nil {
		return err
	}
	*s = Score{n, n}
	return nil
}

// drained is false of a score printed as 0, such as a skeleton's WIL.
func (s Score) drained() bool { return s.Now == 0 && s.Max > 0 }

// String returns "6", or "3/6" when the score is below its maximum.
func (s Score) String() string {
	if s.Now == s.Max {
		return fmt.Sprint(s.Now)
	}
	return fmt.Sprintf("%d/%d", s.Now, s.Max)
}

// A Stat names one of a character's scores. The zero value names none.
type Stat uint8

// The scores. All but HP are abilities.
const (
	HP Stat = iota + 1
	STR
	DEX
	WIL // CHA in Electric Bastionland
)

var statWords = enum.Words[Stat]{HP: "HP", STR: "STR", DEX: "DEX", WIL: "WIL"}

// String returns the value's word.
func (v Stat) String() string { return statWords.String(v) }

// MarshalText writes the value's word.
func (v Stat) MarshalText() ([]byte, error) { return statWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Stat) UnmarshalText(text []byte) error { return statWords.Unmarshal(v, text) }

func (v Stat) isAbility() bool { return v >= STR && v <= WIL }

// A Status says whether a character is still in the fight, and if not, why.
type Status uint8

// The statuses. Only a character who is Up can act.
const (
	Up     Status = iota
	Out           // dead within the hour without aid
	Stable        // out of the fight, but aided
	KnockedOut
	Dead
	Paralysed // DEX reduced to 0
	Delirious // WIL reduced to 0
	Fled
)

var statusWords = enum.Words[Status]{
	Up: "up", Out: "out", Stable: "stable", KnockedOut: "knocked_out",
	Dead: "dead", Paralysed: "paralysed", Delirious: "delirious", Fled: "fled",
}

// String returns the value's word.
func (v Status) String() string { return statusWords.String(v) }

// MarshalText writes the value's word.
func (v Status) MarshalText() ([]byte, error) { return statusWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Status) UnmarshalText(text []byte) error { return statusWords.Unmarshal(v, text) }

// gone reports whether nothing more can befall someone in this fight.
func (v Status) gone() bool { return v == Dead || v == Fled }

// helpless reports whether someone is down in a way that lets them be attacked.
func (v Status) helpless() bool { return v == KnockedOut || v == Paralysed || v == Delirious }

// A Character is a player character or an NPC, with all that lasts from one fight to the next. It
// is comparable. A ruleset leaves alone what it has no rule for.
type Character struct {
	Name     string `json:"name" read:"optional"`
	HP       Score  `json:"hp"`
	STR      Score  `json:"str"`
	DEX      Score  `json:"dex"`
	WIL      Score  `json:"wil"`
	Armor    int    `json:"armor" read:"optional"` // all that is worn, shield included
	Status   Status `json:"status" read:"optional"`
	NPC      bool   `json:"npc,omitzero"`
	Deprived bool   `json:"deprived,omitzero"` // rest restores nothing
	Doomed   bool   `json:"doomed,omitzero"`   // a failed Critical Damage save kills
	Impaired bool   `json:"impaired,omitzero"` // of their attacks; see Power
	Enhanced bool   `json:"enhanced,omitzero"`

	Overnight bool `json:"overnight,omitzero"` // they have been deprived through a night, so each further one adds a Fatigue

	NextImpaired bool `json:"next_impaired,omitzero"` // only their next attack, by an Effect
	NextEnhanced bool `json:"next_enhanced,omitzero"`

	Conditions List[Condition] `json:"conditions,omitzero"` // in the order given
	Specials   List[Special]   `json:"specials,omitzero"`
	Scars      List[Scar]      `json:"scars,omitzero"`

	// Each of these fills an inventory slot. A night clears Fatigue, and
	// a week heals the rest, but for a permanent wound.
	Fatigue  int    `json:"fatigue,omitzero"`
	Injuries int    `json:"injuries,omitzero"`
	Wounds   Wounds `json:"wounds,omitzero"`

	Legs    [2]uint8 `json:"legs,omitzero"`     // the hits that each has taken, left and right
	HurtArm bool     `json:"hurt_arm,omitzero"` // their attacks in that game are Impaired
}

// Wounds counts a character's wounds.
type Wounds struct {
	Light     uint8 `json:"light,omitzero"`
	Severe    uint8 `json:"severe,omitzero"`
	Permanent uint8 `json:"permanent,omitzero"`
}

// New returns an unhurt, unarmored player character.
func New(name string, hp, str, dex, wil int) Character {
	return Character{Name: name, HP: Score{hp, hp}, STR: Score{str, str}, DEX: Score{dex, dex}, WIL: Score{wil, wil}}
}

// Roll makes a player character: 3d6 for STR, DEX and WIL in turn, then d6 HP.
func Roll(r dice.Roller, name string) (Character, error) {
	c := New(name, 1, 1, 1, 1)
	if err := c.Validate(); err != nil {
		return Character{}, err
	}
	for _, stat := range []Stat{STR, DEX, WIL, HP} {
		n, err := stat.Roll(r)
		if err != nil {
			return Character{}, err
		}
		*c.score(stat) = Score{n, n}
	}
	return c, nil
}

// Roll rolls a new character's score: d6 for HP, 3d6 for an ability.
func (v Stat) Roll(r dice.Roller) (int, error) {
	if err := statWords.Check(v, ErrChoice); err != nil {
		return 0, err
	}
	pool := dice.D(6, 6, 6)
	if v == HP {
		pool = dice.D(6)
	}
	roll, err := pool.Sum(r, dice.Label{For: v.String()})
	return roll.Value, err
}

func (c *Character) score(s Stat) *Score {
	switch s {
	case HP:
		return &c.HP
	case STR:
		return &c.STR
	case DEX:
		return &c.DEX
	case WIL:
		return &c.WIL
	}
	return new(Score)
}

// Score returns the score that s names, or zero if it names none.
func (c Character) Score(s Stat) Score { return *c.score(s) }

// Worn returns the Armor that the character's gear counts for, as any conditions change it.
func (c Character) Worn() int {
	if c.Conditions.IsZero() {
		return min(c.Armor, MaxWorn)
	}
	return wornWith(c.Armor, c.Conditions)
}

// Adjust adds n, which may be negative, to a current score, keeping it between 0
// and its maximum. It makes no save. The Status follows, as in [Character.Settle].
func (c Character) Adjust(s Stat, n int) (Character, error) {
	if err := cmp.Or(c.Validate(), statWords.Check(s, ErrChoice)); err != nil {
		return c, err
	}
	c.add(s, n)
	return c, nil
}

// add is Adjust without the checks. It returns the change that there was room for.
func (c *Character) add(s Stat, n int) int {
	score := c.score(s)
	n = max(-score.Now, min(n, score.Max-score.Now))
	score.Now += n
	*c = c.Settle()
	return n
}

// Settle brings Status in line with scores that were set directly: STR 0 is
// Dead, and DEX or WIL reduced to 0 is Paralysed or Delirious until restored.
func (c Character) Settle() Character {
	switch {
	case c.STR.Now == 0:
		c.Status = Dead
	case c.Status != Up && c.Status != Paralysed && c.Status != Delirious:
	case c.DEX.drained():
		c.Status = Paralysed
	case c.WIL.drained():
		c.Status = Delirious
	default:
		c.Status = Up
	}
	return c
}

// Validate reports impossible scores, or a Status that they contradict.
func (c Character) Validate() error {
	if c.fit() {
		return nil
	}
	for stat := HP; stat <= WIL; stat++ {
		s := c.score(stat)
		switch {
		case s.Max > MaxScore:
			return c.invalid(fmt.Errorf("%v %d is %w of %d", stat, s.Max, ErrLimit, MaxScore))
		case s.Now < 0 || s.Max < 0:
			return c.invalid(fmt.Errorf("%v %v is negative", stat, *s))
		case s.Now > s.Max:
			return c.invalid(fmt.Errorf("%v %v is above its maximum", stat, *s))
		}
	}
	switch {
	case c.Armor < 0:
		return c.invalid(fmt.Errorf("negative Armor %d", c.Armor))
	case c.Armor > MaxScore:
		return c.invalid(fmt.Errorf("an Armor of %d is %w of %d", c.Armor, ErrLimit, MaxScore))
	case uint(c.Fatigue) > MaxScore || uint(c.Injuries) > MaxScore:
		return c.invalid(fmt.Errorf("%d Fatigue or %d Injuries is %w of 0 to %d", c.Fatigue, c.Injuries, ErrLimit, MaxScore))
	case len(c.Name) > MaxName:
		return c.invalid(fmt.Errorf("the name is %w of %d bytes", ErrLimit, MaxName))
	case !utf8.ValidString(c.Name): // JSON would change it
		return c.invalid(errors.New("the name is not UTF-8"))
	case !statusWords.Valid(c.Status):
		return statusWords.Check(c.Status, ErrCharacter)
	}
	due := c.Settle().Status
	if due != c.Status {
		return c.invalid(fmt.Errorf("STR %v, DEX %v and WIL %v mean %v, not %v", c.STR, c.DEX, c.WIL, due, c.Status))
	}
	if c.bare() {
		return nil
	}
	return c.validateBorne()
}

func (c *Character) invalid(cause error) error {
	return fmt.Errorf("%w %.40q: %w", ErrCharacter, c.Name, cause)
}

// CanAct returns nil if the character is valid and Up. For one who is down,
// by Status or by scores, the error is an [ErrDown].
func (c Character) CanAct() error {
	if c.fit() {
		return nil
	}
	if c.Status == Up {
		c = c.Settle()
	}
	if err := c.Validate(); err != nil {
		return err
	}
	if c.Status == Fled {
		return fmt.Errorf("%w: %q has fled", ErrDown, c.Name)
	}
	return fmt.Errorf("%w: %q is %s", ErrDown, c.Name, strings.ReplaceAll(c.Status.String(), "_", " "))
}

// fit is the quick path that every round takes.
func (c *Character) fit() bool {
	scores := c.HP.valid() && c.STR.valid() && c.DEX.valid() && c.WIL.valid()
	counts := uint(c.Armor) <= MaxScore && uint(c.Fatigue) <= MaxScore && uint(c.Injuries) <= MaxScore
	able := c.Status == Up && c.STR.Now > 0 && !c.DEX.drained() && !c.WIL.drained()
	if !scores || !counts || !able || len(c.Name) > MaxName || !utf8.ValidString(c.Name) {
		return false
	}
	return c.bare() || c.validateBorne() == nil
}

// bare reports whether the character has no condition or special to check.
func (c *Character) bare() bool {
	return c.Conditions.IsZero() && c.Specials.IsZero()
}

// UnmarshalJSON reads and checks a character. To save fields of your own beside a
// character or a fighter, hold it in a named field. Embedded, it would lend this
// method to your struct, and refuse your keys.
func (c *Character) UnmarshalJSON(data []byte) error { return strict.Decode(data, c) }
