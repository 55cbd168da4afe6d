// Package bdp resolves combat in Block, Dodge, Parry.
//
// An attack rolls the weapon's die, and damage works as package ruleset describes.
// What sets the game apart is that the target first chooses a [Reaction]:
//
//	Block        Fast and Balanced attacks are Impaired (a d4)    1 Fatigue
//	Dodge        Balanced and Slow attacks are Impaired           1 Fatigue
//	Fight Back   take the blow, then attack in return             1 Fatigue
//	Parry        both roll; the higher goes straight to STR       free
//
// Fatigue fills one of ten inventory slots. With all ten full there are no
// reactions, and damage skips HP.
//
// A [Weapon] has a speed, a damage type and [Tags] that fire on a high or a low
// roll. When two fighters attack each other, the longer weapon strikes first as
// they approach, and the shorter once they are Close. A [Gambit] trades damage
// for a manoeuvre.
//
// # One rule at a time
//
// [Rules.Attack], [Rules.GangUp], [Rules.Gambit], [Rules.Clash], [Rules.Showdown],
// [Initiative], [Retreat], [Morale], [BreakingPoint] and [Rest] each return an
// outcome with every die and an account. [Rules.Reactions] tells an interface
// what is legal, and why the rest is not.
//
// # A round at a time
//
// For two sides of any size, build an [Encounter] and pass each combatant's
// [Intention] to [Rules.Round]; [Encounter.Actions] tells what they may declare.
// For two fighters who simply attack each other, use a [State] and
// [Rules.Resolve]. [Game] and [EncounterGame] plug these into packages solve and
// match.
//
// The zero [Rules] is edition 1.32, and [OldEdition] the one before.
//
// Block, Dodge, Parry is by Lars Huijbregts (Dice Goblin Games, CC BY-SA 4.0) and
// builds on Cairn by Yochai Gal.
package bdp

//go:generate go run ../internal/enum/gen/main.go
