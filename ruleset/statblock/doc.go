// Package statblock reads characters as referees type and paste them, and writes
// them back.
//
//	6 HP, 1 Armor, 16 STR, 8 DEX, 6 WIL, club (d10)
//	**Sailor:** STR 12, DEX 9, CHA 7, 3/5hp, Armour 1. Sabre (d8) or fists (2d4)
//
// [Parse] reads one block and [Read] finds all of those in a text file. A [Reader]
// does both in other words than English, and warns of what it did not use. Package
// bestiary reads CSV, JSON and YAML. Each ruleset's
// FromBlock method then makes a fighter, and lists what it had to assume.
//
// # The notation
//
// A score is a number before or after HP, Armor, STR, DEX or WIL. Armour, ARM,
// WILL, CHA, CTRL and the full words work too, in any order and letter case, with any
// separator or none. 3/6 is a current value and a maximum. Text in front of the
// scores is the name. Markdown and HTML are ignored.
//
// An attack is a name and dice: "club (d10)", "club d10" or "d10 club". In an
// attack, 2d6 and d6+d6 are both a pool of which the highest counts. A modifier
// and any qualities are kept. A fighter uses one attack a turn, whatever word joins them.
//
// With no total, Armor is that of the gear: "mail (1 Armor), helm (+1 Armor)" is 2.
//
// A sheet can also have "4 gear", "2 Fatigue", "1 light wound", "3 MD", "2 FD", "Skills: Alert, Gifted 2" and
// "Miracles: Bless", and a monster features such as "flying". [Block.Fighter] applies those notes.
//
// All other text goes to [Block.Notes]. That includes what follows "Critical:",
// and scores or dice in prose, such as "regains 2 HP" or "d6 coins". What could
// be read in two ways is an [*Error] that gives the place.
//
// A power is applied only if it is a special in square brackets, in the words of ruleset.ParseSpecial.
// [Missed] lists those that are only in prose.
//
// Text written as {"a Go string"} is taken literally. [Block.String] uses this
// for a name that would otherwise be read as something else.
package statblock
