package computer

import (
	"math/bits"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// A sketch is what the computer notices of a fighter. Each part is a key, and none is 0.
type sketch struct {
	kind    uint64
	hp, str uint64 // each with the kind
	harms   uint64 // their status, conditions and the like, with the kind
	free    uint64 // slots
	health  uint64 // roughly
	whole   uint64 // all of these
}

func sketchOf(f *shortcut.Fighter, kind, freeSlots int) (s sketch) {
	c := &f.Character
	s.kind = mix(1, uint64(kind))
	s.hp = mix(s.kind, coarse(c.HP.Now))
	s.str = mix(s.kind, coarse(c.STR.Now))
	s.free = mix(1, uint64(min(freeSlots, 6)))
	s.health = mix(1+uint64(min(c.HP.Now+1, 8)/2), uint64(min(c.STR.Now, 16)/4))
	s.harms = mix(mix(s.kind, harmsOf(f)), uint64(c.Status))
	for d := range c.Conditions.All() {
		s.harms = mix(s.harms, shortcut.Key(d.Name, d.Count))
	}
	s.whole = mix(mix(s.hp, s.str), mix(s.free, s.harms))
	return s
}

// canAct reports whether a fighter is Up, and not idle.
func canAct(f *shortcut.Fighter) bool {
	return f.Status == ruleset.Up && !fight.Idle(&f.Character)
}

// harmsOf returns a bit for each thing besides a condition that may change how a fighter does.
func harmsOf(f *shortcut.Fighter) uint64 {
	c := &f.Character
	return shortcut.Bits(c.NextImpaired, c.NextEnhanced, c.Injuries > 0 || c.HurtArm, c.Wounds.Light > 0)
}

func seatOf(f *shortcut.Fighter) int { return max(0, f.Side.Seat()) }

// coarse gives large scores that are near each other the same number.
func coarse(score int) uint64 {
	dropped := max(0, bits.Len(uint(score))-4)
	return uint64(score >> dropped << dropped)
}

// mix makes one key of two.
func mix(a, b uint64) uint64 {
	key := (a ^ bits.RotateLeft64(b, 29)) * 0x9e3779b97f4a7c15
	return key ^ key>>32
}

// A situation is a move as a fighter comes to weigh it.
type situation struct {
	move       shortcut.Move
	me, target *sketch
	attackers  uint64 // their kinds, if it is made in answer to any
	weakest    bool   // no other fighter of the target's side who is Up has less HP and STR
	allies     int    // others who are aiming at the target
	numbers    uint64 // the fighter's side, and how many can act on each
}

const (
	aspects     = 19
	cellBits    = 12
	byAttackers = 8 // the aspect of who is asked, and who attacks
)

// cells is where a memory keeps what it knows of each aspect of a situation.
type cells [aspects]uint16

// cells lists the aspects of a situation, from those that many others share to those that few do.
func (s *situation) cells() (c cells) {
	me, target := s.me, s.target
	action := mix(s.move.Action, 0)
	if s.attackers != 0 {
		action = mix(action, 1)
	}
	own := mix(mix(action, s.move.With), me.kind)
	for i, key := range [aspects]uint64{
		action,
		own,
		mix(action, target.kind),
		mix(own, target.kind),
		mix(action, uint64(min(s.allies, 3))),
		mix(action, target.harms),
		mix(own, me.harms),
		mix(action, s.numbers),
		mix(own, s.attackers),
		mix(action, target.health),
		mix(action, me.health),
		mix(action, me.free),
		mix(action, target.hp),
		mix(action, target.str),
		mix(action, me.hp),
		mix(action, me.str),
		mix(action, target.whole),
		mix(action, me.whole),
		mix(action, shortcut.Bits(s.weakest)),
	} {
		c[i] = uint16(key >> (64 - cellBits))
	}
	return c
}
