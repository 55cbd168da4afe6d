package ruleset

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
)

// MaxEffectName is in bytes. It has room for any note of a stat block.
const MaxEffectName = 8 << 10

// An Effect is how a spell, a potion, a trap or a monster's special reaches the
// numbers. It does at most one thing to each target, and may give them a condition too. It
// is comparable, and the zero value means none. [ParseSpecial] reads one from words.
type Effect struct {
	Name string     `json:"name"`
	Kind EffectKind `json:"kind" read:"optional"`

	// The amount of damage, loss or healing is the sum of Dice, plus Modifier.
	Dice     dice.Pool `json:"dice,omitzero"`
	Highest  bool      `json:"highest,omitzero"` // keep the highest die, as a weapon does
	Modifier int       `json:"modifier,omitzero"`

	Stat         Stat `json:"stat,omitzero"`          // the score that is lost or healed
	IgnoresArmor bool `json:"ignores_armor,omitzero"` // for damage
	PastHP       bool `json:"past_hp,omitzero"`       // the same

	Words string `json:"words,omitzero"` // what kind it is, such as "magic fire"

	Save       Stat `json:"save,omitzero"` // the ability in which a passed save negates it
	Difficulty int  `json:"difficulty,omitzero"`

	Status Status          `json:"status,omitzero"` // if it Fells: KnockedOut, Paralysed, Fled or Dead
	Cured  string          `json:"cured,omitzero"`  // if it Cures or ShakesOff: the name of the condition
	Gives  List[Condition] `json:"gives,omitzero"`  // at most one

	// ByBlow marks what follows a blow, which leaves alone a condition that its target has
	// already. Any other effect replaces it.
	ByBlow bool `json:"by_blow,omitzero"`
}

// An EffectKind is what an [Effect] does.
type EffectKind uint8

// The kinds of effect.
const (
	Tells     EffectKind = iota // nothing; it is only told
	Damages                     // like a blow
	Drains                      // straight off an ability, with no Armor
	Heals                       // HP or an ability, up to its maximum
	Aids                        // stabilises someone who is Out
	Enhances                    // the target's next attack
	Impairs                     // the target's next attack
	Cures                       // ends a condition
	Fells                       // puts the target out of the fight, as Status says
	ShakesOff                   // ends a condition if the target passes the Save
)

var effectKindWords = enum.Words[EffectKind]{
	Tells: "told", Damages: "damage", Drains: "loss", Heals: "healing", Aids: "aid",
	Enhances: "enhance", Impairs: "impair", Cures: "cure", Fells: "fell", ShakesOff: "shake_off",
}

// String returns the value's word.
func (v EffectKind) String() string { return effectKindWords.String(v) }

// MarshalText writes the value's word.
func (v EffectKind) MarshalText() ([]byte, error) { return effectKindWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *EffectKind) UnmarshalText(text []byte) error { return effectKindWords.Unmarshal(v, text) }

// Validate reports an effect with no name, or one whose fields do not fit its Kind.
func (e Effect) Validate() error {
	if err := e.fault(); err != nil {
		return fmt.Errorf("%w %.40q: %w", ErrEffect, e.Name, err)
	}
	return nil
}

func (e *Effect) fault() error {
	hasDice := e.Dice != dice.Pool{}
	hasAmount := hasDice || e.Modifier != 0
	needsAmount := e.Kind == Damages || e.Kind == Drains || e.Kind == Heals
	switch {
	case e.Name == "" || !utf8.ValidString(e.Name):
		return errors.New("it needs a name, in UTF-8")
	case len(e.Name) > MaxEffectName:
		return fmt.Errorf("the name is %w of %d bytes", ErrLimit, MaxEffectName)
	case !effectKindWords.Valid(e.Kind):
		return effectKindWords.Check(e.Kind, dice.ErrWord)
	case e.Modifier > MaxScore || e.Modifier < -MaxScore || e.Difficulty > MaxScore:
		return fmt.Errorf("the modifier or the Difficulty is %w of %d", ErrLimit, MaxScore)
	case needsAmount && !hasDice && e.Modifier <= 0:
		return fmt.Errorf("%v needs dice or an amount", e.Kind)
	case hasAmount && !needsAmount:
		return fmt.Errorf("the kind %q takes no dice or amount", e.Kind)
	case e.Kind == Drains && !e.Stat.isAbility():
		return errors.New("a loss is of STR, DEX or WIL")
	case e.Kind == Heals && !statWords.Valid(e.Stat):
		return errors.New("healing is of HP, STR, DEX or WIL")
	case e.Stat != 0 && e.Kind != Drains && e.Kind != Heals:
		return errors.New("only a loss or healing names a score")
	case e.Save != 0 && !e.Save.isAbility():
		return errors.New("a save is of STR, DEX or WIL")
	case e.Difficulty < 0 || e.Difficulty > 0 && e.Save == 0:
		return errors.New("a Difficulty is above 0, and goes with a save")
	case e.IgnoresArmor && e.Kind == Tells && !e.Gives.IsZero(), e.PastHP && e.Kind != Damages:
		return errors.New("only damage ignores Armor or goes past HP")
	case len(e.Words) > MaxEffectName || !utf8.ValidString(e.Words):
		return fmt.Errorf("its words are %w of %d bytes of UTF-8", ErrLimit, MaxEffectName)
	case (e.Kind == Fells) != (fates[e.Status] != ""), e.Kind != Fells && e.Status != Up:
		return errors.New("an effect that fells, and no other, names a Status: knocked out, paralysed, fled or dead")
	case (e.Kind == Cures || e.Kind == ShakesOff) != (e.Cured != ""), !utf8.ValidString(e.Cured):
		return errors.New("a cure, and nothing else, names a condition")
	case e.Gives.len() > 1:
		return errors.New("it gives at most one condition")
	case hasDice && e.Dice.Validate() != nil:
		return e.Dice.Validate()
	}
	for d := range e.Gives.All() {
		return d.fault()
	}
	return nil
}

// Is reports whether a word is the effect's name, or is in that or its Words, in any letter case.
func (e Effect) Is(word string) bool {
	return strings.EqualFold(e.Name, word) || hasWord(func(own string) bool { return strings.EqualFold(own, word) }, e.Name, e.Words)
}

// onlyTold reports whether the effect is nothing but its name.
func (e *Effect) onlyTold() bool { return e.Kind == Tells && e.Gives.IsZero() }

// UnmarshalJSON reads and checks an effect.
func (e *Effect) UnmarshalJSON(data []byte) error { return strict.Decode(data, e) }

// Apply returns a character after an effect outside any fight. On someone who is dead or has
// fled, it lapses. HP is only for fights, so make a trap or a fall a loss of STR: damage
// would meet worn Armor and HP, and could leave a Scar.
func (e Effect) Apply(r dice.Roller, c Character) (Character, Impact, error) {
	next, impact, err := e.Resolve(r, 0, 0, c, Damage{Armor: c.Worn(), Scars: true})
	if impact.Crowded {
		return c, Impact{}, c.invalid(fmt.Errorf("they are %w of %d conditions", ErrLimit, maxConditions))
	}
	return next, impact, err
}

// Resolve is [Effect.Apply] for a ruleset. The fighter with id by throws the dice,
// and c, with id on, makes the saves. Damage is dealt as d says, and its Roll is added to the amount.
func (e Effect) Resolve(r dice.Roller, by, on int, c Character, d Damage) (Character, Impact, error) {
	if r == nil {
		return c, Impact{}, dice.ErrNoRoller
	}
	if err := errors.Join(e.Validate(), c.Validate()); err != nil {
		return c, Impact{}, err
	}
	next := c
	impact := Impact{Effect: e, On: on, Name: c.Name}
	if err := impact.happen(r, by, &next, d); err != nil {
		return c, Impact{}, err
	}
	impact.Status = next.Status
	impact.Changed = next.Status != c.Status
	return next, impact, nil
}
