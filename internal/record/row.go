package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	labels = [...]string{HP: "HP: ", Armor: "Armor: ", STR: "STR: ", DEX: "DEX: ", WIL: "WIL: "}

	blank      = regexp.MustCompile(`^(?i)(?:[-–— ]*|none|n/a)$`)
	yes        = regexp.MustCompile(`^(?i)(?:true|yes|y|x|1|✓|✔)$`)
	no         = regexp.MustCompile(`^(?i)(?:false|no|n|0)$`)
	numeric    = regexp.MustCompile(`^[-+]?\d+$`)
	bareNumber = regexp.MustCompile(`\([1-9]\d*\)$`)
	brackets   = regexp.MustCompile(`^(?:\[[^\[\]]+:[^\[\]]*\][,; ]*)+$`)
	critical   = regexp.MustCompile(`(?i)\bcritical(?: damage)? ?:`)

	anyDice = regexp.MustCompile(`(?i)\b\d*d\d+|\(\d*[kwкд]\d+`) // also as other languages write them

	// Dice finds a die in any text.
	Dice = regexp.MustCompile(`(?i)\b\d*d\d+`)
)

// MaxText is the limit of a stat block, in bytes.
const MaxText = 8 << 10

// A Row is what some fields say.
type Row struct {
	Text    string   // one line of a stat block
	Name    string   // with no field for it, the first that has words
	Notes   []string // which are never read for scores or attacks
	Skipped string   // why it is no fighter

	now, most              [WIL + 1]string
	items, attacks, damage []string
	doubts                 []string
}

// Read puts each value to use, or keeps it as a note with its key.
func Read(fields []Field) Row {
	var r Row
	named := Has(fields, Name)
	for _, f := range fields {
		f.Value = strings.Join(strings.Fields(Bare(f.Value)), " ")
		standsIn := !named && f.Role == Other // for a name, if it reads like one
		switch {
		case blank.MatchString(f.Value) || f.Role == Ignored:
		case r.Name == "" && f.Role == Name, r.Name == "" && standsIn && couldName(f.Value):
			r.Name = WithoutHTML(f.Value)
		default:
			r.take(f)
		}
	}
	switch {
	case Backgrounds(fields):
		r.Skipped = "this has HP but no abilities, and is taken to be a background, not a fighter"
	case strings.EqualFold(r.Name, "total"):
		r.Skipped = "this row is taken to be a total, not a fighter"
	case r.now[HP] == "0" && cmp.Or(r.most[HP], "0") == "0" && r.now[STR]+r.now[DEX]+r.now[WIL] == "" && !Has(fields, Attack, Damage):
		r.Skipped = "this has no HP and no abilities, and is taken to be a thing, not a fighter"
	}
	for i, dice := range r.damage {
		if i == len(r.attacks) {
			r.attacks = append(r.attacks, "")
		}
		r.attacks[i] += " (" + strings.Trim(dice, "()") + ")"
	}
	for _, attack := range r.attacks {
		if bareNumber.MatchString(attack) {
			r.doubts = append(r.doubts, NoDie(attack))
		}
	}
	r.Text = strings.Join(slices.Concat(r.scores(), r.items, r.attacks), " | ")
	size := len(r.Text)
	for i, note := range r.Notes {
		size += len(note) + len(`; {""}`)
		if size > MaxText {
			r.Notes = r.Notes[:i]
			r.doubts = append(r.doubts, "notes past the limit of a stat block are left out")
			break
		}
	}
	return r
}

func (r *Row) take(f Field) {
	switch {
	case f.Max:
		r.most[f.Role] = f.Value
	case f.Role.IsScore() && r.now[f.Role] == "":
		r.now[f.Role] = f.Value
	case f.Role.IsScore(): // given twice, which is an error unless they agree
		r.items = append(r.items, score(f.Role, f.Value))
	case f.Role == Line || brackets.MatchString(f.Value):
		r.items = append(r.items, f.Value)
	case f.Role == Doubt:
		r.doubts = append(r.doubts, f.Value)
	case f.Role == Attack:
		r.attacks = append(r.attacks, f.Value)
	case f.Role == Damage:
		r.damage = append(r.damage, f.Value)
	case f.Role == Critical:
		r.Notes = append(r.Notes, "Critical Damage: "+f.Value)
	case f.Role == Flag && yes.MatchString(f.Value) && letters(f.Key) == "panicked":
		r.items = append(r.items, "[Panicked: panicked]")
	case f.Role == Flag && yes.MatchString(f.Value):
		r.Notes = append(r.Notes, strings.ToLower(f.Key))
	case f.Role == Flag && no.MatchString(f.Value):
	default:
		r.note(f)
	}
}

// note keeps a value. What it says of Critical Damage is a note of its own, since a fight tells it.
func (r *Row) note(f Field) {
	var effect []string
	at := critical.FindStringIndex(f.Value)
	if at != nil {
		effect = []string{f.Value[at[0]:]}
		f.Value = strings.TrimSpace(f.Value[:at[0]])
	}
	isMark := slices.Contains(strings.Fields(words[Flag]), strings.ToLower(f.Value))
	switch {
	case f.Value == "":
	case f.Role == Note || f.Key == "" || isMark:
		r.Notes = append(r.Notes, f.Value)
	default:
		r.Notes = append(r.Notes, f.Key+": "+f.Value)
	}
	r.Notes = append(r.Notes, effect...)
	if f.Role == Other && numeric.MatchString(f.Value) && len(letters(f.Key)) > 1 {
		r.doubts = append(r.doubts, fmt.Sprintf("%.60q may be a score in a word that is not known, and is only kept as a note", f.Key+" "+f.Value))
	}
}

func (r *Row) scores() (items []string) {
	for role := HP; role <= WIL; role++ {
		value := cmp.Or(r.now[role], r.most[role])
		if r.now[role] != "" && r.most[role] != "" && role != Armor {
			value = Whole(value) + "/" + Whole(r.most[role])
		}
		if value != "" {
			items = append(items, score(role, value))
		}
	}
	return items
}

// Doubts returns the warnings about a row, given what was read from its Text.
func (r *Row) Doubts(hasHP, hasAttack bool) []string {
	doubts := r.doubts
	if !hasHP {
		doubts = append(doubts, "no HP could be read, so this one cannot fight")
	}
	unused := slices.Concat(r.Notes, slices.DeleteFunc(slices.Clone(r.attacks), Dice.MatchString))
	at := slices.IndexFunc(unused, anyDice.MatchString)
	if !hasAttack && at >= 0 {
		doubts = append(doubts, fmt.Sprintf("this one has no attack, and the dice in %.60q are only kept as a note", unused[at]))
	}
	return doubts
}

// Yes reports whether a value is true, in any of the ways that people write that.
func Yes(value string) bool { return yes.MatchString(value) }

// NoDie words the warning on a weapon whose damage is a bare number.
func NoDie(weapon string) string {
	return fmt.Sprintf("%.60q has a number and no die, such as d6, and so is no attack", strings.NewReplacer(`{"`, "", `"}`, "").Replace(weapon))
}

// couldName reports whether a value is neither a number nor a sentence.
func couldName(value string) bool {
	return !strings.ContainsAny(value[:1], "0123456789[") && !strings.HasSuffix(value, ".")
}

// Whole returns 4 for 4.0, as a spreadsheet may write it, and any other text as it is.
func Whole(value string) string {
	n, err := strconv.ParseFloat(strings.TrimSuffix(value, ",0"), 64)
	if err == nil && n >= 0 && n < 1e9 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return value
}

// score puts a label to a value, unless it has its own.
func score(role Role, value string) string {
	label := labels[role]
	if strings.Contains(strings.ToLower(value), strings.ToLower(label[:min(3, len(label)-2)])) {
		return value
	}
	if role == Armor {
		value = strings.TrimPrefix(value, "+")
	}
	return label + Whole(value)
}
