// Package bdp resolves combat in Block, Dodge, Parry.
//
// # The game
//
// An attack rolls the weapon's die, and damage works as package ruleset describes.
// An Impaired attack rolls a d4 in its place. An Enhanced one rolls a d12 as well,
// and keeps the higher. What sets the game apart is that the target first chooses a
// [Reaction]:
//
//	Block        Fast and Balanced attacks are Impaired      1 Fatigue
//	Dodge        Balanced and Slow attacks are Impaired      1 Fatigue
//	Fight Back   take the blow, then attack in return        1 Fatigue
//	Parry        both roll; the higher goes straight to STR  free
//
// Fatigue fills one of ten inventory slots. With all ten full there are no
// reactions, and damage skips HP.
//
// A [Weapon] is Fast, Balanced or Slow. It has a damage type, and tags that fire on
// a high or a low roll. Some leave a [Condition], such as Bleeding. Two who attack each other in melee clash: the longer weapon
// strikes first as they approach, and the shorter once they are Close. A weapon with
// Reach is longer than any without. In the edition before 1.32, Reach X did more:
// its wielder's Fight Back came first if a charging attacker rolled under X.
//
// A [Gambit] trades damage for a manoeuvre, such as a trip. A Blast attack hits every
// target named. A detachment is a large group that fights as one. NPCs who take
// losses save for morale, or flee. A [Spell] risks Fatigue and feedback for each die put into it. A [Trait] is a skill
// or a miracle, written in Go. A monster's
// special is data: see ruleset.Special.
//
// # One rule at a time
//
// [Rules.Attack], [Rules.GangUp], [Rules.Gambit], [Rules.Clash], [Rules.Showdown],
// [Rules.Initiative], [Retreat], [Morale], [Rules.BreakingPoint], [Rules.Cast] and [Rules.Rest] each
// return an outcome with every die and an account. [Rules.Reactions] tells an interface what is
// legal, and [Rules.Risks] what each reaction is likely to cost.
//
// # A round at a time
//
// For two sides of any size, call [NewEncounter] and pass each combatant's
// [Intention] to [Rules.Round]. [Encounter.Actions] tells what they may declare. For
// two fighters who simply attack each other, use a [State] and [Rules.Resolve].
//
// [EncounterGame] plugs an encounter into a match. Package computer runs a side, package skills has the game's
// skills and miracles, and package hosted offers the game to a host, with your traits.
//
// # Editions
//
// The zero [Rules] is edition 1.32, which the text above describes. Set its [Edition] for the
// one before, or for version 2, which is in print. There a Block or a Dodge needs the right
// gear, and with the best gear costs no Fatigue. A player character fights on after Critical
// Damage, with a wound. Some bows take a turn to load, and a side may be surprised.
// [Rules.Lookup] gives a weapon as that edition has it.
//
// # Invariants
//
// Each is a property test of the same name.
//
//   - The fallen never act.
//   - No reaction answers a reaction.
//   - Nobody fills more than ten slots.
//   - A gambit deals no damage.
//   - A clash is the same from either side.
//
// Block, Dodge, Parry is by Lars Huijbregts (Dice Goblin Games, CC BY-SA 4.0) and
// builds on Cairn by Yochai Gal.
package bdp
