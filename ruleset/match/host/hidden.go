package host

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

// A veil is the ids of those who are hidden from one seat.
type veil []int

// veil returns who is hidden from a seat in entry n. One who has left is still hidden in the
// entries before that.
func (m *Match) veil(seat, n int) veil {
	return slices.DeleteFunc(slices.Clone(m.hidden), func(id int) bool {
		left := m.left[id] > 0 && m.left[id] <= n
		return left || m.runs(seat, id)
	})
}

func (v veil) covers(id int) bool { return slices.Contains(v, id) }

// throws keeps those that give nothing away: of the hidden, neither a save nor one that a secret tells of.
func (v veil) throws(all []dice.Record, told ruleset.Account) (shown []dice.Record) {
	if len(v) == 0 {
		return slices.Clone(all)
	}
	for _, t := range all {
		tellsOf := func(e ruleset.Event) bool {
			return e.Secret && slices.ContainsFunc(e.Throws, func(r dice.Roll) bool { return r.Dice == t.Throw.Dice && r.Faces == t.Faces })
		}
		isSave := t.Throw.Read >= dice.PassOrFail
		if !v.covers(t.Throw.Who) || !isSave && !slices.ContainsFunc(told, tellsOf) {
			t.Throw = v.throw(t.Throw)
			shown = append(shown, t)
		}
	}
	return shown
}

// throw leaves out the other side's save in a contest.
func (veil) throw(t dice.Throw) dice.Throw {
	return dice.Throw{Label: t.Label, Dice: t.Dice, Read: t.Read, Save: t.Save}
}

// account keeps what gives no hidden score away. An event that may concern someone
// hidden is shown only if it has no number, or in its Public wording.
func (v veil) account(a ruleset.Account) ruleset.Account {
	if len(v) == 0 {
		return a
	}
	var shown ruleset.Account
	for _, e := range a {
		switch {
		case !v.concerns(e), e.Public == "{text}" && !e.Secret:
			shown = append(shown, e)
		case e.Secret:
		case !hasNumber(e):
			shown = append(shown, ruleset.Event{Kind: e.Kind, Text: e.Text, Values: e.Values, IDs: e.IDs, Key: e.Key, Parts: e.Parts})
		case e.Public != "":
			shown = append(shown, public(e))
		}
	}
	return shown
}

func (v veil) concerns(e ruleset.Event) bool {
	for _, id := range e.IDs {
		if v.covers(id) {
			return true
		}
	}
	return len(e.IDs) == 0
}

// hasNumber reports whether an event has a digit anywhere but in a fighter's name.
func hasNumber(e ruleset.Event) bool {
	text := e.Text
	for key, value := range e.Values {
		_, isName := e.IDs[key]
		if !isName {
			text += value
		}
	}
	for key := range e.IDs {
		text = strings.ReplaceAll(text, e.Values[key], "")
	}
	return strings.ContainsFunc(text, unicode.IsDigit)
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
