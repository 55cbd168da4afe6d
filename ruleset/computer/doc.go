// Package computer plays any fight between sides: the ordinary fight, Odd Duel, Block, Dodge, Parry, or a
// match.Game of your own. Package host uses it for moves, odds and advice. To use it without a host, make a
// [Player] for a fight with [New].
//
// It knows no rule. It learns what a choice does by playing the fight many times with the game's own
// functions, so it also plays a trait or a house rule that it has never heard of.
//
// # What it plays for
//
// A win is worth 1 to a side, less a half if any of its player characters dies, and a little less for each
// use that it spends and no rest gives back. It fights to the finish: it does not retreat or disengage, and it
// destroys none of its gear. It sees only the state, and so no sealed choice.
//
// # A game of your own
//
// The computer tells choices apart by how they print. Print a target as "#" and their id, as in "attack #3",
// and what it learns of one foe will carry over to others. It sees of a fighter what Roster shows, and it
// practises with fighters whom it has wounded through Correct.
//
// # How it learns
//
// It goes in stages, and each plays by what the last has learned. A stage first plays whole fights, from random
// wounds, and fits the chances of a win and of a death to a few measures of each side. Then it tries moves
// against each other, in the same state and with the same dice, and scores each by the chances that it leaves.
// A move's worth is kept as a sum over its aspects, such as the weapon, the target's STR and how many allies
// aim there too.
package computer
