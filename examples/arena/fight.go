package main

import (
	"context"
	"flag"

	"example.com/riposte/bdp"
	"example.com/riposte/duel"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset/match"
)

// A fight is a game and its start, with their types hidden from the commands.
type fight interface {
	start(ctx context.Context, c *console, o *options) error
	resume(ctx context.Context, c *console, o *options, log match.Store) error
	replay(c *console, log match.Store) error
	odds(ctx context.Context, c *console, play string) error
}

// A setup makes a fight once the flags are parsed. With pair, the built-in fight
// is between two.
type setup func(c *console, blocks []string, pair bool) (fight, error)

// rulesets has, for each command, the function that adds its flags.
var rulesets = map[string]func(*flag.FlagSet) setup{"duel": duelFlags, "oddduel": oddDuelFlags, "bdp": bdpFlags}

// saved has a fight for each name that a log may give. The log has the rest.
var saved = map[string]fight{
	duel.Game{}.Name():         newPair(duel.Game{}, duel.State{}),
	oddduel.Game{}.Name():      newPair(oddduel.Game{}, oddduel.State{}),
	oddduel.MeleeGame{}.Name(): meleeFight(oddduel.MeleeGame{}, oddduel.Melee{}),
	bdp.Game{}.Name():          newPair(bdp.Game{}, bdp.State{}),
	bdp.EncounterGame{}.Name(): encounterFight(bdp.EncounterGame{}, bdp.Encounter{}),
}

// A bout is the part of a fight that is the same for two fighters and for many.
type bout[S, C, O any] struct {
	game     match.Game[S, C, O]
	state    S
	computer func(ctx context.Context, c *console, g match.Game[S, C, O], s S, play string) (*computer[S, C], error)
}
