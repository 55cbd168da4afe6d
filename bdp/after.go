package bdp

import (
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// AfterFight returns the encounter without what this game alone gives for the fight in hand: Bleeding,
// Shock, trips, dropped weapons and loading. It tells what has ended for the living. For their
// conditions, see ruleset.Character.AfterFight.
func (e Encounter) AfterFight() (Encounter, ruleset.Account) {
	next := e.clone()
	t := story.Teller{Roster: e.roster()}
	for i := range next.Combatants {
		f := &next.Combatants[i].Fighter
		for _, name := range f.endFight() {
			if f.Status != ruleset.Dead {
				t.Say("condition_ended", f.who(), ruleset.Phrase(name))
			}
		}
	}
	return next, t.Account
}

// endFight ends what lasts only for a fight, and returns the names of those that were harms.
func (f *Fighter) endFight() (ended notes) {
	ended.add(f.Bleeding > 0, "Bleeding")
	ended.add(f.Shocked || f.Reeling > 0, "Shock")
	ended.add(f.Tripped, "trip")
	f.Bleeding = 0
	f.Shocked = false
	f.Reeling = 0
	f.Tripped = false
	f.Disarmed = false
	f.Unloaded = false
	f.Drawn = false
	return ended
}
