package computer

import "math"

// A curve turns measures into a chance, by logistic regression.
type curve struct{ weights, guesses []float64 }

func (c *curve) add(guess float64) {
	c.weights = append(c.weights, guess)
	c.guesses = append(c.guesses, guess)
}

func (c *curve) chance(measures []measure) float64 {
	var sum float64
	for _, m := range measures {
		sum += c.weights[m.at] * m.value
	}
	return 1 / (1 + math.Exp(-sum))
}

// fit moves the weights toward those that best give the examples' chances, by Newton's method. Where the
// examples say little, they stay near the first guesses.
func (c *curve) fit(examples []example, chanceOf func(*example) (_ float64, counts bool)) {
	const (
		steps = 3
		trust = 10 // in the guesses
	)
	n := len(c.weights)
	for range steps {
		rows := make([][]float64, n) // of equations, each with its right side last
		for i := range rows {
			rows[i] = make([]float64, n+1)
			rows[i][i] = trust
			rows[i][n] = trust * (c.guesses[i] - c.weights[i])
		}
		for i := range examples {
			wanted, counts := chanceOf(&examples[i])
			if !counts {
				continue
			}
			measures := examples[i].measures
			got := c.chance(measures)
			slope := max(got*(1-got), math.Abs(wanted-got)/4) // the second keeps a far-off start from overshooting
			for _, a := range measures {
				row, scaled := rows[a.at], slope*a.value
				row[n] += (wanted - got) * a.value
				for _, b := range measures {
					row[b.at] += scaled * b.value
				}
			}
		}
		for i, step := range solve(rows) {
			c.weights[i] += step
		}
	}
}

// solve returns the solution of linear equations, by Gaussian elimination. Those of fit need no pivoting.
func solve(rows [][]float64) []float64 {
	n := len(rows)
	for i, row := range rows {
		for k, other := range rows {
			factor := other[i] / row[i]
			for at := i; at <= n && k != i; at++ {
				other[at] -= factor * row[at]
			}
		}
	}
	solution := make([]float64, n)
	for i, row := range rows {
		solution[i] = row[n] / row[i]
	}
	return solution
}
