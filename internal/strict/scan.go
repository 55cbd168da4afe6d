package strict

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

var errCutShort = errors.New("the text is cut short")

// A scanner walks JSON once. It reads plain words and numbers itself, since a match
// log is little else, and leaves every other value to encoding/json.
type scanner struct {
	data []byte
	at   int
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.at < len(s.data) {
		b := s.data[s.at]
		if b != ' ' && b != '\n' && b != '\t' && b != '\r' {
			return b
		}
		s.at++
	}
	return 0
}

// take consumes the next byte if it is b.
func (s *scanner) take(b byte) bool {
	if s.peek() != b {
		return false
	}
	s.at++
	return true
}

// more moves to item n of a list or an object, and reports whether there is one.
func (s *scanner) more(n int, end byte) (bool, error) {
	if s.take(end) {
		return false, nil
	}
	if n > 0 && !s.take(',') {
		return false, fmt.Errorf("want a comma or %q", end)
	}
	return true, nil
}

// raw returns the next value. Whoever reads that checks its syntax.
func (s *scanner) raw() ([]byte, error) {
	s.peek()
	data, start, depth := s.data, s.at, 0
	i := start
scan:
	for ; i < len(data); i++ {
		switch data[i] {
		case '"':
			i = closingQuote(data, i)
			if depth == 0 {
				i++
				break scan
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth == 0 {
				break scan
			}
			depth--
			if depth == 0 {
				i++
				break scan
			}
		case ',', ' ', '\n', '\t', '\r':
			if depth == 0 {
				break scan
			}
		}
	}
	if i == start || i > len(data) || depth > 0 {
		return nil, errCutShort
	}
	s.at = i
	return data[start:i], nil
}

// closingQuote returns where the string that opens at i ends, or len(data).
func closingQuote(data []byte, i int) int {
	for i++; i < len(data); i++ {
		switch data[i] {
		case '"':
			return i
		case '\\':
			i++
		}
	}
	return len(data)
}

// plainString reads a string of printable ASCII with no escape, if one is next.
func (s *scanner) plainString() ([]byte, bool) {
	if s.peek() != '"' {
		return nil, false
	}
	rest := s.data[s.at+1:]
	for i, b := range rest {
		if b == '"' {
			s.at += i + 2
			return rest[:i], true
		}
		if b == '\\' || b < ' ' || b >= utf8.RuneSelf {
			break
		}
	}
	return nil, false
}

// text reads a string.
func (s *scanner) text() ([]byte, error) {
	plain, ok := s.plainString()
	if ok {
		return plain, nil
	}
	raw, err := s.raw()
	switch {
	case err != nil:
		return nil, err
	case string(raw) == "null":
		return nil, errNull
	case raw[0] != '"':
		return nil, fmt.Errorf("cannot unmarshal %.20s into a string", raw)
	}
	var text string
	err = json.Unmarshal(raw, &text)
	return []byte(text), err
}

// key reads a key and the colon after it.
func (s *scanner) key() ([]byte, error) {
	key, err := s.text()
	if err == nil && !s.take(':') {
		return nil, errors.New("want a colon")
	}
	return key, err
}

// smallNumber reads up to nine digits, which fit any int.
func smallNumber(raw []byte) (n int64, ok bool) {
	if len(raw) > 9 || len(raw) > 1 && raw[0] == '0' {
		return 0, false
	}
	for _, b := range raw {
		if b < '0' || b > '9' {
			return 0, false
		}
		n = n*10 + int64(b-'0')
	}
	return n, true
}
