package roll

import (
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
)

var (
	bracketed = regexp.MustCompile(`\[[^\[\]]*\]`)
	hasDice   = regexp.MustCompile(`(?i)(?:^|[^\pL]|\dx)d[\d%]`)
	power     = regexp.MustCompile(`(?i)\b(?:impaired|enhanced)\b`)
	plainWord = regexp.MustCompile(`^\pL[\pL\pM'’-]+[,.:!?]?$`)

	// A label that is not marked off has none of these, which are more likely a slip in the roll.
	slip = regexp.MustCompile(`(?i)[+*/<>=]|(?:^| )-|(?:^| )(?:k[hl]?|d[hlf]|r[or]|xo|cs|m[ia]|min|max|plus|minus|times|keep|drop|reroll|explode|` +
		`(?:dis)?adv(?:antage)?|dis|impaired|enhanced)(?: |$)`)
)

// cutLabel parts a roll from the player's own words: what follows a #, stands in brackets, or
// trails after the dice.
func cutLabel(text string) (roll, label string, err error) {
	text, remark, _ := strings.Cut(text, "#")
	var labels []string
	for _, found := range bracketed.FindAllString(text, -1) {
		labels = append(labels, found[1:len(found)-1])
	}
	words := strings.Fields(bracketed.ReplaceAllString(text, " "))
	end := 0
	for end < len(words) && !startsLabel(words[:end], words[end:]) {
		end++
	}
	trailing := strings.Join(words[end:], " ")
	if slip.MatchString(trailing) || hasDice.MatchString(trailing) {
		return "", "", unreadable(strings.ToLower(trailing))
	}
	label = strings.Join(strings.Fields(strings.Join(append(labels, trailing, remark), " ")), " ")
	return strings.Join(words[:end], " "), ruleset.Printable(strings.ToValidUTF8(label, "")), nil
}

// startsLabel reports whether the first of the remaining words is the player's own. After the dice, so is "damage".
func startsLabel(before, rest []string) bool {
	ours := "impaired enhanced kh kl dh dl"
	if power.MatchString(strings.Join(rest, " ")) {
		ours += " damage dmg"
	}
	isOurs := slices.Contains(strings.Fields(ours), strings.ToLower(rest[0]))
	return !isOurs && plainWord.MatchString(rest[0]) && slices.ContainsFunc(before, hasDice.MatchString)
}
