package stats

import (
	"math"
	"slices"
	"testing"
)

func TestKnownValues(t *testing.T) {
	clusters := func(passing, failing, size int) []Tally {
		return append(slices.Repeat([]Tally{{size, size}}, passing), slices.Repeat([]Tally{{0, size}}, failing)...)
	}
	low, high := Interval(clusters(75, 25, 1))
	repeatedLow, _ := Interval(clusters(75, 25, 4))
	perfectLow, perfectHigh := Interval(clusters(10, 0, 1))
	for name, c := range map[string][2]float64{
		"75 of 100, low":         {low, 0.6570},
		"75 of 100, high":        {high, 0.8245},
		"repeats add nothing":    {repeatedLow, 0.6570},
		"10 of 10, low":          {perfectLow, 0.7225},
		"10 of 10, high":         {perfectHigh, 1},
		"pass^2 of 3 in 4":       {Tally{3, 4}.PassAll(2), 0.5},
		"pass^4 of 3 in 4":       {Tally{3, 4}.PassAll(4), 0},
		"9 wins to 1":            {SignTest(9, 1), 0.0215},
		"no difference":          {SignTest(0, 0), 1},
		"1050 wins to 950, huge": {SignTest(1050, 950), 0.0268},
	} {
		if math.Abs(c[0]-c[1]) > 1e-4 {
			t.Errorf("%s: got %.4f, want %.4f", name, c[0], c[1])
		}
	}
}
