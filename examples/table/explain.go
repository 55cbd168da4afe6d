package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// explain words an error for a player, with a message for each entrant whom it is about.
func explain(err error) map[string]any {
	var all faults
	var one *host.EntrantError
	if !errors.As(err, &all) && errors.As(err, &one) {
		all = faults{one}
	}
	if all == nil {
		return map[string]any{"error": inPlainWords(err)}
	}
	byEntrant := map[int]string{}
	for _, fault := range all {
		byEntrant[fault.Index] = inPlainWords(fault.Err)
	}
	return map[string]any{"error": byEntrant[all[0].Index], "faults": byEntrant}
}

// kinds are errors whose own words mean nothing to a player, when the cause follows them.
var kinds = []error{
	ruleset.ErrCharacter, ruleset.ErrWeapon, bdp.ErrRange, bdp.ErrSlots, bdp.ErrTrait,
	ruleset.ErrChoice, ruleset.ErrDown, ruleset.ErrState, ruleset.ErrRules, ruleset.ErrEffect, ruleset.ErrJSON,
	dice.ErrFace, match.ErrSeat, statblock.ErrSyntax, statblock.ErrAmbiguous, errFull, errors.ErrUnsupported,
}

// ourWord matches one such as knocked_out.
var ourWord = regexp.MustCompile(`\b[a-z]+(_[a-z]+)+\b`)

func inPlainWords(err error) string {
	var place *statblock.Error
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.Is(err, match.ErrStore), errors.As(err, new(*fs.PathError)), errors.As(err, new(*match.EntryError)):
		log.Print(err) // it has the server's paths
		return "The server could not save this, so nothing has changed. Its disk may be full."
	case overtaken(err):
		return "The fight has moved on, so that was not played. Look again."
	case errors.Is(err, ruleset.ErrFighter):
		return "That fighter is no longer at the table."
	case errors.As(err, new(*http.MaxBytesError)):
		return "That is too large to send."
	case errors.As(err, &mistyped) && mistyped.Type.Kind() == reflect.Int:
		return "Scores and counts must be whole numbers."
	case mistyped != nil, errors.As(err, new(*json.SyntaxError)):
		return "That is not in a form that the table can read."
	case errors.As(err, &place):
		return fmt.Sprintf("Check line %d, near character %d. %s", place.Line, place.Column, inPlainWords(place.Err))
	}
	text := strings.TrimPrefix(err.Error(), "rules: ")
	for _, kind := range kinds {
		text = strings.ReplaceAll(text, kind.Error()+": ", "")
		text = strings.ReplaceAll(text, kind.Error()+` "": `, "")
		text = regexp.MustCompile(regexp.QuoteMeta(kind.Error())+` "(.*?)": `).ReplaceAllString(text, "$1: ")
	}
	text = ourWord.ReplaceAllStringFunc(text, func(word string) string { return strings.ReplaceAll(word, "_", " ") })
	if errors.Is(err, ruleset.ErrDown) || errors.Is(err, ruleset.ErrAside) {
		text = strings.ReplaceAll(text, `"`, "")
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}
