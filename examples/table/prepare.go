package main

import (
	"bytes"
	"net/http"
	"time"

	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

// maxUpload is the size of a request with a bestiary, which is in base64.
const maxUpload = 2 << 20

func getGames(http.ResponseWriter, *http.Request) (any, error) { return games, nil }

// A preview is a fight that has not begun.
type preview struct {
	Fighters []entrantView `json:"fighters"`
	Odds     *host.Odds    `json:"odds,omitempty"`
}

type entrantView struct {
	Name    string   `json:"name"`
	Attacks []string `json:"attacks"`
	Assumed []string `json:"assumed"`
}

// postPreview tells what would be assumed of an order's fighters and, with ?odds, how
// deadly the fight would be.
func (h *hall) postPreview(w http.ResponseWriter, r *http.Request) (any, error) {
	var o order
	if err := read(w, r, &o, maxRequest); err != nil {
		return nil, err
	}
	setup, err := o.setup()
	if err != nil {
		return nil, err
	}
	m, assumed, err := games.Start(setup)
	if err != nil {
		return nil, err
	}
	v, err := m.View(match.Referee, 0)
	if err != nil {
		return nil, err
	}
	var p preview
	for id, e := range setup.Entrants {
		shown := entrantView{Name: v.Fighters[id].Name, Attacks: []string{}, Assumed: texts(assumed[id])}
		block, _ := statblock.Parse(e.Block) // the match has read it
		for _, a := range block.Attacks {
			shown.Attacks = append(shown.Attacks, a.String())
		}
		p.Fighters = append(p.Fighters, shown)
	}
	if !r.URL.Query().Has("odds") {
		return p, nil
	}
	select {
	case h.previews <- struct{}{}:
		defer func() { <-h.previews }()
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
	brief := budget
	brief.Time = 1500 * time.Millisecond
	odds, err := m.Odds(r.Context(), match.Referee, host.Inquiry{Budget: brief})
	p.Odds = &odds
	return p, err
}

// postBestiary lists the stat blocks of a file, in English.
func postBestiary(w http.ResponseWriter, r *http.Request) (any, error) {
	var upload struct {
		Name, Language string
		Data           []byte
	}
	if err := read(w, r, &upload, maxUpload); err != nil {
		return nil, err
	}
	file, err := bestiary.Read(upload.Name, bytes.NewReader(upload.Data), statblock.Reader{Words: statblock.Languages()[upload.Language]})
	blocks, warnings := []string{}, []string{}
	for _, warning := range file.Warnings {
		warnings = append(warnings, warning.String())
	}
	for _, e := range file.Entries {
		if e.Err != nil {
			warnings = append(warnings, e.Err.Error())
			continue
		}
		blocks = append(blocks, e.Block.String())
		for _, warning := range e.Warnings {
			warnings = append(warnings, warning.String())
		}
	}
	return map[string][]string{"blocks": blocks, "warnings": warnings}, err
}
