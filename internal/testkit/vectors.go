package testkit

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/ruleset"
)

// Vectors runs check on each line of testdata/vectors.jsonl. Those files were
// computed from the rules by a separate program. An input lists only what is not
// the default, and a result only what changed.
func Vectors[V any](t *testing.T, check func(*testing.T, V)) {
	text := strings.TrimSpace(string(Must(os.ReadFile("testdata/vectors.jsonl"))))
	for i, line := range strings.Split(text, "\n") {
		t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) {
			t.Parallel()
			var v V
			dec := json.NewDecoder(strings.NewReader(line))
			dec.DisallowUnknownFields()
			if err := dec.Decode(&v); err != nil {
				t.Fatal(err)
			}
			check(t, v)
		})
	}
}

// A Fighter is one as the vectors give it.
type Fighter struct {
	HP, STR, DEX, WIL, Armor        int
	MaxHP                           int `json:"max_hp"`
	Dice                            dice.Pool
	NPC, Doomed, Impaired, Enhanced bool
}

// Character returns the fighter's character.
func (f Fighter) Character() ruleset.Character {
	c := ruleset.New("", f.HP, f.STR, f.DEX, f.WIL)
	c.HP.Max = max(f.HP, f.MaxHP)
	c.Armor = f.Armor
	c.NPC = f.NPC
	c.Doomed = f.Doomed
	c.Impaired = f.Impaired
	c.Enhanced = f.Enhanced
	return c
}

// Weapon returns the fighter's weapon.
func (f Fighter) Weapon() ruleset.Weapon { return ruleset.Weapon{Dice: f.Dice} }

// Changes is a result as the vectors give it.
type Changes map[string]any

// Changed returns what happened to a character.
func Changed(before, after ruleset.Character, scar ruleset.Scar) Changes {
	c := Changes{}
	c.Note("hp", before.HP.Now, after.HP.Now)
	c.Note("str", before.STR.Now, after.STR.Now)
	c.Note("status", before.Status, after.Status)
	c.Note("doomed", before.Doomed, after.Doomed)
	c.Note("scar", 0, scar.Number)
	return c
}

// Note adds a value if it has changed.
func (c Changes) Note(key string, before, after any) {
	if before != after {
		c[key] = after
	}
}

// Expect fails unless f gives exactly the wanted results, each of which has its
// chance under "p". It walks every face if told to, unless tests are short.
func Expect[V comparable](t *testing.T, everyFace bool, want []Changes, f func(dice.Roller) (V, error), describe func(V) Changes) {
	t.Helper()
	key := func(c Changes) string { return string(Must(json.Marshal(c))) }
	expected, got := map[string]string{}, map[string]string{}
	for _, c := range want {
		p := fmt.Sprint(c["p"])
		delete(c, "p")
		expected[key(c)] = p
	}
	keys, walk := map[V]string{}, odds.ByReading[string]
	if everyFace && Long() {
		walk = odds.Of[string]
	}
	for _, r := range Must(walk(t.Context(), func(r dice.Roller) (string, error) {
		v, err := f(r)
		if err == nil && keys[v] == "" {
			keys[v] = key(describe(v))
		}
		return keys[v], err
	})) {
		got[r.Value] = r.Chance.String()
	}
	if !maps.Equal(expected, got) {
		t.Fatalf("want %v\n got %v", expected, got)
	}
}

// Chances returns a distribution as a map, to compare it with another.
func Chances[V comparable](d odds.Distribution[V], err error) map[V]string {
	chances := map[V]string{}
	for _, r := range Must(d, err) {
		chances[r.Value] = r.Chance.String()
	}
	return chances
}

// Chance returns the exact chance that f returns true.
func Chance(t *testing.T, f func(dice.Roller) (bool, error)) string {
	return Must(odds.Of(t.Context(), f)).Chance(func(holds bool) bool { return holds }).String()
}
