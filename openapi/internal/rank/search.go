package rank

import (
	"cmp"
	"slices"
)

const (
	// nameShare is the part of a score that depends on how much of the entry's name the request accounts for.
	nameShare = 0.7
	// fatigue is what a word keeps of its worth each time an entry is picked for it.
	// It gives each part of a request its turn, where one part would otherwise fill the list.
	fatigue = 0.9
	// variedPicks is how many entries are picked that way. The rest follow by score.
	variedPicks = 40
)

type candidate struct {
	entry int
	gains []float64 // for each concept
	score float64
}

func byScore(a, b candidate) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return a.entry - b.entry
}

// Search returns the positions of the entries that match the request, best first, or all of them if limit is 0.
// Each entry's score is multiplied by its prior.
func (x *Index) Search(request string, limit int, prior func(entry int) float64) []int {
	concepts := x.concepts(request)
	candidates := x.candidates(concepts, prior)
	slices.SortFunc(candidates, byScore)
	if limit <= 0 || limit > len(candidates) {
		limit = len(candidates)
	}
	worth := slices.Repeat([]float64{1}, len(concepts))
	found := make([]int, 0, limit)
	for len(found) < min(limit, variedPicks) {
		best := bestNow(candidates, worth)
		picked := candidates[best]
		copy(candidates[1:], candidates[:best])
		candidates = candidates[1:]
		found = append(found, picked.entry)
		for i, gain := range picked.gains {
			worth[i] *= 1 - (1-fatigue)*gain/slices.Max(picked.gains)
		}
	}
	for _, c := range candidates[:limit-len(found)] {
		found = append(found, c.entry)
	}
	return found
}

// bestNow returns the position of the best candidate at the concepts' present worth.
// They are sorted by their first scores, which can only have fallen.
func bestNow(candidates []candidate, worth []float64) int {
	best, bestScore := 0, 0.0
	for i, c := range candidates {
		if c.score <= bestScore {
			break
		}
		var score float64
		for j, gain := range c.gains {
			score += gain * worth[j]
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

func (x *Index) candidates(concepts []concept, prior func(entry int) float64) []candidate {
	width := len(concepts)
	gains := make([]float64, len(x.names)*width)
	asked := map[string]float64{}
	for i, c := range concepts {
		// A rare synonym is worth no more than the word that was typed.
		ceiling := x.highestRarity(c)
		for term, sureness := range c {
			asked[term] = max(asked[term], sureness)
			value := sureness * min(x.rarity[term], ceiling)
			for _, p := range x.postings[term] {
				gains[p.entry*width+i] = max(gains[p.entry*width+i], value*p.weight)
			}
		}
	}
	var candidates []candidate
	for entry, name := range x.names {
		c := candidate{entry: entry, gains: gains[entry*width:][:width]}
		if width == 0 || slices.Max(c.gains) == 0 {
			continue
		}
		factor := prior(entry) * (1 - nameShare + nameShare*x.coverage(name, asked))
		for i := range c.gains {
			c.gains[i] *= factor
			c.score += c.gains[i]
		}
		candidates = append(candidates, c)
	}
	return candidates
}

// highestRarity returns the rarity of the concept's surest term.
func (x *Index) highestRarity(c concept) float64 {
	var sureness, rarity float64
	for term, s := range c {
		if s > sureness || s == sureness && x.rarity[term] > rarity {
			sureness, rarity = s, x.rarity[term]
		}
	}
	return rarity
}

// coverage returns the share of a name that was asked for, with rare words counting most.
func (x *Index) coverage(name []string, asked map[string]float64) float64 {
	covered, total := 0.5, 1.0
	for _, term := range name {
		total += x.rarity[term]
		covered += x.rarity[term] * min(1, 1.3*asked[term])
	}
	return covered / total
}
