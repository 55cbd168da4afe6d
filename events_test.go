package riposte_test

import (
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var relist = flag.Bool("relist", false, "add new phrases to ruleset/english.json")

// Every name in these fights is in capitals, so that any small letter is Riposte's own.
var cast = []string{
	"ILSE: 3 HP, 15 WIL, WAND (d6), 3 MD, Skills: Crippling Shot, Savage Strikes", "ODO: 5 HP, 14 WIL, BOMB (d8, 1 use), 2 FD, Miracles: Smite, Replenish",
	"BAT: 4 HP, FANGS (d6), 2 MD, flying, wounding [BURST: on death, all foes, d4 damage, past HP] [HIDE: immune to BOLT]",
	"MARA: 3 HP, 1 Armor, 9 STR, SPEAR (d8), SHIELD", "OSK: 2 HP, 12 STR, MACE (d8) or BOW (d6)", "IMP: 1 HP, 14 STR, DAGGER (d6). Critical Damage: IT BURNS",
	"BEES: 4 HP, 8 STR, STINGS (d6), detachment", "SPIDER: 2 HP, 9 STR, 4 DEX, WEB (d8 DEX damage)", "KNIGHT: 0 HP, 15 STR, 2 Armor, GREATSWORD (d10)", "WISP: 3 HP, FLARE (d6+1, blast)",
	"HAG: 3 HP, CLAWS (d6), [GAZE: action, WIL save, helpless, until hurt], [VENOM: on wound, each round d4 damage, 2 rounds, then paralysed]",
	"MONK: 3 HP, STAFF (d6), [TONIC: action, one ally, 1 use, heal d6 STR], [WARD: action, self, costs Fatigue, attacks on it harmless unless magic, until WIL save]",
	"BANSHEE: 2 HP, TOUCH (d6), [WAIL: action, all foes, WIL save, knocked out], [ROAR: action, WIL save, flees], [BOLT: action, 2d6+1 damage, ignores Armor]",
}

// played is all that is said in random fights of every game, with random optional rules.
var played = sync.OnceValue(func() (said talk) {
	games := riposte.Games()
	for seed := range 600 {
		r, game := rand.New(rand.NewPCG(uint64(seed), 0)), games[seed%len(games)]
		options := match.Options{Seed: dice.NewSeeded(uint64(seed)), Seats: []match.Seat{{RealDice: seed%5 == 0}}}
		setup := host.Setup{Game: game.Name, Rules: randomRules(r, game), Options: options}
		for i := 0; i < 2 || i < 4 && !game.Pair; i++ {
			setup.Entrants = append(setup.Entrants, host.Entrant{Block: cast[r.IntN(len(cast))], Side: dice.SideOf(i % 2), NPC: r.IntN(3) == 0, Hidden: i == 1})
		}
		m, _, err := games.Start(setup)
		said.play(r, testkit.Must(m, err))
	}
	return said
})

// names matches those of bdp's own weapons, spells and skills, the name that a stat block gives to an effect, and a weapon's printed words.
var names = regexp.MustCompile(`Bolt|Feedback|Bless|Empower|Replenish|Smite|Crippling Shot|Savage Strikes|flying|wounding|1 use|unarmed|Dagger|Mace|Bow|Spear|Greatsword|Staff|Shortbow|magic|\dd\d|Critical Damage:|, blast|DEX damage`)

type talk struct {
	events ruleset.Account
	offers []ruleset.Option
	shown  []string // the rest of what a screen has
}

func randomRules(r *rand.Rand, game host.Game) []byte {
	rules := map[string]any{}
	for _, rule := range game.Rules {
		if rule.Values != nil {
			rules[rule.Key] = rule.Values[r.IntN(len(rule.Values))]
		} else if !rule.Number {
			rules[rule.Key] = r.IntN(3) == 0
		}
	}
	if rules["edition"] == "2" {
		rules = map[string]any{"edition": "2", "surprise": rules["surprise"], "range": rules["range"]}
	} else {
		delete(rules, "surprise")
	}
	return testkit.Must(json.Marshal(rules))
}

func (said *talk) play(r *rand.Rand, m *host.Match) {
	now := func() host.View { return testkit.Must(m.View(match.Referee, math.MaxInt)) }
	for v := now(); !v.Result.Over() && v.Rounds < 6; v = now() {
		q := v.Questions[0]
		said.events = append(said.events, q.Words)
		said.offers = append(said.offers, q.Offers...)
		said.shown = append(said.shown, q.Prompt, v.Undo)
		for _, f := range v.Fighters {
			said.shown = append(said.shown, f.Unable, f.Chosen)
			for _, fact := range f.Facts {
				said.shown = append(said.shown, fact.Name, fact.Help)
			}
		}
		var faces []string
		for i := range q.Throw.Dice.Len() {
			faces = append(faces, strconv.Itoa(1+r.IntN(q.Throw.Dice.Sides(i))))
		}
		answer := strings.Join(faces, " ")
		if q.Kind != match.RealThrow {
			allowed := slices.DeleteFunc(slices.Clone(q.Offers), func(o ruleset.Option) bool { return o.Why != "" })
			answer = allowed[r.IntN(len(allowed))].Text
		}
		testkit.Must(0, m.Answer(q.Seat, q.ID, answer))
		if r.IntN(40) == 0 {
			_ = m.Undo(now().Latest)
			_ = m.Correct(0, func(c *ruleset.Character) { c.Impaired = true })
		}
	}
	for _, seat := range []int{0, match.Referee} {
		for _, entry := range testkit.Must(m.View(seat, 0)).History {
			said.events = append(said.events, entry.Story...)
			said.shown = slices.AppendSeq(said.shown, maps.Values(entry.Revealed))
		}
	}
}

// phrases finds the templates of phrases: those written out in the source, and those seen in play.
func phrases(t *testing.T) map[string]bool {
	found := map[string]bool{}
	var note func(e ruleset.Event)
	note = func(e ruleset.Event) {
		if template, ok := strings.CutPrefix(e.Kind, "phrase."); ok {
			found[template] = true
		}
		for _, part := range e.Parts {
			for _, phrase := range part {
				note(phrase)
			}
		}
	}
	for _, e := range played().events {
		note(e)
	}
	for _, o := range played().offers {
		found[o.With] = o.WithWords.Kind == "" && o.With != strings.ToUpper(o.With) && !names.MatchString(o.With) && !strings.Contains(o.With, "(d") && o.Key != "offer.use"
	}
	for _, scar := range ruleset.DefaultScars() {
		found[scar.Name] = true
	}
	argument := map[string]int{"Phrase": 0, "When": 1, "Count": 0, "Named": 1, "ruleOn": 0, "Save": 1, "joined": 0}
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || regexp.MustCompile(`^examples|hosted|panel|_test`).MatchString(path) {
			return err
		}
		for n := range ast.Preorder(testkit.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0))) {
			call, _ := n.(*ast.CallExpr)
			if call == nil {
				continue
			}
			name := types.ExprString(call.Fun)
			at, wanted := argument[name[strings.LastIndex(name, ".")+1:]]
			if strings.HasSuffix(name, ".add") && strings.HasSuffix(path, "explain.go") {
				at, wanted = 1, true
			}
			if wanted && at < len(call.Args) {
				text, err := strconv.Unquote(types.ExprString(call.Args[at]))
				found[text] = found[text] || err == nil
			}
		}
		return nil
	}))
	maps.DeleteFunc(found, func(text string, ok bool) bool { return !ok || text == "" })
	return found
}

func TestEveryPhraseIsInTheTable(t *testing.T) {
	if !*relist {
		testkit.OnlyLong(t)
	}
	english := ruleset.English()
	for template := range phrases(t) {
		if _, listed := english["phrase."+template]; !listed && !*relist {
			t.Errorf("no phrase %q: run go test . -run Table -relist", template)
		} else if !listed {
			english["phrase."+template] = template
		}
	}
	if *relist {
		require.NoError(t, os.WriteFile("ruleset/english.json", append(testkit.Must(json.MarshalIndent(english, "", " ")), '\n'), 0o600))
	}
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

func TestFightsAreToldInAnotherLanguage(t *testing.T) {
	testkit.OnlyLong(t)
	english, pseudo := ruleset.English(), ruleset.Language{}
	for key, template := range english {
		pseudo[key] = "«" + strings.Join(placeholder.FindAllString(template, -1), "·") + "»"
	}
	ours := regexp.MustCompile(`[a-z]{2}`) // dice keep their d
	seen := map[string]bool{}
	check := func(key, told string) {
		if ours.MatchString(names.ReplaceAllString(told, "")) && !seen[key] {
			seen[key] = true
			t.Errorf("%s is told as %s", key, told)
		}
	}
	for _, e := range played().events {
		require.Equal(t, e.Text, english.Tell(e), "our English comes from the table")
		check(e.Kind, pseudo.Tell(e))
		if _, named := e.Values["name"]; named && !strings.HasPrefix(e.Kind, "prompt") && e.Parts["name"] == nil {
			require.Contains(t, e.IDs, "name", e.Kind)
		}
		if e.Values["dice"] != "" && strings.Contains(e.Values["dice"], ":") {
			require.NotEmpty(t, e.Throws, e.Kind)
		}
	}
	for _, o := range played().offers {
		told := pseudo.Offer(o)
		for _, skill := range skills.All() { // whose help is not translated
			told.Help = strings.ReplaceAll(told.Help, skill.Help, "")
		}
		check(o.Key, told.Label+told.Help+told.Why)
	}
}

func TestNoNotationOfOursReachesAPerson(t *testing.T) {
	testkit.OnlyLong(t)
	texts := slices.Clone(played().shown)
	for _, e := range played().events {
		texts = append(texts, e.Text)
	}
	for _, o := range played().offers {
		texts = append(texts, o.Label, o.Help, o.Why)
	}
	slices.Sort(texts)
	// A number after a name tells namesakes apart. After any other word it is an id.
	notation := regexp.MustCompile(`[^A-Z] #\d|\pL_\pL|[{}]|%!|JSON|json`)
	for _, text := range slices.Compact(texts) {
		assert.NotRegexp(t, notation, text)
	}
}

func TestALostTurnIsToldInEveryGame(t *testing.T) {
	stun := testkit.Special("Stun: stunned").Effect
	for _, game := range riposte.Games() {
		m, _, err := riposte.Games().Start(host.Setup{Game: game.Name, Options: match.Options{Seed: dice.NewSeeded(1)}, Entrants: []host.Entrant{
			{Block: "Mara: 40 HP, 18 DEX", Side: dice.First}, {Block: "Osk: 40 HP", Side: dice.Second},
		}})
		require.NoError(t, err)
		require.NoError(t, m.Affect(stun, 1))
		v := testkit.Must(m.View(1, 0))
		assert.Contains(t, v.Fighters[1].Unable, "Stun", game.Name)
		for ; v.Rounds < 2; v = testkit.Must(m.View(1, 0)) {
			q := v.Questions[0]
			require.NoError(t, m.Answer(q.Seat, q.ID, testkit.Must(m.Suggest(dice.NewSeeded(1), q.ID, host.Quick))))
		}
		var story ruleset.Account
		for _, entry := range v.History {
			story = append(story, entry.Story...)
		}
		assert.Contains(t, story.String(), "Osk is idle", game.Name)
	}
}
