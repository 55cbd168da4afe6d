package bdp

import (
	"cmp"
	"iter"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Context is the fight as a [Trait] sees it, for the length of one call. In a call for one rule, such as
// [Rules.Attack], the fight is only the fighters of that call. Read its fighters, and never change them.
//
// What Spend, Tire, Apply, Give and SetCount do takes effect once the roll, blow or save in hand is over. Where the rules only ask
// what would happen, as for an offer or the order of a clash, they do nothing, and Roll returns 0.
type Context struct {
	Self     *Fighter // who has the trait
	Word     string   // what they chose it for, as in "Elemental (fire)"
	Declared bool     // their intention for this round is one of its Offers

	Borne ruleset.Condition // in a hook of a Trait's Condition: the one that they bear

	scene   *scene
	at      int
	trait   *Trait
	use     TraitUse
	effects []befalling
	changes []func()
	told    bool // the account is to say that it acted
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
	Gave     []Gift        `json:"gave,omitzero"`
}

// A Gift is a condition that a trait has given.
type Gift struct {
	To        story.Who         `json:"to"`
	Condition ruleset.Condition `json:"condition"`
}

// Party yields all of their side who are neither dead, fled nor away, with themself.
func (c *Context) Party() iter.Seq[*Fighter] {
	return func(yield func(*Fighter) bool) {
		for i := range c.scene.cast {
			other := &c.scene.cast[i]
			there := !fight.Gone(other.Fighter.Status) && !other.Aside
			if other.Side == c.scene.cast[c.at].Side && there && !yield(&other.Fighter) {
				return
			}
		}
	}
}

// Attackers returns all who make the attack in hand together, in the order in which they roll.
func (c *Context) Attackers() (all []*Fighter) {
	for _, st := range c.scene.gang {
		all = append(all, c.scene.fighter(st.by))
	}
	return all
}

// Intention returns what they have declared for this round, if there is a round.
func (c *Context) Intention() Intention {
	if c.scene.intentions == nil {
		return Intention{}
	}
	return c.scene.intentions[c.at]
}

// Attacks returns an attack on each foe whom they can reach in this turn, for a trait to offer. It is with the
// weapon in hand for 0, and otherwise as [Intention.Spare] says.
func (c *Context) Attacks(spare int) (all []Intention) {
	me, err := c.Self.Draw(spare)
	if err != nil || !me.loaded() {
		return nil
	}
	for foe := range c.Foes() {
		in := Intention{Action: Attack, Target: foe.ID, Spare: spare}
		at := c.Between(c.Self, foe)
		if at > me.reach() {
			in.Before = Advance
		}
		if at <= me.reach()+1 {
			all = append(all, in)
		}
	}
	return all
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

// Spend spends one of the trait's Uses, and reports whether there was one left. The owner bears a condition of the
// trait's name, which counts them.
func (c *Context) Spend() bool {
	left := c.Unspent()
	if left && c.trait.Uses > 0 {
		c.use.Spent++
	}
	return left
}

// Unspent reports whether the trait has a use left.
func (c *Context) Unspent() bool {
	spent := c.Self.Spent(c.trait.Name) + c.use.Spent
	for _, earlier := range c.scene.acted {
		if earlier.at == c.at && earlier.trait == c.trait {
			spent += earlier.use.Spent
		}
	}
	return spent < c.trait.Uses || c.trait.Uses == 0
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

// Give has one of the fight's fighters bear a condition, in place of any with its Name and Other. While they do, the
// hooks of the trait's Condition are theirs.
func (c *Context) Give(d ruleset.Condition, to *Fighter) {
	d = c.Ruled(d)
	c.err = cmp.Or(c.err, ruleset.Effect{Name: d.Name, Gives: ruleset.ListOf(d)}.Validate())
	bearer := c.scene.fighter(c.position(to))
	c.use.Gave = append(c.use.Gave, Gift{bearer.who(), d})
	c.changes = append(c.changes, func() {
		bearer.drop(func(old ruleset.Condition) bool {
			return old.Name == d.Name && old.Rule == d.Rule && old.Other == d.Other
		})
		bearer.Conditions = bearer.Conditions.With(d)
		c.scene.skilled = true
	})
}

// Ruled returns a condition as [Context.Give] would give it, for an effect to give instead. With no Name, it has the trait's.
func (c *Context) Ruled(d ruleset.Condition) ruleset.Condition {
	d.Name = cmp.Or(d.Name, c.trait.Name)
	if c.trait.Condition != nil {
		d.Rule = traitRule + c.trait.Name
	}
	return d
}

// SetCount changes the Count of the condition that is Borne, on any fighter who bears the like. At 0 it ends.
func (c *Context) SetCount(on *Fighter, n int) {
	bearer := c.scene.fighter(c.position(on))
	c.changes = append(c.changes, func() {
		d, had := bearer.drop(func(d ruleset.Condition) bool { return d.Name == c.Borne.Name && d.Rule == c.Borne.Rule })
		d.Count = n
		if had && n > 0 {
			bearer.Conditions = bearer.Conditions.With(d)
		}
	})
}

// Say adds a sentence to the account.
func (c *Context) Say(sentence string) { c.use.Said = sentence }
