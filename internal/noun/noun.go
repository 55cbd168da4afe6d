// Package noun reads the English in a monster's name: its count, its singular and its plural.
package noun

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const countText = `(\d+(?:[-–]\d+)?|\d*d\d+(?:[-+]\d+)?)`

// numberWords has each number's word at its index.
var numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")

var (
	countFirst = regexp.MustCompile(`(?i)^` + countText + `(?: ?[x×]$|(?: ?[x×])? +(\pL.*)$)`)
	countLast  = regexp.MustCompile(`(?i)^(.*?\S)(?: +[x×] ?` + countText + `| *\(` + countText + `\))$`)
)

// Counted parts a name from its count, which is empty if it has none.
func Counted(name string) (one, count string) {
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

// IsPlural reports whether a name looks like that of several.
func IsPlural(name string) bool { return plural.MatchString(name) }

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

// Forms returns a name, and each way that English might make it plural.
func Forms(name string) []string {
	noun, rest, found := strings.Cut(name, " of ")
	if found {
		rest = " of " + rest
	}
	all := []string{name, noun + "s" + rest, noun + "es" + rest}
	for ending, plural := range map[string]string{"y": "ies", "f": "ves", "man": "men", "us": "i"} {
		stem, ends := strings.CutSuffix(noun, ending)
		if ends {
			all = append(all, stem+plural+rest)
		}
	}
	return all
}

// Plain returns a name without its count, in small letters and with single spaces.
func Plain(name string) string {
	one, _ := Counted(name)
	return strings.ToLower(strings.Join(strings.Fields(one), " "))
}
