// Package host runs a fight between people over time, for a chat bot, a tabletop or a terminal. It has no
// clock, network or database: your program calls it when something happens. All that goes in or comes out
// is text, plain structs or JSON.
//
// It imports no ruleset. Pass in the [Games]: riposte.Games has Riposte's own, each ruleset's
// package hosted makes one with your house rules, and [Define] makes one of any other.
// [Games.Start] begins a [Match] from stat blocks, and [Games.Open] goes on with whatever a
// store holds. With one game and a state of its own type, use [New], [Open] and [State].
//
// # Playing
//
// Each seat runs one or more fighters. Repeat two calls:
//
//   - [Match.View] or [Match.Brief] tells a seat what it may know, with its questions ready to draw.
//   - [Match.Answer] answers one. [Match.Use] answers with an effect that is not on offer, and
//     [Match.Preview] describes a spell while a player puts it together.
//
// A choice stays sealed until the last one is in. Then all are revealed and the round is played. It may
// stop on the way to ask for a decision, such as a reaction, or for a throw of real dice. Someone who
// is idle is asked nothing. If that leaves nobody to ask, the match plays the round by itself, and
// after 200 such rounds in a row it calls a stalemate.
//
// A question's id is never used again in that match, so a double click or an old button plays nothing.
// Ids do repeat between matches: send the match's own key along with them.
//
// # Who may call what
//
// The package does not know who your users are. Check that first, and then pass their seat to those
// calls, and to [Match.Preview], [Match.Odds] and [Match.Advise]. [Match.Play], [Match.Suggest], [Match.Refresh], [Match.Forget],
// [Match.Verify] and [Match.Sheets] are for your own code. The rest change the fight without a question,
// take no seat, and are for the referee alone. Seats, errors and stores are those of package match.
//
// # A campaign
//
// [Match.Sheets] returns the fighters as a fight leaves them, [Rest] cares for them,
// [WriteParty] and [ReadParty] store them, and an [Entrant] takes each into the next fight, of
// any game. [Match.Duel] starts a duel in the midst of a fight. To plan one, [Games.Odds] says how
// deadly it is, and [Games.Sweep] how many foes are fair.
package host
