package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// MaxRepeats is the most bonus attacks that traits can add to one attack.
const MaxRepeats = 5

// A Trait is named behaviour that a ruleset.Special has no words for: a skill, a monster's feature, a miracle, or a
// table's own weapon tag. A fighter holds the names of theirs, in any letter case, and the [Book] in the Rules
// gives them meaning.
//
// Each hook may be nil. It acts by changing its second argument, or through the methods of its [Context], and the
// account then says so. It must change nothing else, and keep nothing: a round may be played again.
type Trait struct {
	Name string
	Help string // one line on what it does

	Edition Edition // the one that has it, or none for all. Those of 1.32 hold in the edition before it too
	Feature bool    // it is a monster's, and no skill to choose

	Uses  int  // that [Context.Spend] has, in each fight; 0 for no limit
	Daily bool // they come back only with a night's rest

	OnRound    func(*Context)            // a round begins, and they are Up
	OnAim      func(*Context, *Aim)      // an attack is about to be made by them, on them, or on an ally
	OnRoll     func(*Context, *Roll)     // before a damage roll of their own
	OnAttacked func(*Context, *Roll)     // before one against them
	AfterRoll  func(*Context, *Roll)     // once one of their own has a Value
	OnBlow     func(*Context, *Incoming) // a blow or a damaging effect is about to land on them
	AfterHit   func(*Context, *Hit)      // a blow of theirs has landed, or a Counter
	OnSave     func(*Context, *Save)     // before a save of their own, or of an ally's while they are Up
	AfterSave  func(*Context, *Save)     // once one of those has been rolled

	// Offers returns more intentions for them to choose from, while there is a use left. One that is chosen spends
	// a use when their turn comes, and the hooks then find it Declared for the round.
	Offers func(*Context) []Intention
	OnTurn func(*Context) // their turn has come, and nothing has stopped it

	// Miracle makes it one, and is what it does. Its Offers need only say whom to name, and any ability.
	Miracle func(*Context, Invocation)
	Hostile bool // that is on foes, and not on allies

	// Condition has the Help and the hooks of whoever bears a condition that it has given with [Context.Give].
	Condition *Trait

	Immune   Condition // they never get it
	Watchful bool      // a roll that surprises their side is rolled again, once
	WinsTies bool      // when they Parry
	Scraps   bool      // they can sacrifice [SpareGear]
}

// A Roll is a damage roll.
type Roll struct {
	By, Target *Fighter
	Weapon     Weapon // the first that is used; zero for bare hands. OnRoll may give it other words, or have it ignore Armor

	Main        bool     // it is the attack that they declared, and no Parry, Fight Back or bonus attack
	Approaching bool     // they have come Close in this turn
	Reaction    Reaction // the target's

	Dice               dice.Pool // of the weapons. An Impaired roll is a d4 instead, and an Enhanced one adds a d12
	Impaired, Enhanced bool
	Twice              bool // all of its dice are rolled twice over, and the highest is kept
	Damage             int  // added once the roll has landed, but not in a Parry

	// For AfterRoll, which can change only Damage and Value.
	Value int // what Armor comes off, and what tags look at; at least 1
	Sides int // of the die that was kept
}

func (r *Roll) limit() {
	if r.Sides > 0 {
		r.Value = min(max(r.Value, 1), ruleset.MaxScore)
	}
}

// An Incoming is a blow or a damaging effect, as it meets Armor.
type Incoming struct {
	By     *Fighter // nil for an effect
	Weapon Weapon
	Effect ruleset.Effect

	Armor  int // what is worn, from 0 to 3
	Damage int // added to its damage, or below 0 to take some off
}

func (in *Incoming) limit() {
	in.Armor = min(max(in.Armor, 0), ruleset.MaxWorn)
	if in.Effect.IgnoresArmor {
		in.Armor = 0
	}
}

// A Hit is a blow that has landed.
type Hit struct {
	Target   *Fighter
	Foe      bool // and no ally who was caught in a Blast
	Weapon   Weapon
	Roll     int  // the damage roll
	Sides    int  // of the die that was kept
	Damage   int  // after Armor
	Critical bool // it did Critical Damage
	Killed   bool

	// For a trait to set.
	Morale bool // the target's side owes a morale save
	Wounds bool // the target takes a light wound, if they live
	Again  bool // in a round, a bonus attack, up to MaxRepeats times: on another foe, if this one fell

	defending bool // it came of a Parry or a Counter, which earns no attack
}

func (h *Hit) limit() { h.Again = h.Again && !h.defending }

// A Save is one of a fighter's, or their part in a contest of a showdown.
type Save struct {
	Who     *Fighter
	For     Purpose
	Ability ruleset.Stat

	Score, Difficulty       int
	Advantage, Disadvantage bool
	Pass, Fail              bool // with no roll; both together are neither

	// For AfterSave, which is not called for a contest.
	Passed bool
	Again  bool // set it to have the save rolled once more
}

func (s *Save) limit() {
	s.Score = max(s.Score, 0)
	s.Difficulty = max(s.Difficulty, 0)
}

// A Purpose is what a [Save] is for.
type Purpose uint8

// The purposes.
const (
	OtherSave    Purpose = iota // against a gambit, Shock or an effect; to retreat; a contest
	OrderSave                   // initiative, or a tied clash
	CriticalSave                // against Critical Damage
	MoraleSave
)

// An Aim is an attack in a round, before anyone reacts to it.
type Aim struct {
	By     *Fighter
	Target *Fighter // unless it is a Blast, a trait of an ally's may put its owner here
	Melee  bool

	Save   ruleset.Stat // the attacker must pass one in this ability, or the attack lapses
	Barred bool         // by a trait of the attacker's: it cannot be declared, and lapses if it has been
}

func (a *Aim) limit() {
	if !isAbility(a.Save) {
		a.Save = 0
	}
}

// An Invocation is a miracle whose Faith Dice have been rolled.
type Invocation struct {
	Dice, Sum int
	Targets   []*Fighter   // those named who are in reach, in order
	Ability   ruleset.Stat // if the caster has named one
}
