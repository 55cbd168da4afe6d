package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/internal/enum"
	"example.com/riposte/ruleset"
)

// An Edition is a printing of the game.
type Edition string

// The editions. With none set it is 1.32.
const (
	Edition132 Edition = "1.32" // that of the article on Reach and Push
	Edition2   Edition = "2"    // the one in print
	EditionOld Edition = "old"  // the one before 1.32: OldParry, OldReach and OldGambit together
)

// An edition is all that differs from one printing to another. The rules ask it, and never which one it is.
type edition struct {
	name   Edition
	armory *armory

	skillsOf Edition // whose skills, features and miracles it has
	magic    magicRules

	// Weapons.
	slowIsBulky  bool
	eversharp    bool // that tag works
	quick        bool // and that one
	magicIsFlat  bool // Magic adds to any die of the roll, even past its highest face
	shockReels   bool // Shock has no save, and gives Reeling
	oldReach     bool // Reach X, which also goes first at Close; no Push
	breakWeapons bool // one can be destroyed to Enhance its attack

	// Reactions.
	defence    DefenceRule
	dodgeArmor func(*Fighter) int            // what must be under 3 to have the gear for a Dodge
	isFree     func(*Fighter, Reaction) bool // a Block or a Dodge costs no Fatigue
	parrySaves bool                          // STR lost to a Parry calls for a save

	// Harm.
	armorToStop        int  // the least body armor that can be destroyed against a blow; against a special one, 1 more
	hitLocations       bool // a player character's Critical Damage strikes a part of the body
	severeWounds       bool // and leaves a severe wound, not an Injury
	detachmentsHaveWIL bool // it is what they save with, and at 0 they are destroyed
	comfortPoints      int  // that a comfortable night restores, or 0 for a d6

	// The round.
	powerOrdersClash bool // Enhanced, then normal, then Impaired
	plainDifficulty  bool // that of a gambit is a d6
	gambitsAnswer    bool // one who resists a gambit answers with another, and not with an attack
	surprise         bool

	miraclesAreLearned bool // a caster has only those on their sheet, and each fills a slot

	hasOptions bool // the Old rules, HitLocations and Defence may be set
}

// magicRules is how an edition casts.
type magicRules struct {
	feedbackSpreads int  // from so much, it strikes each enemy who is Close
	blastDice       int  // that make a bolt Blast
	distant         bool // a second die buys that range
	pressOn         bool
	tricksWeaken    bool // each die after the first lowers the ability or adds a target, and none gives a Difficulty

	// Each die's job is fixed before the roll, and every die adds 1 damage. The faces of some say how far a Blast
	// goes and how much is pierced. Only such an edition has piercing and force.
	diceHaveJobs bool
}

// The Armor of body armor.
const (
	lightArmor = 1
	plateArmor = 3
)

var edition132 = edition{
	name: Edition132, armory: firstArmory, skillsOf: Edition132,
	magic:     magicRules{feedbackSpreads: 4, blastDice: 1, diceHaveJobs: true},
	eversharp: true, breakWeapons: true, powerOrdersClash: true, hasOptions: true,
	armorToStop: lightArmor,
	dodgeArmor:  func(f *Fighter) int { return f.shared().Worn() },
	isFree:      func(*Fighter, Reaction) bool { return false },
}

var edition2 = edition{
	name: Edition2, armory: secondArmory, skillsOf: Edition2, miraclesAreLearned: true,
	magic:       magicRules{feedbackSpreads: 7, blastDice: 2, distant: true, pressOn: true, tricksWeaken: true},
	slowIsBulky: true, quick: true, magicIsFlat: true, shockReels: true,
	hitLocations: true, severeWounds: true, detachmentsHaveWIL: true, gambitsAnswer: true, surprise: true,
	defence: Requirements, armorToStop: ruleset.HeavyArmor, comfortPoints: 1,
	dodgeArmor: (*Fighter).wornBody,
	isFree: func(f *Fighter, reaction Reaction) bool {
		if reaction == Block {
			return f.wornBody() >= plateArmor && (f.holdsShield() || f.speed(BothHands) == ruleset.Slow)
		}
		return f.wornBody() <= lightArmor && f.speed(BothHands) == ruleset.Fast
	},
}

// editions is those that differ in how they read a weapon.
var editions = []*edition{&edition132, &edition2}

// edition returns that of the rules, with their options.
func (r *Rules) edition() *edition {
	old := r.Edition == EditionOld
	switch {
	case r.Edition == Edition2:
		return &edition2
	case !old && r.option() == "":
		return &edition132
	}
	e := edition132
	e.name = cmp.Or(r.Edition, e.name)
	e.parrySaves = old || r.OldParry
	e.oldReach = old || r.OldReach
	e.plainDifficulty = old || r.OldGambit
	e.hitLocations = r.HitLocations
	e.defence = r.Defence
	return &e
}

// option names one that is set and that not every edition has, if there is any.
func (r *Rules) option() string {
	switch {
	case r.OldParry:
		return "Parry of before 1.32"
	case r.OldReach:
		return "Reach of before 1.32"
	case r.OldGambit:
		return "gambits of before 1.32"
	case r.HitLocations:
		return "option of hit locations, since it always rolls for one"
	case r.Defence != "" && r.Defence != AnyGear:
		return "defence rule but its own"
	}
	return ""
}

var errEdition = fmt.Errorf("%w: edition", ruleset.ErrRules)

func (r *Rules) validateEdition() error {
	if r.option() != "" && !r.edition().hasOptions {
		return r.edition().lacks(r.option())
	}
	return enum.OneOf(errEdition, cmp.Or(r.Edition, Edition132), Edition132, Edition2, EditionOld)
}

// lacks returns the error for something that the edition does not have.
func (e *edition) lacks(what string) error {
	return fmt.Errorf("%w: edition %s has no %s", ruleset.ErrRules, e.name, what)
}

func (e *edition) checkBreak(breaks bool) error {
	if breaks && !e.breakWeapons {
		return e.lacks("breaking of a weapon to Enhance its attack")
	}
	return nil
}

// Tags returns those of a weapon that work in these rules, and in its wielder's hands.
func (r Rules) Tags(w Weapon) ruleset.Tags { return r.edition().tags(&w) }

func (e *edition) tags(w *Weapon) ruleset.Tags {
	t := w.Tags
	if w.UntrainedTags {
		t = ruleset.Tags{Eversharp: t.Eversharp, Magic: t.Magic}
	}
	if e.oldReach {
		t.Push = 0
	}
	if e.oldReach && w.OldNoShock {
		t.Shock = 0
	}
	if !e.eversharp {
		t.Eversharp = 0
	}
	if !e.quick {
		t.Quick = 0
	}
	return t
}
