package bestiary

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

var (
	weaponName = regexp.MustCompile(`(?i)^([^().]*?) *\((\d*[dkwкд]\d+[^()]*)\)$`) // "Needle (d6)", with the die in any language
	onlyDice   = regexp.MustCompile(`(?i)^\(?\d*d\d+(?: ?[-+/] ?\d*d?\d+)*(?: damage)?\)?$`)
	armorTag   = regexp.MustCompile(`(?i)^\+?(\d) armou?r$`)
	carried    = regexp.MustCompile(`(?i)^(?:items|inventory|gear|equipment|slots)$`)
)

// A kit is a fighter's fields, with what their items add.
type kit struct {
	keys           record.Keys
	fields, stowed []record.Field

	// Foundry and Kettlewright work Armor out from the items that are worn, and what they store may be stale.
	foundry   bool
	onlyItems bool // the stored Armor does not count; otherwise the higher of the two does
	worn      float64
	override  string // stands in place of both
}

func (k *kit) add(role record.Role, value string) {
	k.fields = append(k.fields, record.Field{Role: role, Value: value})
}

func (k *kit) remark(key, value string) {
	k.fields = append(k.fields, record.Field{Role: record.Remark, Key: key, Value: value})
}

// all returns the fields, with the weapons in hand before those that are stowed.
func (k *kit) all() []record.Field {
	at := slices.IndexFunc(k.fields, func(f record.Field) bool { return f.Role == record.Armor && isNumber(f.Value) })
	armor := min(k.worn, ruleset.MaxWorn)
	if at >= 0 && !k.onlyItems {
		stored, _ := strconv.ParseFloat(k.fields[at].Value, 64) // it is a number
		armor = max(armor, stored)
	}
	total := cmp.Or(k.override, fmt.Sprint(armor))
	if at >= 0 {
		k.fields[at].Value = total
	} else if total != "0" {
		k.add(record.Armor, total)
	}
	return append(k.fields, k.stowed...)
}

// unpack reads what a list or an object holds, however deep, as part of a field.
func (k *kit) unpack(n node, field record.Field) {
	own := node{key: n.key, children: n.own()}
	var keys []record.Field
	for _, c := range own.children {
		keys = append(keys, k.keys.Field(c.key, ""))
	}
	isAttack := field.Role == record.Attack
	switch {
	case record.Has(keys, record.HP): // a companion's weapons are not this fighter's
		k.remark(field.Key, n.String())
	case own.get("name").text != "" || record.Has(keys, record.Damage):
		k.item(own, isAttack)
	case n.children != nil:
		for _, c := range n.children {
			k.unpack(c, field)
		}
	case isAttack && n.key != "": // "bite: d8"
		k.add(record.Attack, record.Literal(n.key)+" ("+n.text+")")
	case carried.MatchString(field.Key) && weaponName.MatchString(n.text):
		k.stowed = append(k.stowed, record.Field{Role: record.Attack, Value: n.text})
	case n.key == "" && field.Role != record.Other:
		field.Value = n.String()
		k.fields = append(k.fields, field)
	default:
		k.remark(field.Key, node{children: []node{n}}.String())
	}
}

// An item is a weapon, a piece of armor, or anything else with a name.
type item struct {
	isAttack        bool // it stands among the attacks
	dice, tags      []string
	modifier, armor string
	rest            node // what is only kept as a note
}

func (k *kit) item(n node, isAttack bool) {
	name := cmp.Or(n.get("name").text, n.key)
	container := n.get("location").text // in Kettlewright, 0 is the character's own
	k.onlyItems = k.onlyItems || isNumber(container)
	if isNumber(container) && container != "0" {
		k.remark(name, "not carried")
		return
	}
	it := item{isAttack: isAttack}
	k.readItem(&it, n)
	inName := weaponName.FindStringSubmatch(name)
	if inName != nil && it.dice == nil {
		it.dice = inName[2:]
	}
	if inName != nil {
		name = inName[1]
	}
	equipped := n.get("equipped").text
	k.wear(&it, name, equipped)
	if it.dice == nil {
		k.remark(name, cmp.Or(strings.Trim(strings.Join(it.tags, ", ")+", "+it.rest.String(), ", "), it.unsaid(name)))
		return
	}
	inside := strings.Join(it.dice, " or ") + it.modifier
	for _, tag := range it.tags {
		inside += ", " + record.Literal(tag)
	}
	attack := record.Field{Role: record.Attack, Value: record.Literal(name) + " (" + inside + ")"}
	if isAttack || equipped == "true" {
		k.fields = append(k.fields, attack)
	} else {
		k.stowed = append(k.stowed, attack)
	}
	k.remark(name, it.rest.String())
}

// unsaid returns the note on an item that has nothing else to say, unless it was put to use.
func (it *item) unsaid(name string) string {
	if it.armor != "" || strings.EqualFold(name, "shield") {
		return ""
	}
	return "carried"
}

func (k *kit) wear(it *item, name, equipped string) {
	points, _ := strconv.ParseFloat(it.armor, 64) // it is a number, or empty
	inUse := equipped == "true" || equipped == "" && !k.foundry
	if inUse && strings.EqualFold(name, "shield") {
		k.add(record.Note, "shield")
	}
	switch {
	case points == 0:
	case !inUse:
		it.rest.text = it.armor + " Armor, not worn"
	case k.foundry || k.onlyItems:
		k.worn += points
	default: // it counts unless the fighter has a total
		k.add(record.Line, fmt.Sprintf("%s (+%v Armor)", record.Literal(name), points))
	}
}

func (k *kit) readItem(it *item, n node) {
	for _, c := range n.children {
		f := k.keys.Field(c.key, c.String())
		key := strings.ToLower(c.key)
		switch {
		case f.Role == record.Ignored || c.empty() || slices.Contains([]string{"name", "type", "equipped", "quantity"}, key):
		case f.Role == record.Critical:
			k.fields = append(k.fields, f)
		case f.Role == record.Armor && isNumber(score(c, f.Role)):
			it.armor = score(c, f.Role)
		case f.Role == record.Damage && c.children != nil && !c.object && (it.isAttack || n.get("name").text != "" || record.Dice.MatchString(f.Value)):
			// A pool, as package statblock writes one. Elsewhere, bare numbers may be dice that were rolled.
			it.dice = append(it.dice, "d"+strings.ReplaceAll(strings.ReplaceAll(f.Value, "d", ""), ", ", "+d"))
		case f.Role == record.Attack && c.object, f.Role == record.Damage && c.object:
			it.isAttack = true
			k.readItem(it, c)
		case f.Role == record.Damage && record.Dice.MatchString(f.Value), it.isAttack && onlyDice.MatchString(f.Value):
			it.dice = append(it.dice, strings.Trim(f.Value, "()"))
		case key == "modifier":
			it.modifier = strings.Replace("+"+f.Value, "+-", "-", 1)
		case key == "tags" || key == "qualities":
			it.takeTags(strings.Split(f.Value, ", "))
		case f.Value == "true" && (key == "blast" || key == "bulky"):
			it.tags = append(it.tags, key)
		default:
			it.rest.children = append(it.rest.children, c)
		}
	}
}

func (it *item) takeTags(tags []string) {
	for _, tag := range tags {
		switch {
		case onlyDice.MatchString(tag):
			it.dice = append(it.dice, tag)
		case armorTag.MatchString(tag):
			it.armor = armorTag.FindStringSubmatch(tag)[1]
		default:
			it.tags = append(it.tags, tag)
		}
	}
}
