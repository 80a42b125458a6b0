// Package stats has the interval, the reliability figure and the paired test that the bench reports.
package stats

import "math"

// A Tally counts the successes among related trials.
type Tally struct{ Successes, Trials int }

// Interval returns the 95% Wilson interval of the share of successes. Trials of one cluster
// (one template) tend to succeed together, so the sample counts for only as many independent
// trials as the spread between clusters warrants. There must be a trial.
func Interval(clusters []Tally) (low, high float64) {
	const z = 1.959964
	var successes, trials, spread float64
	for _, c := range clusters {
		successes += float64(c.Successes)
		trials += float64(c.Trials)
	}
	p := successes / trials
	for _, c := range clusters {
		off := float64(c.Successes) - p*float64(c.Trials)
		spread += off * off
	}
	n := float64(len(clusters))
	if spread > 0 {
		n = min(trials, p*(1-p)*trials*trials/spread)
	}
	centre, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-half)/(1+z*z/n)), min(1, (centre+half)/(1+z*z/n))
}

// PassAll returns the chance that k of the trials, drawn without replacement, all succeeded.
func (t Tally) PassAll(k int) float64 {
	chance := 1.0
	for i := range k {
		chance *= float64(max(t.Successes-i, 0)) / float64(t.Trials-i)
	}
	return chance
}

// SignTest returns the two-sided chance of a split at least this uneven between equals.
// On paired passes and failures it is McNemar's exact test.
func SignTest(wins, losses int) float64 {
	n := float64(wins + losses)
	logChance, tail := -n*math.Ln2, 0.0
	for k := range min(wins, losses) + 1 {
		tail += math.Exp(logChance)
		logChance += math.Log((n - float64(k)) / float64(k+1))
	}
	return min(1, 2*tail)
}
