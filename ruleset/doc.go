// Package ruleset holds what the Into the Odd games share: characters, armor,
// weapons, damage and Scars.
//
// A [Character] has three abilities, STR, DEX and WIL, and Hit Protection, HP.
// Attacks never miss: the damage die, less Armor, comes off HP, and what HP
// cannot cover comes off STR. A character who loses STR saves against what is
// left of it. Failing is Critical Damage, which puts them out of the fight, and
// at STR 0 they are dead. [Character.Take] does all of that.
//
// A blow that takes a player character to exactly 0 HP leaves a [Scar]. [Rest] rolls its
// details and the growth that follows, from a [ScarTable].
//
// A [Fighter] is a character with their weapons. It goes whole through every ruleset.
//
// An [Effect] is anything else that changes the numbers: a spell, a potion, a trap
// or a fall. It is data, and every ruleset takes the same ones.
//
// A [Condition] is what lasts, such as sleep or poison, and a [Special] is an effect that a fighter
// carries, such as a monster's gaze. Both are data on the character, and [ParseSpecial] reads them
// from words. Between fights, [Rest] gives a party aid or a rest.
//
// Outside a fight HP protects nobody. So make a trap or a fall a loss of STR ([Drains]), and not damage.
//
// Characters are values. No method changes its receiver: each returns the
// character as they now are.
//
// The package also has what the rulesets have in common: the [Result] of a
// fight, the [Account] of an outcome, a [Language] to word it in, and the errors.
package ruleset
