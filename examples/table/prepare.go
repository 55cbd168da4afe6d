package main

import (
	"bytes"
	"net/http"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

func getGames(http.ResponseWriter, *http.Request) (any, error) { return games, nil }

// An upload is a file that the page sends.
type upload struct {
	Name, Language string

	Data []byte
}

// postParty makes a change to the party of a start page, which keeps it. With no change it only shows it.
func (h *hall) postParty(w http.ResponseWriter, r *http.Request) (any, error) {
	var sent struct {
		Party  party
		Change *change
	}
	err := read(w, r, &sent)
	if err == nil {
		err = sent.Party.validate()
	}
	var assumed []string
	if err == nil && sent.Change != nil {
		sent.Party, assumed, err = sent.Party.apply(*sent.Change, makersRights, h.dice())
	}
	if err != nil {
		return nil, err
	}
	return map[string]any{"party": sent.Party, "view": sent.Party.show(makersRights), "told": assumed}, nil
}

// postBestiary lists the stat blocks of a file, in English.
func postBestiary(w http.ResponseWriter, r *http.Request) (any, error) {
	var u upload
	if err := read(w, r, &u); err != nil {
		return nil, err
	}
	file, err := bestiary.Read(u.Name, bytes.NewReader(u.Data), statblock.Reader{Words: statblock.Languages()[u.Language]})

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

// getConditions lists the ready-made conditions, each with its words.
func getConditions(http.ResponseWriter, *http.Request) (any, error) {
	var list host.Terms
	for _, e := range ruleset.ReadyMade() {
		_, words, _ := strings.Cut(ruleset.Special{Effect: e}.String(), ": ")
		list.Add(e.Name, words)
	}
	return list, nil
}
