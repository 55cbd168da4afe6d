package statblock

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

const countText = `(\d+(?:[-–]\d+)?|\d*d\d+(?:[-+]\d+)?)`

// numberWords has each number's word at its index.
var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

var (
	countFirst = regexp.MustCompile(`(?i)^` + countText + `(?: ?[x×]$|(?: ?[x×])? +(\pL.*)$)`)
	countLast  = regexp.MustCompile(`(?i)^(.*?\S)(?: +[x×] ?` + countText + `| *\(` + countText + `\))$`)
)

// counted parts a name from its count, which is empty if it has none.
func counted(name string) (one, count string) {
	first := countFirst.FindStringSubmatch(name)
	last := countLast.FindStringSubmatch(name)
	word, rest, _ := strings.Cut(name, " ")
	spelled := slices.Index(numberWords, strings.ToLower(word))
	switch {
	case first != nil:
		return singular(first[2]), first[1]
	case spelled > 1 && plural.MatchString(rest):
		return singular(rest), strconv.Itoa(spelled)
	case last == nil:
	case last[2] != "" || strings.ContainsAny(last[3], "dD") || plural.MatchString(last[1]): // "Porter (5)" may be a price
		return singular(last[1]), last[2] + last[3]
	}
	return name, ""
}

var (
	plural = regexp.MustCompile(`(?i)(?:[^su]s|men|folk|mice|geese)(?:$|[ -](?:of|at|in)[ -])`)
	// The endings whose singular would be a guess, such as "-es" and "-us", are left out.
	regularPlural = regexp.MustCompile(`(?:[b-df-hj-np-rtw-z]|[bdgklmnprt]e|[aoy])s$`)
	// These keep their s: singulars that look plural, and names whose last word is not the one that is counted.
	keepsItsS = regexp.MustCompile(`(?i)(?:clope?s|atops|ceps|aos|tlas|alves)$|[ -](?:of|at|in|with|and|from)[ -]`)
)

// singular returns the name of one, or the name as it is if that is not sure.
func singular(name string) string {
	switch {
	case keepsItsS.MatchString(name):
	case strings.HasSuffix(name, "lves"):
		return strings.TrimSuffix(name, "ves") + "f"
	case regularPlural.MatchString(name):
		return strings.TrimSuffix(name, "s")
	}
	return name
}

// Count reads the number in a name such as "3 Goblins", "Three Goblins", "3x Goblin", "Goblin x3",
// "Goblins (3)", "2-4 Goblins" or "1d4 Goblins". It returns the block of one of them, and how many there are: 1 if the name has no
// number. Dice are rolled with r, and give at least 1; with a nil r they are a [dice.ErrNoRoller].
func (b Block) Count(r dice.Roller) (one Block, n int, err error) {
	name, count := counted(b.Name)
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
