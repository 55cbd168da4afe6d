// Package roll rolls dice as a player types them in chat, and gives their exact odds.
//
//	10d6   d6+d4-1   d%             dice and numbers add up
//	2d20kh1   2d20kl   8d10k6       keep the highest or the lowest
//	4d6dl1   4d6dh1                 drop the lowest or the highest
//	4d6d1                           the same as dl1
//	d66                             two d6, as tens and units
//	3d6x10   3d6*10                 multiplied
//	6x3d6   6 4d6k3                 six results
//	1d20<=12                        a pass or a fail, if one die counts
//	1d6 # fire   d8 [fire]          a label, as are plain words after the dice
//	{d6,d8}kh                        the same, of unlike dice
//	damage d6+d6                    these games' attack: the highest die counts
//	d8 impaired   d8 enhanced       a d4, or a d12, in place of the dice
//	save STR 12 adv   save CHA 9    a d20 that passes on the score or under
//	contest 12 vs 14                two saves; a pass beats a fail, and then the higher roll
//
// A label never changes the dice: "2d6 damage" adds them up, as "2d6 fire damage" does.
// A save may also have "dis" or "difficulty 3", and any word for an ability that package
// statblock knows. Letter case does not matter. Other
// notation, such as exploding dice, is refused by name.
package roll

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
)

// Limits of a roll. Past one, the error is a [dice.ErrLimit]. Sides go up to
// [dice.MaxSides], and numbers to [dice.MaxModifier].
const (
	MaxDice = 100
	MaxText = 500 // bytes

	// MaxKeeping bounds the odds of keep and drop: the dice, times their sides, times
	// the sets of faces that can be kept. 8d10k6 is 400,400, and 10d20kh3 is 308,000.
	MaxKeeping = 2_000_000
)

// ErrUnsupported marks notation that other dice bots have, and this package does
// not. Any other fault in the text is a [dice.ErrDice].
var ErrUnsupported = errors.New("not supported")

// A Result is a roll as it fell.
type Result struct {
	// Value is the total. For a save or a comparison it is 1 or 0, for a pass or a fail. For a contest
	// it is 1, 0 or -1, as the first side wins, draws or loses.
	Value int   `json:"value"`
	Dice  []Die `json:"dice"`

	// Line shows the roll in chat, such as "4d6dl1 + 2: [5, 3, 6; dropped 1] + 2 = 16".
	// It has no Markdown, and none of the player's own text.
	Line string `json:"line"`

	// Label is the player's own words. Escape it for wherever it is shown.
	Label string `json:"label,omitzero"`
	// Values has each result of a roll that is repeated. Value is then the first of them.
	Values []int `json:"values,omitzero"`
}

// A Die is one die as it fell.
type Die struct {
	Sides   int  `json:"sides"`
	Face    int  `json:"face"`
	Dropped bool `json:"dropped,omitzero"`
}

// String returns the Line.
func (r Result) String() string { return r.Line }

// Text rolls what a player has typed. Faulty text throws no die.
func Text(r dice.Roller, text string) (Result, error) {
	q, err := parse(text)
	if err != nil {
		return Result{}, err
	}
	all := Result{Label: q.label}
	var lines []string
	for range max(1, q.repeats) {
		one, err := q.roll(r)
		if err != nil {
			return Result{}, err
		}
		all.Values = append(all.Values, one.Value)
		all.Dice = append(all.Dice, one.Dice...)
		lines = append(lines, one.Line)
	}
	all.Value = all.Values[0]
	all.Line = strings.Join(lines, "\n")
	if q.repeats == 0 {
		all.Values = nil
	}
	return all, nil
}

func (q *request) roll(r dice.Roller) (Result, error) {
	switch len(q.saves) {
	case 0:
		return q.rollSum(r)
	case 1:
		return q.rollSave(r)
	default:
		return q.rollContest(r)
	}
}

// asThrown returns dice as they lie on the table, where a d66 is two d6.
func asThrown(thrown []Die) (all []Die) {
	for _, d := range thrown {
		if d.Sides == tensAndUnits {
			all = append(all, Die{6, d.Face / 10, d.Dropped}, Die{6, d.Face % 10, d.Dropped})
		} else {
			all = append(all, d)
		}
	}
	return all
}

func (q *request) rollSum(r dice.Roller) (Result, error) {
	var result Result
	var shown strings.Builder
	for i, t := range q.terms {
		shown.WriteString(t.sign(i))
		if len(t.sides) == 0 {
			shown.WriteString(t.text)
			result.Value += t.signed(t.number)
			continue
		}
		thrown, err := t.throw(r)
		if err != nil {
			return Result{}, err
		}
		total, faces := summary(thrown)
		shown.WriteString(faces + t.multiplier())
		result.Value += t.signed(total)
		result.Dice = append(result.Dice, asThrown(thrown)...)
	}
	total := result.Value
	result.Value = q.value(total)
	result.Line = fmt.Sprintf("%s: %s = %d", q.title, &shown, result.Value)
	if q.compare != "" {
		result.Line = fmt.Sprintf("%s: %s = %d, which %s", q.title, &shown, total, []string{"fails", "passes"}[result.Value])
	}
	return result, nil
}

// throw rolls a term's dice, a handful at a time, and marks those that it drops.
func (t *term) throw(r dice.Roller) ([]Die, error) {
	thrown := make([]Die, len(t.sides))
	for i, sides := range t.sides {
		thrown[i] = Die{Sides: sides, Dropped: true}
	}
	var sizes, fallen, faces []int
	for _, d := range asThrown(thrown) {
		sizes = append(sizes, d.Sides)
	}
	for handful := range slices.Chunk(sizes, dice.MaxDice) {
		fell, err := dice.D(handful...).Each(r, dice.Label{For: "a roll"})
		if err != nil {
			return nil, err
		}
		for i := range handful {
			fallen = append(fallen, fell.At(i))
		}
	}
	for i := range thrown {
		if thrown[i].Sides == tensAndUnits {
			thrown[i].Face = 10 * fallen[0]
			fallen = fallen[1:]
		}
		thrown[i].Face += fallen[0]
		fallen = fallen[1:]
		faces = append(faces, thrown[i].Face)
	}
	for _, face := range t.kept(faces) {
		at := slices.IndexFunc(thrown, func(d Die) bool { return d.Dropped && d.Face == face })
		thrown[at].Dropped = false
	}
	return thrown, nil
}

// kept sorts the faces, and returns those that count.
func (t *term) kept(faces []int) []int {
	slices.Sort(faces)
	n := min(t.keep, len(faces))
	if t.lowest {
		return faces[:n]
	}
	return faces[len(faces)-n:]
}

func summary(thrown []Die) (total int, text string) {
	var kept, dropped []string
	for _, d := range thrown {
		if d.Dropped {
			dropped = append(dropped, strconv.Itoa(d.Face))
		} else {
			kept = append(kept, strconv.Itoa(d.Face))
			total += d.Face
		}
	}
	text = strings.Join(kept, ", ")
	if len(dropped) > 0 {
		text += "; dropped " + strings.Join(dropped, ", ")
	}
	return total, "[" + text + "]"
}

func (q *request) rollSave(r dice.Roller) (Result, error) {
	roll, err := q.saves[0].Roll(r, dice.Label{For: "a save"})
	if err != nil {
		return Result{}, err
	}
	result := Result{Dice: twenties(roll)}
	if roll.Passed {
		result.Value = 1
	}
	result.Line = q.title + ": " + verdict(roll)
	return result, nil
}

func (q *request) rollContest(r dice.Roller) (Result, error) {
	roll, err := dice.Contest(q.saves).Roll(r, dice.Label{For: "a contest"}, dice.Label{Who: 1, For: "a contest"})
	if err != nil {
		return Result{}, err
	}
	result := Result{Dice: append(twenties(roll.Saves[0]), twenties(roll.Saves[1])...)}
	ending := "a draw"
	switch roll.Winner {
	case dice.First:
		result.Value = 1
		ending = "the first wins"
	case dice.Second:
		result.Value = -1
		ending = "the second wins"
	case dice.Neither:
	}
	result.Line = fmt.Sprintf("%s: %s, %s = %s", q.title, verdict(roll.Saves[0]), verdict(roll.Saves[1]), ending)
	return result, nil
}

func twenties(roll dice.SaveRoll) []Die {
	thrown := []Die{{Sides: 20, Face: roll.Faces.At(0), Dropped: roll.Faces.At(0) != roll.Kept}}
	if roll.Faces.Len() > 1 {
		thrown = append(thrown, Die{Sides: 20, Face: roll.Faces.At(1), Dropped: !thrown[0].Dropped})
	}
	return thrown
}

func verdict(roll dice.SaveRoll) string {
	_, faces := summary(twenties(roll))
	if roll.Passed {
		return faces + " passes"
	}
	return faces + " fails"
}
