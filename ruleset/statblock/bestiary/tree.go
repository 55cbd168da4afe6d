package bestiary

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

var (
	errDepth = fmt.Errorf("the nesting is %w of %d", ruleset.ErrLimit, MaxDepth)

	// Under these keys are more of a fighter's or an item's own fields.
	groupings = strings.Fields("system data stats statblock abilities attributes scores")
)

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

// own returns an object's children, with those of its groupings in their place.
func (n node) own() (children []node) {
	for _, c := range n.children {
		if c.object && slices.Contains(groupings, strings.ToLower(c.key)) {
			children = append(children, c.own()...)
		} else if !strings.HasPrefix(c.key, "_") { // a program's bookkeeping
			children = append(children, c)
		}
	}
	return children
}

// String returns all that a value says, on one line and without HTML. What is empty or false is left out.
func (n node) String() string {
	parts := []string{record.WithoutHTML(n.text)}
	for _, c := range n.children {
		said := c.String()
		if said != "" && said != "false" {
			parts = append(parts, strings.TrimPrefix(c.key+": "+said, ": "))
		}
	}
	return strings.TrimPrefix(strings.Join(parts, ", "), ", ")
}

// walk finds the fighters in a tree, however it groups them.
func (r *reading) walk(n node) {
	var fields []record.Field
	var again *node
	k := kit{reading: r}
	if n.object {
		var once node
		once, again = r.withoutRepeats(n)
		fields = k.read(once)
	}
	// A whole stat block may be under any key, if there is a name beside it.
	onlyNamed := record.Has(fields, record.Name) && !record.Has(fields, record.HP)
	block := slices.IndexFunc(fields, func(f record.Field) bool {
		mayBe := f.Role == record.Line || f.Role == record.Other && onlyNamed
		return mayBe && f.Key != "" && r.isBlock(f.Value)
	})
	switch {
	case block >= 0 || record.Has(fields, record.HP):
		if block >= 0 {
			fields[block].Role = record.Line
		}
		if again != nil {
			r.fail(again.line, fmt.Errorf("%w: %.40q is given twice; each fighter needs an item of their own in a list", statblock.ErrAmbiguous, again.key))
		} else if !n.cut {
			r.add(n.line, named(fields, n.key), k.load)
		}
	case record.Has(fields, record.STR, record.DEX, record.WIL):
		r.warn(n.line, "this has abilities but no HP, and is left out")
	case r.isBlock(n.text):
		r.add(n.line, named([]record.Field{{Role: record.Line, Value: n.text}}, n.key), load{})
	case n.children == nil && r.keys.Field(n.key, "").Role != record.Attack:
		for _, w := range r.glance(n.text).Warnings {
			r.warn(n.line, w.Text)
		}
	default:
		for _, c := range n.children {
			r.walk(c)
		}
	}
}

// named names a fighter who has no name by the key that they stand under.
func named(fields []record.Field, key string) []record.Field {
	if record.Has(fields, record.Name) {
		return fields
	}
	return append(fields, record.Field{Role: record.Name, Value: key})
}

// read returns what an object says, if it were a fighter.
func (k *kit) read(object node) []record.Field {
	k.foundry = object.get("system", "data").object
	k.onlyItems = k.foundry && object.get("type").text == "character"
	for _, c := range object.own() {
		f := k.keys.Field(c.key, c.text)
		switch {
		case f.Role == record.Ignored, k.foundry && (c.key == "type" || c.key == "quantity"), f.Role == record.Other && c.children != nil && c.empty():
			continue
		case c.key == "armorOverride":
			k.override = c.text
			continue
		case f.Role.IsScore():
			f.Value = score(c, f.Role)
		case c.children == nil:
			f.Value = c.String()
			if k.foundry && f.Role == record.Other {
				f.Role = record.Remark
			}
		case f.Role == record.Line && len(c.children) == 3 && isNumber(c.children[0].text):
			f.Value = fmt.Sprintf("%s STR, %s DEX, %s WIL", c.children[0].text, c.children[1].text, c.children[2].text)
			k.remark(c.key, "taken to be the three abilities, in their usual order")
		default:
			k.unpack(c, f)
			continue
		}
		k.fields = append(k.fields, f)
	}
	return k.all()
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// score writes a number, or an object with a value and a maximum.
func score(n node, role record.Role) string {
	now, most := n.get("value", "current", "now").text, n.get("max").text
	switch {
	case n.children == nil:
		return n.text
	case now == "":
		return cmp.Or(most, "?")
	case most == "" || most == now || most == "0" || role == record.Armor:
		return now
	}
	return now + "/" + most
}

// withoutRepeats returns an object without what it only says again. It also returns the first key that gives a
// fighter a second name, score or attack, or nil.
func (r *reading) withoutRepeats(object node) (once node, again *node) {
	once = object
	once.children = nil
	seen := map[string]*node{}
	for i, c := range object.children {
		earlier := seen[c.key]
		if earlier != nil && earlier.String() == c.String() {
			continue
		}
		role := r.keys.Field(c.key, "").Role
		if earlier != nil && again == nil && role >= record.Name && role <= record.Flag {
			again = &object.children[i]
		}
		seen[c.key] = &object.children[i]
		once.children = append(once.children, c)
	}
	return once, again
}

// empty reports whether a value holds only nothing, zero and false.
func (n node) empty() bool {
	says := func(c node) bool { return !c.empty() }
	return slices.Contains([]string{"", "0", "false"}, n.text) && !slices.ContainsFunc(n.children, says)
}
