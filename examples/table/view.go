package main

import (
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A view is all that one page shows.
type view struct {
	Game      string         `json:"game"`
	Title     string         `json:"title"`
	RoundName string         `json:"round_name"`
	Rules     []host.Setting `json:"rules"`
	Effects   bool           `json:"effects"`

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

	Rematch string         `json:"rematch,omitempty"` // this seat's key to it
	Undo    string         `json:"undo,omitempty"`    // for the referee
	Keys    map[int]string `json:"keys,omitempty"`    // for the referee
}

type fighterView struct {
	host.Fighter
	Seat     int      `json:"seat"`
	Block    string   `json:"block,omitempty"`
	Assumed  []string `json:"assumed,omitempty"`
	RealDice bool     `json:"real_dice"`
	Computer bool     `json:"computer"`
	Referee  bool     `json:"referee"` // runs them
	Sealed   bool     `json:"sealed"`
}

type question struct {
	host.Question
	Options []string          `json:"options,omitempty"` // the texts of the offers that are allowed
	Risks   map[string]string `json:"risks,omitempty"`
}

func (t *table) view(seat int) (view, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	v, s, err := t.catchUp(seat)
	if err != nil {
		return view{}, err
	}
	out := view{
		Game: v.Game, Title: v.Title, RoundName: v.RoundName, Rules: v.Rules, Effects: v.Effects,
		Seat: seat, Latest: v.Latest, Rounds: v.Rounds, Result: v.Result,
		Log: append([]line{}, s.lines...), Questions: []question{}, Chart: []*chance{}, Rematch: t.next[seat],
	}
	whole, wholeStory := v, s
	if seat != match.Referee {
		whole, wholeStory, err = t.catchUp(match.Referee)
	}
	if err != nil {
		return view{}, err
	}
	for _, f := range v.Fighters {
		out.Fighters = append(out.Fighters, t.fighter(v, whole, f))
	}
	for _, q := range v.Questions {
		shown := question{Question: q}
		for _, o := range q.Offers {
			if o.Why == "" {
				shown.Options = append(shown.Options, o.Text)
			}
		}
		out.Questions = append(out.Questions, shown)
	}
	if seat == match.Referee {
		out.Keys = t.note.Keys
		out.Undo = v.Undo
	}
	for _, f := range out.Fighters {
		if seat == match.Referee && s.answeredFor != nil && f.ID == *s.answeredFor {
			out.Undo = "your answer for " + f.Name
		}
	}
	at, point := wholeStory.moment(whole)
	t.showOdds(&out, at, point)
	return out, nil
}

func (t *table) fighter(v, whole host.View, f host.Fighter) fighterView {
	seat := slices.IndexFunc(v.Seats, func(s match.Seat) bool { return slices.Contains(s.Fighters, f.ID) })
	shown := fighterView{Fighter: f, Seat: seat, Computer: t.note.Computer && seat == t.note.band(), Referee: t.refereeRuns(v, f.ID)}
	shown.Name = ruleset.Printable(f.Name)
	shown.RealDice = seat >= 0 && v.Seats[seat].RealDice
	shown.Sealed = slices.ContainsFunc(whole.Fighters, func(w host.Fighter) bool { return w.ID == f.ID && w.Chosen != "" })
	// Not even the referee is shown a player's sealed card, since a player may hold that link too.
	if seat != v.Seat && !shown.Referee {
		shown.Chosen = ""
	}
	if slices.Contains([]string{"duel", "oddduel", "bdp"}, v.Game) {
		shown.Chosen = strings.ReplaceAll(strings.ToLower(shown.Chosen), " ", "_") // as its option is written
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
	if current && t.odds.err != nil {
		out.Chart[point] = nil
		out.Basis = "There are no odds: " + t.odds.err.Error() + "."
	}
	if current && len(out.Questions) > 0 && out.Questions[0].Offers != nil {
		out.Questions[0].Risks = t.odds.odds.Risks
	}
}
