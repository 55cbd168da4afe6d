package ruleset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
)

// A Special is an effect that a fighter carries: a monster's power, a spell or a potion. It
// is comparable. [ParseSpecial] reads one from words, and [Character.Gain] gives it to someone.
//
// With no Whom, an action is aimed at one foe, and what follows a blow befalls its victim.
type Special struct {
	Effect  Effect  `json:"effect"`         // its Name is the special's
	When    Trigger `json:"when,omitzero"`  // with none, the fighter has the condition that Effect gives
	Whom    string  `json:"whom,omitzero"`  // "self", "one ally", "all allies" or "all foes"
	UpTo    int     `json:"up_to,omitzero"` // so many foes or allies, in place of one
	Uses    Score   `json:"uses,omitzero"`  // left and in all; zero for one that is used at will
	Per     Period  `json:"per,omitzero"`
	Fatigue int     `json:"fatigue,omitzero"` // that each use costs
	Cost    Effect  `json:"cost,omitzero"`    // a loss that befalls its user each time
	Owed    bool    `json:"owed,omitzero"`    // a blow has set it off, and it is yet to reach all whom it names
	Passing bool    `json:"passing,omitzero"` // with no trigger: the condition ends with the fight, and is no nature
}

// A Trigger is when a [Special] happens.
type Trigger string

// The triggers.
const (
	Action     Trigger = "action"      // the fighter spends a turn on it
	OnHit      Trigger = "on hit"      // a blow of theirs does damage
	OnWound    Trigger = "on wound"    // it takes STR
	OnCritical Trigger = "on critical" // it does Critical Damage
	WhenHit    Trigger = "when hit"    // a melee blow on them does damage; it befalls the attacker
	OnDeath    Trigger = "on death"    // they die; it befalls whoever struck the blow
)

// The aims. A fighter is one of their own allies.
const (
	allFoes   = "all foes"
	self      = "self"
	oneAlly   = "one ally"
	allAllies = "all allies"
)

var (
	triggers = []Trigger{"", Action, OnHit, OnWound, OnCritical, WhenHit, OnDeath}
	aims     = []string{"", allFoes, self, oneAlly, allAllies}
)

// Validate reports a faulty effect, or an aim or a cost that does not go with the trigger.
func (s Special) Validate() error {
	var fault error
	switch {
	case !slices.Contains(triggers, s.When) || !slices.Contains(aims, s.Whom):
		fault = fmt.Errorf("%.20q or %.20q is an %w", s.When, s.Whom, dice.ErrWord)
	case s.When == "" && s != Special{Effect: s.Effect, Passing: s.Passing}:
		fault = errors.New(`an aim or a cost needs a trigger, such as "action"`)
	case s.UpTo != 0 && (s.When != Action || s.Whom != "" && s.Whom != oneAlly || s.UpTo < 2 || s.UpTo > MaxScore):
		fault = fmt.Errorf("only an action is on up to so many foes or allies, from 2 to %d", MaxScore)
	case s.When != Action && s.Whom != "" && s.Whom != self && (!s.answers() || s.Whom == oneAlly):
		fault = fmt.Errorf("%q is only for an action", s.Whom)
	case checkUses(s.Uses, s.Per) != nil:
		fault = checkUses(s.Uses, s.Per)
	case s.Fatigue < 0 || s.Fatigue > slots:
		fault = fmt.Errorf("its cost is %w of 0 to %d Fatigue", ErrLimit, slots)
	case s.Cost != Effect{} && (s.Cost.Kind != Drains || s.Cost.fault() != nil):
		fault = errors.New("its cost is no loss of STR, DEX or WIL")
	default:
		return s.Effect.Validate()
	}
	return fmt.Errorf("%w %.40q: %w", ErrEffect, s.Effect.Name, fault)
}

// answers reports whether the special follows what befalls its bearer.
func (s *Special) answers() bool { return s.When == WhenHit || s.When == OnDeath }

func (s *Special) spent() bool { return s.Uses.drained() }

// isNature reports whether the condition of a special with no trigger is its bearer's nature.
func (s *Special) isNature(d Condition) bool {
	return d.Nature || len(d.endings()) == 0 && !s.Passing
}

// Gain returns the character with a special. One with no trigger must be nothing but a
// condition, which they then have: as their nature, if it has no ending. If they have another of
// that name, it is numbered, as in "Ward (2)".
func (c Character) Gain(s Special) (Character, error) {
	if err := s.Validate(); err != nil {
		return c, err
	}
	onlyGives := s.Effect == Effect{Name: s.Effect.Name, Gives: s.Effect.Gives}
	if s.When == "" && !onlyGives {
		return c, fmt.Errorf(`%w %.40q: a save or an amount needs a trigger, such as "action" or "on hit"`, ErrEffect, s.Effect.Name)
	}
	next := c
	if s.When != "" {
		next.Specials = c.Specials.With(s)
	}
	for d := range s.Effect.Gives.All() {
		d.Nature = s.isNature(d)
		isSame := func(borne Condition) bool {
			borne.Due = d.Due
			return borne == d
		}
		if s.When == "" && !c.bears(isSame) {
			d.Name = numbered(d.Name, func(name string) bool { return c.bears(named(name)) })
			next.Conditions = c.Conditions.With(d)
		}
	}
	if err := next.Validate(); err != nil {
		return c, err
	}
	return next, nil
}

// Actions lists what the character can spend a turn on besides an attack: each action that has a
// use left, and the save against each condition that asks for one. Of two different actions with
// one name, the second is numbered, as in "Potion (2)".
func (c Character) Actions() (actions []Special) {
	for _, s := range c.specialsToldApart() {
		if s.When == Action && !s.spent() {
			actions = append(actions, s)
		}
	}
	for d := range c.Conditions.All() {
		if d.SaveIsAction {
			e := Effect{Name: "a save against " + d.Name, Kind: ShakesOff, Cured: d.Name, Save: d.UntilSave}
			actions = append(actions, Special{Effect: e, When: Action, Whom: self})
		}
	}
	return actions
}

// specialsToldApart returns the specials, with a name of its own for each different action.
func (c *Character) specialsToldApart() []Special {
	if c.Specials.IsZero() {
		return nil
	}
	written := slices.Collect(c.Specials.All())
	apart := slices.Clone(written)
	for i, s := range written {
		if s.When != Action {
			continue
		}
		twin := slices.IndexFunc(written, func(other Special) bool {
			other.Uses = s.Uses
			return other == s
		})
		taken := func(name string) bool {
			return slices.ContainsFunc(apart[:twin], func(other Special) bool {
				return other.When == Action && strings.EqualFold(other.Effect.Name, name)
			})
		}
		apart[i].Effect.Name = numbered(s.Effect.Name, taken)
	}
	return apart
}

// numbered returns a name, with a number after it if it is taken.
func numbered(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

// Use returns the character after they spend a turn on an effect. If it is that of one of
// their Actions, they pay its use and its Fatigue, and with no use left the error is an [ErrChoice]. Any other
// effect is the referee's to allow, and costs nothing.
func (c Character) Use(e Effect) (Character, error) {
	var err error
	for i, s := range c.specialsToldApart() {
		switch {
		case s.When != Action || s.Effect != e:
		case s.spent():
			err = fmt.Errorf("%w: %q has no use of %.40q left", ErrChoice, c.Name, e.Name)
		default:
			c.pay(i)
			return c, nil
		}
	}
	return c, err
}

// pay spends a use of the special at a position, and takes any Fatigue.
func (c *Character) pay(at int) {
	specials := slices.Collect(c.Specials.All())
	s := &specials[at]
	c.Fatigue = min(c.Fatigue+s.Fatigue, MaxScore)
	if s.When == OnDeath {
		s.Uses = Score{1, max(1, s.Uses.Max)} // since it happens once
	}
	if s.Uses.Max > 0 {
		s.Uses.Now--
		c.Specials = ListOf(specials...)
	}
}

// Follow says what follows a blow of the character's that did some harm: the effects for its
// victim, and those for themself. It returns them having paid. Someone who is laden has no
// room for Fatigue, and goes without what costs any.
func (c Character) Follow(h Harm, laden bool) (next Character, onVictim, onSelf List[Effect]) {
	for i, s := range slices.Collect(c.Specials.All()) {
		reaches := s.Whom == self || !h.Status.gone() || s.Effect.onlyTold() // which the referee may still want to know of
		if h.triggers(s.When) && reaches && !s.spent() && (s.Fatigue == 0 || !laden) {
			c.setOff(i, s, s.Whom == self, &onVictim, &onSelf)
		}
	}
	return c, onVictim, onSelf
}

// setOff pays for the special at a position, and adds its effects to those for another or for the character.
func (c *Character) setOff(at int, s Special, ownsIt bool, onOther, onSelf *List[Effect]) {
	s.Effect.ByBlow = true
	if ownsIt {
		*onSelf = onSelf.With(s.Effect)
	} else {
		*onOther = onOther.With(s.Effect)
	}
	if s.Cost != (Effect{}) {
		*onSelf = onSelf.With(s.Cost)
	}
	c.pay(at)
}

// Answer is [Character.Follow] for the victim of a blow. Unless the fight is between two alone, what is for all of a side is
// left Owed.
func (c Character) Answer(h Harm, melee, alone bool) (next Character, onAttacker, onSelf List[Effect]) {
	specials := slices.Collect(c.Specials.All())
	for i, s := range specials {
		struck := s.When == WhenHit && melee && h.Damage > 0
		switch {
		case !struck && (s.When != OnDeath || c.Status != Dead), s.spent():
		case alone || s.Whom == "" || s.Whom == self:
			c.setOff(i, s, s.Whom == self || s.Whom == allAllies, &onAttacker, &onSelf)
		default:
			c.Specials = c.Specials.each(func(own *Special) { own.Owed = own.Owed || *own == s })
		}
	}
	return c, onAttacker, onSelf
}

// Owed returns the specials that are to befall all of a side now, because the character has been hit or has died, and
// the character having paid for them.
func (c Character) Owed() (next Character, owed []Special) {
	for i, s := range slices.Collect(c.Specials.All()) {
		died := s.When == OnDeath && c.Status == Dead && s.Whom != "" && s.Whom != self
		if (s.Owed || died) && !s.spent() {
			owed = append(owed, s)
			c.pay(i)
		}
	}
	if owed != nil {
		c.Specials = c.Specials.each(func(s *Special) { s.Owed = false })
	}
	return c, owed
}

func (h *Harm) triggers(when Trigger) bool {
	switch when {
	case OnHit:
		return h.Damage > 0
	case OnWound:
		return h.STRLost > 0
	case OnCritical:
		return h.Critical
	}
	return false
}

// validateBorne checks a character's conditions and specials.
func (c *Character) validateBorne() error {
	if max(c.countGiven(), c.Specials.len()) > maxConditions || c.Conditions.len() > maxConditions+2*maxItems {
		return c.invalid(fmt.Errorf("they are %w of %d conditions and %[2]d specials", ErrLimit, maxConditions))
	}
	if c.Specials.any(func(s Special) bool { return s.When == "" }) {
		return c.invalid(errors.New("a special with no trigger belongs among the Conditions"))
	}
	return cmp.Or(
		validateAll(c.Conditions, Condition.validate),
		validateAll(c.Specials, Special.Validate),
	)
}

func validateAll[T comparable](list List[T], validate func(T) error) error {
	for item := range list.All() {
		if err := validate(item); err != nil {
			return err
		}
	}
	return nil
}
