package statblock

import (
	"strings"
	"sync"

	"example.com/riposte/dice"
)

// A session is a Reader that is ready for use.
type session struct {
	*lexicon
	roller  dice.Roller
	scratch *scratch
}

func (r Reader) session() (session, error) {
	w := r.Words
	if len(w.HP)+len(w.Armor)+len(w.STR)+len(w.DEX)+len(w.WIL)+len(w.Die)+len(w.Or)+len(w.And)+len(w.Qualities) == 0 {
		return session{english, r.Dice, scratches.Get().(*scratch)}, nil
	}
	l, err := w.lexicon()
	return session{l, r.Dice, scratches.Get().(*scratch)}, err
}

// end gives the session's memory to the next, whose words may be others.
func (s session) end() {
	for i := range s.scratch.glanced {
		line := &s.scratch.glanced[i]
		line.text = ""
		line.tokens = line.tokens[:0]
	}
	scratches.Put(s.scratch)
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// A scratch is what one block of a file leaves for the next, to save work.
type scratch struct {
	// The last two lines that were glanced at, the latest first. A block of one line is
	// read just after the next line is seen.
	glanced [2]struct {
		text   string
		tokens tokens
	}
	block, loose tokens
	notations    map[string]dice.Notation
}

// glanceAt returns the tokens of a line, which the caller must not change.
func (s session) glanceAt(text string) tokens {
	lines := &s.scratch.glanced
	lines[0], lines[1] = lines[1], lines[0]
	lines[0].text = text
	lines[0].tokens = s.tokenize(text, lines[0].tokens)
	return lines[0].tokens
}

// tokensOf returns the tokens of a block, which are good until the next block.
func (s session) tokensOf(text string) tokens {
	m := s.scratch
	for _, line := range &m.glanced {
		if line.text == text {
			m.block = append(m.block[:0], line.tokens...)
			return m.block
		}
	}
	m.block = s.tokenize(text, m.block)
	return m.block
}

// pool reads an attack's dice.
func (s session) pool(text string) (dice.Notation, error) {
	const most = 256
	n, known := s.scratch.notations[text]
	if known {
		return n, nil
	}
	n, err := dice.Parse(text, dice.KeepHighest)
	if s.scratch.notations == nil {
		s.scratch.notations = map[string]dice.Notation{}
	}
	if err == nil && len(s.scratch.notations) < most {
		s.scratch.notations[strings.Clone(text)] = n
	}
	return n, err
}
