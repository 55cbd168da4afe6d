package host

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A Match is a fight in progress, or over. It is safe for concurrent use. A method that
// changes it returns only an error: [Match.View] then has the news.
type Match struct {
	*shared
	call string // the key of Once
}

// shared is what a match has in common with the handles that Once gives.
type shared struct {
	writing sync.Mutex   // held for a whole change, through its write to the store
	mu      sync.RWMutex // held to read the rest, or by that writer to alter it

	games Games // for a duel in its midst
	game  *engine
	store match.Store

	log    []*entry
	size   int
	format int
	position
	steps []step
	moved int // the last entry that did more than seal a choice

	// What no Undo takes back.
	seed   *dice.Seeded
	hidden []int
	asked  map[string]asked
	notes  map[int]func() (note, error) // by fighter
	left   map[int]int                  // by fighter: the entry that took them off the roster, or 0

	duels    sync.Map // the engine of each, by its game and rules
	settings func() []Setting
}

var errNoMatch = fmt.Errorf("%w: this Match did not come from Start or Open", match.ErrGame)

func (gs Games) blank(g *engine) *Match {
	m := &Match{shared: &shared{games: gs, game: g, asked: map[string]asked{}, notes: map[int]func() (note, error){}, left: map[int]int{}}}
	m.settings = sync.OnceValue(func() []Setting { return g.settings(m.log[0].State) })
	return m
}

// Open goes on with the match that a store holds, of whichever game, by the rules that it was saved
// with. It plays no round again. A fault in the log is a [*match.EntryError].
func (gs Games) Open(store match.Store) (*Match, error) {
	m, err := gs.load(store, nil)
	if err != nil {
		return nil, err
	}
	m.store = store
	m.withdrawBarred()
	_ = m.playDue() // the last writer may have died just before it; Refresh tries again
	return m, nil
}

// withdrawBarred asks again for each sealed choice that was allowed when it was saved, and is not by today's rules.
func (m *Match) withdrawBarred() {
	sc, _ := m.at.scene()    // load has decoded it,
	choices, _ := m.chosen() // and them
	for _, id := range slices.Sorted(maps.Keys(choices)) {
		if m.sealed(id) && !sc.returning() && sc.check(id, choices[id]) != nil {
			_ = m.withdraw(id, "it is no longer allowed") // the store may be only for reading
		}
	}
}

// load applies each entry of a log, if audit has nothing against it.
func (gs Games) load(store match.Store, audit func(*Match, *entry) error) (*Match, error) {
	log, err := match.Entries(store)
	if err != nil {
		return nil, err
	}
	name, rules, err := match.GameOf(log)
	if err != nil {
		return nil, err
	}
	g, err := gs.engine(name, nil, append([]byte{}, rules...))
	if errors.Is(err, match.ErrGame) {
		return nil, err
	}
	if err != nil {
		return nil, match.Unreadable(1, nil, fmt.Errorf("rules: %w", err))
	}
	m := gs.blank(g)
	return m, m.take(log, audit)
}

// take applies the next entries, and decodes what play needs to go on from them.
func (m *Match) take(lines [][]byte, audit func(*Match, *entry) error) error {
	for _, line := range lines {
		e, err := m.read(slices.Clone(line))
		if err != nil {
			return match.Unreadable(len(m.log)+1, line, err)
		}
		if audit != nil {
			err = audit(m, e)
		}
		if err != nil {
			return &match.EntryError{N: e.N, Err: fmt.Errorf("%w: %w", match.ErrDisagrees, err)}
		}
		m.apply(e)
	}
	if _, err := m.at.scene(); err != nil {
		return err
	}
	_, err := m.chosen()
	return err
}

// commit writes an entry to the store and applies it.
func (m *Match) commit(e *entry) error {
	if m.format < match.Format {
		e.Format = match.Format
	}
	if m.store != nil && e.Call == "" && e.Question == "" && (e.Kind == match.Ruling || e.Kind == match.Correction) {
		e.Call = rand.Text()
	}
	if err := m.encode(e); err != nil {
		return err
	}
	const roomToEnd = 5 << 20
	switch {
	case len(e.line) > match.MaxEntry:
		return fmt.Errorf("the entry is %w of %d bytes", ruleset.ErrLimit, match.MaxEntry)
	case e.Kind != match.Ending && m.size+len(e.line) >= match.MaxLog-roomToEnd, m.size+len(e.line) >= match.MaxLog:
		return fmt.Errorf("the log is %w of %d bytes, and can only be ended", ruleset.ErrLimit, match.MaxLog-roomToEnd)
	}
	if m.store != nil {
		if err := m.store.Append(e.N, slices.Clone(e.line)); err != nil {
			return m.afterFailure(e, err)
		}
	}
	m.apply(e)
	return nil
}

// encode gives an entry its state, its story and its line.
func (m *Match) encode(e *entry) (err error) {
	if e.next != nil {
		e.State, e.Duel, err = e.next.encode()
	}
	if err != nil {
		return err
	}
	e.before = m.at
	told, err := m.narrate(e)
	if err != nil {
		return err
	}
	if len(told) > 0 {
		e.Story, _ = json.Marshal(told) // it is plain data
	}
	e.line, err = json.Marshal(e.record)
	return cmp.Or(err, m.checkCall(e), m.checkQuestions(e))
}

// afterFailure looks at what the store holds after a failed write, and catches up. If
// the entry is there after all, the write has succeeded.
func (m *Match) afterFailure(e *entry, failure error) error {
	err := m.catchUp()
	switch {
	case len(m.log) >= e.N && bytes.Equal(m.log[e.N-1].line, e.line):
		return nil
	case errors.As(err, new(*match.EntryError)):
		return err
	case len(m.log) >= e.N:
		return fmt.Errorf("%w: entry %d", match.ErrConflict, e.N)
	}
	return fmt.Errorf("%w: %w", match.ErrStore, failure)
}

// Refresh takes in what other servers have added to the store. Calls that change the match do so
// by themselves when they find out, but views do not. It fails with match.ErrStore, or
// match.ErrCorrupt if the log is no longer the same.
func (m *Match) Refresh() error {
	if m == nil || m.shared == nil {
		return errNoMatch
	}
	m.writing.Lock()
	defer m.writing.Unlock()
	if err := m.catchUp(); err != nil {
		return err
	}
	return m.playDue()
}

func (m *Match) catchUp() error {
	if m.store == nil {
		return nil
	}
	log, err := match.Entries(m.store)
	if err != nil {
		return err
	}
	known := len(m.log)
	if len(log) < known || known > 0 && !bytes.Equal(log[known-1], m.log[known-1].line) {
		return match.Unreadable(known, nil, errors.New("the store no longer has it"))
	}
	if len(log) == known {
		return nil
	}
	return m.take(log[known:], nil)
}

// A proposal makes the next entry, from the scene that the match is in.
type proposal func(sc *scene) (*entry, error)

func (m *Match) propose(p proposal) (*entry, error) {
	sc, err := m.at.scene()
	if err != nil {
		return nil, err
	}
	return p(sc)
}

// Once returns the same match, for one change that must not be made twice. Give each of a user's requests a key, and
// the same one to any retry, as after a reply that was lost:
//
//	err := m.Once(requestID).Affect(trap, 3)
//
// If the log has a change with that key, even an undone one, the call does nothing and is a match.ErrAnswered.
// An empty key guards nothing. One of more than ruleset.MaxName bytes is a ruleset.ErrLimit.
func (m *Match) Once(key string) *Match {
	if m == nil {
		return nil
	}
	return &Match{m.shared, key}
}

// proposeOnce is propose for a call that may have a key.
func (m *Match) proposeOnce(p proposal) (*entry, error) {
	if err := checkKey(m.call); err != nil {
		return nil, err
	}
	if m.call != "" && slices.ContainsFunc(m.log, func(e *entry) bool { return e.Call == m.call }) {
		return nil, fmt.Errorf("%w: that has been done", match.ErrAnswered)
	}
	e, err := m.propose(p)
	if err == nil {
		e.Call = m.call
	}
	return e, err
}

// change makes an entry and commits it, with no other change in between. Views go on meanwhile.
func (m *Match) change(p proposal) error {
	if m == nil || m.shared == nil {
		return errNoMatch
	}
	m.writing.Lock()
	defer m.writing.Unlock()
	known := len(m.log)
	e, err := m.proposeOnce(p)
	if err != nil && m.catchUp() == nil && len(m.log) > known { // it may have failed by being behind
		e, err = m.proposeOnce(p)
	}
	if err == nil {
		err = m.commit(e)
	}
	if err == nil {
		_ = m.playDue() // the call has taken effect whatever comes of this, and Refresh tries again
	}
	return err
}

// insist is change for a call that means the same after another writer's entries, and so is made
// again if they get there first.
func (m *Match) insist(p proposal) error {
	for {
		err := m.change(p)
		if !errors.Is(err, match.ErrConflict) {
			return err
		}
	}
}

// look calls read with the match as it stands, and no change meanwhile.
func look[T any](m *Match, read func(now *pause) (T, error)) (result T, err error) {
	if m == nil || m.shared == nil {
		return result, errNoMatch
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	now, err := m.pause()
	if err != nil {
		return result, err
	}
	return read(now)
}

func (m *Match) entry(kind match.Kind, by int) *entry {
	return &entry{record: record{N: len(m.log) + 1, Kind: kind, By: by, Rounds: m.rounds}}
}
