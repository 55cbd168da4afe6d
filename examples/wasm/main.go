//go:build js && wasm

// Wasm gives a web page one function, riposteRound, which plays a round of a duel. JSON
// text goes in, and JSON text comes out.
package main

import (
	"encoding/json"
	"syscall/js"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
)

func round(request string) (duel.Outcome, error) {
	var in struct {
		State   duel.State
		Actions [2]duel.Action
	}
	if err := json.Unmarshal([]byte(request), &in); err != nil {
		return duel.Outcome{}, err
	}
	return duel.Rules{}.Resolve(dice.Crypto(), in.State, in.Actions[0], in.Actions[1])
}

func answer(_ js.Value, args []js.Value) any {
	request := ""
	if len(args) > 0 {
		request = args[0].String()
	}
	var text []byte
	out, err := round(request)
	if err == nil {
		text, err = json.Marshal(out)
	}
	if err != nil {
		text, _ = json.Marshal(map[string]string{"error": err.Error()}) // strings always have JSON
	}
	return string(text)
}

func main() {
	js.Global().Set("riposteRound", js.FuncOf(answer))
	select {} // the page calls in from here on
}
