package riposte

import (
	bdpgames "example.com/riposte/bdp/hosted"
	"example.com/riposte/duel"
	duelgames "example.com/riposte/duel/hosted"
	"example.com/riposte/oddduel"
	oddgames "example.com/riposte/oddduel/hosted"
	"example.com/riposte/ruleset/combat"
	combatgames "example.com/riposte/ruleset/combat/hosted"
	"example.com/riposte/ruleset/match/host"
)

// Games returns Riposte's games for package host, by these names:
//
//	fight    the ordinary fight
//	duel     Push, Parry, Feint, between two
//	oddduel  Odd Duel
//	bdp      Block, Dodge, Parry, with the skills
//
// Append your own, or leave some out. Each comes from the package hosted under its ruleset,
// which also takes your house rules or traits.
func Games() host.Games {
	return host.Games{
		combatgames.Fight(combat.Rules{}),
		duelgames.Duel(duel.Game{}),
		oddgames.Melee(oddduel.MeleeGame{Rules: oddduel.Rules{Regroup: true}}),
		bdpgames.Encounter(),
	}
}
