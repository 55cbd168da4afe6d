// Package riposte resolves combat for the Into the Odd family of tabletop games. This
// page is the guided tour. The package itself has only [Games].
//
// # The games' words
//
// A character has three abilities, STR, DEX and WIL, and some HP. A save is a d20 that
// passes on the ability or under. An attack always hits: its die, less the target's
// Armor, comes off HP and then off STR. Whoever loses STR makes a STR save, and on a
// fail takes Critical Damage and is out of the fight. An Impaired attack rolls a d4, and
// an Enhanced one a d12. The referee runs the NPCs, such as monsters, and a stat block
// is a character as one line of text.
//
// # Play one round
//
//   - [example.com/riposte/ruleset/combat]: the ordinary fight, in which sides take turns.
//   - [example.com/riposte/duel]: two duelists secretly Push, Parry or Feint.
//   - [example.com/riposte/oddduel]: five cards and contested saves, for any number.
//   - [example.com/riposte/bdp]: Block, Dodge, Parry, with its weapons and reactions.
//
// They read alike. Rules.From makes a fighter of a ruleset.Fighter, and Whole gives that back.
// New puts fighters in a state, and a method of Rules plays a round:
//
//	out, err := duel.Rules{}.Resolve(dice.Crypto(), state, duel.Push, duel.Feint)
//	fmt.Println(out.Account())
//	state = out.Next
//
// The zero Rules is the game as written, and each optional rule is a field. A rule
// changes none of its arguments, and checks them all before the first die is
// rolled. Its outcome holds every die and every modifier. States, choices, rules
// and outcomes go to JSON and back whole.
//
// Characters, damage, and effects such as spells are in [example.com/riposte/ruleset].
// [example.com/riposte/ruleset/statblock] reads a stat block, and
// [example.com/riposte/ruleset/roll] a roll that a player types.
//
// # Run a fight
//
// [Games] gives every game to [example.com/riposte/ruleset/match/host], which starts a
// fight from stat blocks, asks each player their questions, plays the monsters, gives
// the odds and keeps a log. A chat bot or a tabletop needs little else.
//
// A stat block can give a monster its specials, such as [Venom: on wound, each round d4 damage].
// A power that is only in prose does nothing, and the odds say that they miss it.
// What specials leave behind is a condition, which the rules age and end.
//
// # Run a campaign
//
// A fighter leaves a match as a host.Sheet, which is plain JSON. host.Rest gives a party aid or
// a rest, and a host.Entrant takes each sheet into the next fight, of any game.
//
// # Swap the dice
//
// All chance comes through one method, that of the Roller in
// [example.com/riposte/dice]. So the same rules give more than play:
//
//   - Seeded or scripted dice repeat a fight, for tests.
//   - [example.com/riposte/dice/odds] tries every face, for the exact odds of anything.
//   - [example.com/riposte/ruleset/solve] finds the chance to win and the best
//     strategy, and has computer opponents.
//   - [example.com/riposte/ruleset/match/host] runs a fight between people over time,
//     with sealed choices, real dice, a referee and a log.
//
// None of those imports a ruleset. Yours plugs in the same way as ours:
// [example.com/riposte/ruleset/story] tells its rounds, and
// [example.com/riposte/ruleset/ruletest] helps you test it.
//
// # See it run
//
// The folder examples has a terminal program, a browser table and a Discord bot,
// and docs has guides to embedding the library, to keeping your own tokens and to adding a ruleset.
package riposte
