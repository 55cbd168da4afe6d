package main

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strconv"

	"example.com/riposte/ruleset/match"
)

// listEarlier finds the logs of the party's earlier fights, and of any duels that format 3 kept beside this one.
func (t *table) listEarlier() {
	folder := filepath.Dir(t.path)
	for _, name := range t.note.Earlier {
		t.earlier = append(t.earlier, filepath.Join(folder, filepath.Base(name)+".closed"))
	}
	duels, _ := fs.Glob(os.DirFS(folder), filepath.Base(t.path)+".*.closed") // the pattern is sound
	for _, name := range duels {
		t.earlier = append(t.earlier, filepath.Join(folder, name))
	}
}

// readEarlier returns the story of an earlier fight. Anyone but the referee sees what a spectator did.
func (p place) readEarlier(r *http.Request) (any, error) {
	n, err := strconv.Atoi(r.PathValue("n"))
	if err != nil || n < 0 || n >= len(p.earlier) {
		return nil, errors.New("there is no such fight")
	}
	m, err := readLog(p.earlier[n])
	if err != nil {
		return nil, errors.New("that fight's log is no longer on the server")
	}
	viewer := match.Spectator
	if p.seat == match.Referee {
		viewer = match.Referee
	}
	v, err := m.Brief(viewer, 0)
	s := story{lines: []line{}}
	for _, e := range v.History {
		s.tell(e, true)
	}
	return map[string]any{"title": v.Title, "round_name": v.RoundName, "log": s.lines}, err
}
