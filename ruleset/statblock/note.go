package statblock

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A worded is a field of a fighter, and the words of the note that stands for it. The first are those that are written.
type worded[T any] struct {
	words string // parted by |
	field *T
}

func (w worded[T]) written() string {
	first, _, _ := strings.Cut(w.words, "|")
	return first
}

func find[T any](all []worded[T], text string) *T {
	for _, w := range all {
		for word := range strings.SplitSeq(w.words, "|") {
			if strings.EqualFold(word, text) {
				return w.field
			}
		}
	}
	return nil
}

func flagsOf(f *ruleset.Fighter) []worded[bool] {
	return []worded[bool]{
		{"NPC", &f.NPC}, {"Deprived", &f.Deprived}, {"deprived overnight", &f.Overnight}, {"Doomed", &f.Doomed},
		{"always Impaired", &f.Impaired}, {"always Enhanced", &f.Enhanced},
		{"next attack Impaired", &f.NextImpaired}, {"next attack Enhanced", &f.NextEnhanced},
		{"detachment|superior", &f.Detachment}, {"fearless|mindless", &f.Fearless}, {"merciful", &f.Merciful},
		{"shield", &f.Shield}, {"off hand", &f.OffHand}, {"hurt arm", &f.HurtArm},
		{"can Block", &f.Knows.Block}, {"can Dodge", &f.Knows.Dodge}, {"can Parry", &f.Knows.Parry}, {"can Fight Back", &f.Knows.FightBack},
	}
}

func countsOf(f *ruleset.Fighter) []worded[int] {
	return []worded[int]{
		{"gear", &f.Gear}, {"Fatigue", &f.Fatigue}, {"Injuries|Injury", &f.Injuries},
		{"extra on each blow", &f.ExtraDamage}, {"less from each blow", &f.ExtraArmor},
	}
}

func smallCountsOf(f *ruleset.Fighter) []worded[uint8] {
	return []worded[uint8]{
		{"MD|Magic Dice|Magic Die", &f.MagicDice}, {"FD|Faith Dice|Faith Die", &f.FaithDice},
		{"light wounds|light wound", &f.Wounds.Light}, {"severe wounds|severe wound", &f.Wounds.Severe},
		{"permanent wounds|permanent wound", &f.Wounds.Permanent},
		{"left leg hits|left leg hit", &f.Legs[0]}, {"right leg hits|right leg hit", &f.Legs[1]},
	}
}

func listsOf(f *ruleset.Fighter) []worded[ruleset.List[string]] {
	return []worded[ruleset.List[string]]{{"Skills|Skill", &f.Skills}, {"Miracles|Miracle", &f.Miracles}, {"Game traits", &f.Traits}}
}

// features are the words that say what a monster can do in version 2 of Block, Dodge, Parry.
var features = []string{"charge", "constrict", "flying", "horde", "invisible", "mounted", "pack tactics", "squad tactics", "terrifying", "wounding"}

// notesOf returns the notes that stand for a fighter's fields.
func notesOf(f *ruleset.Fighter) (notes []string) {
	add := func(holds bool, parts ...any) {
		if holds {
			notes = append(notes, strings.TrimSpace(fmt.Sprintln(parts...)))
		}
	}
	for _, flag := range flagsOf(f) {
		add(*flag.field, flag.written())
	}
	add(f.Status != ruleset.Up, "status", f.Status)
	add(f.Edge != dice.NoEdge, "saves with", f.Edge)
	for _, count := range countsOf(f) {
		add(*count.field > 0, *count.field, count.written())
	}
	for _, count := range smallCountsOf(f) {
		add(*count.field > 0, *count.field, count.written())
	}
	for feature := range f.Features.All() {
		add(true, feature)
	}
	for scar := range f.Scars.All() {
		add(!scar.Pending, "Scar", scar.Number, scar)
		add(scar.Pending, "new Scar", scar.Number, scar)
	}
	for _, list := range listsOf(f) {
		add(!list.field.IsZero(), list.written()+":", strings.Join(slices.Collect(list.field.All()), ", "))
	}
	return notes
}

const reactionWord = `(block|dodge|parry|fight[ _]back)`

var (
	reactionNote = regexp.MustCompile(`^((can|knows|reactions?:) )?` + reactionWord + `((,? and |,? or |, )` + reactionWord + `)*$`)
	shieldNote   = regexp.MustCompile(`(?i)^(an? )?(\pL+ )?(shield|buckler)( ?\(\+?1 armou?r\))?$`)
	countNote    = regexp.MustCompile(`^(?:(\d{1,3}) ?(\D+)|(\D+?):? x?(\d{1,3}))$`)
	scarNote     = regexp.MustCompile(`^(new )?Scar (\d{1,2}) (.+?)(?: \(([^()]+)\))?$`)
	listItem     = regexp.MustCompile(`(?:[^,(]|\([^)]*\)?)+`)
)

// isApplied reports whether a rule reads a note.
func isApplied(note string) bool { return takeNote(new(ruleset.Fighter), note) }

// takeNote applies a note, and reports whether it could.
func takeNote(f *ruleset.Fighter, note string) bool {
	word := strings.ToLower(strings.Trim(note, "(). "))
	flag := find(flagsOf(f), word)
	status, isStatus := strings.CutPrefix(word, "status ")
	edge, isEdge := strings.CutPrefix(word, "saves with ")
	switch {
	case flag != nil:
		*flag = true
	case slices.Contains(features, word):
		f.Features = f.Features.With(word)
	case isStatus:
		return f.Status.UnmarshalText([]byte(status)) == nil
	case isEdge:
		return f.Edge.UnmarshalText([]byte(edge)) == nil
	case shieldNote.MatchString(strings.TrimRight(note, ". ")):
		f.Shield = true
	case reactionNote.MatchString(word):
		k := &f.Knows
		k.Block = k.Block || strings.Contains(word, "block")
		k.Dodge = k.Dodge || strings.Contains(word, "dodge")
		k.Parry = k.Parry || strings.Contains(word, "parry")
		k.FightBack = k.FightBack || strings.Contains(word, "fight")
	default:
		return takeCount(f, word) || takeList(f, note) || takeScar(f, note)
	}
	return true
}

// takeCount applies a note such as "4 gear" or "Fatigue x2".
func takeCount(f *ruleset.Fighter, note string) bool {
	m := countNote.FindStringSubmatch(note)
	if m == nil {
		return false
	}
	n, _ := strconv.Atoi(m[1] + m[4]) // they are digits
	count, small := find(countsOf(f), m[2]+m[3]), find(smallCountsOf(f), m[2]+m[3])
	switch {
	case count != nil:
		*count = n
	case small != nil:
		*small = uint8(min(n, 255))
	}
	return count != nil || small != nil
}

// takeList applies a note such as "Skills: Alert, Elemental (fire)".
func takeList(f *ruleset.Fighter, note string) bool {
	heading, items, found := strings.Cut(note, ":")
	list := find(listsOf(f), strings.TrimSpace(heading))
	if !found || list == nil {
		return false
	}
	for _, item := range listItem.FindAllString(items, -1) {
		item = strings.TrimPrefix(strings.Trim(item, ". "), "and ")
		if item != "" {
			*list = list.With(item)
		}
	}
	return true
}

func takeScar(f *ruleset.Fighter, note string) bool {
	m := scarNote.FindStringSubmatch(note)
	if m == nil {
		return false
	}
	scar := ruleset.Scar{Name: m[3], Pending: m[1] != ""}
	scar.Number, _ = strconv.Atoi(m[2]) // they are digits
	if m[4] != "" && scar.Detail.Stat.UnmarshalText([]byte(m[4])) != nil {
		scar.Detail.Text = m[4]
	}
	f.Scars = f.Scars.With(scar)
	return true
}

// listEnd returns where a list with a heading such as "Skills:" ends, if one begins at i, and otherwise i.
func (p *parser) listEnd(ts tokens, i int) int {
	heading := i + 1
	if ts.at(heading).kind == word {
		heading++
	}
	if ts.at(heading).kind != colon || !isApplied(p.slice(ts[i:heading+1])) {
		return i
	}
	end := heading + 1 + len(ts.item(heading+1))
	for ts.at(end).is(",") {
		next := ts.item(end + 1)
		if len(next) == 0 || next.gives() || next.labelled() || isApplied(p.slice(next)) {
			break
		}
		end += 1 + len(next)
	}
	return end
}
