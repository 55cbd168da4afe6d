package bestiary

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

var errDepth = fmt.Errorf("the nesting is %w of %d", ruleset.ErrLimit, MaxDepth)

// A node is a value of JSON or YAML.
type node struct {
	key, text string // the text of a scalar, which is empty for null
	children  []node
	line      int
	object    bool
	cut       bool // it ends in a fault, and so may lack something
}

// get returns the child with the first of some keys that is there, or an empty node.
func (n node) get(keys ...string) node {
	for _, key := range keys {
		for _, c := range n.children {
			if strings.EqualFold(c.key, key) {
				return c
			}
		}
	}
	return node{}
}

// walk finds the fighters in a tree, however it groups them.
func (r *reading) walk(n node) {
	var fields []record.Field
	if system := n.get("system", "data"); system.get("hp").children != nil && n.get("name").text != "" {
		fields = r.actor(n, system)
	} else if n.object {
		fields = r.fields(n)
	}
	isFighter := false
	for _, f := range fields {
		isFighter = isFighter || f.Role == record.HP || f.Role == record.MaxHP || f.Role == record.Line && r.isBlock(f.Value)
	}
	switch {
	case isFighter && n.cut:
	case isFighter:
		r.add(n.line, named(fields, n.key))
	case record.Has(fields, record.STR, record.DEX, record.WIL):
		r.warn(n.line, "this has abilities but no HP, and is left out")
	case record.Has(fields, record.Name) && r.promote(fields):
		r.add(n.line, fields)
	case n.children == nil && r.isBlock(n.text):
		r.add(n.line, named([]record.Field{{Role: record.Line, Value: n.text}}, n.key))
	default:
		for _, c := range n.children {
			r.walk(c)
		}
	}
}

// promote finds a whole stat block under a key that is not known for one.
func (r *reading) promote(fields []record.Field) bool {
	for i, f := range fields {
		if f.Role == record.Other && f.Key != "" && r.isBlock(f.Value) {
			fields[i].Role = record.Line
			return true
		}
	}
	return false
}

// named names a fighter who has no name by the key that they stand under.
func named(fields []record.Field, key string) []record.Field {
	if record.Has(fields, record.Name) {
		return fields
	}
	return append(fields, record.Field{Role: record.Name, Value: key})
}

func (r *reading) fields(object node) (fields []record.Field) {
	for _, c := range object.children {
		role := r.keys.Role(c.key)
		add := func(key, value string) { fields = append(fields, record.Field{Role: role, Key: key, Value: value}) }
		grouping := role == record.Line || strings.EqualFold(c.key, "abilities") || strings.EqualFold(c.key, "attributes")
		switch {
		case c.children == nil:
			add(c.key, c.text)
		case role >= record.HP && role <= record.WIL:
			add(c.key, score(c, role))
		case c.object && grouping && c.get("name").text == "":
			fields = append(fields, r.fields(c)...)
		case role == record.Attack && c.object && c.get("name").text != "":
			add(c.key, attack(c))
		case role == record.Attack:
			for _, a := range c.children {
				add(c.key, attack(a))
			}
		case !c.object:
			for _, item := range c.children {
				add("", item.text)
			}
		}
	}
	return fields
}

// score writes a number, or an object with a value and a maximum.
func score(n node, role record.Role) string {
	now, most := n.get("value", "current", "now").text, n.get("max").text
	switch {
	case n.children == nil:
		return n.text
	case now == "" && most == "":
		return "?"
	case now == "":
		return most
	case most == "" || most == now || most == "0" || role == record.Armor:
		return now
	}
	return now + "/" + most
}

// attack writes an attack that is text, a key with its dice, or an object.
func attack(n node) string {
	if n.children == nil && n.key == "" {
		return n.text
	}
	if len(n.children) == 1 && n.get("name").text == "" {
		n = n.children[0]
	}
	name := cmp.Or(n.get("name").text, n.key)
	inside := n.get("damage", "dice", "die", "damageFormula", "dmg")
	dice := cmp.Or(n.text, inside.text)
	for i, sides := range inside.children { // as package statblock writes a pool
		if i > 0 {
			dice += "+"
		}
		dice += "d" + strings.TrimPrefix(sides.text, "d")
	}
	if modifier := n.get("modifier").text; modifier != "" && modifier != "0" {
		dice += strings.Replace("+"+modifier, "+-", "-", 1)
	}
	if dice == "" {
		return record.Literal(name)
	}
	for _, quality := range n.get("qualities", "tags").children {
		dice += ", " + quality.text
	}
	for _, flag := range []string{"blast", "bulky"} {
		if n.get(flag).text == "true" {
			dice += ", " + flag
		}
	}
	return record.Literal(name) + " (" + dice + ")"
}
