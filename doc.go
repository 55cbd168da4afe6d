// Package riposte is the guided tour of a library that resolves combat for the Into
// the Odd family of tabletop games. It exports nothing: import a ruleset.
//
// # Pick a game
//
//   - [example.com/riposte/duel]: two duelists secretly Push, Parry or Feint.
//   - [example.com/riposte/oddduel]: five cards and contested saves, for any number.
//   - [example.com/riposte/bdp]: Block, Dodge, Parry, with its weapons and reactions.
//
// All three read alike. A Fighter is a character and their weapon, New puts two in
// a State, and Rules.Resolve plays a round:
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
// Characters, damage and Scars are in [example.com/riposte/ruleset]. To make a
// fighter from the text that a referee pastes, see
// [example.com/riposte/ruleset/statblock].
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
//   - [example.com/riposte/ruleset/match] runs a fight between people over time,
//     with sealed choices, real dice, a referee and a log.
//
// None of those knows a ruleset. Yours plugs in the same way as these three, and
// [example.com/riposte/ruleset/ruletest] helps you test it.
//
// # See it run
//
// The folder examples has a terminal program, a browser table and a Discord bot,
// and docs has guides to embedding the library and to adding a ruleset.
package riposte
