// Package bestiary reads stat blocks from a file of any usual shape:
//
//   - CSV and TSV, with a column for each score or one for the whole stat block
//   - JSON and JSON Lines, including Foundry's actors and Kettlewright's characters
//   - a party that package host wrote
//   - YAML, also as the front matter of Markdown or in a fence marked statblock or yaml
//   - text and Markdown, as package statblock reads them
//
// Keys and columns come in any order and letter case: name, HP, Armor, STR, DEX, WIL,
// attacks (or weapon and damage), or stats for a whole stat block. An item with
// a damage field is an attack too, with its uses, and a sheet's items fill its inventory slots.
// Any other value is a note with its key, and is never read
// for scores or attacks. [WithSpecials] gives the monsters their specials.
//
// It uses go.yaml.in/yaml/v3. Besides ruletest, no other package imports more than the standard library.
package bestiary

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/internal/textfile"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// MaxDepth is how deep JSON and YAML may be nested. The limits of package statblock hold too.
const MaxDepth = 32

// maxValues bounds the memory that JSON and YAML take. A real bestiary of 8 MiB has up to a million.
const maxValues = 1_500_000

// Read returns the stat blocks of a file. The ending of its name tells its shape; with
// any other name, or none, its first lines do.
//
// The error is for a file that is too large, is not text, or is TOML or XML. Unless it is CSV or plain
// text, it may have 1,500,000 values, counted by its commas, lines and brackets. A row that is broken is an
// entry with an Err, and the rest are still read. The file's warnings then say how many
// were, and name the language of a file that has nothing in the reader's.
func Read(name string, from io.Reader, with statblock.Reader) (statblock.File, error) {
	text, err := textfile.Read(from, statblock.MaxFile)
	if err != nil {
		return statblock.File{}, err
	}
	file, err := readText(name, text, with)
	if err != nil {
		return file, err
	}
	whole := 0
	for i := range file.Entries {
		if file.Entries[i].Err == nil {
			whole++
		}
	}
	if whole < len(file.Entries) {
		file.Warnings = append(file.Warnings, statblock.Warning{Text: fmt.Sprintf("only %d of %d entries could be read", whole, len(file.Entries))})
	}
	if whole == 0 {
		file.Warnings = append(file.Warnings, otherLanguage(name, text)...)
	}
	return file, nil
}

// otherLanguage names the language in which the start of a file has the most blocks with HP.
func otherLanguage(name, text string) []statblock.Warning {
	const sample = 256 << 10
	text = strings.ToValidUTF8(text[:min(len(text), sample)], "")
	languages := statblock.Languages()
	best, most := "", 0
	for _, code := range slices.Sorted(maps.Keys(languages)) {
		file, _ := readText(name, text, statblock.Reader{Words: languages[code]}) // a failure finds nothing
		file.Entries = slices.DeleteFunc(file.Entries, func(e statblock.Entry) bool { return e.Block.HP == nil })
		if len(file.Entries) > most {
			best = code
			most = len(file.Entries)
		}
	}
	if most == 0 {
		return nil
	}
	return []statblock.Warning{{Text: fmt.Sprintf("it has stat blocks in the language %q", best)}}
}

// A reading is one file being read.
type reading struct {
	with statblock.Reader
	keys record.Keys
	file statblock.File
}

var (
	jsonStart = regexp.MustCompile(`^\s*(?:\[\s*)*\{\s*"(?:[^"\\]|\\.)*"\s*:|^\s*\[\s*"`)
	yamlStart = regexp.MustCompile(`^(?:\s*#.*\n)*\s*(?:- +)?[\pL_ ]+:(?: .*)?\n`)
	yamlName  = regexp.MustCompile(`(?im)^[- ]*name: `)
)

func readText(name, text string, with statblock.Reader) (statblock.File, error) {
	if _, _, err := with.Parse("1 HP"); err != nil {
		return statblock.File{}, err // the words are at fault
	}
	r := reading{with: with, keys: record.NewKeys(with.Words.HP, with.Words.Armor, with.Words.STR, with.Words.DEX, with.Words.WIL)}
	shape := r.shapeOf(strings.ToLower(filepath.Ext(name)), text)
	structured := shape == ".json" || shape == ".yaml"
	if shape == ".md" {
		structured = strings.Contains(text, "---") || fence.MatchString(text)
	}
	if structured && countValues(text) > maxValues {
		return r.file, fmt.Errorf("the file is %w of %d values", ruleset.ErrLimit, maxValues)
	}
	var err error
	switch shape {
	case ".csv":
		r.spreadsheet(text)
	case ".json":
		r.json(text)
	case ".yaml":
		r.yaml(text, 0)
	case ".md":
		err = r.markdown(text)
	default:
		err = fmt.Errorf("%w: a %s file is not read; save it as CSV, JSON or YAML", statblock.ErrSyntax, shape)
	}
	for i := range r.file.Entries {
		e := &r.file.Entries[i]
		if shape != ".md" && e.Err == nil && e.Block.Name == "" {
			e.Warnings = append(e.Warnings, statblock.Warning{Line: e.Line, Column: 1, Text: "this one has no name"})
		}
	}
	return r.file, err
}

// shapeOf returns the usual ending for a file's shape.
func (r *reading) shapeOf(ending, text string) string {
	endsIn := func(endings ...string) bool { return slices.Contains(endings, ending) }
	isYAML := func(start string) bool { return yamlStart.MatchString(start) && yamlName.MatchString(start) }
	start := strings.TrimLeft(text[:min(len(text), 4096)], "\n")
	afterFront := strings.TrimLeft(frontMatter.ReplaceAllString(start, ""), "-\n ")
	switch {
	case endsIn(".csv", ".tsv"):
		return ".csv"
	case endsIn(".json", ".jsonl", ".ndjson", ".db") || jsonStart.MatchString(start):
		return ".json"
	case endsIn(".toml", ".xml"):
		return ending
	case strings.HasPrefix(start, "```"):
		return ".md"
	case endsIn(".yaml", ".yml") || strings.HasPrefix(start, "%YAML"), strings.HasPrefix(start, "---") && isYAML(afterFront):
		return ".yaml"
	case endsIn(".md", ".markdown") || strings.HasPrefix(start, "---") || fence.MatchString(start):
		return ".md"
	case isYAML(start):
		return ".yaml"
	case r.separator(text, ",;\t") != 0:
		return ".csv"
	}
	return ".md"
}

// countValues counts the marks of which each value needs one, before any memory is spent on it.
func countValues(text string) (n int) {
	for _, mark := range []string{",", "\n", "[", "{", "- ", "? "} {
		n += strings.Count(text, mark)
	}
	return n - strings.Count(text, ",\n")
}

// add reads the fields of one fighter, which begin on a line.
func (r *reading) add(line int, fields []record.Field, carried load) {
	row := record.Read(fields)
	if row.Skipped != "" {
		r.warn(line, row.Skipped)
		return
	}
	block, warnings, err := r.with.Parse(row.Text)
	if err == nil && len(row.Name) > ruleset.MaxName {
		err = fmt.Errorf("the name is %w of %d bytes", ruleset.ErrLimit, ruleset.MaxName)
	}
	var place *statblock.Error
	if errors.As(err, &place) {
		err = place.Err // its place is in the text that was made from the fields
	}
	if err != nil {
		r.fail(line, err)
		return
	}
	if row.Name != "" && (block.Name == "" || record.Has(fields, record.Name)) {
		block.Name = row.Name
	}
	block.Notes = append(block.Notes, row.Notes...)
	carried.note(&block)
	for _, doubt := range row.Doubts(block.HP != nil, len(block.Attacks) > 0) {
		warnings = append(warnings, statblock.Warning{Text: doubt})
	}
	for i := range warnings {
		warnings[i].Line = line
		warnings[i].Column = 1
	}
	r.file.Entries = append(r.file.Entries, statblock.Entry{Line: line, Block: block, Warnings: warnings})
}

// isBlock reports whether some text is meant as a stat block.
func (r *reading) isBlock(text string) bool { return len(r.glance(text).Entries) > 0 }

// glance reads a value as if it were a text file.
func (r *reading) glance(text string) statblock.File {
	if !strings.ContainsAny(text, "0123456789") {
		return statblock.File{}
	}
	file, _ := statblock.Reader{Words: r.with.Words}.Read(strings.NewReader(text)) // a failure finds nothing
	return file
}

func (r *reading) fail(line int, cause error) {
	r.file.Entries = append(r.file.Entries, statblock.Entry{Line: line, Err: &statblock.Error{Line: line, Column: 1, Err: cause}})
}

func (r *reading) broken(line int, format string, cause any) {
	r.fail(line, fmt.Errorf("%w: broken %s: %v", statblock.ErrSyntax, format, cause))
}

func (r *reading) warn(line int, text string) {
	r.file.Warnings = append(r.file.Warnings, statblock.Warning{Line: line, Column: 1, Text: text})
}
