package riposte_test

import (
	"cmp"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"regexp"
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
)

var repin = flag.Bool("repin", false, "rewrite testdata/pins.txt, after correcting a wrong result")

// Each pin is a whole fight: every throw, whose it was, and how it ended.
func TestSeededFightsStayTheSame(t *testing.T) {
	const file = "testdata/pins.txt"
	var got strings.Builder
	for _, game := range []struct {
		name string
		play func(dice.Roller, picker) []ruleset.Member
	}{
		{"duel", pinDuel}, {"oddduel", pinOddDuel}, {"melee", pinMelee}, {"fight", pinFight},
		{"bdp", bdpPin{}.bout}, {"encounter", bdpPin{}.encounter},
		{"version 2", bdpPin{second: true}.bout}, {"version 2 encounter", bdpPin{second: true}.encounter},
		{"traits", bdpPin{skilled: true}.encounter}, {"version 2 traits", bdpPin{second: true, skilled: true}.encounter},
	} {
		for seed := range uint64(60) {
			thrown := dice.Recorder{Roller: dice.NewSeeded(seed)}
			roster := game.play(&thrown, picker{dice.NewSeeded(seed).Fork(1)})
			writePin(&got, fmt.Sprint(game.name, " ", seed), thrown.Records, roster)
		}
	}
	pinSpecials(&got)
	if *repin {
		require.NoError(t, os.WriteFile(file, []byte(got.String()), 0o600))
	}
	assert.Equal(t, string(testkit.Must(os.ReadFile(file))), got.String())
}

func writePin(w *strings.Builder, name string, throws []dice.Record, roster []ruleset.Member) {
	sum := crc32.NewIEEE()
	for _, r := range throws {
		_, _ = fmt.Fprintln(sum, r.Throw.Who, r.Throw.Dice, r.Faces)
	}
	fmt.Fprintf(w, "%s: %d throws %08x", name, len(throws), sum.Sum32())
	for _, m := range roster {
		fmt.Fprintf(w, ", %d/%d %v", m.Character.HP.Now, m.Character.STR.Now, m.Character.Status)
	}
	w.WriteString("\n")
}

// A picker makes the fighters and their choices.
type picker struct{ rand.Source }

func (p picker) below(n int) int { return int(p.Uint64() % uint64(n)) }

func (p picker) coin() bool { return p.below(2) == 0 }

func pick[T any](p picker, list []T) T { return list[p.below(len(list))] }

// pinnedOffer matches the texts of all the offers that a pin may take.
var pinnedOffer = regexp.MustCompile(`^(` +
	`((advance|brace) and )?attack|disarm|trip|shove|stun|advance( and advance)?|load|pick_up|wait|use [A-Z]+ on|` +
	`none|block|dodge|parry|fight_back|sacrifice (weapon|shield|armor)|push|feint|misc|advantage|disengage` +
	`)( #\d+)*( with spare \d)?$`)

// pickNamed picks an offer by its text. Neither the order of the offers nor one that is added changes which.
func pickNamed[T any](p picker, offers []T, text func(T) string) T {
	salt := p.Uint64()
	rank := func(offer T) uint64 {
		if !pinnedOffer.MatchString(text(offer)) {
			return 0
		}
		return dice.NewSeeded(salt + uint64(crc32.ChecksumIEEE([]byte(text(offer))))).Uint64()
	}
	return slices.MaxFunc(offers, func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
}

func (p picker) character(npc bool) ruleset.Character {
	c := ruleset.New("", 1+p.below(8), 6+p.below(12), 6+p.below(12), 6+p.below(12))
	c.Armor, c.NPC = p.below(3), npc
	return c
}

func (p picker) weapon() ruleset.Weapon {
	return ruleset.Weapon{Dice: pick(p, []dice.Pool{dice.D(6), dice.D(8), dice.D(6, 6), dice.D(10)})}
}

func pinDuel(r dice.Roller, p picker) []ruleset.Member {
	g := duel.Game{Rules: duel.Rules{Mode: pick(p, []duel.Mode{duel.Standard, duel.ByDEX, duel.BySTR, duel.Relative, duel.Fast})}}
	s := duel.New(duel.Fighter{Character: p.character(false), Weapon: p.weapon()}, duel.Fighter{Character: p.character(true), Weapon: p.weapon()})
	actions := []duel.Action{duel.Push, duel.Parry, duel.Feint}
	for !s.Result.Over() {
		s = testkit.Must(g.Rules.Resolve(r, s, pick(p, actions), pick(p, actions))).Next
	}
	return g.Roster(s)
}

func (p picker) oddRules() oddduel.Rules {
	return oddduel.Rules{Noticing: []oddduel.Noticing{"", oddduel.NoticingOn, oddduel.NoticingDisadvantage}[p.below(3)], UnopposedDodge: p.coin(), Scars: switched(p.coin())}
}

func pinOddDuel(r dice.Roller, p picker) []ruleset.Member {
	g := oddduel.Game{Rules: p.oddRules()}
	s := oddduel.New(oddduel.Fighter{Character: p.character(false), Weapon: p.weapon()}, oddduel.Fighter{Character: p.character(true), Weapon: p.weapon()})
	cards := []oddduel.Card{oddduel.Attack, oddduel.Block, oddduel.Dodge, oddduel.Feint, oddduel.Misc}
	for !s.Result.Over() {
		next, _, err := g.Play(r, nil, s, byID(pick(p, cards), pick(p, cards)))
		s = testkit.Must(next, err)
	}
	return g.Roster(s)
}

func byID[C any](first, second C) map[int]C { return map[int]C{0: first, 1: second} }

func pinMelee(r dice.Roller, p picker) []ruleset.Member {
	g, m := oddduel.MeleeGame{Rules: p.oddRules()}, oddduel.Melee{}
	for id := range 5 {
		f := oddduel.Fighter{ID: id, Character: p.character(id%2 == 1), Weapon: p.weapon()}
		m = testkit.Must(m.Join(oddduel.Combatant{Side: dice.SideOf(id % 2), Fighter: f}))
		if id > 0 {
			m = testkit.Must(m.Engage(id-1, id))
		}
	}
	for !m.Result().Over() {
		choices := map[int]oddduel.Choice{}
		for id := range 5 {
			if opponents := m.Opponents(id); len(opponents) > 0 {
				choices[id] = oddduel.Choice{Card: oddduel.Card(1 + p.below(5)), Target: pick(p, opponents), Pick: oddduel.PickAdvantage}
			}
		}
		m = testkit.Must(g.Rules.Round(r, m, choices, nil)).Next
	}
	return g.Roster(m)
}

// A bdpPin is a kind of fight in Block, Dodge, Parry.
type bdpPin struct{ second, skilled bool }

var (
	pinnedWeapons = strings.Split("Bow,Crossbow,Greatbow,Dagger,Ceremonial Dagger,Parrying Dagger,Rapier,Spear,War Pick,"+
		"Boar-Hunting Spear,Cudgel,Simple Staff,Sage's Staff,Flail,Mace,Spiked Mace,Maul,Warhammer,Shortsword,Axe,Longsword,"+
		"Scimitar,Executioner's Axe,Flamberge,Halberd,Greataxe,Greatsword", ",")
	secondWeapons = append([]string{"Sling", "Longbow", "Pitch Fork", "Katana", "Katana"}, pinnedWeapons...)
	pinnedSkills  = []string{
		"alert", "firm grip", "brawler", "marksman", "defensive posture", "fancy footwork", "bloodlust", "merciless", "crippling shot",
	}
)

func (b bdpPin) rules(p picker) bdp.Rules {
	if b.second {
		return bdp.Rules{Edition: bdp.Edition2, NoClashes: p.below(4) == 0, Scars: switched(p.coin()), Book: skills.Book()}
	}
	return bdp.Rules{
		OldParry: p.coin(), OldReach: p.coin(), OldGambit: p.coin(), Defence: pick(p, []bdp.DefenceRule{bdp.AnyGear, bdp.Requirements, bdp.Negation}),
		HitLocations: p.coin(), NoClashes: p.below(4) == 0, Scars: switched(p.coin()), Book: skills.Book(),
	}
}

func (b bdpPin) fighter(p picker, rules bdp.Rules, id int) bdp.Fighter {
	weapons := pinnedWeapons
	if b.second {
		weapons = secondWeapons
	}
	f := bdp.Fighter{ID: id, Character: p.character(id%2 == 1), Weapon: testkit.Must(rules.Lookup(pick(p, weapons)))}
	f.Knows = ruleset.Known{Block: p.coin(), Parry: p.coin(), FightBack: p.coin()}
	handFree := !f.Weapon.Bulky && !f.Weapon.Ranged
	if handFree && p.coin() {
		f = f.Hold(f.Weapon, testkit.Must(rules.Lookup("Parrying Dagger")))
	} else if handFree && b.second && p.coin() {
		f.Shield = true
		f.Armor += 1 + p.below(2)
	}
	for _, skill := range pinnedSkills {
		if b.skilled && p.below(3) == 0 {
			f.Traits = f.Traits.With(skill)
		}
	}
	return f
}

func (b bdpPin) bout(r dice.Roller, p picker) []ruleset.Member {
	rules := b.rules(p)
	s := bdp.New(b.fighter(p, rules, 0), b.fighter(p, rules, 1))
	s.Range = bdp.Range(p.below(2))
	react := func(seat int) bdp.Reaction {
		strike := bdp.Strike{Attacker: s.Fighters[1-seat]}
		if strike.Attacker.Weapon.Ranged && !strike.Attacker.Has(bdp.Disarmed) {
			strike.Range = s.Range
		}
		return p.response(rules.Reactions(s.Fighters[seat], strike)).Reaction
	}
	for !s.Result.Over() {
		s = testkit.Must(rules.Resolve(r, s, react(0), react(1))).Next
	}
	return []ruleset.Member{{Character: s.Fighters[0].Character}, {Character: s.Fighters[1].Character}}
}

func (p picker) response(all []bdp.Candidate[bdp.Response]) bdp.Response {
	legal := slices.DeleteFunc(all, func(c bdp.Candidate[bdp.Response]) bool { return !c.Legal })
	if len(legal) == 0 { // the attacker has yet to load
		return bdp.Response{Reaction: bdp.NoReaction}
	}
	return pickNamed(p, legal, func(c bdp.Candidate[bdp.Response]) string {
		return fmt.Sprint(c.Choice.Reaction, " #", c.Choice.Against)
	}).Choice
}

func switched(on bool) ruleset.Switch {
	if on {
		return ruleset.On
	}
	return ruleset.Off
}

func (b bdpPin) encounter(r dice.Roller, p picker) []ruleset.Member {
	g, e := bdp.EncounterGame{Rules: b.rules(p)}, bdp.Encounter{Range: bdp.Range(p.below(3))}
	for id := range 6 {
		e = testkit.Must(e.Join(bdp.Combatant{Fighter: b.fighter(p, g.Rules, id), Side: dice.SideOf(id % 2), Leader: id == 1 && p.coin()}))
	}
	react := func(target bdp.Fighter, strikes []bdp.Strike) (bdp.Response, error) {
		return p.response(g.Rules.Reactions(target, strikes...)), nil
	}
	for round := 0; round < 30 && !e.Result().Over(); round++ {
		intentions := map[int]bdp.Intention{}
		for id, c := range e.Combatants {
			if c.Fighter.Status == ruleset.Up {
				intentions[id] = pickNamed(p, g.Choices(e, id), bdp.Intention.String)
			}
		}
		e = testkit.Must(g.Rules.Round(r, e, intentions, react)).Next
	}
	return g.Roster(e)
}

func pinFight(r dice.Roller, p picker) []ruleset.Member {
	g := combat.FightGame{Rules: combat.Rules{EnhancedJoins: p.coin(), NPCsSurvive: p.coin(), Scars: switched(!p.coin())}}
	var sides [2][]combat.Fighter
	for id := range 7 {
		f := combat.Fighter{Character: p.character(id%2 == 1), Weapon: p.weapon()}
		f.Weapon.Blast = p.below(4) == 0
		f.Detachment = f.NPC && p.below(4) == 0
		sides[id%2] = append(sides[id%2], f)
	}
	f := testkit.Must(g.Rules.Begin(r, combat.New(sides[0], sides[1]))).Next
	for !f.Result().Over() {
		orders := map[int]combat.Order{}
		for _, id := range f.Actors() {
			orders[id] = pickNamed(p, g.Choices(f, id), combat.Order.String)
		}
		f = testkit.Must(g.Rules.Turn(r, f, orders)).Next
	}
	return g.Roster(f)
}

// pinSpecials pins fights of every game between those who have specials, with any of the answers on offer.
func pinSpecials(w *strings.Builder) {
	for _, game := range riposte.Games() {
		for seed := range uint64(15) {
			p := picker{dice.NewSeeded(seed).Fork(1)}
			setup := host.Setup{Game: game.Name, Options: match.Options{Seed: dice.NewSeeded(seed)}}
			for i := 0; i < 2 || i < 4 && !game.Pair; i++ {
				setup.Entrants = append(setup.Entrants, host.Entrant{Block: pick(p, cast[len(cast)-4:]), Side: dice.SideOf(i % 2)})
			}
			m, _, err := riposte.Games().Start(setup)
			v := testkit.Must(testkit.Must(m, err).Brief(match.Referee, 0))
			for ; !v.Result.Over() && v.Rounds < 5; v = testkit.Must(m.Brief(match.Referee, v.Latest)) {
				q := v.Questions[0]
				allowed := slices.DeleteFunc(q.Offers, func(o ruleset.Option) bool { return o.Why != "" })
				testkit.Must(0, m.Answer(q.Seat, q.ID, pickNamed(p, allowed, func(o ruleset.Option) string { return o.Text }).Text))
			}
			var throws []dice.Record
			for _, e := range testkit.Must(m.Brief(match.Referee, 0)).History {
				throws = append(throws, e.Throws...)
			}
			var roster []ruleset.Member
			for _, f := range v.Fighters {
				roster = append(roster, ruleset.Member{Character: *f.Character})
			}
			writePin(w, fmt.Sprint(game.Name, " with specials ", seed), throws, roster)
		}
	}
}
