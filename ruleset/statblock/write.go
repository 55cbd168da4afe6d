package statblock

import (
	"fmt"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

// String returns one line that [Parse] reads back as the same block, provided that
// the block is valid and the line is within [MaxText].
func (b Block) String() string {
	exact := b.write(record.Literal, record.Literal)
	for _, quoteNote := range []func(string) string{asIs, record.Literal} {
		line := b.write(asIs, quoteNote)
		read, err := Parse(line)
		if err == nil && read.write(record.Literal, record.Literal) == exact {
			return line
		}
	}
	return exact
}

func asIs(text string) string { return text }

func (b Block) write(quote, quoteNote func(string) string) string {
	var items []string
	for s := ruleset.HP; s <= ruleset.WIL; s++ {
		score := *b.score(s)
		if score != nil {
			items = append(items, fmt.Sprintf("%v %v", *score, s))
		}
		if s == ruleset.HP && b.Armor != 0 {
			items = append(items, fmt.Sprintf("%d Armor", b.Armor))
		}
	}
	var line strings.Builder
	if b.Name != "" {
		line.WriteString(quote(b.Name) + ": ")
	}
	line.WriteString(strings.Join(items, ", "))
	join := ", "
	for _, a := range b.Attacks {
		line.WriteString(join + writeAttack(a, quote))
		join = " or "
	}
	for _, s := range b.Specials {
		if writable(s) {
			line.WriteString(" [" + s.String() + "]")
		} else {
			line.WriteString("; " + record.Literal("left out: "+s.String()))
		}
	}
	for _, note := range b.Notes {
		line.WriteString("; " + quoteNote(note))
	}
	return line.String()
}

func notationOf(a ruleset.Weapon) dice.Notation {
	return dice.Notation{Dice: a.Dice, Modifier: a.Modifier, Read: dice.KeepHighest}
}

func writeAttack(a ruleset.Weapon, quote func(string) string) string {
	inside := []string{notationOf(a).String()}
	for _, quality := range a.Words() {
		inside = append(inside, quote(quality))
	}
	if a.Name == "" {
		return "(" + strings.Join(inside, ", ") + ")"
	}
	return quote(a.Name) + " (" + strings.Join(inside, ", ") + ")"
}
