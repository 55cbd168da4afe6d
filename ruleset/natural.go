package ruleset

import (
	"slices"
	"strings"
	"unicode"
)

// bodyWords are the names of attacks that are made with the body, in the singular.
var bodyWords = strings.Fields(`
	antler arm beak bite breath charge claw constrict drain fang finger fist foreleg gaze gore hair headbutt
	hoof hooves horn jaw kick mandible maw nail paw peck pincer pseudopod punch root slam spit spray squirt
	sting stinger stomp swipe tail talon teeth tendril tentacle tongue touch trample tusk vine wing`)

// namesBodyPart reports whether a name ends in such a word, as "venomous bite" does and "claw hammer" does not.
func namesBodyPart(name string) bool {
	name = strings.TrimRightFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	last := name[strings.LastIndexAny(name, " -/")+1:]
	return slices.ContainsFunc(bodyWords, func(word string) bool {
		if len(last) == len(word)+1 {
			return strings.EqualFold(last, word+"s")
		}
		return len(last) == len(word) && strings.EqualFold(last, word)
	})
}
