package ruleset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Period says when uses come back. With none, they do only when the referee names what has them: see [Care.Of].
type Period string

// The periods.
const (
	PerFight Period = "fight" // with the next fight
	PerDay   Period = "day"   // with a night's rest
)

var usesPhrase = regexp.MustCompile(`^(?:(?:(\d+)/)?([1-9]\d*) (uses?|times)|(once|twice))(?: (?:a|per|each) (fight|day))?$`)

// readUses takes a phrase such as "1/2 uses" or "once a day", and reports whether it is one.
func readUses(phrase string, uses *Score, per *Period) bool {
	m := usesPhrase.FindStringSubmatch(phrase)
	if m == nil || m[5] == "" && !strings.HasPrefix(m[3], "use") {
		return false
	}
	most := cmp.Or(m[2], map[string]string{"once": "1", "twice": "2"}[m[4]])
	*uses = Score{number(cmp.Or(m[1], most)), number(most)}
	*per = Period(m[5])
	return true
}

func writeUses(uses Score, per Period) string {
	text := uses.String() + " uses"
	if uses == (Score{1, 1}) {
		text = "1 use"
	}
	if per != "" {
		text += " a " + string(per)
	}
	return text
}

func checkUses(uses Score, per Period) error {
	switch {
	case uses.Max > MaxScore:
		return fmt.Errorf("it is %w of %d uses", ErrLimit, MaxScore)
	case !uses.valid():
		return fmt.Errorf("it cannot have %v uses", uses)
	case per != "" && (uses.Max == 0 || per != PerFight && per != PerDay):
		return fmt.Errorf("it cannot have %v uses a %.20s", uses, per)
	}
	return nil
}

// usedRule is the Rule of a condition that counts the spent uses of the weapon or the skill of its name.
const usedRule = "Used"

// givenAs tests for a condition of a name, but not for the count of spent uses that may share it.
func givenAs(name string) func(Condition) bool {
	return func(d Condition) bool { return d.Rule != usedRule && named(name)(d) }
}

// Spent returns how many uses of a weapon or a skill the character has spent.
func (c *Character) Spent(name string) int {
	for d := range c.Conditions.All() {
		if d.Rule == usedRule && strings.EqualFold(d.Name, name) {
			return d.Count
		}
	}
	return 0
}

// Spend counts one more use of a weapon or a skill. The count is a condition, which ends when the uses come back.
func (c *Character) Spend(name string, per Period) {
	d := Condition{Name: name, Rule: usedRule, Count: c.Spent(name) + 1, UntilRested: per == PerDay, UntilCured: per == ""}
	c.shed(func(old Condition) bool { return old.Rule == usedRule && named(name)(old) })
	c.Conditions = c.Conditions.With(d)
}

// UsesLeft returns those of one of the fighter's weapons, with any others of its name. It is -1 for one that needs none.
func (f *Fighter) UsesLeft(w *Weapon) (left int) {
	if w.Uses.Max == 0 {
		return -1
	}
	for _, other := range f.Weapons() {
		if strings.EqualFold(other.Name, w.Name) {
			left += other.Uses.Now
		}
	}
	return max(0, left-f.Spent(w.called()))
}

// Wear counts an attack with a weapon, if it has uses.
func (c *Character) Wear(w *Weapon) {
	if w.Uses.Max > 0 {
		c.Spend(w.called(), w.Per)
	}
}

func (w *Weapon) called() string { return cmp.Or(w.Name, "d"+strconv.Itoa(w.Dice.Largest())) }

// regain gives back all the uses of each special that passes a test, and returns their names.
func (c *Character) regain(test func(*Special) bool) (names []string) {
	if c.Specials.IsZero() {
		return nil
	}
	c.Specials = c.Specials.each(func(s *Special) {
		if s.Uses.Now < s.Uses.Max && test(s) {
			s.Uses.Now = s.Uses.Max
			names = append(names, s.Effect.Name)
		}
	})
	return names
}

// regain gives back the uses of the specials, weapons and skills that pass a test, and reports whether there were any.
func (r *recovery) regain(test func(name string, per Period) bool) bool {
	names := r.Character.regain(func(s *Special) bool { return test(s.Effect.Name, s.Per) })
	names = append(names, r.shed(func(d Condition) bool {
		return d.Rule == usedRule && (d.UntilRested && test(d.Name, PerDay) || d.UntilCured && test(d.Name, ""))
	})...)
	weapons := r.Weapons()
	for i := range weapons {
		w := &weapons[i]
		if w.Uses.Now < w.Uses.Max && test(w.Name, w.Per) {
			w.Uses.Now = w.Uses.Max
			names = append(names, w.called())
		}
	}
	r.Weapon = weapons[0]
	r.Spares = ListOf(weapons[1:]...)
	for _, name := range slices.Compact(names) {
		r.account.Say("uses_restored", r.name, name)
	}
	return names != nil
}
