package main

import (
	"fmt"
	"slices"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// maxLines is how much of a fight's story a page is sent.
const maxLines = 300

// A view is all that one page shows.
type view struct {
	Game      string           `json:"game"`
	Seat      int              `json:"seat"`
	Latest    int              `json:"latest"`
	Rounds    int              `json:"rounds"`
	Result    ruleset.Result   `json:"result"`
	Fighters  [2]fighterView   `json:"fighters"`
	Questions []match.Question `json:"questions"`
	Log       []line           `json:"log"`
	Chart     []*chance        `json:"chart"`          // by round; null where it is not known
	Solving   bool             `json:"solving"`        // some of it is yet to come
	Keys      map[int]string   `json:"keys,omitempty"` // for the referee
}

type fighterView struct {
	Name      string            `json:"name"`
	Character ruleset.Character `json:"character"`
	Block     string            `json:"block"`
	Assumed   []string          `json:"assumed"`
	RealDice  bool              `json:"real_dice"`
	Computer  bool              `json:"computer"`
	Chosen    string            `json:"chosen,omitempty"` // only the viewer's own
}

// A line is an entry of the match as anyone may see it.
type line struct {
	N       int           `json:"n"`
	Round   int           `json:"round,omitempty"` // that it completed
	Undoes  int           `json:"undoes,omitempty"`
	Cards   []string      `json:"cards,omitempty"` // that it turned over
	Throws  []match.Throw `json:"throws,omitempty"`
	Account []string      `json:"account"`
}

func (f *typedFight[S, C, O]) view(seat int) (view, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	v, err := f.catchUp(seat)
	if err != nil {
		return view{}, err
	}
	out := view{
		Game: f.match.Game().Name(), Seat: seat, Latest: v.Latest, Rounds: v.Rounds, Result: v.Result,
		Questions: v.Questions, Log: append([]line{}, f.log...),
	}
	for i := range out.Fighters {
		c := v.Roster[i].Character
		out.Fighters[i] = fighterView{
			Name: ruleset.Printable(c.Called(i)), Character: c, Block: f.note.Blocks[i], Assumed: f.note.Assumed[i],
			RealDice: v.Seats[i].RealDice, Computer: f.note.Computer && i == 1,
		}
		// Not even the referee is shown a sealed card, since a player may hold that link too.
		if choice, ok := v.Chosen[i]; ok && i == seat {
			out.Fighters[i].Chosen = fmt.Sprint(choice)
		}
	}
	for _, s := range f.states {
		c, known := f.chances[s]
		out.Chart, out.Solving = append(out.Chart, c), out.Solving || !known
	}
	if seat == match.Referee {
		out.Keys = f.note.Keys
	}
	return out, nil
}

// catchUp returns a seat's view, and adds what is public of its news to the story.
func (f *typedFight[S, C, O]) catchUp(seat int) (match.View[S, C, O], error) {
	v, err := f.match.View(seat, f.seen)
	for _, e := range v.History {
		if f.seen = e.N; e.State != nil {
			f.states = append(f.states[:min(e.Rounds, len(f.states))], *e.State)
		}
		l := line{N: e.N, Undoes: e.Undoes, Throws: e.Throws}
		l.Account = texts(slices.DeleteFunc(e.Account, func(e ruleset.Event) bool { return e.Kind == "chosen" }))
		if e.Outcome != nil {
			l.Round = e.Rounds
		}
		if e.Revealed != nil {
			l.Cards = []string{fmt.Sprint(e.Revealed[0]), fmt.Sprint(e.Revealed[1])}
		}
		if len(l.Account) > 0 || l.Cards != nil {
			f.log = append(f.log[max(0, len(f.log)+1-maxLines):], l)
		}
	}
	return v, err
}
