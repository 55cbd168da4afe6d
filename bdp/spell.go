package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A Spell is all that a caster declares, but for its targets. It needs a Kind and Dice.
type Spell struct {
	Kind    SpellKind `json:"kind"`
	Name    string    `json:"name,omitzero"`     // of a Miracle or an OtherSpell
	Dice    int       `json:"dice"`              // Magic Dice, each of which needs a free slot; for a Miracle, Faith Dice
	PressOn bool      `json:"press_on,omitzero"` // in edition 2, each 6 adds a Magic Die

	Trick Manoeuvre `json:"trick,omitzero"` // what a Trick does

	// Ability is what the target of a Trick saves with, or one that a Miracle names. For a Bolt it is a change: DEX
	// or WIL loses what gets past HP.
	Ability ruleset.Stat `json:"ability,omitzero"`

	// The other changes to a Bolt. Each takes a die from its damage, and so does a second target.
	Far      bool   `json:"far,omitzero"`
	Distant  bool   `json:"distant,omitzero"` // in edition 2, for two dice
	Quick    bool   `json:"quick,omitzero"`
	Blast    bool   `json:"blast,omitzero"`    // on as many targets as its die shows; in edition 2 on all, for two dice
	Element  string `json:"element,omitzero"`  // a word, such as "fire"
	Piercing bool   `json:"piercing,omitzero"` // ignores 1 Armor, or 2 if its die shows 4 or more; not in edition 2
	Force    bool   `json:"force,omitzero"`    // pushes from Close to Near; not in edition 2
}

// A SpellKind is a way to use magic.
type SpellKind string

// The kinds of spell.
const (
	Bolt       SpellKind = "bolt"    // damage to a foe who is Near or closer; a full turn
	Trick      SpellKind = "trick"   // a gambit's manoeuvre on such a foe, which nobody answers; a quick turn
	OtherSpell SpellKind = "spell"   // only paid for and told; a full turn
	Miracle    SpellKind = "miracle" // one of the Book's, which reaches Far; a full turn, and no reaction in that round
)

// mostDice is the most that go into a spell.
const mostDice = 4

// String returns text such as "bolt 3 dice far quick".
func (s Spell) String() string {
	return strings.Join(append([]string{s.called(), s.invested()}, s.changes()...), " ")
}

// unnamedSpell is the name of the offer of any other spell, until a player gives it one.
const unnamedSpell = "a spell"

func (s *Spell) called() string { return cmp.Or(s.Name, string(s.Trick), string(s.Kind)) }

func (s Spell) invested() string {
	text := strconv.Itoa(s.Dice) + " dice"
	if s.Dice == 1 {
		text = "1 die"
	}
	if s.PressOn {
		text += " press on"
	}
	return text
}

// changes returns the words for what it has besides dice.
func (s *Spell) changes() (words notes) {
	words.add(s.Far && !s.Distant, "far")
	words.add(s.Distant, "distant")
	words.add(s.Quick, "quick")
	words.add(s.Blast, "blast")
	words.add(s.Piercing, "piercing")
	words.add(s.Force, "force")
	if s.Ability != 0 {
		words = append(words, s.Ability.String())
	}
	words.add(s.Element != "", s.Element)
	return words
}

func (s *Spell) quick() bool { return s.Quick || s.Kind == Trick }

func (s *Spell) reach() Range {
	switch {
	case s.Distant || s.Kind == OtherSpell:
		return Distant
	case s.Far || s.Kind == Miracle:
		return Far
	}
	return Near
}

func refuse(format string, values ...any) error {
	return fmt.Errorf("%w: %s", ruleset.ErrChoice, fmt.Sprintf(format, values...))
}

// validate reports a spell that no edition has.
func (s *Spell) validate(targets []int) error {
	bare := Spell{Kind: s.Kind, Name: s.Name, Dice: s.Dice, PressOn: s.PressOn, Trick: s.Trick, Ability: s.Ability}
	named := s.Kind == Miracle || s.Kind == OtherSpell
	switch err := enum.OneOf(ruleset.ErrChoice, s.Kind, Bolt, Trick, OtherSpell, Miracle); {
	case err != nil:
		return err
	case s.Dice < 1 || s.Dice > mostDice:
		return refuse("a spell takes 1 to %d dice, not %d", mostDice, s.Dice)
	case max(len(s.Name), len(s.Element)) > ruleset.MaxName || !utf8.ValidString(s.Name+s.Element):
		return fmt.Errorf("%w: a spell's name or element is %w of %d bytes of UTF-8", ruleset.ErrChoice, ruleset.ErrLimit, ruleset.MaxName)
	case named != (s.Name != ""):
		return refuse("a miracle or another spell has a name, and a bolt or a trick has none")
	case s.Kind != Bolt && *s != bare, s.Kind == OtherSpell && s.Ability != 0:
		return refuse("only a bolt has changes")
	case (s.Kind == Trick) != (s.Trick != ""):
		return refuse("a trick, and nothing else, names a manoeuvre")
	case s.Kind == Miracle && s.PressOn:
		return refuse("nobody presses on with a miracle")
	case s.Ability != 0 && !isAbility(s.Ability), s.Kind == Bolt && s.Ability == ruleset.STR:
		return refuse("%v is no other ability", s.Ability)
	case s.Kind == Trick && s.gambit().validate() != nil:
		return s.gambit().validate()
	case s.Kind == OtherSpell && len(targets) == 0:
		return nil
	}
	return fight.Aims(ruleset.Effect{Name: s.called()}, targets)
}

func (s *Spell) gambit() Gambit { return Gambit{Effect: s.Trick, Ability: s.Ability, NoAnswer: true} }

// changeDice returns how many of the dice of a bolt or a trick go on its changes and its further targets.
func (e *edition) changeDice(s *Spell, targets int) int {
	if s.Kind != Bolt {
		return targets - 1
	}
	n := len(s.changes())
	if s.Distant {
		n++
	}
	if s.Blast {
		return n + e.magic.blastDice - 1
	}
	return n + targets - 1
}

// checkSpell reports what the edition does not allow of a spell on so many.
func (e *edition) checkSpell(s *Spell, targets int) error {
	arcane := s.Kind == Bolt || s.Kind == Trick
	switch {
	case s.PressOn && !e.magic.pressOn:
		return e.lacks("pressing on")
	case s.Distant && !e.magic.distant:
		return e.lacks("bolt that reaches Distant")
	case (s.Piercing || s.Force) && !e.magic.diceHaveJobs:
		return e.lacks("piercing or force for a bolt")
	case s.Kind == Trick && targets > 1 && !e.magic.tricksWeaken:
		return e.lacks("trick on several")
	case s.Kind == Bolt && targets > 2 && !s.Blast:
		return refuse("only a Blast is on more than two")
	case arcane && e.changeDice(s, targets) >= s.Dice:
		return refuse("that %v needs %d dice or more", s.Kind, e.changeDice(s, targets)+1)
	}
	return nil
}

// checkDice reports that a fighter cannot invest so many Magic Dice.
func (f *Fighter) checkDice(n int) error {
	switch {
	case n > f.shared().Magic():
		return refuse("%q has %d Magic Dice, and not %d", f.Name, f.shared().Magic(), n)
	case n > f.shared().FreeSlots():
		return fmt.Errorf("%w: %q needs a free slot for each Magic Die, and has %d", ErrSlots, f.Name, f.shared().FreeSlots())
	}
	return nil
}

// miracle returns the one of a name that a fighter can work, or nil.
func (s *scene) miracle(f *Fighter, name string) *Trait {
	t := s.rules.Book.take(name, s.edition).Trait
	if slices.Contains(s.miraclesOf(f), t) {
		return t
	}
	return nil
}

// checkSpell reports why the combatant at i cannot cast that of an intention.
func (f *field) checkSpell(i int, me *Fighter, in *Intention) error {
	s, targets := &in.Spell, slices.Collect(in.Targets.All())
	err := f.edition.checkSpell(s, len(targets))
	switch {
	case s.Kind != Miracle:
		err = cmp.Or(err, me.checkDice(s.Dice))
	case s.Dice > me.shared().Faith():
		return refuse("%q has %d Faith Dice, and not %d", me.Name, me.shared().Faith(), s.Dice)
	case f.miracle(me, s.Name) == nil:
		return refuse("%q has no miracle %.40q", me.Name, s.Name)
	}
	hostile := f.hostile(me, s)
	for _, id := range targets {
		if err != nil {
			break
		}
		err = f.checkSpellTarget(i, in, id, hostile)
	}
	return err
}

func (f *field) checkSpellTarget(i int, in *Intention, id int, hostile bool) error {
	j, err := f.ids.Find(id)
	if err != nil {
		return err
	}
	me, target, s := f.fighter(i), f.fighter(j), &in.Spell
	at := f.between(i, j)
	if id == in.Target {
		at, _ = in.Before.from(at)
	}
	switch err := fight.Reachable(&target.Character, f.cast[j].Aside); {
	case err != nil:
		return err
	case hostile && f.cast[i].Side == f.cast[j].Side:
		return f.enemies(i, j)
	case !hostile && s.Kind == Miracle && f.cast[i].Side != f.cast[j].Side:
		return refuse("%v is for allies", s.Name)
	case at > s.reach():
		return &refusal{ErrRange, "that spell of %q does not reach %v", me.Name, at}
	case s.Kind == Trick:
		return cmp.Or(target.CanAct(), target.gambitProof())
	case s.Kind == Bolt && f.barred(i, j):
		return errBarred(me, target)
	}
	return nil
}
