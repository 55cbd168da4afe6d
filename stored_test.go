package riposte_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

var update = flag.Bool("update", false, "rewrite testdata/shown, after a change of wording")

// Each of these folders of testdata was written by the release of that format. Never rewrite them.
var formats = []string{"format3", "format4"}

// shows compares what a stored file shows with its record in testdata/shown.
func shows(t *testing.T, name, shown string) {
	t.Helper()
	path := filepath.Join("testdata", "shown", strings.TrimSuffix(name, ".jsonl")+".txt")
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(shown), 0o600))
	}
	assert.Equal(t, string(testkit.Must(os.ReadFile(path))), shown)
}

type memory [][]byte

func (m *memory) Entries() ([][]byte, error) { return *m, nil }

func (m *memory) Append(_ int, entry []byte) error {
	*m = append(*m, entry)
	return nil
}

func stored(name string) *memory {
	data := testkit.Must(os.ReadFile(filepath.Join("testdata", name)))
	log := memory(bytes.Split(bytes.TrimSpace(data), []byte("\n")))
	return &log
}

func TestStoredLogsShowWhatTheyDidAndGoOn(t *testing.T) {
	games := riposte.Games()
	names := testkit.Must(fs.Glob(os.DirFS("testdata"), "format*/*-*.jsonl"))
	playedOn := names
	if !testkit.Long() {
		// The computer solves a game of cards whole, which takes seconds.
		quick := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(name, "/duel-") })
		playedOn = testkit.Some(t, 3, quick)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			log := stored(name)
			m := testkit.Must(games.Open(log))
			var shown strings.Builder
			for _, seat := range []int{match.Referee, 0} {
				fmt.Fprintln(&shown, "== seat", seat)
				showView(&shown, testkit.Must(m.View(seat, 0)))
			}
			for _, sheet := range testkit.Must(m.Sheets(dice.First)) {
				fmt.Fprintln(&shown, "sheet:", showSheet(sheet))
			}
			shows(t, name, shown.String())
			if !slices.Contains(playedOn, name) {
				return
			}

			require.NoError(t, m.SetRealDice(0, false))
			finishRound(t, m)
			v := testkit.Must(m.View(0, 0))
			if v.Duel == nil && slices.ContainsFunc(v.Fighters, func(f host.Fighter) bool { return f.Aside }) {
				beside := stored(strings.Replace(name, ".jsonl", "-duel.jsonl", 1))
				require.NoError(t, m.TakeIn(testkit.Must(games.Open(beside))))
			}
			require.NoError(t, m.Play(0, 1))
			assert.True(t, testkit.Must(m.View(0, 0)).Result.Over())
			reopened := testkit.Must(games.Open(log))
			assert.Equal(t, testkit.Must(m.View(0, 0)), testkit.Must(reopened.View(0, 0)))
		})
	}
}

func showView(w *strings.Builder, v host.View) {
	fmt.Fprintln(w, v.Rounds, "rounds;", v.Result, v.Sides, v.Seats, v.Note)
	if v.Duel != nil {
		fmt.Fprintln(w, "duel:", *v.Duel)
	}
	for _, on := range v.Rules {
		fmt.Fprintln(w, "rule:", on.Rule.Key, on.Value)
	}
	for _, f := range v.Fighters {
		fmt.Fprintln(w, "fighter:", f.ID, f.Name, f.Key, f.Status, f.Hurt, f.Aside, f.Chosen)
		if f.Character != nil {
			fmt.Fprintln(w, "  ", showCharacter(*f.Character))
		}
		for _, fact := range f.Facts {
			fmt.Fprintln(w, "    ", fact)
		}
	}
	for _, q := range v.Questions {
		fmt.Fprintln(w, "asked:", q.ID, q.Prompt)
	}
	for _, e := range v.History {
		fmt.Fprintln(w, "entry", e.N, e.Kind, e.Undone, len(e.Throws), "throws")
		fmt.Fprintln(w, e.Story)
	}
}

func showCharacter(c ruleset.Character) string {
	specials := slices.Collect(c.Specials.All())

	return fmt.Sprint(c.Name, c.HP, c.STR, c.DEX, c.WIL, c.Armor, c.Status, c.NPC, c.Deprived, c.Doomed, c.Enhanced, c.Conditions, specials)
}

func showSheet(s host.Sheet) string {
	return fmt.Sprintln(s.Key, showCharacter(s.Character), s.Fatigue, s.Gear, s.Injuries, s.Scars, s.Traits, s.Weapons(), s.Notes)
}

func TestAStoredPartyShowsWhatItDid(t *testing.T) {
	for _, format := range formats {
		name := format + "/party.jsonl"
		var shown strings.Builder
		for _, sheet := range testkit.Must(host.ReadParty(bytes.NewReader(bytes.Join(*stored(name), []byte("\n"))))) {
			shown.WriteString(showSheet(sheet))
		}
		shows(t, name, shown.String())
	}
}

var storedTypes = []any{
	ruleset.Character{}, ruleset.Fighter{}, ruleset.Weapon{}, ruleset.Harm{}, ruleset.ScarDetail{}, ruleset.ScarGrowth{}, ruleset.ScarTable{}, statblock.Block{},
	duel.Rules{}, duel.State{}, duel.Outcome{},
	oddduel.Rules{}, oddduel.State{}, oddduel.Outcome{}, oddduel.Choice{}, oddduel.Melee{}, oddduel.RoundOutcome{},
	combat.Rules{}, combat.State{}, combat.Fight{}, combat.Order{}, combat.Outcome{}, combat.AttackOutcome{},
	bdp.Rules{}, bdp.Fighter{}, skills.Practice{}, bdp.State{}, bdp.Encounter{}, bdp.Intention{}, bdp.Outcome{}, bdp.RoundOutcome{},
	bdp.AttackOutcome{}, bdp.GangOutcome{}, bdp.GambitOutcome{}, bdp.ShowdownOutcome{}, bdp.ClashOutcome{}, bdp.SaveOutcome{},
	bdp.BreakOutcome{}, bdp.RestOutcome{},
}

// moved has the keys whose values may now be kept in another form. The next test checks what
// becomes of them, and an account is compared with what the value shows.
var moved = []string{"account", "mending", "tired", "when", "qualities", "join", "no_scars"}

func TestWhatHasMovedKeepsItsMeaning(t *testing.T) {
	const wren = `{"name":"Wren","hp":{"now":3,"max":3},"str":{"now":9,"max":9},"dex":{"now":9,"max":9},"wil":{"now":9,"max":9},"armor":0,`
	var tired, mending ruleset.Character
	require.NoError(t, json.Unmarshal([]byte(wren+`"tired":2}`), &tired))
	assert.Equal(t, 2, tired.Fatigue)

	require.NoError(t, json.Unmarshal([]byte(wren+`"deprived":true,"mending":true}`), &mending))
	for care, deprived := range map[ruleset.Care]bool{ruleset.NightRest: true, ruleset.WeekRest: false} {
		rested, _, err := ruleset.Rest(dice.NewSeeded(1), []ruleset.Fighter{{Character: mending}}, care, nil)
		require.NoError(t, err)
		assert.Equal(t, deprived, rested[0].Deprived, care)
	}

	var spit ruleset.Weapon
	const attack = `{"join":"or","name":"spit","dice":[6],"qualities":["blast","bulky","ignores armor","DEX damage","silver"]}`
	require.NoError(t, json.Unmarshal([]byte(attack), &spit))
	want := ruleset.Weapon{Name: "spit", Dice: dice.D(6), Blast: true, Bulky: true, IgnoresArmor: true, Hurts: ruleset.DEX, Qualities: "silver"}
	assert.Equal(t, want, spit)

	var rules combat.Rules
	require.NoError(t, json.Unmarshal([]byte(`{"no_scars":true}`), &rules))
	assert.Equal(t, combat.Rules{Scars: ruleset.Off}, rules)

	for when, after := range map[string]ruleset.Care{"rested": ruleset.NightRest, "mended": ruleset.WeekRest, "the doom has lifted": ""} {
		var table ruleset.ScarTable
		rows := slices.Repeat([]string{`{"name":"Scar","growth":"raise_max","stat":"HP","dice":[6],"when":"` + when + `"}`}, 12)
		require.NoError(t, json.Unmarshal([]byte("["+strings.Join(rows, ",")+"]"), &table))
		assert.Equal(t, after, table[0].After, when)
	}
}

func TestStoredValuesOpenWhole(t *testing.T) {
	for _, format := range formats {
		openValues(t, format+"/values.jsonl")
	}
}

func openValues(t *testing.T, name string) {
	var shown strings.Builder
	for n, line := range *stored(name) {
		var row struct {
			Type  string
			Value json.RawMessage
		}
		require.NoError(t, json.Unmarshal(line, &row))
		at := slices.IndexFunc(storedTypes, func(v any) bool {
			return fmt.Sprintf("%T", v) == strings.Replace(row.Type, "bdp.Practice", "skills.Practice", 1)
		})
		require.GreaterOrEqual(t, at, 0, row.Type)
		v := reflect.New(reflect.TypeOf(storedTypes[at])).Interface()
		require.NoError(t, json.Unmarshal(row.Value, v), "line %d", n+1)
		var before, after any
		require.NoError(t, json.Unmarshal(row.Value, &before))
		require.NoError(t, json.Unmarshal(testkit.Must(json.Marshal(v)), &after))
		holdsAll(t, fmt.Sprint("line ", n+1), before, after)
		if told, ok := v.(match.Teller); ok {
			fmt.Fprintf(&shown, "== line %d\n%v\n", n+1, told.Account())
		}
	}
	shows(t, name, shown.String())
}

// holdsAll fails unless every value in before is at the same place in after.
func holdsAll(t *testing.T, path string, before, after any) {
	switch before := before.(type) {
	case map[string]any:
		object, _ := after.(map[string]any)
		effects, _ := before["on_critical"].([]any)
		for _, e := range slices.Backward(effects) {
			specials, _ := before["specials"].([]any)
			before["specials"] = append([]any{map[string]any{"effect": e}}, specials...)
		}
		delete(before, "on_critical")
		if before["range"] == "close" && object["range"] == nil {
			delete(before, "range") // it is the zero value
		}
		for _, key := range []string{"on", "others"} {
			ids, _ := before[key].([]any)
			if ids != nil && object["targets"] != nil {
				assert.Subset(t, object["targets"], ids, path)
				delete(before, key)
			}
		}
		asBDPStoresItNow(t, path, before, object)
		fighter, _ := before["fighter"].(map[string]any)
		if fighter != nil && before["id"] != nil {
			fighter["id"] = before["id"]
			delete(before, "id")
		}
		for key, value := range before {
			_, isText := value.(string)
			if !slices.Contains(moved, key) || isText && object[key] != nil {
				holdsAll(t, path+"."+key, value, object[key])
			}
		}
	case []any:
		list, _ := after.([]any)
		require.GreaterOrEqual(t, len(list), len(before), path)
		for i, value := range before {
			holdsAll(t, fmt.Sprint(path, ".", i), value, list[i])
		}
	default:
		if before == true && strings.Contains(path, ".specials.") && strings.HasSuffix(path, ".fatigue") {
			before = 1.0 // the cost is a count now
		}
		assert.Equal(t, before, after, path)
	}
}

// asBDPStoresItNow checks the weapons and conditions of a bdp fighter of formats 1 to 4, and takes their keys away.
func asBDPStoresItNow(t *testing.T, path string, before, after map[string]any) {
	if before["die"] != nil {
		assert.Contains(t, after["dice"], before["die"], path)
		assert.True(t, strings.EqualFold(fmt.Sprint(before["name"]), fmt.Sprint(after["name"])), path)
		assert.Equal(t, before["bulky"], cmp.Or(after["bulky"], after["two_handed"]), path)
		maps.DeleteFunc(before, func(key string, _ any) bool { return key == "die" || key == "name" || key == "bulky" })
	}
	weapon, _ := before["weapon"].(map[string]any)
	if before["hp"] == nil || weapon["die"] == nil {
		return
	}
	f := recoded[bdp.Fighter](t, after)
	for _, c := range []bdp.Condition{bdp.Bleeding, bdp.Shocked, bdp.Reeling, bdp.Tripped, bdp.Disarmed, bdp.Unloaded, bdp.Drawn} {
		key := strings.ToLower(string(c))
		assert.Equal(t, before[key] != nil, f.Has(c), "%s.%s", path, key)
		delete(before, key)
	}
	grips := f.Grips()
	for i, g := range grips {
		if g.Weapon.Dice.Len() > 1 {
			grips[i].Second = g.Weapon
		}
	}
	spares, _ := before["spares"].([]any)
	held := map[string]any{"weapon": weapon, "second": before["second"]}
	holdsAll(t, path+".grips", append([]any{held}, spares...), recoded[any](t, grips))
	assert.Equal(t, before["shield"] != nil, grips[0].Shield, path)
	for _, key := range []string{"weapon", "second", "spares", "shield", "slung", "printed"} {
		delete(before, key)
	}
}

func recoded[T any](t *testing.T, v any) (read T) {
	require.NoError(t, json.Unmarshal(testkit.Must(json.Marshal(v)), &read))
	return read
}

// finishRound gives the first answer that is allowed to each question within a round.
func finishRound(t *testing.T, m *host.Match) {
	for {
		questions := testkit.Must(m.Brief(match.Referee, math.MaxInt)).Questions
		if len(questions) == 0 || questions[0].Kind == match.Choice {
			return
		}
		require.NoError(t, m.Answer(match.Referee, questions[0].ID, questions[0].Offers[0].Text))
	}
}
