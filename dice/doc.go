// Package dice rolls the dice of the Into the Odd family.
//
// These games read dice in three ways:
//
//   - A [Pool] of damage dice is thrown together and the highest is kept.
//     A Bonus die joins the pool; it is not added.
//   - A [Save] is a d20 that passes on an ability's score or under. A 1 always
//     passes and a 20 always fails. With advantage two are thrown and the better
//     is kept.
//   - In a [Contest] both sides save. A pass beats a fail, and of two passes the
//     higher roll wins.
//
// # Rollers
//
// All chance in Riposte comes from a [Roller], which the caller passes in.
//
//	Roller       Use                             Shared between goroutines
//	Crypto       play that nobody can predict    yes
//	NewSeeded    repeatable play, simulation     no; give each a Fork
//	FromSource   a math/rand/v2 source           if the source can be
//	FromIntN     any IntN method                 if the method can be
//	NewScript    tests, dice thrown by hand      no
//	Recorder     an audit trail, animation       no
//
// Every face that a Roller returns is checked, so a faulty Roller or a script
// that runs out gives an error and never a wrong result.
//
// # Notation
//
// "2d6" in an attack is two dice of which the highest counts; in the Scars table
// it is their sum. The text cannot tell which, so [Parse] is told.
package dice
