package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Cast has the combatant with an id cast a spell at once, outside the order of a round. Any morale saves follow. React is
// asked as by [Rules.Round], here for a counterspell or a sacrifice, and may be nil.
//
// The throws are the spell's dice, and those of any counterspell; then the saves of each target; and then the saves
// of morale. In edition 1.32 a bolt's dice for damage come first, then that for Blast, and then that for piercing.
func (r Rules) Cast(roller dice.Roller, e Encounter, id int, s Spell, targets []int, react func(target Fighter, strikes []Strike) (Response, error)) (RoundOutcome, error) {
	x, err := r.begin(roller, e)
	if err != nil {
		return RoundOutcome{}, err
	}
	x.react = react
	in := Intention{Action: CastSpell, Spell: s, Targets: ruleset.ListOf(targets...)}
	i, err := x.ids.Find(id)
	if err == nil {
		err = x.check(i, &in)
	}
	if err != nil {
		return x.outcome(err)
	}
	before := x.muster()
	x.intentions[i] = in
	x.turns[i].acting = true
	if err := x.castSpell(i); err != nil {
		return x.outcome(err)
	}
	return x.outcome(x.aftermath(before))
}

// A casting is a spell as it is resolved.
type casting struct {
	*round
	by      int
	targets []int // those who are in reach
	record  *Casting
}

// castSpell resolves a combatant's spell, if that is their action. One that lapses costs nothing.
func (x *round) castSpell(i int) error {
	if !x.does(i, CastSpell) {
		return nil
	}
	in, f := &x.intentions[i], x.fighter(i)
	k := casting{round: x, by: i, record: &Casting{By: f.who(), Spell: in.Spell}}
	why := k.findTargets(in)
	switch {
	case !f.up():
		why = isDown
	case in.Spell.Kind != Miracle && f.checkDice(in.Spell.Dice) != nil:
		why = cannotPay
	}
	if why != "" {
		x.log.lapse(f, why)
		return nil
	}
	x.log.add(Incident{Spell: k.record})
	if in.Spell.Kind == Miracle {
		return k.workMiracle()
	}
	rival, response, err := k.askCounters()
	if err != nil {
		return err
	}
	return k.resolve(rival, response)
}

// findTargets keeps those whom the spell still reaches. If it has lost them all, it returns why.
func (k *casting) findTargets(in *Intention) (why string) {
	for id := range in.Targets.All() {
		j := k.ids.Of(id)
		f := k.fighter(j)
		switch {
		case fight.Gone(f.Status), !f.up() && (in.Spell.Kind == Trick || in.Spell.Kind == Bolt && !k.stillHelpless(j)):
			why = targetDown
		case k.between(k.by, j) > in.Spell.reach():
			why = outOfRange
		case in.Spell.Kind == Bolt && k.barred(k.by, j):
			why = isBarred
		default:
			k.targets = append(k.targets, j)
			k.record.On = append(k.record.On, f.who())
		}
	}
	k.record.Named = len(slices.Collect(in.Targets.All()))
	if k.targets != nil {
		return ""
	}
	return why
}

// counters lists the answers that a fighter can give to a spell. The first is to let it be.
func (s *scene) counters(f *Fighter) []Response {
	all := []Response{{Reaction: NoReaction}}
	for _, spell := range s.investments(f) {
		all = append(all, Response{Reaction: NoReaction, Counter: spell.Dice, PressOn: spell.PressOn})
	}
	return all
}

// askCounters asks each enemy who may try a counterspell, until one does.
func (k *casting) askCounters() (rival int, response Response, err error) {
	spell := k.record.Spell
	for j := range k.cast {
		f := k.fighter(j)
		able := k.threatens(j, k.by, Distant) && !f.idle() && !k.cast[j].Unaware && k.intentions[j].Action != CastSpell
		switch {
		case spell.Kind == OtherSpell || !able || f.shared().Magic() == 0 || f.laden():
		case k.computer != nil:
			response, err = k.computer.counter(k.round, k, j)
		case k.react != nil:
			response, err = k.react(*f, []Strike{{Attacker: *k.fighter(k.by), Spell: spell}})
		}
		if err == nil && response.Counter != 0 {
			counter := Spell{Kind: OtherSpell, Name: "counterspell", Dice: response.Counter, PressOn: response.PressOn}
			err = cmp.Or(counter.validate(nil), k.edition.checkSpell(&counter, 0), f.checkDice(counter.Dice))
		}
		if err != nil {
			return j, response, fmt.Errorf("the response of fighter %d: %w", f.ID, err)
		}
		if response.Counter != 0 {
			return j, response, nil
		}
	}
	return -1, Response{}, nil
}

// resolve rolls an arcane spell and any counterspell of the combatant at rival. Feedback comes last.
func (k *casting) resolve(rival int, response Response) (err error) {
	c := k.record
	c.Cost, err = invest(k.roller, k.fighter(k.by), c.Spell.Dice, c.Spell.PressOn)
	if err == nil && response.Counter > 0 {
		c.Counter, err = invest(k.roller, k.fighter(rival), response.Counter, response.PressOn)
	}
	if err != nil {
		return err
	}
	c.Cancelled = c.Counter.Roll.Value >= c.Cost.Roll.Value
	switch {
	case c.Cancelled:
	case c.Spell.Kind == Bolt:
		err = k.bolt()
	case c.Spell.Kind == Trick:
		err = k.trick()
	}
	if err == nil {
		err = k.feedBack(k.by, &c.Cost)
	}
	if err == nil && response.Counter > 0 {
		err = k.feedBack(rival, &c.Counter)
	}
	return err
}

// highFace is the lowest face of a Magic or Faith Die that costs more.
const highFace = 4

func d6s(n int) dice.Pool { return dice.D(slices.Repeat([]int{6}, n)...) }

// rollOf returns some faces of d6 as a roll.
func rollOf(faces []int) dice.Roll {
	roll := dice.Roll{Dice: d6s(len(faces)), Faces: dice.Showing(faces...)}
	for _, face := range faces {
		roll.Value += face
	}
	return roll
}

func facesOf(f dice.Faces) (faces []int) {
	for i := range f.Len() {
		faces = append(faces, f.At(i))
	}
	return faces
}

func count(faces []int, test func(face int) bool) (n int) {
	for _, face := range faces {
		if test(face) {
			n++
		}
	}
	return n
}

func isHigh(face int) bool { return face >= highFace }

// matching returns the faces that are the same as another.
func matching(faces []int) []int {
	return slices.DeleteFunc(slices.Clone(faces), func(face int) bool {
		return count(faces, func(other int) bool { return other == face }) == 1
	})
}

// invest has a fighter roll so many Magic Dice, and take their Fatigue.
func invest(roller dice.Roller, f *Fighter, n int, pressOn bool) (Investment, error) {
	var faces []int
	room := min(mostDice, f.shared().FreeSlots())
	for n > 0 {
		thrown, err := d6s(n).Each(roller, dice.Label{Who: f.ID, For: "Magic Dice"})
		if err != nil {
			return Investment{}, err
		}
		faces = append(faces, facesOf(thrown)...)
		n = 0
		if pressOn {
			n = min(room-len(faces), count(facesOf(thrown), func(face int) bool { return face == 6 }))
		}
	}
	spent := Investment{Who: f.who(), Roll: rollOf(faces), Fatigue: count(faces, isHigh), Feedback: rollOf(matching(faces)).Value}
	f.Fatigue += spent.Fatigue
	return spent, nil
}

// rolledAs makes the record of an effect with a set amount say which dice that came of.
func (a *Affected) rolledAs(roll dice.Roll) {
	a.Impact.Roll = roll
	a.Impact.Effect.Dice = roll.Dice
	a.Impact.Effect.Modifier -= roll.Value
}

// feedBack deals the feedback of the combatant at i to them, and if there is enough, to each enemy who is Close.
func (k *casting) feedBack(i int, spent *Investment) error {
	if spent.Feedback == 0 {
		return nil
	}
	struck := []int{i}
	for j := range k.cast {
		if spent.Feedback >= k.edition.magic.feedbackSpreads && k.threatens(j, i, Close) {
			struck = append(struck, j)
		}
	}
	e := ruleset.Effect{Name: "Feedback", Kind: ruleset.Damages, Modifier: spent.Feedback, IgnoresArmor: true}
	for _, j := range struck {
		a, err := k.affect(i, j, e, delivery{ability: ruleset.WIL, feedback: true})
		if err != nil {
			return err
		}
		a.rolledAs(rollOf(matching(facesOf(spent.Roll.Faces))))
		spent.Struck = append(spent.Struck, a)
		e.Words = "magic" // which the caster cannot be immune to
	}
	return nil
}

// bolt deals one roll to each target.
func (k *casting) bolt() error {
	s, faces := &k.record.Spell, facesOf(k.record.Cost.Roll.Faces)
	forDamage := len(faces) - k.edition.changeDice(s, k.record.Named)
	how, targets, bonus := delivery{ability: s.Ability}, k.targets, 0
	if k.edition.magic.diceHaveJobs {
		bonus = len(faces)
		others := faces[forDamage:]
		if s.Blast {
			targets = targets[:min(len(targets), others[0])]
			others = others[1:]
		}
		if s.Piercing {
			how.pierces = 1 + count(others[:1], isHigh)
		}
	} else {
		slices.SortFunc(faces, func(a, b int) int { return b - a })
	}
	for _, j := range targets {
		roll, added := rollOf(faces[:forDamage]), bonus
		if k.fighter(j).Detachment && !s.Blast {
			roll = rollOf([]int{slices.Max(faces[:forDamage])})
			added = 0
		}
		e := ruleset.Effect{Name: "Bolt", Kind: ruleset.Damages, Modifier: roll.Value + added, Words: strings.TrimSpace("magic " + s.Element)}
		a, err := k.send(k.by, j, e, how)
		if err != nil {
			return err
		}
		a.rolledAs(roll)
		a.Pushed = s.Force && k.fighter(j).up() && k.between(k.by, j) == Close && !a.Impact.Lapsed && a.Sacrifice == NoGear
		if a.Pushed {
			k.push(j, k.by)
		}
		k.record.Targets = append(k.record.Targets, a)
	}
	return nil
}

// trick has each target save against its manoeuvre.
func (k *casting) trick() error {
	s, faces := &k.record.Spell, facesOf(k.record.Cost.Roll.Faces)
	for _, j := range k.targets {
		f := k.fighter(j)
		save := f.saveOf(OtherSave, s.Ability)
		if k.edition.magic.tricksWeaken {
			save.Score = max(0, save.Score-2*(len(faces)-k.record.Named))
		} else {
			save.Difficulty = len(faces) + count(faces, isHigh)
		}
		a := Attempt{By: k.record.By, On: f.who(), Gambit: s.gambit(), Roll: k.record.Cost.Roll}
		a.Immune = f.Resists(ruleset.Effect{Name: "Trick", Words: "magic"})
		if !a.Immune {
			if err := k.resist(j, save, "the save against the trick", &a); err != nil {
				return err
			}
		}
		if a.Works && s.Trick == Shove {
			k.push(j, k.by)
		}
		k.record.Tricks = append(k.record.Tricks, a)
	}
	return nil
}

// workMiracle rolls the Faith Dice, lets the miracle do what it does, and takes its cost.
func (k *casting) workMiracle() error {
	f, c := k.fighter(k.by), k.record
	thrown, err := d6s(c.Spell.Dice).Each(k.roller, dice.Label{Who: f.ID, For: "Faith Dice"})
	if err != nil {
		return err
	}
	faces := facesOf(thrown)
	c.Cost = Investment{Who: c.By, Roll: rollOf(faces)}
	invocation := Invocation{Dice: len(faces), Sum: c.Cost.Roll.Value, Ability: c.Spell.Ability}
	for _, j := range k.targets {
		invocation.Targets = append(invocation.Targets, k.fighter(j))
	}
	t := k.miracle(f, c.Spell.Name)
	context := k.contextOf(k.by, taken{Trait: t, owner: t})
	t.Miracle(context, invocation)
	if err := context.finish(false); err != nil {
		return err
	}
	if err := k.settle(&c.Worked); err != nil {
		return err
	}
	c.Cost.WIL = min(f.WIL.Now, len(faces)+count(faces, isHigh))
	f.Character, err = f.Adjust(ruleset.WIL, -c.Cost.WIL)
	c.Status = f.Status
	return err
}
