package bdp

import "example.com/riposte/ruleset"

func (s *scene) contextOf(i int, t taken) *Context {
	c := &Context{Self: s.fighter(i), Word: t.word, scene: s, at: i, trait: t.owner}
	c.use = TraitUse{Who: c.Self.who(), Trait: c.trait.Name}
	if t.borne != nil {
		c.Borne = *t.borne
	}
	c.Declared = s.intentions != nil && s.intentions[i].Trait == c.trait.Name && t.borne == nil
	return c
}

// finish notes that the trait has acted, if it has changed what it was shown or has used the context. That it has only
// spent a use or counted is not told.
func (c *Context) finish(changed bool) error {
	u := &c.use
	c.told = changed || u.Fatigue+len(u.Rolls)+len(u.Said)+len(u.Gave)+len(c.effects) > 0
	if c.told || u.Spent+len(c.changes) > 0 {
		c.scene.acted = append(c.scene.acted, c)
	}
	return c.err
}

// A subject is what a hook is shown. Its method limit brings what the hook has done within the rules.
type subject[T any] interface {
	*T
	limit()
}

// consult shows something to one hook of each trait of the fighter at i, and returns it as they leave it.
func consult[T comparable, P subject[T]](s *scene, i int, hookOf func(*Trait) func(*Context, *T), shown T) (T, error) {
	for t := range s.traitsOf(i) {
		hook := hookOf(t.Trait)
		if hook == nil {
			continue
		}
		c, changed := s.contextOf(i, t), shown
		hook(c, &changed)
		P(&changed).limit()
		if err := c.finish(changed != shown); err != nil {
			return shown, err
		}
		shown = changed
	}
	return shown, nil
}

// suppose calls a function that only asks what would happen. No trait that it consults rolls or acts.
func (s *scene) suppose(ask func()) {
	roller, acted := s.roller, len(s.acted)
	s.roller = nil
	ask()
	s.roller = roller
	s.acted = s.acted[:acted]
}

// settle carries out what traits have done through their contexts, and appends each to a record.
func (s *scene) settle(record *[]TraitUse) error {
	acted := s.acted
	s.acted = nil
	s.depth++
	defer func() { s.depth-- }()
	for _, c := range acted {
		c.Self.Fatigue += c.use.Fatigue
		per := ruleset.PerFight
		if c.trait.Daily {
			per = ruleset.PerDay
		}
		for range c.use.Spent {
			c.Self.Spend(c.trait.Name, per)
		}
		for _, change := range c.changes {
			change()
		}
	}
	for _, c := range acted {
		for _, b := range c.effects {
			if err := s.follow(c.at, b.on, ruleset.ListOf(b.effect), &c.use.Effects); err != nil {
				return err
			}
		}
		if c.told {
			*record = append(*record, c.use)
		}
	}
	return nil
}
