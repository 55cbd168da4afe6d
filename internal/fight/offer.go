package fight

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/ruleset"
)

var english = ruleset.English()

// Offer describes a choice by the templates of an option that has its Key, and perhaps its
// HelpKey and With.
func Offer(choice any, o ruleset.Option) ruleset.Option {
	o.Text = fmt.Sprint(choice)
	o.Value = choice
	o.With = ruleset.Printable(o.With)
	return english.Offer(o)
}

// Forbid returns an option with why it is not allowed, unless that is nil. The wording is for a
// player: without the name of the error's kind, or quotes around names.
func Forbid(o ruleset.Option, why error) ruleset.Option {
	if why == nil {
		return o
	}
	text := why.Error()
	kind := errors.Unwrap(why)
	if kind != nil {
		text = strings.TrimPrefix(text, kind.Error()+": ")
	}
	o.Why = ruleset.Printable(strings.ReplaceAll(text, `"`, ""))
	return o
}

// Aim gives an option its target.
func Aim(o ruleset.Option, id int, name string) ruleset.Option {
	o.Target = &id
	o.Label = o.Action + ": " + name
	return o
}

// A Use is one way to use an action.
type Use struct {
	Special ruleset.Special
	Targets []int
}

// uses lists the ways that a member can use their actions. It calls roster only if they have any.
func uses(user ruleset.Member, roster func() []ruleset.Member) []Use {
	var uses []Use
	for _, s := range user.Character.Actions() {
		again := slices.ContainsFunc(uses, func(u Use) bool { return u.Special.Effect == s.Effect })
		if again { // such as a second potion of one kind
			continue
		}
		for _, targets := range aims(s, user, roster()) {
			uses = append(uses, Use{s, targets})
		}
	}
	return uses
}

// aims lists the ways to aim an action, each as the ids of its targets. Foes must be Up; allies may be down.
func aims(s ruleset.Special, user ruleset.Member, roster []ruleset.Member) [][]int {
	var ids []int
	for i := range roster {
		m := &roster[i]
		var fits bool
		switch s.Whom {
		case "self":
			fits = m.ID == user.ID
		case "one ally", "all allies":
			fits = m.Side == user.Side && !Gone(m.Character.Status)
		default:
			fits = m.Side != user.Side && m.Character.Status == ruleset.Up
		}
		if fits && !m.Aside {
			ids = append(ids, m.ID)
		}
	}
	if s.UpTo > 1 {
		return groups(ids, min(s.UpTo, len(ids)))
	}
	size := 1
	if strings.HasPrefix(s.Whom, "all ") {
		size = max(1, len(ids))
	}
	return slices.Collect(slices.Chunk(ids, size))
}

// groups lists the ways to pick so many ids. Where those are too many to offer, it has only runs of neighbours.
func groups(ids []int, size int) (all [][]int) {
	const most = 7 // ids, which makes up to 35 ways
	switch {
	case size == 0:
	case len(ids) > most && size < len(ids):
		for i := range len(ids) - size + 1 {
			all = append(all, ids[i:i+size])
		}
	case size == 1 || size == len(ids):
		return slices.Collect(slices.Chunk(ids, size))
	default:
		for _, rest := range groups(ids[1:], size-1) {
			all = append(all, append([]int{ids[0]}, rest...))
		}
		all = append(all, groups(ids[1:], size)...)
	}
	return all
}

// AimAll is Aim for any number of targets. With several, the option names them and has no Target.
func AimAll(o ruleset.Option, targets []int, names map[int]string) ruleset.Option {
	if len(targets) == 1 {
		return Aim(o, targets[0], names[targets[0]])
	}
	const most = 6
	var named []string
	for _, id := range targets[:min(len(targets), most)] {
		named = append(named, names[id])
	}
	if len(targets) > most {
		named = append(named, "…")
	}
	o.Label = strings.TrimSuffix(o.Action+": "+strings.Join(named, ", "), ": ")
	return o
}

// OfferUse describes a choice that uses one of a character's actions. Its help says what that
// does, with the uses that are left.
func OfferUse(choice any, user *ruleset.Character, e ruleset.Effect, targets []int, names map[int]string) ruleset.Option {
	o := Offer(choice, ruleset.Option{Key: "offer.use", With: e.Name})
	for _, s := range user.Actions() {
		if s.Effect != e {
			continue
		}
		o.Words = s.Explain()
		o.Help = o.Words.Text
		if s.Whom == "" || s.Whom == "one ally" {
			o = AimAll(o, targets, names)
		}
		break
	}
	return o
}

// Tags returns ids as text such as " #2 #5".
func Tags(ids []int) string {
	var text strings.Builder
	for _, id := range ids {
		text.WriteString(" #" + strconv.Itoa(id))
	}
	return text.String()
}
