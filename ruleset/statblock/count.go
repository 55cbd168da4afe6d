package statblock

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/noun"
	"example.com/riposte/ruleset"
)

// Count reads the number in a name such as "3 Goblins", "Three Goblins", "3x Goblin", "Goblin x3",
// "Goblins (3)", "2-4 Goblins" or "1d4 Goblins". It returns the block of one of them, and how many there are: 1 if the name has no
// number. Dice are rolled with r, and give at least 1; with a nil r they are a [dice.ErrNoRoller].
func (b Block) Count(r dice.Roller) (one Block, n int, err error) {
	name, count := noun.Counted(b.Name)
	if count == "" {
		return b, 1, nil
	}
	number, err := strconv.ParseInt(count, 10, 32) // too many digits give the largest
	if errors.Is(err, strconv.ErrSyntax) {
		number, err = rollCount(r, count)
		if err != nil {
			return b, 0, fmt.Errorf("the number of %.40q must be rolled, or given: %w", b.Name, err)
		}
	}
	if number < 1 || number > ruleset.MaxFighters {
		return b, 0, fmt.Errorf("%.40q is %w of 1 to %d fighters", b.Name, ruleset.ErrLimit, ruleset.MaxFighters)
	}
	b.Name = name
	return b, int(number), nil
}

func rollCount(r dice.Roller, text string) (int64, error) {
	var least, most int
	if _, err := fmt.Sscanf(strings.Replace(text, "–", "-", 1), "%d-%d", &least, &most); err == nil {
		text = fmt.Sprintf("d%d%+d", most-least+1, least-1)
	}
	notation, err := dice.Parse(text, dice.AddUp)
	if err != nil {
		return 0, err
	}
	thrown, err := notation.Dice.Sum(r, dice.Label{For: "the number appearing"})
	return int64(max(1, thrown.Value+notation.Modifier)), err
}
