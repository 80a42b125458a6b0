// Package rank finds the entries of a small collection that best fit a carelessly typed request.
package rank

import (
	"math"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/words"
)

// An Entry is one thing that can be found.
type Entry struct {
	// Name holds the few words that say what the entry is. It is best if the request accounts for all of them.
	Name string
	// Fields hold all its text. A word counts once, with the weight of the best field that has it.
	Fields []Field
}

// A Field is a text and its weight, from 0 to 1.
type Field struct {
	Text   string
	Weight float64
}

// An Index is immutable, and safe for concurrent use.
type Index struct {
	postings map[string][]posting // by term, in the order of entries
	rarity   map[string]float64
	names    [][]string          // each entry's terms
	phrases  map[string][]string // by their initials
	terms    []string            // sorted
}

type posting struct {
	entry  int
	weight float64
}

// A field of this weight or more is a title: its phrases may be abbreviated.
const titleWeight = 0.8

// NewIndex indexes the entries.
func NewIndex(entries []Entry) *Index {
	x := &Index{postings: map[string][]posting{}, rarity: map[string]float64{}, phrases: map[string][]string{}}
	known := map[string][]string{} // many texts recur
	termsOf := func(text string) []string {
		terms, ok := known[text]
		if !ok {
			terms = Terms(text)
			known[text] = terms
		}
		return terms
	}
	initials := map[string]map[string]int{}
	for i, entry := range entries {
		x.names = append(x.names, slices.Compact(slices.Sorted(slices.Values(termsOf(entry.Name)))))
		for _, field := range entry.Fields {
			terms := termsOf(field.Text)
			for _, term := range terms {
				x.post(term, i, field.Weight)
			}
			if field.Weight >= titleWeight {
				countPhrases(initials, terms)
			}
		}
	}
	for term, postings := range x.postings {
		// A passing mention makes a word less common than a title does.
		var frequency float64
		for _, p := range postings {
			frequency += p.weight
		}
		x.rarity[term] = math.Log(1 + float64(len(entries))/(frequency+rarityDamping))
		x.terms = append(x.terms, term)
	}
	slices.Sort(x.terms)
	for letters, counts := range initials {
		x.phrases[letters] = commonest(counts)
	}
	return x
}

// rarityDamping keeps one stray word from outweighing the subject of a request.
const rarityDamping = 4

func (x *Index) post(term string, entry int, weight float64) {
	postings := x.postings[term]
	if last := len(postings) - 1; last >= 0 && postings[last].entry == entry {
		// A word in two fields says a little more than in one.
		old := postings[last].weight
		postings[last].weight = min(max(old, weight)+0.1*min(old, weight), 1.1)
		return
	}
	x.postings[term] = append(postings, posting{entry, weight})
}

// Terms returns the terms of a text, without stop words.
func Terms(text string) []string {
	terms := slices.DeleteFunc(words.Split(text), words.IsStopWord)
	for i, word := range terms {
		terms[i] = words.Term(word)
	}
	return terms
}

func countPhrases(initials map[string]map[string]int, terms []string) {
	for length := 2; length <= 3; length++ {
		for start := 0; start+length <= len(terms); start++ {
			phrase := terms[start : start+length]
			letters := make([]byte, length)
			for i, term := range phrase {
				letters[i] = term[0]
			}
			if initials[string(letters)] == nil {
				initials[string(letters)] = map[string]int{}
			}
			initials[string(letters)][strings.Join(phrase, " ")]++
		}
	}
}

// commonest returns the terms of the commonest phrase, if it recurs enough to have earned an abbreviation.
func commonest(counts map[string]int) []string {
	best, most := "", 3
	for phrase, count := range counts {
		if count > most || count == most && phrase < best {
			best, most = phrase, count
		}
	}
	return strings.Fields(best)
}
