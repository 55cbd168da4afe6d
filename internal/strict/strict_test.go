package strict_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/strict"
)

type inner struct {
	N int `json:"n"`
}

type outer struct {
	Text    string         `json:"text,omitzero"`
	On      bool           `json:"on,omitzero"`
	Small   uint8          `json:"small,omitzero"`
	Pair    [2]int         `json:"pair,omitzero"`
	List    []inner        `json:"list,omitzero"`
	Pointer *inner         `json:"pointer,omitzero"`
	Table   map[int]inner  `json:"table,omitzero"`
	Words   map[string]int `json:"words,omitzero"`
}

func TestStrictnessReachesEverywhere(t *testing.T) {
	for text, cause := range map[string]string{
		`{"pointer":{"m":1}}`:       "unknown key",
		`{"table":{"1":{}}}`:        "missing",
		`{"table":{"x":{"n":1}}}`:   "cannot unmarshal",
		`{"words":{"a":1,"a":2}}`:   "twice",
		`{"words":{"a":null}}`:      "null",
		`{"list":[{"n":1},]}`:       "invalid character",
		`{"list":[{"n":1}{"n":1}]}`: "invalid character",
		`{"pair":[1]}`:              "want 2",
		`{"pair":[1,2,3]}`:          "want 2",
		`{"small":256}`:             "cannot unmarshal",
		`{"text":"open`:             "unexpected end",
		`{"text" "x"}`:              "invalid character",
	} {
		err := strict.Decode([]byte(text), new(outer))
		assert.ErrorIs(t, err, strict.ErrJSON, text)
		assert.ErrorContains(t, err, cause, text)
	}
}

// Whatever is accepted, encoding/json reads the same.
func FuzzDecode(f *testing.F) {
	f.Add(`{"text":"a\n\u00e9é", "on":true, "pair":[-1,1234567890], "list":[{"n":0}], "pointer":null, "table":{"7":{"n":2}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var got, want outer
		if strict.Decode([]byte(text), &got) == nil {
			require.NoError(t, json.Unmarshal([]byte(text), &want))
			require.Equal(t, want, got)
		}
	})
}
