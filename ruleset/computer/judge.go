package computer

import (
	"math"

	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// chances is what is to come of a fight.
type chances struct {
	win   float64    // of the first side
	death [2]float64 // of any player character, by side
}

// A judge estimates the chances of a fight from its measures.
type judge struct {
	places map[measureName]int
	win    curve
	death  [2]curve
}

// A measure is one number that describes a fight, such as the sum of a side's STR.
type measure struct {
	at    int // the place of its weight in a curve
	value float64
}

// A measureName tells apart the measures that not every fight has.
type measureName uint64

// The sorts of those measures.
const (
	ofKind = iota
	ofKindsHealth
	ofHarm
	ofCondition
	ofRoundsLeft
	ofTurn
)

func nameOf(seat int, key, sort uint64) measureName {
	return measureName(key<<4 | sort<<1 | uint64(seat))
}

func (n measureName) seat() int { return int(n & 1) }

// The measures that each side has. All but the last two are sums over its fighters who are Up.
const (
	fightersUp = iota
	logHealth
	logSTR
	logHP
	plainSTR
	exhausted
	tiredness
	wits
	unable
	logCount
	logTotalHealth
	usualMeasures
)

// guesses is how much each of those is taken to favour its side, until fights show otherwise.
var guesses = [usualMeasures]float64{
	fightersUp: 1, logSTR: -0.3, logHP: 0.2, plainSTR: 0.8, exhausted: -0.15, tiredness: -0.1,
	wits: 0.3, unable: -0.8, logCount: 0.9, logTotalHealth: 0.8,
}

func newJudge() *judge {
	j := &judge{places: map[measureName]int{}}
	j.add(0, 0) // the constant
	for seat := range 2 {
		for _, guess := range guesses {
			j.add(seat, guess)
		}
	}
	return j
}

// add makes room for one more measure of a side.
func (j *judge) add(seat int, guess float64) {
	const share = 0.7 // of what favours a side, that also keeps its fighters alive
	if seat == 1 {
		guess = -guess
	}
	j.win.add(guess)
	j.death[0].add(-share * guess)
	j.death[1].add(share * guess)
}

// note adds to a measure of a list that goes by name, if there is room for it.
func (j *judge) note(list []measure, name measureName, guess, value float64) []measure {
	const mostMeasures = 100
	at, known := j.places[name]
	if !known && len(j.win.weights) == mostMeasures {
		return list
	}
	if !known {
		at = len(j.win.weights)
		j.places[name] = at
		j.add(name.seat(), guess)
	}
	for i := 1 + 2*usualMeasures; i < len(list); i++ {
		if list[i].at == at {
			list[i].value += value
			return list
		}
	}
	return append(list, measure{at, value})
}

// measures describes the fighters who are Up, in the memory of an earlier list.
func (j *judge) measures(list []measure, fighters []shortcut.Fighter, kinds []int, freeSlots func(shortcut.Fighter) int) []measure {
	list = append(list[:0], measure{0, 1})
	for at := range 2 * usualMeasures {
		list = append(list, measure{at: 1 + at})
	}
	var count, total [2]int
	for i := range fighters {
		f, c := &fighters[i], &fighters[i].Character
		if c.Status != ruleset.Up {
			continue
		}
		seat := seatOf(f)
		hp, free := c.HP.Now, freeSlots(*f)
		own := list[1+seat*usualMeasures:]
		if c.Fatigue > 0 || free > 0 {
			own[tiredness].value += 2 / float64(1+free) // each slot counts for more than the last
		}
		if c.Fatigue > 0 && free == 0 {
			own[exhausted].value++
			hp = 0
		}
		health := c.STR.Now + 2*hp
		own[fightersUp].value++
		own[logHealth].value += logOf(health) - logOf(20)
		own[logSTR].value += logOf(c.STR.Now) - logOf(10)
		own[logHP].value += logOf(1+hp) - logOf(4)
		own[plainSTR].value += float64(min(c.STR.Now, 20))/10 - 1
		own[wits].value += float64(c.DEX.Now+c.WIL.Now+1)/float64(c.DEX.Max+c.WIL.Max+1) - 1
		if !canAct(f) {
			own[unable].value++
		}
		count[seat]++
		total[seat] += health
		// These are kept small, so that a curve needs more examples to make much of them.
		list = j.note(list, nameOf(seat, uint64(kinds[i]), ofKind), 0, 0.5)
		list = j.note(list, nameOf(seat, uint64(kinds[i]), ofKindsHealth), 0, 0.2*(logOf(health)-logOf(20)))
		list = j.noteHarms(list, f)
	}
	for seat := range count {
		own := list[1+seat*usualMeasures:]
		own[logCount].value = logOf(count[seat])
		own[logTotalHealth].value = logOf(total[seat]) - logOf(20)
	}
	return list
}

// noteHarms adds the measures of a fighter's conditions and the like.
func (j *judge) noteHarms(list []measure, f *shortcut.Fighter) []measure {
	seat := seatOf(f)
	for harms, bit := harmsOf(f), uint64(0); harms > 0; harms >>= 1 {
		if harms&1 == 1 {
			list = j.note(list, nameOf(seat, bit, ofHarm), -0.3, 1)
		}
		bit++
	}
	for d := range f.Conditions.All() {
		guess := 0.0
		if d.Rule == d.Name { // most of a ruleset's own are harms
			guess = -0.3
		}
		if !d.Nature {
			list = j.note(list, nameOf(seat, shortcut.Key(d.Name), ofCondition), guess, 1)
		}
		if d.Rounds > 1 {
			list = j.note(list, nameOf(seat, shortcut.Key(d.Name), ofRoundsLeft), 0, 1-1/float64(d.Rounds))
		}
	}
	return list
}

// logs is the logarithm of each small number, and 0 for 0.
var logs = func() (logs [256]float64) {
	for n := 1; n < len(logs); n++ {
		logs[n] = math.Log(float64(n))
	}
	return logs
}()

func logOf(n int) float64 {
	if n < len(logs) {
		return logs[max(0, n)]
	}
	return math.Log(float64(n))
}

// An example is a state of a fight, and what came of it.
type example struct {
	measures []measure
	chances  chances
	settled  [2]bool // by side: a death has come already, or there is no player character to die
}

func (j *judge) fit(examples []example) {
	j.win.fit(examples, func(e *example) (float64, bool) { return e.chances.win, true })
	for seat := range j.death {
		j.death[seat].fit(examples, func(e *example) (float64, bool) { return e.chances.death[seat], !e.settled[seat] })
	}
}
