package ruleset

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
)

// MaxWeaponDice leaves room in a pool for the dice that the rules add.
const MaxWeaponDice = dice.MaxDice - 2

// A Weapon is all that a stat block prints of an attack. Of its dice the highest counts: two
// swords are dice.D(8, 8). The zero value is bare hands.
type Weapon struct {
	Name     string    `json:"name" read:"optional"`
	Dice     dice.Pool `json:"dice"`
	Modifier int       `json:"modifier,omitzero"` // added once the roll has landed

	Blast        bool `json:"blast,omitzero"` // it hits every target named, with a roll for each
	Bulky        bool `json:"bulky,omitzero"` // it takes both hands
	IgnoresArmor bool `json:"ignores_armor,omitzero"`
	Hurts        Stat `json:"hurts,omitzero"` // DEX or WIL, in place of STR and with no save

	// Uses is how often it can be used, or zero for without end. See [Fighter.UsesLeft].
	Uses Score  `json:"uses,omitzero"`
	Per  Period `json:"per,omitzero"`

	// Qualities is the rest of its words, such as "silver, ranged, push 6". A condition may ask
	// for one, and Block, Dodge, Parry has rules for some.
	Qualities string `json:"qualities,omitzero"`

	Handling
}

var (
	ignoresArmor = regexp.MustCompile(`^ignor(es?|ing) (all )?armou?r$`)
	otherAbility = regexp.MustCompile(`^(?:damages |hurts |to )?(dex|wil)l?(?: damage| dmg)?(?: instead(?: of str)?)?$`)
)

// With returns the weapon with more qualities, in the words of a stat block.
func (w Weapon) With(qualities ...string) Weapon {
	for _, quality := range qualities {
		word := strings.ToLower(quality)
		ability := otherAbility.FindStringSubmatch(word)
		switch {
		case word == "" || word == "keep highest" || word == "damage":
		case w.Uses.Max == 0 && readUses(word, &w.Uses, &w.Per):
		case word == "blast":
			w.Blast = true
		case word == "bulky":
			w.Bulky = true
		case ignoresArmor.MatchString(word):
			w.IgnoresArmor = true
		case ability != nil:
			w.Hurts = statOf(ability[1])
		case w.Qualities == "":
			w.Qualities = quality
		default:
			w.Qualities += ", " + quality
		}
	}
	return w
}

// Words returns all of the weapon's qualities, as [Weapon.With] takes them.
func (w Weapon) Words() []string {
	var all words
	all.add(w.Blast, "blast")
	all.add(w.Bulky, "bulky")
	all.add(w.IgnoresArmor, "ignores armor")
	if w.Hurts != 0 {
		all = append(all, w.Hurts.String()+" damage")
	}
	all.add(w.Uses.Max > 0, writeUses(w.Uses, w.Per))
	for quality := range strings.SplitSeq(w.Qualities, ", ") {
		all.add(quality != "", quality)
	}
	return append(all, w.words()...)
}

// Pool returns the weapon's dice, or a d4 for bare hands.
func (w Weapon) Pool() dice.Pool {
	if w.Dice == (dice.Pool{}) {
		return d4
	}
	return w.Dice
}

var rangedName = regexp.MustCompile(`^(\pL*(long|short|cross|great|war|hand|staff))?(bow|sling|slingshot)s?$`)

// Is reports whether a word is in the weapon's name or qualities, in any letter case. Every
// weapon is also "melee" or "ranged". A bow, crossbow or sling of any name is ranged, unless
// it has the word "melee". An attack whose name ends in a part of the body or its use, such as "claws"
// or "bite", is "natural", unless it has the word "held".
func (w Weapon) Is(word string) bool {
	is := func(wanted string) func(string) bool {
		return func(own string) bool { return strings.EqualFold(own, wanted) }
	}
	shoots := func(own string) bool {
		own = strings.ToLower(own)
		mayShoot := strings.Contains(own, "bow") || strings.Contains(own, "sling")
		return own == "ranged" || mayShoot && rangedName.MatchString(own)
	}
	switch {
	case strings.EqualFold(word, "melee"):
		return !w.Ranged && (w.hasWord(is("melee")) || !w.hasWord(shoots))
	case strings.EqualFold(word, "ranged"):
		return !w.Is("melee")
	case strings.EqualFold(word, "natural") && namesBodyPart(w.Name):
		return !w.hasWord(is("held"))
	case w.Blast && strings.EqualFold(word, "blast"), w.bulky() && strings.EqualFold(word, "bulky"):
		return true
	case (w.Tags.Magic > 0 || w.Legendary) && strings.EqualFold(word, "magic"):
		return true
	}
	return w.hasWord(is(word))
}

func (w *Weapon) hasWord(test func(string) bool) bool { return hasWord(test, w.Name, w.Qualities) }

func hasWord(test func(string) bool, texts ...string) bool {
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(text, between) {
			if test(word) {
				return true
			}
		}
	}
	return false
}

// Validate reports dice that cannot be rolled, a name without dice, or an impossible quality.
func (w Weapon) Validate() error {
	var err error
	bareHands := w.Name == "" && w.Dice == dice.Pool{}
	if !bareHands {
		err = w.Dice.Validate()
	}
	switch {
	case err != nil:
	case w.Modifier > MaxScore || w.Modifier < -MaxScore:
		err = fmt.Errorf("the modifier is %w of %d", ErrLimit, MaxScore)
	case w.Hurts != 0 && w.Hurts != DEX && w.Hurts != WIL:
		err = fmt.Errorf("it can hurt DEX or WIL in place of STR, not %v", w.Hurts)
	case checkUses(w.Uses, w.Per) != nil:
		err = checkUses(w.Uses, w.Per)
	case w.fault() != nil:
		err = w.fault()
	case w.Dice.Len() > MaxWeaponDice:
		err = fmt.Errorf("%w of %d dice", ErrLimit, MaxWeaponDice)
	case len(w.Name) > MaxName:
		err = fmt.Errorf("the name is %w of %d bytes", ErrLimit, MaxName)
	case len(w.Qualities) > MaxEffectName:
		err = fmt.Errorf("the qualities are %w of %d bytes", ErrLimit, MaxEffectName)
	case !utf8.ValidString(w.Name) || w.Qualities != "" && !utf8.ValidString(w.Qualities):
		err = errors.New("the name is not UTF-8")
	default:
		return nil
	}
	return fmt.Errorf("%w %.40q: %w", ErrWeapon, w.Name, err)
}

// String returns text such as "sword (d6)" or "flare (d10+1, blast)".
func (w Weapon) String() string {
	notation := dice.Notation{Dice: w.Pool(), Modifier: w.Modifier, Read: dice.KeepHighest}
	inside := strings.Join(append([]string{notation.String()}, w.Words()...), ", ")
	switch {
	case w.Name == "" && w.Dice == dice.Pool{}:
		return "unarmed (" + inside + ")"
	case w.Name == "":
		return inside
	}
	return w.Name + " (" + inside + ")"
}

// UnmarshalJSON reads and checks a weapon.
func (w *Weapon) UnmarshalJSON(data []byte) error { return strict.Decode(data, w) }

// Power says whether an attack is Impaired, Enhanced or neither.
type Power uint8

// The powers.
const (
	Normal   Power = iota
	Impaired       // one d4 replaces the pool
	Enhanced       // a d12 joins or replaces the pool, as the game has it
)

var powerWords = enum.Words[Power]{Normal: "normal", Impaired: "impaired", Enhanced: "enhanced"}

// String returns the value's word.
func (v Power) String() string { return powerWords.String(v) }

// MarshalText writes the value's word.
func (v Power) MarshalText() ([]byte, error) { return powerWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Power) UnmarshalText(text []byte) error { return powerWords.Unmarshal(v, text) }

const enhancedDie = 12

var d4 = dice.D(4)

// PowerOf returns what is left when Impaired and Enhanced cancel.
func PowerOf(impaired, enhanced bool) Power {
	switch {
	case impaired == enhanced:
		return Normal
	case impaired:
		return Impaired
	default:
		return Enhanced
	}
}

// Join returns the pool to roll in a game where an Enhanced d12 joins it, as in
// Electric Bastionland.
func (v Power) Join(pool dice.Pool) dice.Pool {
	switch v {
	case Impaired:
		return d4
	case Enhanced:
		return pool.With(enhancedDie)
	default:
		return pool
	}
}

// Replace returns the pool to roll in a game where an Enhanced d12 replaces it,
// as in Into the Odd and Cairn.
func (v Power) Replace(pool dice.Pool) dice.Pool {
	if v == Enhanced {
		pool = dice.Pool{}
	}
	return v.Join(pool)
}
