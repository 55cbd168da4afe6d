package bestiary

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

var (
	yamlFault  = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	errAliases = fmt.Errorf("aliases make the document larger than the file, which is %w", ruleset.ErrLimit)
)

// pieces cuts a text before each line that has a beginning, and counts the lines above each piece.
func pieces(text, beginning string, each func(piece string, above int)) {
	for above := 0; text != ""; {
		end := strings.Index(text, "\n"+beginning) + 1
		if end == 0 {
			end = len(text)
		}
		each(text[:end], above)
		above += strings.Count(text[:end], "\n")
		text = text[end:]
	}
}

// yaml reads each document by itself, so that a broken one spoils no other.
func (r *reading) yaml(text string) {
	pieces(text, "---", func(document string, before int) {
		var tree yaml.Node
		isList := strings.Contains(document, "\n- ") && (strings.HasPrefix(document, "- ") || strings.HasPrefix(document, "---\n- "))
		// A list with no anchors is read an item at a time too, which also takes far less memory.
		if isList && (!strings.Contains(document, "&") || yaml.Unmarshal([]byte(document), &tree) != nil) {
			pieces(document, "- ", func(item string, within int) { r.document(item, before+within) })
		} else {
			r.document(document, before)
		}
	})
}

func (r *reading) document(text string, above int) {
	var tree yaml.Node
	if err := yaml.Unmarshal([]byte(text), &tree); err != nil {
		line, cause := 1, err.Error()
		if m := yamlFault.FindStringSubmatch(cause); m != nil {
			line, _ = strconv.Atoi(cmp.Or(m[1], "1")) // it is digits
			cause = cause[len(m[0]):]
		}
		r.broken(above+line, "YAML", cause)
		return
	}
	c := converter{above: above, budget: 4*len(text) + 1024}
	for _, root := range tree.Content {
		n, err := c.convert(root, 0)
		if err != nil {
			r.fail(above+root.Line, err)
			return
		}
		r.walk(n)
	}
}

// A converter makes nodes from YAML's, within a budget that aliases cannot inflate.
type converter struct{ above, budget int }

func (c *converter) convert(y *yaml.Node, depth int) (node, error) {
	c.budget -= 1 + len(y.Value)
	switch {
	case depth > MaxDepth:
		return node{}, errDepth
	case c.budget < 0:
		return node{}, errAliases
	case y.Kind == yaml.AliasNode:
		return c.convert(y.Alias, depth+1)
	}
	n := node{line: c.above + y.Line, object: y.Kind == yaml.MappingNode}
	if y.Tag != "!!null" {
		n.text = y.Value
	}
	var merged []node
	for i, item := range y.Content {
		if n.object && i%2 == 0 {
			continue
		}
		child, err := c.convert(item, depth+1)
		if err != nil {
			return node{}, err
		}
		if n.object {
			child.key = y.Content[i-1].Value
		}
		if child.key == "<<" {
			merged = append(merged, child.children...)
		} else {
			n.children = append(n.children, child)
		}
	}
	given := map[string]bool{}
	for i := 0; merged != nil && i < len(n.children); i++ {
		given[n.children[i].key] = true
	}
	n.children = append(n.children, slices.DeleteFunc(merged, func(m node) bool { return given[m.key] })...)
	return n, nil
}

var frontTitle = regexp.MustCompile(`(?im)^(?:name|title): *["']?(.*?)["']? *$`)

// frontMatter reads the YAML between two lines of dashes, and the Markdown below it.
func (r *reading) frontMatter(text string) error {
	opened := strings.Index(text, "---") + len("---")
	matter, _, closed := strings.Cut(text[opened:], "\n---")
	front := text[:opened+len(matter)]
	body := text[len(front):]
	afterDashes := strings.TrimLeft(body, "-\n ")
	switch {
	case !yamlStart.MatchString(strings.TrimLeft(matter, "-") + "\n"): // the dashes are only a rule
		front = ""
		body = text
	case !closed || yamlStart.MatchString(afterDashes) && yamlName.MatchString(afterDashes):
		r.yaml(text)
		return nil
	}
	r.yaml(front)
	inFront := r.file.Entries
	below, err := r.with.Read(strings.NewReader(strings.Repeat("\n", strings.Count(front, "\n")) + body))
	title := frontTitle.FindStringSubmatch(front)
	for i, e := range below.Entries {
		if i == 0 && e.Err == nil && e.Block.Name == "" && title != nil && len(title[1]) <= ruleset.MaxName {
			e.Block.Name = title[1]
		}
		repeats := len(inFront) == 1 && e.Err == nil && sameFighter(inFront[0].Block, e.Block)
		if !repeats {
			r.file.Entries = append(r.file.Entries, e)
		}
	}
	r.file.Warnings = append(r.file.Warnings, below.Warnings...)
	return err
}

func sameFighter(a, b statblock.Block) bool {
	a.Notes = nil
	b.Notes = nil
	return a.String() == b.String()
}
