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

	// These keys of an item are read before the others, or are only its place on a sheet.
	readApart = strings.Fields("name type equipped armor_active quantity weightless petty slot slots editable uses numberofuses charges max_charges")
)

// A kit is a fighter's fields, with what their items add.
type kit struct {
	*reading
	fields, stowed []record.Field
	limited        []record.Field // weapons with uses, which are not the first to be taken up
	load           load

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
	return slices.Concat(k.fields, k.stowed, k.limited)
}

// unpack reads what a list or an object holds, however deep, as part of a field.
func (k *kit) unpack(n node, field record.Field) {
	own := node{key: n.key, children: n.own()}
	var keys []record.Field
	for _, c := range own.children {
		keys = append(keys, k.keys.Field(c.key, ""))
	}
	isAttack := field.Role == record.Attack
	// Foundry gives only a character slots. A monster's items are its claws and its powers.
	weighs := carried.MatchString(field.Key) && (!k.foundry || k.onlyItems)
	if weighs && n.children == nil && n.text != "" && !isNumber(n.text) && k.load.add(node{text: n.text}) {
		return
	}
	switch {
	case record.Has(keys, record.HP): // a companion's weapons are not this fighter's
		k.remark(field.Key, n.String())
	case own.get("name").text != "" || record.Has(keys, record.Damage):
		k.item(own, isAttack, weighs)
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
	uses            string // such as "1/3 uses"
	rest            node   // what is only kept as a note
}

func (k *kit) item(n node, isAttack, weighs bool) {
	name := cmp.Or(n.get("name").text, n.key)
	container := n.get("location").text // in Kettlewright, 0 is the character's own
	k.onlyItems = k.onlyItems || isNumber(container)
	if isNumber(container) && container != "0" {
		k.remark(name, "not carried")
		return
	}
	if weighs && k.load.add(n) {
		return
	}
	it := item{isAttack: isAttack, uses: usesOf(n)}
	k.readItem(&it, n)
	inName := weaponName.FindStringSubmatch(name)
	if inName != nil && it.dice == nil {
		it.dice = inName[2:]
	}
	if inName != nil {
		name = inName[1]
	}
	equipped := n.get("equipped", "armor_active").text
	k.wear(&it, name, equipped)
	k.doubt(&it, name)
	if it.uses != "" {
		isLimit := func(tag string) bool { return strings.EqualFold(tag, "uses") || strings.EqualFold(tag, "charges") }
		it.tags = append(slices.DeleteFunc(it.tags, isLimit), it.uses)
	}
	if it.dice == nil {
		k.remark(name, cmp.Or(strings.Trim(strings.Join(it.tags, ", ")+", "+it.rest.String(), ", "), it.unsaid(name)))
		return
	}
	inside := strings.Join(it.dice, " or ") + it.modifier
	for _, tag := range it.tags {
		if !strings.EqualFold(tag, "petty") { // which is in the load
			inside += ", " + record.Literal(tag)
		}
	}
	attack := record.Field{Role: record.Attack, Value: record.Literal(name) + " (" + inside + ")"}
	switch {
	case isAttack || record.Yes(equipped):
		k.fields = append(k.fields, attack)
	case it.uses != "":
		k.limited = append(k.limited, attack)
	default:
		k.stowed = append(k.stowed, attack)
	}
	k.remark(name, it.rest.String())
}

// doubt warns of what an item has that a fight might have used.
func (k *kit) doubt(it *item, name string) {
	for _, c := range it.rest.children {
		switch {
		case it.dice == nil && k.keys.Field(c.key, "").Role == record.Damage && isNumber(c.text):
			k.add(record.Doubt, record.NoDie(name))
		case k.isBlock(c.String()):
			k.add(record.Doubt, fmt.Sprintf("the item %.40q has a stat block of its own, which is only kept as a note", name))
		}
	}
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
	inUse := record.Yes(equipped) || equipped == "" && !k.foundry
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
		case f.Role == record.Ignored || c.empty() || slices.Contains(readApart, key):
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
		case record.Yes(f.Value) && (key == "blast" || key == "bulky"):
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
