package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// saveOf returns a save of the fighter's, as it is before any trait.
func (f *Fighter) saveOf(purpose Purpose, ability ruleset.Stat) Save {
	return Save{
		Who: f, For: purpose, Ability: ability, Score: f.Score(ability).Now,
		Advantage: f.Edge == dice.Advantage, Disadvantage: f.Edge == dice.Disadvantage,
	}
}

func (s *Save) dice() dice.Save {
	save := dice.Save{Score: s.Score, Difficulty: s.Difficulty}
	switch {
	case s.Advantage && !s.Disadvantage:
		save.Edge = dice.Advantage
	case s.Disadvantage && !s.Advantage:
		save.Edge = dice.Disadvantage
	}
	return save
}

// reels reports whether Shock makes the fighter fail a save, and uses that up.
func (f *Fighter) reels(ability ruleset.Stat) bool { return ability == ruleset.DEX && f.end(Reeling) }

// save makes a save of the fighter at i. One that Shock makes them fail is the zero value.
func (s *scene) save(i int, save Save, what string) (dice.SaveRoll, error) {
	if save.Who.reels(save.Ability) {
		return dice.SaveRoll{}, nil
	}
	return s.rollSave(i, save, dice.Label{Who: save.Who.ID, For: what})
}

func (s *scene) rollSave(i int, save Save, l dice.Label) (dice.SaveRoll, error) {
	save, err := s.consultSide(i, onSave, save)
	if err != nil || save.Pass != save.Fail {
		return dice.SaveRoll{Save: save.dice(), Passed: save.Pass}, err
	}
	roll, err := save.dice().Roll(s.roller, l)
	if err != nil || !s.skilled {
		return roll, err
	}
	save.Passed = roll.Passed
	save.Again = false
	after, err := s.consultSide(i, afterSave, save)
	if err != nil || !after.Again {
		return roll, err
	}
	s.acted[len(s.acted)-1].use.Rerolled = roll
	return save.dice().Roll(s.roller, l)
}

func onSave(t *Trait) func(*Context, *Save) { return t.OnSave }

// afterSave returns that hook of a trait. Once one has had the save rolled again, no other is called.
func afterSave(t *Trait) func(*Context, *Save) {
	if t.AfterSave == nil {
		return nil
	}
	return func(c *Context, save *Save) {
		if !save.Again {
			t.AfterSave(c, save)
		}
	}
}

// consultSide shows a save of the fighter at i to their own traits, and then to those of each ally who is Up.
func (s *scene) consultSide(i int, hookOf func(*Trait) func(*Context, *Save), save Save) (_ Save, err error) {
	if !s.skilled {
		return save, nil
	}
	save, err = consult(s, i, hookOf, save)
	for j := 0; j < len(s.cast) && err == nil; j++ {
		if j != i && s.cast[j].Side == s.cast[i].Side && s.cast[j].present() {
			save, err = consult(s, j, hookOf, save)
		}
	}
	return save, err
}

// A saver is a ruleset.Saver for the fighter at a position, so that traits see the saves that package ruleset calls for.
type saver struct {
	dice.Roller
	scene *scene
	at    int
}

func (s *scene) rollerOf(i int) dice.Roller {
	if !s.skilled {
		return s.roller
	}
	return saver{s.roller, s, i}
}

func (v saver) Save(called dice.Save, ability ruleset.Stat, l dice.Label) (dice.SaveRoll, error) {
	save := Save{Who: v.scene.fighter(v.at), Ability: ability, Score: called.Score, Difficulty: called.Difficulty}
	save.Advantage = called.Edge == dice.Advantage
	save.Disadvantage = called.Edge == dice.Disadvantage
	if l.For == ruleset.CriticalSave {
		save.For = CriticalSave
	}
	return v.scene.rollSave(v.at, save, l)
}
