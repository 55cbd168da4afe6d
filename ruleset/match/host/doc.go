// Package host is a match without type parameters, for a program that offers several
// games: a chat bot, a tabletop, a terminal. All that goes in or comes out is text,
// plain structs or JSON.
//
// It knows no ruleset. Pass in the [Games]: riposte.Games has Riposte's own, and
// [Define] adds yours. [Games.Start] begins a fight from stat blocks, and [Games.Open]
// goes on with whatever a store holds. Then:
//
//   - [Match.View] tells a seat what it may know, with its questions ready to draw.
//   - [Match.Answer] answers one, and [Match.Use] answers with an effect.
//   - [Match.Play] lets the computer answer for a seat.
//   - [Match.Odds] says who is likely to win, and makes the computer play better.
//
// The other methods are the referee's. Seats, questions, errors and the log are those
// of package match, whose Summarize lists saved matches cheaply.
package host
