package computer

import "math"

// A memory is what the computer has learned. The worth of a move is the sum of what each aspect of it adds.
// Aspects share a cell by chance only, and then the others make up for it.
type memory struct {
	adds  [aspects][1 << cellBits]float32
	tried [1 << cellBits]bool // by the first aspect, which is the action
}

func (m *memory) worth(c *cells) (sum float32) {
	if !m.tried[c[0]] {
		return untried
	}
	for i, cell := range c {
		sum += m.adds[i][cell%(1<<cellBits)]
	}
	return sum
}

// untried is the worth of an action that the computer has never seen made.
const untried = -1e9

// A trial is how one move did. Those of a group were tried in the same state, and with the same dice.
type trial struct {
	cells  cells
	first  bool // of its group
	result float32
	weight float32
}

// fit sets the memory to what best explains why each trial did better or worse than the rest of its group.
// It takes the aspects in turn, and trusts a cell only as far as its trials bear it out.
func (m *memory) fit(trials []trial) {
	const sweeps = 4
	*m = memory{}
	unexplained := make([]float32, len(trials))
	var total float32
	for i := range trials {
		unexplained[i] = trials[i].result
		total += trials[i].weight
		m.tried[trials[i].cells[0]] = true
	}
	usual := total / float32(len(trials))
	evidence := new([aspects][1 << cellBits]float32) // in trials of the usual weight
	for aspect := range aspects {
		for cell := range evidence[aspect] {
			evidence[aspect][cell] = doubts[aspect]
		}
		for i := range trials {
			evidence[aspect][trials[i].cells[aspect]] += trials[i].weight / usual
		}
	}
	for range sweeps {
		for aspect := range aspects {
			if aspect < 4 || aspect%4 == 0 { // the later ones change too little to need it each time
				centre(trials, unexplained)
			}
			m.improve(aspect, trials, unexplained, usual, &evidence[aspect])
		}
	}
	// Of many moves that are little known, one always looks good by luck.
	const caution = 0.2
	for aspect := range aspects {
		for cell, n := range evidence[aspect] {
			m.adds[aspect][cell] -= float32(caution / math.Sqrt(float64(n)))
		}
	}
}

// improve has the cells of one aspect explain what they can of the rest. Each product is converted, so that
// every processor rounds it alike.
func (m *memory) improve(aspect int, trials []trial, unexplained []float32, usual float32, evidence *[1 << cellBits]float32) {
	var steps [1 << cellBits]float32
	for i := range trials {
		steps[trials[i].cells[aspect]] += float32(trials[i].weight * unexplained[i])
	}
	adds := &m.adds[aspect]
	for cell := range steps {
		steps[cell] = (steps[cell]/usual - float32(doubts[aspect]*adds[cell])) / evidence[cell]
		adds[cell] += steps[cell]
	}
	for i := range trials {
		unexplained[i] -= steps[trials[i].cells[aspect]]
	}
}

// doubts is, for each aspect, how many trials it takes to half believe a cell.
var doubts = [aspects]float32{3, 9, 30, 60, 60, 30, 60, 180, 180, 180, 180, 120, 240, 240, 240, 240, 300, 300, 30}

// centre takes from each trial's number the mean of its group.
func centre(trials []trial, numbers []float32) {
	for start := 0; start < len(trials); {
		end, sum := start+1, numbers[start]
		for ; end < len(trials) && !trials[end].first; end++ {
			sum += numbers[end]
		}
		mean := sum / float32(end-start)
		for ; start < end; start++ {
			numbers[start] -= mean
		}
	}
}
