package fight

import "example.com/riposte/ruleset"

// Forsaken reports whether the end of a fight leaves a living member to die, unless the foes take
// prisoners. That is so of one who is down or helpless with no ally to help, if a foe is left to finish
// them or they are Out. Foes who are all merciful spare them.
func Forsaken(m *ruleset.Member, roster []ruleset.Member) bool {
	if Gone(m.Character.Status) || standing(&m.Character) {
		return false
	}
	threatened, spared := m.Character.Status == ruleset.Out, true
	for i := range roster {
		other := &roster[i]
		if other.Side == m.Side && standing(&other.Character) {
			return false
		}
		if other.Side != m.Side {
			threatened = threatened || standing(&other.Character)
			spared = spared && other.Merciful
		}
	}
	return threatened && !spared
}

// standing reports whether a character is Up, and not helpless.
func standing(c *ruleset.Character) bool {
	for d := range c.Conditions.All() {
		if d.Helpless {
			return false
		}
	}
	return c.Status == ruleset.Up
}
