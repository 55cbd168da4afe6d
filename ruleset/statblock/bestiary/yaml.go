package bestiary

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

var (
	yamlFault   = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	yamlVersion = regexp.MustCompile(`(?m)^%YAML 1\.2`) // the library reads it, but takes only 1.1 for its name
	errAliases  = fmt.Errorf("aliases make the document far larger than the file, which is %w", ruleset.ErrLimit)
)

// yaml reads the documents of a text that has some lines above it, as far as the first fault.
func (r *reading) yaml(text string, above int) {
	text = strings.ReplaceAll(text, "\u00a0", " ") // as pasted from a web page
	text = yamlVersion.ReplaceAllString(text, "%YAML 1.1")
	c := converter{above: above, budget: min(100*len(text), 4*len(text)+1<<20)}
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var tree yaml.Node
		err := documents.Decode(&tree)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			fault := yamlFault.FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(fault[1]) // 0 if it gives none
			r.broken(above+max(1, line), "YAML", fault[2]+"; this document and any after it are not read")
			return
		}
		n, err := c.convert(&tree, 0)
		if err != nil {
			r.fail(above+tree.Line, err)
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
	case depth > MaxDepth+1:
		return node{}, errDepth
	case c.budget < 0:
		return node{}, errAliases
	case y.Kind == yaml.AliasNode:
		return c.convert(y.Alias, depth+1)
	}
	n := node{line: c.above + y.Line, object: y.Kind == yaml.MappingNode}
	if y.Tag != "!!null" {
		n.text = strings.TrimSpace(y.Value)
	}
	if y.Tag == "!!float" {
		n.text = record.Whole(n.text)
	}
	if y.Tag == "!!bool" {
		n.text = strings.ToLower(n.text)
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
		switch {
		case child.key != "<<":
			n.children = append(n.children, child)
		case child.object:
			merged = append(merged, child)
		default:
			merged = append(merged, child.children...)
		}
	}
	n.merge(merged)
	return n, nil
}

// merge gives an object the keys that it lacks, each from the first of some others that has it.
func (n *node) merge(others []node) {
	for _, other := range others {
		given := map[string]bool{}
		for _, c := range n.children {
			given[c.key] = true
		}
		n.children = append(n.children, slices.DeleteFunc(other.children, func(c node) bool { return given[c.key] })...)
	}
}
