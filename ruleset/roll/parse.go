package roll

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

// A request is a roll that has been read: a sum of terms, a save or a contest.
type request struct {
	title  string // the roll in our own spelling
	terms  []term
	damage bool
	saves  []dice.Save

	label   string
	repeats int    // 0 for a single roll
	compare string // such as "<=", with the target
	target  int
}

func faulty(format string, args ...any) error {
	return fmt.Errorf("%w: %s", dice.ErrDice, fmt.Sprintf(format, args...))
}

func parse(text string) (*request, error) {
	if len(text) > MaxText {
		return nil, fmt.Errorf("the roll is %w of %d bytes", dice.ErrLimit, MaxText)
	}
	text, label, err := cutLabel(text)
	if err != nil {
		return nil, err
	}
	text = spelling.Replace(record.Fold(text))
	count := "1"
	m := repeated.FindStringSubmatch(text)
	if m != nil {
		count = m[1]
		text = m[2] + m[3] + text[len(m[0]):]
	}
	q, err := parseOne(strings.Fields(text))
	if err != nil {
		return nil, err
	}
	q.label = label
	if m != nil {
		q.repeats, _ = strconv.Atoi(count) // too many digits give the largest
	}
	if m != nil && (q.repeats < 1 || q.repeats > MaxDice/q.dice()) {
		return nil, fmt.Errorf("repeating it %.20s times is %w of 1 to %d dice", count, dice.ErrLimit, MaxDice)
	}
	return q, nil
}

// dice returns how many one roll takes, counting a save as one.
func (q *request) dice() int {
	n := len(q.saves)
	for _, t := range q.terms {
		n += len(t.sides)
	}
	return n
}

func parseOne(words []string) (*request, error) {
	switch {
	case len(words) == 0:
		return nil, faulty("nothing to roll; try 2d6, d8 impaired or save STR 12")
	case slices.Contains(words, "contest"):
		return parseContest(without(words, "contest"))
	case slices.Contains(words, "save"):
		save, title, err := parseSave(without(words, "save"))
		return &request{title: "save " + title, saves: []dice.Save{save}}, err
	}
	text := strings.Join(words, " ")
	m := comparison.FindStringSubmatch(text)
	if m == nil {
		return parseSum(words)
	}
	q, err := parseSum(strings.Fields(strings.TrimSuffix(text, m[0])))
	if err != nil {
		return nil, err
	}
	kept := 0
	for _, t := range q.terms {
		kept += t.keep
	}
	if kept > 1 { // other bots would compare each die
		return nil, fmt.Errorf("%w: counting successes; only a roll that keeps one die can be compared", ErrUnsupported)
	}
	q.compare = m[1]
	q.target, err = number(m[2])
	q.title += fmt.Sprintf(" %s %d", q.compare, q.target)
	return q, err
}

func without(words []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(unwanted, w) })
}

func parseSum(words []string) (*request, error) {
	impaired, enhanced := slices.Contains(words, "impaired"), slices.Contains(words, "enhanced")
	rest := without(words, "damage", "dmg", "impaired", "enhanced")
	terms, err := parseTerms(strings.Join(rest, " "))
	if err != nil {
		return nil, err
	}
	q := &request{terms: terms, damage: len(rest) < len(words)}
	for i, t := range terms {
		q.title += t.sign(i) + t.text
	}
	if !q.damage {
		return q, nil
	}
	power := ruleset.PowerOf(impaired, enhanced)
	q.title = "damage " + q.title
	if power != ruleset.Normal {
		q.title += fmt.Sprintf(" %v (%v)", power, power.Replace(dice.Pool{}))
	}
	q.terms, err = asDamage(terms, power)
	return q, err
}

// asDamage makes one pool of all the dice, of which the highest counts.
func asDamage(terms []term, power ruleset.Power) ([]term, error) {
	pool := term{keep: 1, times: 1}
	var numbers []term
	for _, t := range terms {
		switch {
		case len(t.sides) == 0:
			numbers = append(numbers, t)
		case t.minus || t.keep < len(t.sides) || t.times != 1:
			return nil, faulty("damage keeps its highest die, so it cannot subtract, multiply, keep or drop dice")
		default:
			pool.sides = append(pool.sides, t.sides...)
		}
	}
	if power != ruleset.Normal {
		pool.sides = []int{power.Replace(dice.Pool{}).Largest()}
	}
	return append([]term{pool}, numbers...), nil
}

func parseContest(words []string) (*request, error) {
	at := slices.IndexFunc(words, func(w string) bool { return w == "vs" || w == "vs." || w == "against" })
	if at < 0 {
		return nil, faulty("a contest is written as in: contest 12 vs 14")
	}
	first, firstTitle, err := parseSave(words[:at])
	if err != nil {
		return nil, err
	}
	second, secondTitle, err := parseSave(words[at+1:])
	return &request{title: "contest " + firstTitle + " vs " + secondTitle, saves: []dice.Save{first, second}}, err
}

var digits = regexp.MustCompile(`^\d+$`)

func parseSave(words []string) (save dice.Save, title string, err error) {
	var edges []dice.Edge
	var scores []int
	for i := 0; i < len(words) && err == nil; i++ {
		word := words[i]
		switch {
		case record.IsAbility(word) && title == "":
			title = strings.ToUpper(word) + " "
		case word == "adv" || word == "advantage":
			edges = append(edges, dice.Advantage)
		case word == "dis" || word == "disadv" || word == "disadvantage":
			edges = append(edges, dice.Disadvantage)
		case word == "with":
		case word == "difficulty" && i+1 < len(words) && digits.MatchString(words[i+1]):
			i++
			save.Difficulty, err = number(words[i])
		case digits.MatchString(word):
			save.Score, err = number(word)
			scores = append(scores, save.Score)
		default:
			err = faulty("%.20q is no part of a save such as: save STR 12 adv", word)
		}
	}
	if err == nil && len(scores) != 1 {
		err = faulty("a save needs one score, as in: save STR 12")
	}
	save.Edge = dice.Net(edges...)
	title += fmt.Sprint(save.Score)
	if save.Difficulty > 0 {
		title += fmt.Sprint(" difficulty ", save.Difficulty)
	}
	if save.Edge != dice.NoEdge {
		title += " with " + save.Edge.String()
	}
	return save, title, err
}

// value returns what a total counts as.
func (q *request) value(total int) int {
	if q.damage {
		total = max(0, total)
	}
	if q.compare == "" {
		return total
	}
	sign := "<=>"[1+cmp.Compare(total, q.target)]
	if strings.IndexByte(q.compare, sign) >= 0 {
		return 1
	}
	return 0
}

var (
	spelling   = strings.NewReplacer("−", "-", "–", "-", "×", "x", "≤", "<=", "≥", ">=", "+ -", "-", "+-", "-")
	repeated   = regexp.MustCompile(`^(\d+)(?: ?x ?(\d*d[\d%]|\{|[a-z]{3})| (\d+d[\d%]|\{))`)
	comparison = regexp.MustCompile(`(<=|>=|<|>|=) ?(\d+)$`)
)
