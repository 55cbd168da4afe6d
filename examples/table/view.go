package main

import (
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// A view is all that one page shows.
type view struct {
	Game      string         `json:"game"`
	Title     string         `json:"title"`
	RoundName string         `json:"round_name"`
	Rules     []host.Setting `json:"rules"`
	Effects   bool           `json:"effects"` // this seat may type in a spell of its own

	Stage   string     `json:"stage"` // tells this fight from the link's others
	Sides   [2]string  `json:"sides"`
	Duel    *host.Duel `json:"duel,omitzero"`    // in the midst of the fight
	Unable  string     `json:"unable,omitzero"`  // why this seat cannot act
	Blow    string     `json:"blow,omitzero"`    // its last attack
	Earlier int        `json:"earlier,omitzero"` // how many earlier fights can be read
	Ended   string     `json:"ended,omitzero"`   // the Result in words

	Seat      int            `json:"seat"`
	Latest    int            `json:"latest"`
	Rounds    int            `json:"rounds"`
	Result    ruleset.Result `json:"result"`
	Fighters  []fighterView  `json:"fighters"`
	Questions []question     `json:"questions"`
	Log       []line         `json:"log"`

	Chart   []*chance `json:"chart"`   // by round; null where it is not known
	Solving bool      `json:"solving"` // its last point is yet to come
	Basis   string    `json:"basis"`   // what it assumes, or why there is none

	LeftOut []string                  `json:"left_out,omitzero"`
	Missed  map[int][]statblock.Power `json:"missed,omitzero"`

	MayYield   bool       `json:"may_yield,omitzero"`
	MayRematch bool       `json:"may_rematch,omitzero"`
	OwnEffects bool       `json:"own_effects,omitzero"` // the players may type in spells
	Party      *partyView `json:"party,omitzero"`       // once the fight is over
	Endings    []ending   `json:"endings,omitzero"`     // for the referee

	Rematch string         `json:"rematch,omitempty"` // this seat's key to it
	Undo    string         `json:"undo,omitempty"`    // for the referee
	Keys    map[int]string `json:"keys,omitempty"`    // for the referee
}

type fighterView struct {
	host.Fighter
	Seat int `json:"seat"`

	Block    string   `json:"block,omitempty"`
	Assumed  []string `json:"assumed,omitempty"`
	RealDice bool     `json:"real_dice"`
	Computer bool     `json:"computer"`
	Referee  bool     `json:"referee"` // runs them
	Sealed   bool     `json:"sealed"`
}

type question struct {
	host.Question
	Options []string `json:"options,omitempty"` // the texts of the offers that are allowed
}

func (t *table) view(seat int) (view, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	v, s, err := t.catchUp(seat)
	if err != nil {
		return view{}, err
	}
	whole, wholeStory, err := t.catchUp(match.Referee)
	if err != nil {
		return view{}, err
	}
	out := view{
		Game: v.Game, Title: v.Title, RoundName: v.RoundName, Rules: v.Rules, Effects: v.Effects && (t.camp.OwnEffects || seat == match.Referee),
		OwnEffects: t.camp.OwnEffects, Stage: t.name(), Sides: sides,
		Duel: v.Duel, Unable: unable(v), Blow: strings.Join(s.blow, " "), Earlier: len(t.earlier),
		Seat: seat, Latest: v.Latest, Rounds: v.Rounds, Result: v.Result,
		Log: append([]line{}, s.lines...), Questions: t.questions(v), Chart: []*chance{}, Rematch: t.camp.Rematch[seat],
	}
	for _, f := range v.Fighters {
		out.Fighters = append(out.Fighters, t.fighter(v, whole, f))
	}
	if len(v.Fighters) == 2 && v.Fighters[0].Side < v.Fighters[1].Side {
		out.Sides = [2]string{out.Fighters[0].Name, out.Fighters[1].Name}
	}
	own, in := stillIn(v, seat)
	out.MayYield = in && seat >= 0 && !v.Result.Over() && !own.Aside
	if v.Result.Over() {
		out.Ended = out.tell(v.Result)
		out.MayRematch = t.mayRematch(seat, t.camp.Sheets != nil)
		p, err := t.partyAfter(t.camp, whole)
		if err != nil {
			return view{}, err
		}
		out.Party = p.show(t.rightsOf(seat, whole))
	}
	if seat == match.Referee {
		out.Keys = t.note.Keys
		out.Undo = t.undoable(v, s)
		out.listEndings()
	}
	at, point := wholeStory.moment(whole)
	t.showOdds(&out, at, point)
	return out, nil
}

func (out *view) tell(r ruleset.Result) string {
	return strings.Join(texts(r.Account(out.Sides[0], out.Sides[1])), " ")
}

func (out *view) listEndings() {
	for _, how := range []ruleset.Ending{ruleset.Yielded, ruleset.Forfeit, ruleset.BrokeAway, ruleset.Interference, ruleset.Abandoned, ruleset.Stalemate} {
		for _, by := range []dice.Side{dice.First, dice.Second, dice.Neither} {
			result, err := ruleset.End(how, by)
			if err == nil && !out.Result.Over() {
				out.Endings = append(out.Endings, ending{how, by, out.tell(result)})
			}
		}
	}
}

func (t *table) questions(v host.View) []question {
	all := []question{}
	first := true
	for _, q := range v.Questions {
		inHand := q.Seat == v.Seat || v.Seat == match.Referee && t.refereeRuns(v, q.Fighter)
		wanted := inHand && first
		if len(v.Fighters) <= describeUpTo {
			wanted = inHand || v.Seat == match.Referee
		}
		first = first && !inHand
		if wanted && q.Offers == nil {
			described, _ := t.match.Describe(v.Seat, q.ID) // if it has gone, so has this view
			q.Offers = described.Offers
			q.Threats = described.Threats
		}
		shown := question{Question: q}
		for _, o := range q.Offers {
			if o.Why == "" {
				shown.Options = append(shown.Options, o.Text)
			}
		}
		all = append(all, shown)
	}
	return all
}

func (t *table) fighter(v, whole host.View, f host.Fighter) fighterView {
	seat := seatOf(v, f.ID)
	shown := fighterView{Fighter: f, Seat: seat, Computer: t.note.Computer && seat == t.note.band(), Referee: t.refereeRuns(v, f.ID)}
	shown.Name = ruleset.Printable(f.Name)

	shown.RealDice = seat >= 0 && v.Seats[seat].RealDice
	shown.Sealed = slices.ContainsFunc(whole.Fighters, func(w host.Fighter) bool { return w.ID == f.ID && w.Chosen != "" })
	// Not even the referee is shown a player's sealed card, since a player may hold that link too.
	if seat != v.Seat && (!shown.Referee || v.Seat != match.Referee) {
		shown.Chosen = ""
		shown.Answer = ""
	}
	if f.Character != nil && f.ID < min(len(t.note.Blocks), len(t.note.Assumed)) {
		shown.Block = t.note.Blocks[f.ID]
		shown.Assumed = t.note.Assumed[f.ID]
	}
	return shown
}

// showOdds adds the chart. A point that the fight has left behind is never shown as current.
func (t *table) showOdds(out *view, at moment, point int) {
	if slices.ContainsFunc(out.Fighters, func(f fighterView) bool { return f.Character == nil }) {
		out.Basis = "The odds are not shown while a fighter is hidden."
		return
	}
	out.Chart = make([]*chance, point+1)
	copy(out.Chart, t.chart)
	current := t.odds.at == at
	if t.odds.at.state != at.state {
		out.Chart[point] = nil
	}
	out.Solving = !current
	out.Basis = t.odds.odds.Basis
	out.LeftOut = t.odds.odds.LeftOut
	out.Missed = t.odds.odds.Missed
	if current && t.odds.err != nil {
		out.Chart[point] = nil
		out.Basis = "There are no odds. " + inPlainWords(t.odds.err)
	}
}

// An ending is one that the referee may declare.
type ending struct {
	Ending ruleset.Ending `json:"ending"`
	By     dice.Side      `json:"by"`
	Text   string         `json:"text"`
}

// describeUpTo is the size of a fight up to which a view has the offers of every question that its seat may answer.
const describeUpTo = 30

// unable says why a seat cannot act, if none of its fighters can.
func unable(v host.View) string {
	if v.Seat < 0 {
		return ""
	}
	if len(v.Seats[v.Seat].Fighters) == 0 {
		return "The referee has removed you from the fight."
	}
	var reasons []string
	for _, f := range v.Fighters {
		if seatOf(v, f.ID) == v.Seat {
			reasons = append(reasons, f.Unable)
		}
	}
	if slices.Contains(reasons, "") {
		return ""
	}
	return strings.Join(reasons[:min(len(reasons), 3)], " ")
}
