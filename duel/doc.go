// Package duel resolves a Push, Parry, Feint duel.
//
// Each round both duelists secretly choose an [Action]. Parry beats Push, Push
// beats Feint and Feint beats Parry. The winner gets their action's bonus, and
// on equal choices both do:
//
//	Parry   +2 Armor this round
//	Push    +5 damage, if the die alone beats the opponent's Armor
//	Feint   a Bonus die: roll one more and keep the highest
//
// Whatever they chose, both then attack at the same moment. Real armor is set
// aside and each duelist has Armor 2, so a d6 misses on a 1 or a 2. Damage comes
// off HP and then STR, as package ruleset describes. The duel ends when someone
// falls, yields or breaks away, or a third party interferes.
//
// Put two [Fighter] values in a [State] and call [Rules.Resolve] once a round.
// The [Outcome] has every die, the next state and an account in plain English.
// The zero [Rules] is the standard duel; its fields are the optional rules.
//
// A duel can start in the middle of a larger fight. Duelists come in with their
// wounds, and leave in the last State with those and their real Armor: see
// [State.Duelists]. For a duel with house actions, see [House].
//
// [Game] plugs the duel into packages solve and match, and package hosted into a host.
//
// # Invariants
//
// These hold between duelists with no specials. Each is a property test of the same name.
//
//   - The same dice give the same round.
//   - Neither seat is favoured.
//   - Blows take HP before STR.
//   - Losing STR calls for a save, unless none is left.
//
// # Source
//
// The rules are those of the blog post "Dueling Rules for Into the Odd", which
// adapts the dueling rules of Emmy Allen (Cavegirl's Game Stuff).
package duel
