package bestiary

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

var (
	bulkyWord = regexp.MustCompile(`(?i)(?:^|[(,] ?)bulky\b`)
	pettyWord = regexp.MustCompile(`(?i)(?:^|[(,] ?)petty\b`)
)

// A load is what a sheet's items fill of its inventory slots.
type load struct {
	slots, fatigue int
	names          map[string]bool
}

// add counts an item, and reports whether it is Fatigue and so no thing.
func (l *load) add(item node) (isFatigue bool) {
	name := strings.TrimSpace(cmp.Or(item.get("name").text, item.text, item.key))
	quantity, err := strconv.ParseUint(item.get("quantity").text, 10, 16)
	if err != nil {
		quantity = 1
	}
	if strings.EqualFold(name, "fatigue") {
		l.fatigue += int(quantity)
		return true
	}
	words := item.get("tags", "qualities").String() + ", " + name[max(0, strings.Index(name, "(")):]
	each, err := strconv.ParseUint(item.get("slots").text, 10, 8)
	switch {
	case record.Yes(item.get("bulky").text) || bulkyWord.MatchString(words):
		each = 2
	case record.Yes(item.get("weightless", "petty").text) || pettyWord.MatchString(words):
		each = 0
	case err != nil:
		each = 1
	}
	l.slots += int(each * quantity)
	if l.names == nil {
		l.names = map[string]bool{}
	}
	bare, _, _ := strings.Cut(name, "(")
	l.names[strings.ToLower(strings.TrimSpace(bare))] = true
	return false
}

// note adds the load to a block, but for what the rules count by themselves: the weapon in hand, and a shield.
func (l load) note(b *statblock.Block) {
	if l.slots+l.fatigue == 0 {
		return
	}
	f, _, err := b.Fighter(statblock.Options{AsWritten: true})
	if err != nil {
		return // they cannot fight
	}
	gear := l.slots
	if l.names[strings.ToLower(f.Weapon.Name)] {
		gear -= f.Hands()
	}
	if f.Shield && l.names["shield"] {
		gear--
	}
	fatigue := min(l.fatigue, f.FreeSlots())
	gear = min(gear, f.FreeSlots()-fatigue)
	if gear > 0 {
		b.Notes = append(b.Notes, fmt.Sprint(f.Gear+gear, " gear"))
	}
	if fatigue > 0 {
		b.Notes = append(b.Notes, fmt.Sprint(f.Fatigue+fatigue, " Fatigue"))
	}
}

// usesOf returns an item's uses or charges as a stat block has them, or "" if it has no limit.
func usesOf(item node) string {
	number := func(n node) int {
		value, _ := strconv.Atoi(n.text) // anything else counts as none
		return min(max(0, value), ruleset.MaxScore)
	}
	uses := item.get("uses", "charges", "numberOfUses")
	tags := strings.ToLower(item.get("tags").String())
	if strings.Contains(tags, "charges") {
		uses = item.get("charges")
	}
	now, most := number(uses), number(item.get("max_charges"))
	if uses.object {
		now, most = number(uses.get("value", "current")), number(uses.get("max"))
	}
	// Foundry writes 0 for no limit. Kettlewright tags what has one, so there 0 is spent.
	if isNumber(uses.text) && (strings.Contains(tags, "uses") || strings.Contains(tags, "charges")) {
		most = max(most, 1)
	}
	if now+most == 0 {
		return ""
	}
	return ruleset.Score{Now: now, Max: max(now, most)}.String() + " uses"
}
