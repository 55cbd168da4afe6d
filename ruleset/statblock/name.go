package statblock

import (
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/internal/noun"
	"example.com/riposte/ruleset"
)

// The styles of a line, from the least likely to be a name to the most.
type style uint8

const (
	noName style = iota
	bullet
	italicLine
	plainLine
	boldLine
	headingLine
)

var (
	// Such a title says what follows, and not who.
	generic = regexp.MustCompile(`(?i)^(?:(?:monsters?|creatures?|npcs?|enemy|enemies|foes?|encounters?|level|tier|rank|hd) ?\d*|bestiary|stats?|statistics|stat ?(?:blocks?|line)|abilities|attributes|combat)$`)
	// Such a title describes the one above it.
	descriptor = regexp.MustCompile(`(?i)^(?:tiny|small|medium|large|huge|giant|gargantuan|undead|boss|minion|elite|detachment|\pL+[ -]scale)$`)
	// Such a line says how big someone is, where "Large Spider" says who.
	ofSize = regexp.MustCompile(`^(?i:tiny|small|large|huge|gargantuan)(?:[,:]| \P{Lu})|(?i:^medium|\bsized?\b)| (?:scale|tall|long)\b`)
	// A list's number, or how many appear.
	markInFront = regexp.MustCompile(`^(?i)(?:(?:\(\d*d\d+(?:[-+]\d+)?\):?|\d+(?:[.):]| ?\|)|name:)(?:\s+|$))+`)
	htmlTitle   = regexp.MustCompile(`^(?i)<h[1-6]\b[^<>]*>(?:<[^<>]*>|[^<>\d])*$`)
	setOff      = regexp.MustCompile(`^(?: *[—–|.]| +- )`)
	countBehind = regexp.MustCompile(`(?i)\s*\(\d*d\d+(?:[-+]\d+)?\)$`)
)

// unmarked returns a name without what a list puts in front of it.
func unmarked(name string) string { return markInFront.ReplaceAllString(name, "") }

func styleOf(line string) style {
	line = strings.TrimSpace(line)
	inner := strings.TrimSuffix(line, ":")
	switch {
	case strings.HasPrefix(line, "#"), htmlTitle.MatchString(line):
		return headingLine
	case len(inner) > 4 && strings.HasSuffix(inner, "**") && strings.Count(inner, "**") == 2 && strings.HasPrefix(unmarked(inner), "**"):
		return boldLine
	case lineMarker.MatchString(line) || strings.HasPrefix(line, "* "):
		return bullet
	case line == "":
		return noName
	case line[0] == '*' || line[0] == '_':
		return italicLine
	}
	return plainLine
}

// A namer is shown the lines above a stat block, and picks its name from them.
type namer struct {
	title, near        string // the last heading or bold line, and a plain line just above
	mark               string // a line such as "Detachment" below either, which the rules apply
	titleStyle         style
	nearStyle          style
	sinceTitle, blanks int // lines with text since the title; blank lines since near
	gapAfterTitle      bool
}

func (n *namer) take(line string) {
	if strings.TrimSpace(line) == "" {
		n.blanks++
		n.gapAfterTitle = true
		return
	}
	s := styleOf(line)
	text := titleText(line, s)
	underHeading := n.title != "" && n.titleStyle == headingLine && n.sinceTitle == 0
	subtitle := s == boldLine && underHeading && (!n.gapAfterTitle || tellsOf(text))
	describes := subtitle || n.title != "" && descriptor.MatchString(text)
	if among(marks, text) && (n.title != "" || n.near != "") {
		n.mark = text
		describes = true
	}
	if s == italicLine { // these mostly describe whatever is named just above
		follows := n.near != "" || n.title != "" && n.sinceTitle == 0
		describes = describes || follows || text == "" || strings.ContainsAny(text, ",(") || descriptor.MatchString(text)
	}
	n.sinceTitle++
	switch {
	case s == noName, describes, text != "" && generic.MatchString(text):
	case s >= boldLine:
		*n = namer{title: text, titleStyle: s}
	case n.near == "", n.blanks > 0, text == "", n.nearStyle == bullet && s != italicLine, s == plainLine && headsSection(n.near, text):
		n.near = text
		n.nearStyle = s
		n.mark = ""
		n.blanks = 0
	}
}

// headsSection reports whether a line is the title of a section, and the next that of someone in it. If not, the
// next describes the first.
func headsSection(line, next string) bool {
	if tellsOf(next) || descriptor.MatchString(next) {
		return false
	}
	inCapitals := next == strings.ToUpper(next) && next != strings.ToLower(next)
	isTitle := !slices.ContainsFunc(strings.Fields(next), func(word string) bool { return word == strings.ToLower(word) })
	return !strings.Contains(next, ",") && (inCapitals || isTitle && noun.IsPlural(line) && !noun.IsPlural(next))
}

// name returns the best name so far, or "".
func (n *namer) name() string {
	nearWins := n.near != "" && n.nearStyle >= italicLine && n.blanks == 0 && n.gapAfterTitle
	if n.title == "" || nearWins {
		return n.near
	}
	return n.title
}

// titleText returns a line as a name, or "" if it reads as a sentence.
func titleText(line string, s style) string {
	const mostWords = 6
	if len(line) > 2*ruleset.MaxName || s < boldLine && len(strings.Fields(line)) > mostWords+1 {
		return ""
	}
	p := parser{cleaned: clean(line)}
	all := english.tokenize(p.text)
	ts := all.trim()
	text := countBehind.ReplaceAllString(unmarked(p.slice(ts)), "")
	punctuated := all.at(len(all)-1).is(". !") || strings.Contains(text, ":")
	indefinite := ts.at(0).is("a an") && !ts.at(1).capital()
	wordy := !ts.at(0).capital() || ts.has(sentenceWords)
	switch {
	case len(text) > ruleset.MaxName:
		return ""
	case s < boldLine && (punctuated || indefinite):
		return ""
	case s <= italicLine && wordy:
		return ""
	}
	return text
}

// tellsOf reports whether a title tells of someone, and is not their name.
func tellsOf(title string) bool {
	return ofSize.MatchString(title) || len(strings.Fields(title)) > 3 && titleText(title, plainLine) == ""
}

// boldName parts a name in bold from a remark that a dash, a bar or a full stop sets off from it, or from the
// sentence that it ends. With no such name, it returns the tokens as they are.
func (p *parser) boldName(ts tokens) (name, remark tokens) {
	for marks := p.bold; len(marks) >= 2; marks = marks[2:] {
		from := slices.IndexFunc(ts, func(t token) bool { return t.from >= marks[0] })
		to := slices.IndexFunc(slices.Concat(ts, tokens{{from: len(p.text)}}), func(t token) bool { return t.from >= marks[1] })
		if from < 0 || from >= to || ts[from:to].words() == 0 {
			continue
		}
		leads := from == 0 || ts[from-1].is("a an") && ts[:from].words() == 1 || ts[from-1].kind == separator && ts[:from].words() == 0
		if leads && (to == len(ts) || setOff.MatchString(p.text[marks[1]:])) {
			return ts[from:to].trim(), ts[to:].trim()
		}
		if ts.at(from-1).kind == number || ts.at(from-1).kind == roll {
			from-- // their count
		}
		if to == len(ts) && ts[:from].leadsUpToName() {
			return ts[from:].trim(), ts.trim()
		}
	}
	return ts, nil
}

// leadsUpToName tells "You are now a" from the start of a name, such as "Lord of the".
func (ts tokens) leadsUpToName() bool {
	last := ts.at(len(ts) - 1)
	return ts.words() >= 2 && (last.is("a an . ! :") || ts.has("is are was were has have you they it there"))
}
