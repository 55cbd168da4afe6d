package bdp

import (
	"iter"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Context is the fight as a [Trait] sees it, for the length of one call. In a call for one rule, such as
// [Rules.Attack], the fight is only the fighters of that call. Read its fighters, and never change them.
//
// What Spend, Tire and Apply do takes effect once the roll, blow or save in hand is over. Where the rules only ask
// what would happen, as for an offer or the order of a clash, they do nothing, and Roll returns 0.
type Context struct {
	Self     *Fighter // who has the trait
	Declared bool     // their intention for this round is one of its Offers

	scene   *scene
	at      int
	trait   *Trait
	use     TraitUse
	effects []befalling
	err     error
}

// A befalling is an effect that is to be applied to the fighter at a position.
type befalling struct {
	effect ruleset.Effect
	on     int
}

// A TraitUse is a trait that has acted, whose it is, and what it did through its [Context].
type TraitUse struct {
	Who   story.Who `json:"who"`
	Trait string    `json:"trait"`

	Spent    int           `json:"spent,omitzero"` // uses
	Fatigue  int           `json:"fatigue,omitzero"`
	Rolls    []dice.Roll   `json:"rolls,omitzero"`
	Rerolled dice.SaveRoll `json:"rerolled,omitzero"` // the save that it had rolled again
	Said     string        `json:"said,omitzero"`
	Effects  []Affected    `json:"effects,omitzero"`
}

// Allies yields the others of their side who are Up and in the fight.
func (c *Context) Allies() iter.Seq[*Fighter] { return c.those(c.scene.cast[c.at].Side) }

// Foes yields those of the other side who are.
func (c *Context) Foes() iter.Seq[*Fighter] { return c.those(c.scene.cast[c.at].Side.Other()) }

func (c *Context) those(side dice.Side) iter.Seq[*Fighter] {
	return func(yield func(*Fighter) bool) {
		for i := range c.scene.cast {
			other := &c.scene.cast[i]
			if i != c.at && other.Side == side && other.present() && !yield(&other.Fighter) {
				return
			}
		}
	}
}

// position returns that of one of the fight's fighters. For any other, it is the trait's owner's.
func (c *Context) position(f *Fighter) int {
	for i := range c.scene.cast {
		if c.scene.fighter(i) == f {
			return i
		}
	}
	return c.at
}

// Between returns the range between two of the fight's fighters. Allies count as Close.
func (c *Context) Between(a, b *Fighter) Range { return c.scene.between(c.position(a), c.position(b)) }

// Roll has the trait's owner throw some dice, and returns their sum. It returns 0 if they cannot be thrown now, as when
// a match must wait for real dice, and after 100 throws, so that a die which explodes comes to an end.
func (c *Context) Roll(pool dice.Pool) int {
	const mostThrows = 100
	if c.scene.roller == nil || c.err != nil || len(c.use.Rolls) == mostThrows {
		return 0
	}
	var roll dice.Roll
	roll, c.err = pool.Sum(c.scene.roller, dice.Label{Who: c.Self.ID, For: c.trait.Name})
	c.use.Rolls = append(c.use.Rolls, roll)
	return roll.Value
}

// usedRule is the Rule of the condition that counts a trait's spent uses.
const usedRule = "Used"

// Spend spends one of the trait's Uses, and reports whether there was one left. The owner bears a condition of the
// trait's name, which counts them.
func (c *Context) Spend() bool {
	spent := c.Self.countOf(c.trait.Name, usedRule) + c.use.Spent
	for _, earlier := range c.scene.acted {
		if earlier.at == c.at && earlier.trait == c.trait {
			spent += earlier.use.Spent
		}
	}
	if spent >= c.trait.Uses {
		return c.trait.Uses == 0
	}
	c.use.Spent++
	return true
}

// Tire gives the owner a Fatigue, and reports whether they had a slot for it.
func (c *Context) Tire() bool {
	if c.Self.shared().FreeSlots() <= c.use.Fatigue {
		return false
	}
	c.use.Fatigue++
	return true
}

// Apply has an effect befall one of the fight's fighters. A condition that they have already is left as it is.
func (c *Context) Apply(e ruleset.Effect, on *Fighter) {
	const deepest = 3 // or effects that set each other off might never end
	if fight.Follows(e, on.Status) && c.scene.depth < deepest {
		e.ByBlow = true
		c.effects = append(c.effects, befalling{e, c.position(on)})
	}
}

// Say adds a sentence to the account.
func (c *Context) Say(sentence string) { c.use.Said = sentence }

func (s *scene) contextOf(i int, t *Trait) *Context {
	c := &Context{Self: s.fighter(i), scene: s, at: i, trait: t, use: TraitUse{Who: s.fighter(i).who(), Trait: t.Name}}
	c.Declared = s.intentions != nil && s.intentions[i].Trait == t.Name
	return c
}

// finish notes that the trait has acted, if it has changed what it was shown or has used the context.
func (c *Context) finish(changed bool) error {
	u := &c.use
	if changed || u.Spent+u.Fatigue+len(u.Rolls)+len(u.Said)+len(c.effects) > 0 {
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
		hook := hookOf(t)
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
		if c.use.Spent > 0 {
			spent := c.Self.countOf(c.trait.Name, usedRule) + c.use.Spent
			c.Self.bear(ruleset.Condition{Name: c.trait.Name, Rule: usedRule, Count: spent, UntilRested: c.trait.Daily})
		}
	}
	for _, c := range acted {
		for _, b := range c.effects {
			if err := s.follow(c.at, b.on, ruleset.ListOf(b.effect), &c.use.Effects); err != nil {
				return err
			}
		}
		*record = append(*record, c.use)
	}
	return nil
}
