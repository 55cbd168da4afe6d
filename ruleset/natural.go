package ruleset

import (
	"strings"
	"unicode"
)

// bodyWords are the names of attacks that are made with the body, with and without an "s".
var bodyWords = func() map[string]bool {
	all := map[string]bool{}
	for _, word := range strings.Fields(`
		antler arm beak bite breath charge claw constrict drain fang finger fist foreleg gaze gore hair headbutt
		hoof hooves horn jaw kick mandible maw nail paw peck pincer pseudopod punch root slam spit spray squirt
		sting stinger stomp swipe tail talon teeth tendril tentacle tongue touch trample tusk vine wing`) {
		all[word] = true
		all[word+"s"] = true
	}
	return all
}()

// namesBodyPart reports whether a name ends in such a word, as "venomous bite" does and "claw hammer" does not.
func namesBodyPart(name string) bool {
	name = strings.TrimRightFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return bodyWords[strings.ToLower(name[strings.LastIndexAny(name, " -/")+1:])]
}
