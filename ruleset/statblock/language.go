package statblock

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

// Words are those of a translation or of a sister game. English is understood beside
// them, and letter case does not matter.
type Words struct {
	HP, Armor, STR, DEX, WIL []string // each of one word
	Die                      []string // what stands for the d of "d6"
	Or, And                  []string

	// Qualities gives the English for a quality or a note, such as "blast" or "detachment".
	Qualities map[string]string
}

// Languages returns the words of Cairn's translations, by code: it, pl, pt, ru and tr.
func Languages() map[string]Words {
	list := strings.Fields
	languages := map[string]Words{
		"it": {Or: list("o"), And: list("e"), Qualities: map[string]string{
			"scoppio": "blast", "formazione": "detachment", "ingombrante": "bulky",
			"ignora armatura": "ignores armor", "ignora l'armatura": "ignores armor",
		}},
		"pl": {Die: list("k"), Qualities: map[string]string{"podmuch": "blast", "oddział": "detachment"}},
		"pt": {Qualities: map[string]string{"explosivo": "blast"}},
		"ru": {Qualities: map[string]string{"взрыв": "blast"}},
		"tr": {Die: list("z"), Qualities: map[string]string{"alan saldırısı": "blast"}},
	}
	for code, w := range languages {
		for i, words := range []*[]string{&w.HP, &w.Armor, &w.STR, &w.DEX, &w.WIL} {
			*words = list(record.Translations[code][i])
		}
		languages[code] = w
	}
	return languages
}

// A lexicon is Words, made ready for looking up.
type lexicon struct {
	labels    map[string]ruleset.Stat
	joins     map[string]string
	qualities map[string]string
	die, roll *regexp.Regexp
	keys      record.Keys
}

var englishDie, englishRoll = dicePatterns([]string{"d"})

var english = func() *lexicon {
	l, _ := Words{}.lexicon() // no words, so none that are wrong
	return l
}()

func (w Words) lexicon() (*lexicon, error) {
	for _, word := range slices.Concat(w.HP, w.Armor, w.STR, w.DEX, w.WIL, w.Die, w.Or, w.And) {
		if word == "" || wordLength(word) != len(word) {
			return nil, fmt.Errorf("%w: %.40q among the Words is not one word", ErrSyntax, word)
		}
	}
	scores := [][]string{w.HP, w.Armor, w.STR, w.DEX, w.WIL}
	l := &lexicon{
		labels: map[string]ruleset.Stat{}, joins: map[string]string{}, qualities: map[string]string{},
		keys: record.NewKeys(scores...),
	}
	l.die, l.roll = englishDie, englishRoll
	if len(w.Die) > 0 {
		l.die, l.roll = dicePatterns(append([]string{"d"}, w.Die...))
	}
	for i, words := range scores {
		stat := []ruleset.Stat{ruleset.HP, armor, ruleset.STR, ruleset.DEX, ruleset.WIL}[i]
		for _, word := range slices.Concat(record.English[i], words) {
			folded := record.Fold(word)
			other := l.labels[folded]
			if other != 0 && other != stat {
				return nil, fmt.Errorf("%w: the Words give %.40q to two scores", ErrAmbiguous, word)
			}
			l.labels[folded] = stat
		}
	}
	for meaning, words := range map[string][]string{"or": w.Or, "and": w.And} {
		for _, word := range words {
			l.joins[record.Fold(word)] = meaning
		}
	}
	for _, phrase := range slices.Sorted(maps.Keys(w.Qualities)) {
		l.qualities[record.Fold(phrase)] = w.Qualities[phrase]
	}
	return l, nil
}

// stat returns the score that a word names, or 0.
func (l *lexicon) stat(word string) ruleset.Stat { return l.labels[record.Fold(word)] }

// inEnglish translates a quality or a note, if it is one of the Words.
func (l *lexicon) inEnglish(text string) string {
	phrase := strings.ReplaceAll(strings.Trim(text, "()"), "’", "'")
	return cmp.Or(l.qualities[record.Fold(phrase)], text)
}
