package ruleset

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Limits of what a character carries.
const (
	maxConditions = 16  // and as many specials
	maxRounds     = 999 // of a condition
)

// A Condition is something that lasts, such as sleep, poison or a ghost's nature. It is
// comparable. With nothing but a name it is only shown. [ParseSpecial] reads one from words.
//
// It acts from the moment that it is given, and ages at the end of each turn of its bearer
// that began after that. So one round of it is one turn of theirs, whoever gave it.
type Condition struct {
	Name string `json:"name"`

	// What it does.
	Idle     bool        `json:"idle,omitzero"`     // no turn, card or reaction
	Helpless bool        `json:"helpless,omitzero"` // idle, and attacks on the bearer are Enhanced
	Impaired bool        `json:"impaired,omitzero"` // the bearer's own attacks
	Enhanced bool        `json:"enhanced,omitzero"`
	Guards   List[Guard] `json:"guards,omitzero"`    // for attacks on the bearer
	Armor    int         `json:"armor,omitzero"`     // added to what is worn, within 0 to 3
	NoHP     bool        `json:"no_hp,omitzero"`     // damage skips HP
	FightsOn bool        `json:"fights_on,omitzero"` // no Critical Damage save
	Deprived bool        `json:"deprived,omitzero"`
	Each     Effect      `json:"each,omitzero"` // befalls the bearer whenever it ages

	Immune List[string] `json:"immune,omitzero"` // an attack or an effect with one of these words or names does nothing

	// A ruleset may give a condition a meaning of its own, as Block, Dodge, Parry does Bleeding. Any other only shows it.
	Rule  string `json:"rule,omitzero"`
	Count int    `json:"count,omitzero"` // for that rule, such as how many wounds are bleeding
	Bonus int    `json:"bonus,omitzero"` // the same
	Other int    `json:"other,omitzero"` // the id of whoever gave it, or of whom that rule concerns

	// When it ends: at the first of these to come, and with none of them, with the fight.
	Rounds       int    `json:"rounds,omitzero"`         // left
	Then         Effect `json:"then,omitzero"`           // befalls the bearer if the Rounds run out
	UntilSave    Stat   `json:"until_save,omitzero"`     // the ability of a save, made whenever it ages
	SaveIsAction bool   `json:"save_is_action,omitzero"` // the bearer must spend an action on it, in a game that has any
	SaveIsFirst  bool   `json:"save_is_first,omitzero"`  // it comes before Each, which one who passes is spared
	UntilFall    bool   `json:"until_fall,omitzero"`     // the Other is no longer Up
	UntilHurt    bool   `json:"until_hurt,omitzero"`     // the bearer loses HP or an ability
	UntilRested  bool   `json:"until_rested,omitzero"`   // it outlasts the fight, but not a night's rest
	UntilCured   bool   `json:"until_cured,omitzero"`    // it outlasts both
	Nature       bool   `json:"nature,omitzero"`         // the bearer was made so; it never ends by itself

	// Due is set in the course of a turn at whose end it will age.
	Due bool `json:"due,omitzero"`
}

// A Guard is what a condition does to attacks on its bearer. Its words are those of
// [Weapon.Is], such as "melee" or "silver".
type Guard struct {
	Only     string       `json:"only,omitzero"`   // the attacks that it is for; empty for all
	Unless   List[string] `json:"unless,omitzero"` // those that it is not for
	Power    Power        `json:"power,omitzero"`
	Harmless bool         `json:"harmless,omitzero"` // they are not rolled
}

func (g Guard) meets(w Weapon) bool {
	return (g.Only == "" || w.Is(g.Only)) && !g.Unless.any(w.Is)
}

// validate reports a condition with no name, or with a part that cannot be played.
func (d Condition) validate() error {
	if err := d.fault(); err != nil {
		return fmt.Errorf("%w %.40q: %w", ErrEffect, d.Name, err)
	}
	return nil
}

func (d *Condition) fault() error {
	hasThen := d.Then != Effect{}
	switch {
	case d.Name == "" || !utf8.ValidString(d.Name):
		return errors.New("it needs a name, in UTF-8")
	case len(d.Name) > MaxName:
		return fmt.Errorf("the name is %w of %d bytes", ErrLimit, MaxName)
	case d.Rounds > maxRounds:
		return fmt.Errorf("it is %w of %d rounds", ErrLimit, maxRounds)
	case d.Armor > MaxScore || d.Armor < -MaxScore:
		return fmt.Errorf("its Armor is %w of %d", ErrLimit, MaxScore)
	case d.Rounds < 0 || d.Count < 0 || d.Bonus < 0:
		return errors.New("its rounds, its bonus or its count are negative")
	case len(d.Rule) > MaxName || !utf8.ValidString(d.Rule):
		return fmt.Errorf("its rule is %w of %d bytes of UTF-8", ErrLimit, MaxName)
	case hasThen && d.Rounds == 0:
		return errors.New(`"then" needs a number of rounds before it`)
	case d.Then.Gives.any(func(next Condition) bool { return next.Then != Effect{} }):
		return errors.New(`what follows "then" has no "then"`)
	case !d.Each.Gives.IsZero():
		return errors.New("what happens each round gives no condition")
	case d.UntilSave != 0 && !d.UntilSave.isAbility():
		return errors.New("a save is of STR, DEX or WIL")
	case (d.SaveIsAction || d.SaveIsFirst) && d.UntilSave == 0:
		return errors.New("it names no save to spend an action on, or to make first")
	case d.Immune.any(func(word string) bool { return word == "" || len(word) > MaxName || !utf8.ValidString(word) }):
		return fmt.Errorf("what it is immune to is %w of 1 to %d bytes of UTF-8", ErrLimit, MaxName)
	case d.Guards.any(func(g Guard) bool { return !powerWords.Valid(g.Power) }):
		return errors.New("a guard has an unknown power")
	}
	for _, e := range [...]*Effect{&d.Each, &d.Then} {
		if *e == (Effect{}) {
			continue
		}
		if err := e.fault(); err != nil {
			return err
		}
	}
	return nil
}

func (d *Condition) ages() bool { return d.Rounds > 0 || d.UntilSave != 0 || d.Each.Name != "" }

func (d Condition) endsWithFight() bool { return !d.Nature && !d.UntilRested && !d.UntilCured }

func (c *Character) bears(test func(Condition) bool) bool {
	return !c.Conditions.IsZero() && c.Conditions.any(test)
}

// countGiven counts the conditions that no ruleset keeps for a rule of its own. Only those have to make room.
func (c *Character) countGiven() (n int) {
	for d := range c.Conditions.All() {
		if d.Rule == "" {
			n++
		}
	}
	return n
}

func named(name string) func(Condition) bool {
	return func(d Condition) bool { return strings.EqualFold(d.Name, name) }
}

// shed ends the conditions that pass a test, and returns their names.
func (c *Character) shed(test func(Condition) bool) (ended []string) {
	if !c.bears(test) {
		return ended
	}
	var kept []Condition
	for d := range c.Conditions.All() {
		if test(d) {
			ended = append(ended, d.Name)
		} else {
			kept = append(kept, d)
		}
	}
	c.Conditions = ListOf(kept...)
	return ended
}

// wake ends what lasts until the bearer is hurt.
func (c *Character) wake() []string {
	return c.shed(func(d Condition) bool { return d.UntilHurt })
}

func (c *Character) deprived() bool {
	return c.Deprived || c.bears(func(d Condition) bool { return d.Deprived })
}

// Idle reports whether a condition takes away the character's turns, cards and reactions.
// They are still Up, can be attacked, and count for their side. A match asks them nothing.
func (c Character) Idle() bool {
	return c.bears(func(d Condition) bool { return d.Idle || d.Helpless })
}

// Resists reports whether a condition makes the character immune to an effect.
func (c Character) Resists(e Effect) bool {
	return c.bears(func(d Condition) bool { return d.Immune.any(e.Is) })
}

// Against says how the character's attack with a weapon stands against a target, by what
// either of them bears. A harmless attack is not rolled. For the other two, see [PowerOf].
func (c Character) Against(target Character, w Weapon) (impaired, enhanced, harmless bool) {
	impaired = c.Impaired || c.NextImpaired
	enhanced = c.Enhanced || c.NextEnhanced || target.Status.helpless()
	for d := range c.Conditions.All() {
		impaired = impaired || d.Impaired
		enhanced = enhanced || d.Enhanced
	}
	for d := range target.Conditions.All() {
		enhanced = enhanced || d.Helpless
		harmless = harmless || d.Immune.any(func(word string) bool { return w.Is(word) || strings.EqualFold(w.Name, word) })
		for g := range d.Guards.All() {
			if g.meets(w) {
				impaired = impaired || g.Power == Impaired
				enhanced = enhanced || g.Power == Enhanced
				harmless = harmless || g.Harmless
			}
		}
	}
	return impaired, enhanced, harmless
}

// wornWith returns worn Armor as conditions change it.
func wornWith(armor int, conditions List[Condition]) int {
	worn := min(armor, MaxWorn)
	for d := range conditions.All() {
		worn += d.Armor
	}
	return max(0, min(worn, MaxWorn))
}
