// Package match has the parts of a fight between people over time that do not depend on how it is
// run: the [Game] that a ruleset implements, each [Seat], and the [Store] that keeps a log.
// Package host runs the match.
//
// # The log
//
// Each call that changes a match appends one line of JSON to a Store, such as a [File], before it
// returns. If that fails, nothing has changed. Several servers may share a store: one that finds
// itself behind catches up. [Summarize] tells how a saved match stands without opening it.
//
// A log holds sealed choices, hidden scores and any seed: show players their views, never the log.
package match
