package auto

import (
	"math"

	"example.com/riposte/bdp"
	"example.com/riposte/internal/tactics"
	"example.com/riposte/ruleset"
)

// React returns the computer's way of choosing a reaction. It keeps its gear.
func React(rules bdp.Rules) func(bdp.Fighter, []bdp.Strike) (bdp.Response, error) {
	return func(target bdp.Fighter, strikes []bdp.Strike) (bdp.Response, error) {
		best := bdp.Response{Reaction: bdp.NoReaction}
		if len(strikes) > 0 && strikes[0].Gambit != (bdp.Gambit{}) {
			return bdp.Response{Reaction: bdp.FightBack}, nil
		}
		if target.NPC && target.Knows == (ruleset.Known{}) {
			return best, nil
		}
		most := float32(math.Inf(-1))
		for _, option := range rules.Reactions(target, strikes...) {
			if !option.Legal {
				continue
			}
			score := weigh(&target, strikes, option.Choice) - tiredness(rules, &target, option.Choice.Reaction)
			if score > most {
				best = option.Choice
				most = score
			}
		}
		return best, nil
	}
}

// tiredness is what a reaction's Fatigue costs. The last slot is dear, since with none
// free damage skips HP.
func tiredness(rules bdp.Rules, f *bdp.Fighter, r bdp.Reaction) float32 {
	if !rules.Tires(*f, r) {
		return 0
	}
	free := float32(bdp.MaxSlots - f.Slots())
	return 0.6 / (free * free)
}

// weigh returns how far a response takes an attacker toward falling, less how far the
// attacks take the target.
func weigh(me *bdp.Fighter, strikes []bdp.Strike, r bdp.Response) float32 {
	incoming := tactics.Nothing()
	for i := range strikes {
		if r.Reaction == bdp.Parry && i == r.Against {
			continue
		}
		by := &strikes[i].Attacker
		pool, _ := attackOf(by, me)
		if r.Reaction.Meets(strikes[i]) {
			pool = ruleset.PowerOf(true, by.Detachment && !me.Detachment).Join(poolOf(by))
		}
		incoming = incoming.With(pool)
	}
	self := tactics.NewMark(&me.Character, me.Worn()+me.ExtraArmor, 1)
	taken := self.Worth(&incoming)
	rival := &strikes[r.Against].Attacker
	share := 1 / float32(len(strikes)) // felling one of several ends only part of the danger
	switch r.Reaction {
	case bdp.FightBack:
		pool, _ := attackOf(me, rival)
		mark := tactics.NewMark(&rival.Character, rival.Worn(), 1)
		return (1-taken)*share*mark.Gain(pool) - taken
	case bdp.Parry:
		return share*parry(me, rival) - parry(rival, me) - taken
	default:
		return -taken
	}
}

// parry returns how far a Parry takes the loser toward death, if by is the winner.
func parry(by, on *bdp.Fighter) (worth float32) {
	mine, _ := attackOf(by, on)
	theirs, _ := attackOf(on, by)
	own, other := tactics.Nothing().With(mine), tactics.Nothing().With(theirs)
	for face := 2; face <= tactics.Faces; face++ {
		lost := float32(max(0, face-on.Worn())) / float32(on.STR.Now)
		if lost < 1 {
			lost *= 0.8 // there is no save to fail
		}
		worth += own.Chance(face) * other[face-1] * min(1, lost)
	}
	return worth
}
