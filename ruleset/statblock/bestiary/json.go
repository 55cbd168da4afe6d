package bestiary

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/riposte/internal/record"
)

// A jsonText makes nodes of the values in a text, and knows their lines.
type jsonText struct {
	text          string
	counted, line int // the line of that offset
	start         int // of the value being read
	tokens        *json.Decoder
}

func (j *jsonText) offset() int { return j.start + int(j.tokens.InputOffset()) }

func (j *jsonText) lineAt(offset int) int {
	if offset > j.counted {
		j.line += strings.Count(j.text[j.counted:offset], "\n")
		j.counted = offset
	}
	return j.line
}

// json reads one value or many. In JSON Lines each row is read alone, so that one which is
// cut short cannot take the next for its end.
func (r *reading) json(text string) {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") || json.Valid([]byte(text)) {
		r.values(text, 1)
		return
	}
	line := 1
	for row := range strings.SplitSeq(strings.ReplaceAll(text, "\n{", "\n\x00{"), "\x00") { // a text file has no zero byte
		r.values(row, line)
		line += strings.Count(row, "\n")
	}
}

// values reads the values in a text that begins on a line. After a fault it goes on at the next line that opens an object.
func (r *reading) values(text string, line int) {
	if r.party(text, line) {
		return
	}
	j := jsonText{text: text, line: line}
	between := " \t\n"
	for {
		j.start = len(text) - len(strings.TrimLeft(text[j.start:], between))
		if j.start == len(text) {
			return
		}
		j.tokens = json.NewDecoder(strings.NewReader(text[j.start:]))
		j.tokens.UseNumber()
		began := j.lineAt(j.start)
		n, err := j.value(0)
		r.walk(n)
		end := j.offset()
		if err == nil {
			j.start = end
			continue
		}
		if errors.Is(err, errDepth) {
			r.fail(j.lineAt(end), err)
			return
		}
		if errors.Is(err, io.EOF) {
			err = errors.New("the file ends too soon")
		}
		r.broken(max(began, j.lineAt(len(strings.TrimRight(text[:end], " \t\n")))), "JSON", err)
		j.start = nextObject(text, max(end-1, j.start))
		between = " \t\n,]}" // what is left of the lists around it
	}
}

// nextObject returns the start of the first line after an offset that opens an object.
func nextObject(text string, offset int) int {
	offset = len(strings.TrimRight(text[:offset+1], " \t\n"))
	for {
		_, rest, found := strings.Cut(text[offset:], "\n")
		rest = strings.TrimLeft(rest, " \t\n")
		offset = len(text) - len(rest)
		if !found || strings.HasPrefix(rest, "{") {
			return offset
		}
	}
}

// value reads a value. After a fault it returns as much as was read.
func (j *jsonText) value(depth int) (node, error) {
	token, err := j.tokens.Token()
	if err != nil {
		return node{}, err
	}
	n := node{line: j.lineAt(j.offset())}
	opener, nests := token.(json.Delim)
	if !nests {
		if token != nil {
			n.text = strings.TrimSpace(fmt.Sprint(token))
		}
		if _, ok := token.(json.Number); ok {
			n.text = record.Whole(n.text)
		}
		return n, nil
	}
	if depth == MaxDepth {
		return n, errDepth
	}
	n.object = opener == '{'
	for err == nil && j.tokens.More() {
		var key json.Token
		var child node
		if n.object {
			key, err = j.tokens.Token()
		}
		if err == nil {
			child, err = j.value(depth + 1)
			child.key, _ = key.(string)
			n.children = append(n.children, child)
		}
	}
	if err == nil {
		_, err = j.tokens.Token()
	}
	n.cut = err != nil
	return n, err
}
