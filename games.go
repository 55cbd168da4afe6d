package riposte

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// Games returns Riposte's games for package host, by these names:
//
//	fight           the ordinary fight, between sides
//	duel            Push, Parry, Feint, between two
//	oddduel         Odd Duel, between two
//	oddduel.melee   Odd Duel, between sides
//	bdp.encounter   Block, Dodge, Parry as it is played, with the skills
//	bdp             the same between two, with reactions sealed before each round
//
// Append your own, or leave some out.
func Games() host.Games {
	return host.Games{fightGame(), duelGame(), oddDuelGame(), meleeGame(), encounterGame(), sealedGame()}
}

// The optional rules that several games have.
var (
	scarsRule    = host.Rule{Key: "scars", Title: "Scars", Help: "A blow that takes a player character to exactly 0 HP leaves a Scar."}
	noMoraleRule = host.Rule{Key: "no_morale", Title: "No morale", Help: "NPCs make no WIL save to keep from fleeing when they take losses."}
)

// A maker is a ruleset's FromBlock.
type maker[F any] func(statblock.Block, statblock.Options) (F, ruleset.Account, error)

// enter makes an entrant's fighter, whose character is where the last argument says.
func enter[F any](from maker[F], e host.Entrant, b statblock.Block, character func(*F) *ruleset.Character) (F, ruleset.Account, error) {
	f, assumed, err := from(b, statblock.Options{Attack: e.Attack, NPC: e.NPC, Abilities: e.Dice})
	c := character(&f)
	c.Impaired = e.Impaired
	c.Enhanced = e.Enhanced
	return f, assumed, err
}

// terms lists the actions of some options, with their help.
func terms(options []ruleset.Option) []host.Term {
	list := make([]host.Term, len(options))
	for i, o := range options {
		list[i] = host.Term{Name: o.Action, Help: o.Help}
	}
	return list
}

// facts is what a fighter's panel shows.
type facts []host.Term

func (f *facts) add(name string, value any) {
	*f = append(*f, host.Term{Name: name, Help: ruleset.Printable(fmt.Sprint(value))})
}

// when adds a condition that holds, with what it does.
func (f *facts) when(holds bool, name, help string) {
	if holds {
		f.add(name, help)
	}
}

// conditions adds those that any character can have.
func (f *facts) conditions(c *ruleset.Character) {
	f.when(c.Impaired, "Impaired", "attacks roll a d4")
	f.when(c.Enhanced, "Enhanced", "attacks roll a d12")
	f.when(c.NextImpaired, "Impaired once", "the next attack rolls a d4")
	f.when(c.NextEnhanced, "Enhanced once", "the next attack rolls a d12")
	f.when(c.Deprived, "Deprived", "cannot be healed")
	f.when(c.Doomed, "Doomed", "dies on failing a Critical Damage save")
}

// qualities words what a weapon does besides its dice.
func qualities(modifier int, blast, ignoresArmor bool, hurts ruleset.Stat) string {
	var text string
	if modifier != 0 {
		text += fmt.Sprintf(", %+d damage", modifier)
	}
	if blast {
		text += ", Blast"
	}
	if ignoresArmor {
		text += ", ignores Armor"
	}
	if hurts != 0 {
		text += ", hurts " + hurts.String()
	}
	return text
}

const detachmentHelp = "a large group: its attacks are Enhanced and Blast, and those on it Impaired"

// affectPair applies an effect to one or both of two characters, as in an ordinary fight
// but with no morale.
func affectPair[S, C, O any](g match.Game[S, C, O], r dice.Roller, s S, e ruleset.Effect, targets []int, d ruleset.Damage) (S, ruleset.Account, error) {
	if err := fight.Aims(e, targets); err != nil {
		return s, nil, err
	}
	for _, seat := range targets {
		if err := fight.Seat(seat); err != nil {
			return s, nil, err
		}
	}
	roster := g.Roster(s)
	t := fight.NewTeller(roster)
	for _, seat := range targets {
		c := roster[seat].Character
		d.Armor = c.Worn()
		c, impact, err := e.Resolve(r, seat, seat, c, d)
		if err == nil {
			s, err = g.Correct(s, seat, c)
		}
		if err != nil {
			return s, nil, err
		}
		t.Impact(impact)
	}
	return s, t.Account, nil
}
