// Package combat resolves the ordinary fight of the Into the Odd family, between
// two sides of any size.
//
// An attack always hits. Everyone who attacks one target rolls their weapon's dice,
// and only the single highest roll lands. It is reduced by Armor, and comes off HP
// and then STR, as package ruleset describes. [Rules.Attack] is that much.
//
// For a whole [Fight], call [Rules.Begin] once and then [Rules.Turn] for each
// side in turn. The first side is the players'. In a turn, each of its fighters has
// an [Order]: to attack, to use a ruleset.Effect, to retreat, or to wait. NPCs who
// have had enough fail a morale save and flee.
//
// These words matter:
//
//	Impaired     the attack rolls a d4, in place of the weapon's dice
//	Enhanced     it rolls a d12
//	Blast        it hits every target named, with a roll for each
//	detachment   a large group that fights as one; see Fighter
//
// A fighter has ten inventory slots: see ruleset.Fighter.FreeSlots. What costs Fatigue needs a free one,
// and with all ten full, damage skips a player character's HP.
//
// Distance and cover are the referee's, who sets Impaired or Enhanced on a fighter.
//
// Two enemies can leave for a duel with [Fight.StepAside], and come back with
// [Rules.Rejoin]. [FightGame] plugs a fight into package match, and [Game] one
// between two into package solve. Package computer can run a side, and package hosted offers the game to a host.
//
// # Invariants
//
// Each is a property test of the same name.
//
//   - Only the highest roll lands.
//   - Nobody is struck in their own turn, unless an ally's Blast names them.
//   - A turn is whole or not at all: if the dice fail, there is no outcome.
//
// # Source
//
// The mechanics are those of Cairn, by Yochai Gal (CC BY-SA 4.0).
package combat
