package host

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// hurtOf returns all that a seat may know of a hidden fighter's wounds.
func hurtOf(c *ruleset.Character) string {
	wounded := c.STR.Now < c.STR.Max
	switch {
	case c.Status != ruleset.Up:
		return ""
	case wounded && c.HP.Now == 0:
		return "badly wounded"
	case wounded:
		return "wounded"
	case c.HP.Now == c.HP.Max:
		return "unhurt"
	case c.HP.Now == 0:
		return "flagging"
	}
	return "scratched"
}

// hiddenIDs is those who are hidden from one seat.
type hiddenIDs []int

// hiddenFrom returns who is hidden from a seat in entry n. One who has left is still hidden in the
// entries before that.
func (m *Match) hiddenFrom(seat, n int) hiddenIDs {
	return slices.DeleteFunc(slices.Clone(m.hidden), func(id int) bool {
		left := m.left[id] > 0 && m.left[id] <= n
		return left || m.runs(seat, id)
	})
}

func (h hiddenIDs) has(id int) bool { return slices.Contains(h, id) }

// throws keeps those that give nothing away: of the hidden, neither a save nor one that a secret tells of.
func (h hiddenIDs) throws(all []dice.Record, told ruleset.Account) (shown []dice.Record) {
	if len(h) == 0 {
		return slices.Clone(all)
	}
	for _, t := range all {
		tellsOf := func(e ruleset.Event) bool {
			return e.Secret && slices.ContainsFunc(e.Throws, func(r dice.Roll) bool { return r.Dice == t.Throw.Dice && r.Faces == t.Faces })
		}
		isSave := t.Throw.Read >= dice.PassOrFail
		if !h.has(t.Throw.Who) || !isSave && !slices.ContainsFunc(told, tellsOf) {
			t.Throw = ownPart(t.Throw)
			shown = append(shown, t)
		}
	}
	return shown
}

// ownPart leaves out the other side's save in a contest.
func ownPart(t dice.Throw) dice.Throw {
	return dice.Throw{Label: t.Label, Dice: t.Dice, Read: t.Read, Save: t.Save}
}

var english = ruleset.English()

// account builds one from what may be shown. An event that may concern someone hidden needs a Public wording, unless
// it is made of nothing but names and Riposte's own fixed words.
func (h hiddenIDs) account(a ruleset.Account, in *entry) ruleset.Account {
	if len(h) == 0 {
		return a
	}
	var shown ruleset.Account
	for _, e := range a {
		e.Public = cmp.Or(e.Public, english[e.Kind+".public"]) // an earlier release may have stored none
		switch {
		case !h.concerns(e), !e.Secret && (e.Public == "{text}" || h.onlyAttacker(e, in)):
			shown = append(shown, e)
		case e.Secret:
		case e.Public != "":
			shown = append(shown, public(e))
		case onlyWords(e):
			shown = append(shown, ruleset.Event{Kind: e.Kind, Text: e.Text, Values: e.Values, IDs: e.IDs, Key: e.Key, Parts: e.Parts})
		}
	}
	return shown
}

func (h hiddenIDs) concerns(e ruleset.Event) bool {
	for _, id := range e.IDs {
		if h.has(id) {
			return true
		}
	}
	return len(e.IDs) == 0
}

// onlyAttacker reports whether an event is a hidden fighter's blow on someone who is not hidden. Its roll, their
// Armor and the damage are all in the open, so its sum gives nothing more away.
func (h hiddenIDs) onlyAttacker(e ruleset.Event, in *entry) bool {
	_, isBlow := e.IDs["attacker"]
	victim, named := e.IDs["target"]
	if !named {
		victim = e.IDs["name"]
	}
	return isBlow && english[e.Kind] != "" && !h.has(victim) && !in.followsFromFoe(victim)
}

// followsFromFoe reports whether a fact of a fighter's may have been a [RelativeFact] when the entry was made.
func (e *entry) followsFromFoe(id int) bool {
	if e.before == nil {
		return true
	}
	sc, err := e.before.scene()
	return err != nil || slices.ContainsFunc(sc.panels()[id], func(t Term) bool { return t.Kind == RelativeFact })
}

// onlyWords reports whether an event has a template of Riposte's, and each value is a fighter's name or more of the like.
func onlyWords(e ruleset.Event) bool {
	for key, value := range e.Values {
		_, isName := e.IDs[key]
		isName = isName || key == "name"                                  // of a side
		isPhrase := e.Parts[key] != nil || english["phrase."+value] != "" // formats 1 to 3 stored no Parts
		if !isName && (!isPhrase || slices.ContainsFunc(e.Parts[key], func(part ruleset.Event) bool { return !onlyWords(part) })) {
			return false
		}
	}
	return english[cmp.Or(e.Key, e.Kind)] != ""
}

var templateKey = regexp.MustCompile(`\{(\w+)\}`)

// public words an event by its Public template, with only the values that it names.
func public(e ruleset.Event) ruleset.Event {
	// Whether damage took a sum to work out would tell of Armor.
	kind := strings.TrimSuffix(e.Kind, "_sum")
	shown := ruleset.Event{
		Kind: kind, Key: cmp.Or(e.Key, kind) + ".public", IDs: e.IDs,
		Values: map[string]string{}, Numbers: map[string]int{}, Parts: map[string]ruleset.Account{},
	}
	shown.Text = templateKey.ReplaceAllStringFunc(e.Public, func(braced string) string {
		key := strings.Trim(braced, "{}")
		n, isNumber := e.Numbers[key]
		if isNumber {
			shown.Numbers[key] = n
		}
		if e.Parts[key] != nil {
			shown.Parts[key] = e.Parts[key]
		}
		shown.Values[key] = cmp.Or(e.Values[key], strconv.Itoa(n))
		return shown.Values[key]
	})
	return shown
}
