package host

import (
	"bytes"
	"errors"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Verify plays the stored log again by today's rules, and changes nothing. With a seed it checks the dice
// too. The first entry that does not add up is a match.ErrDisagrees, though such a log still opens. With no
// store it is a match.ErrStore.
func (m *Match) Verify() error {
	if m == nil || m.shared == nil {
		return errNoMatch
	}
	_, err := m.games.load(m.store, (*Match).audit)
	return err
}

// audit reports an entry whose dice, state or question are not what the rules give. A state that the
// referee has made is taken at their word.
func (m *Match) audit(logged *entry) error {
	stream := m.dice()
	again := m.entry(logged.Kind, match.Referee)
	var faces []int
	for i, t := range logged.Throws {
		want, _ := stream.Roll(t.Throw) // its dice have been checked
		switch {
		case t.Typed:
			stream = m.dice()
		case m.seed != nil && want != t.Faces:
			return errors.New("the seed gives other dice")
		}
		if i == 0 && logged.Kind == match.RealThrow {
			again.Throws = []dice.Record{t}
			continue
		}
		for face := range t.Faces.Len() {
			faces = append(faces, t.Faces.At(face))
		}
	}
	resumes := m.waiting() && logged.Kind != match.Undo && logged.Kind != match.Ending && logged.goesOn()
	if !resumes && logged.Revealed == nil && logged.Targets == nil && !logged.Returns {
		return nil
	}
	return m.redo(logged, again, dice.NewScript(faces...))
}

// redo plays what an entry played again, with the dice that it logged.
func (m *Match) redo(logged, again *entry, script *dice.Script) (err error) {
	format := max(m.format, logged.Format)
	again.Fighter = logged.Fighter
	again.Option = logged.Option
	again.Revealed = logged.Revealed
	again.Effect = logged.Effect
	again.Targets = logged.Targets
	again.Returns = logged.Returns
	if logged.Kind == match.DiceSwitch || format < formatOfStories { // which rolled some throws for a seat with real dice
		again.Seats = cloneSeats(m.seatsAfter(logged))
		for i := range again.Seats {
			again.Seats[i].RealDice = again.Seats[i].RealDice && logged.Kind != match.Ruling
		}
	}
	logged.before = m.at
	logged.format = format
	var last any
	if logged.Kind == match.Choice {
		last, err = logged.choice()
	}
	if err == nil {
		err = m.play(again, script, last)
	}
	waitsAlike := logged.State == nil && (again.next == nil || errors.Is(err, dice.ErrOutOfFaces))
	switch {
	case waitsAlike && format < formatOfStories:
		return nil
	case err != nil:
		return err
	case script.Left() > 0 || (again.next == nil) != (logged.State == nil):
		return errors.New("they throw other dice, or ask something else")
	case waitsAlike:
		return nil
	}
	return m.sameScene(logged, again)
}

func (m *Match) sameScene(logged, again *entry) error {
	sc, err := m.sceneOf(logged, m.seatsAfter(logged))
	if err != nil {
		return err
	}
	if logged.format < formatOfStories { // whose states did not hold all that they do now
		same := slices.EqualFunc(sc.roster, again.next.roster, func(a, b ruleset.Member) bool {
			x, y := &a.Character, &b.Character
			return x.HP == y.HP && x.STR == y.STR && x.DEX == y.DEX && x.WIL == y.WIL && x.Status == y.Status
		})
		if !same {
			return errors.New("they give other scores")
		}
		return nil
	}
	got, gotDuel, _ := sc.encode() // it was read from JSON
	want, wantDuel, err := again.next.encode()
	if err == nil && (!bytes.Equal(got, want) || !bytes.Equal(gotDuel, wantDuel) || logged.Result != again.Result) {
		return errors.New(`they give another "state"`)
	}
	return err
}
