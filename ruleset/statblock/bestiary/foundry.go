package bestiary

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"example.com/riposte/internal/record"
)

var htmlTag = regexp.MustCompile(`<[^<>]*>`)

// actor returns the fields of an actor of the Cairn system for Foundry. Their Armor is
// their own and that of the items that are equipped.
func (r *reading) actor(n, system node) []record.Field {
	fields := []record.Field{
		{Role: record.Name, Value: n.get("name").text},
		{Role: record.HP, Value: score(system.get("hp"), record.HP)},
	}
	fields = append(fields, r.fields(system.get("abilities"))...)
	armor := 0
	wear := func(given node) {
		text := score(given, record.Armor)
		points, err := strconv.ParseInt(text, 10, 16)
		armor += int(points)
		if err != nil {
			fields = append(fields, record.Field{Role: record.Armor, Value: text}) // blank, or else reported
		}
	}
	wear(system.get("armor"))
	var stowed []record.Field
	for _, item := range n.get("items").children {
		about := item.get("system", "data")
		about.key = item.get("name").text
		equipped := about.get("equipped").text == "true"
		if equipped {
			wear(about.get("armor"))
		}
		weapon := record.Field{Role: record.Attack, Value: attack(about)}
		switch {
		case about.get("damageFormula").text == "":
			if equipped && strings.EqualFold(about.key, "shield") {
				fields = append(fields, record.Field{Value: "shield"})
			}
		case equipped:
			fields = append(fields, weapon)
		default:
			stowed = append(stowed, weapon)
		}
		critical := html.UnescapeString(htmlTag.ReplaceAllString(about.get("criticalDamage").text, ""))
		fields = append(fields, record.Field{Role: record.Critical, Value: critical})
	}
	return append(append(fields, stowed...), record.Field{Role: record.Armor, Value: strconv.Itoa(armor)})
}
