// Package oddduel resolves Odd Duel, a fight with five cards and contested saves.
//
// Two engaged fighters each lay a [Card] face down and turn them over together.
// What follows is an exchange:
//
//	Attack, Attack   both deal damage
//	Attack, Block    STR against STR: damage, or advantage to the blocker
//	Attack, Dodge    STR against DEX: damage, or the dodger picks
//	Attack, Feint    the attacker deals damage
//	Attack, Misc     a DEX save: the action comes before the damage, or after
//	Feint, Block     the blocker is drawn out: disadvantage for this round
//	Dodge, Dodge     DEX against DEX: the winner picks
//
// In any other pair nothing happens, but for a Misc action. A dodger's [Pick] is
// advantage on their next save against that opponent, or to disengage. Real Armor
// counts, and damage works as package ruleset describes.
//
// For two fighters, put them in a [State] and call [Rules.Resolve] once a round.
// The state keeps track of advantage. [Rules.Exchange] also takes picks declared
// beforehand and what a Misc action does, such as a ruleset.Effect.
//
// One against one, Attack is the best card. The others are for getting away, for
// drinking the potion, and for opening a guard to an ally. For that, make a
// [NewMelee] and call [Rules.Round].
//
// Two enemies can leave a melee for a duel with [Melee.StepAside]. Package computer can
// run a side.
//
// [Game] plugs two into package solve, and [MeleeGame] any number into a match. Package hosted offers
// the game to a host.
//
// # Invariants
//
// These hold among fighters with no specials. Each is a property test of the same name.
//
//   - Neither seat is favoured.
//   - A melee of two is a duel.
//   - Only an Attack does harm.
//   - Only a Feint draws out a Block, and only for that round.
//   - An advantage is spent once.
//
// # Source
//
// The rules are those of the blog post "Odd Duel" (CC BY 4.0).
package oddduel
