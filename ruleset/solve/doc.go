// Package solve works out the odds and the best strategy of a fight between two
// who choose at the same time.
//
// [Solve] takes a [Game], such as duel.Game, and a starting state. It finds every
// state that can follow by calling the game's own rules with each reading of the
// dice, and then the mix of choices in each that no opponent can exploit. A win
// counts 1, a loss -1, and a draw or a fight without end 0.
//
// Solve once for a fight. [Solution.At] then looks up any of its states at no
// cost, from any goroutine. [Solution.Play] gives the odds under other strategies
// and [Solution.Reply] the best answer to one.
//
// # Computer opponents
//
// An [Opponent] is all that a host needs. It answers at once, and [Opponent.Think]
// makes it play better and gives the odds within a [Budget]: exact or
// simulated, always with their error.
//
// A [Strategy] is an opponent: [Random], [Always], [Solution.Strategy] for
// optimal play, or a [Learner]'s. [Strategy.Choose] is given the state and dice
// of its own, so it cannot see a sealed choice or disturb the fight's dice.
//
// # Larger fights
//
// For a melee or an encounter, [Simulate] plays many fights on all cores, and
// [Forecast] also tells who falls.
//
// # A faster way
//
// A game is solved faster if it is a [Stepper]. Embedding one of Riposte's
// games does not make it so, since its Play may differ: that interface says how to opt in.
//
// # Precision
//
// [Solve] samples nothing, and its results are float64. An [Opponent]'s may be
// simulated, and [Simulate] and [Forecast] always sample: each says how far off it may be.
//
// Among choices of equal worth, the side that is ahead
// prefers those that do not stall: to that end, and only in
// picking strategies, a round that leads back to where it began costs 1e-13 of
// the value. In the rare game where the leader can approach the value but not
// reach it, the strategies are within about 1e-6 of it. Odd Duel with both noticing
// and the unopposed dodge can be one.
package solve
