package rank

import (
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/words"
)

// A concept is one word of a request, as the terms that may stand for it and how surely each does.
type concept map[string]float64

const (
	synonymWeight = 0.6
	typoWeight    = 0.75
	partWeight    = 0.6
	maxConcepts   = 60
)

// concepts reads a request against the index's vocabulary.
func (x *Index) concepts(request string) []concept {
	var all []concept
	seen := words.Set{}
	add := func(term string, c concept) {
		if !seen[term] && len(c) > 0 && len(all) < maxConcepts {
			seen[term] = true
			all = append(all, c)
		}
	}
	typed := words.Split(request)
	typed = typed[:min(len(typed), 4*maxConcepts)]
	for i, word := range typed {
		if i > 0 { // "web hook" for webhook
			if joined := words.Term(typed[i-1] + word); x.has(joined) && len(word) > 1 && !words.IsStopWord(typed[i-1]) {
				add(joined, x.concept(joined))
			}
		}
		if words.IsStopWord(word) {
			continue
		}
		term := words.Term(word)
		add(term, x.concept(term))
		for _, part := range x.spellOut(word) {
			add(part, concept{part: typoWeight})
		}
	}
	return all
}

func (x *Index) has(term string) bool { return x.postings[term] != nil }

func (x *Index) isTitleWord(term string) bool {
	return slices.ContainsFunc(x.postings[term], func(p posting) bool { return p.weight >= titleWeight })
}

func (x *Index) concept(term string) concept {
	c := concept{}
	offer := func(term string, weight float64) {
		if x.has(term) {
			c[term] = max(c[term], weight)
		}
	}
	offer(term, 1)
	for _, synonym := range words.Synonyms(term) {
		offer(synonym, synonymWeight)
	}
	if len(term) < 4 || len(term) > 40 {
		return c
	}
	isUnknown := len(c) == 0
	// A slip is seldom in the first letter.
	first, _ := slices.BinarySearch(x.terms, term[:1])
	for _, known := range x.terms[first:] {
		if known[0] != term[0] {
			break
		}
		switch gap := len(known) - len(term); {
		case isUnknown && gap >= -2 && gap <= 2 && words.Distance(term, known) <= 1+len(term)/8:
			offer(known, typoWeight)
		case gap > 0 && gap <= 5 && strings.HasPrefix(known, term), // "deploy" for deployment
			gap < 0 && gap >= -4 && len(known) >= 4 && strings.HasPrefix(term, known):
			offer(known, partWeight)
		}
	}
	return c
}

// spellOut returns the terms behind initials, or behind two words run together.
func (x *Index) spellOut(word string) []string {
	term := words.Term(word)
	isFamiliar := x.isTitleWord(term) || words.Synonyms(term) != nil
	for _, letters := range []string{word, strings.TrimSuffix(word, "s")} {
		// Letters that could be an ordinary word or a name are left alone.
		phrase := x.phrases[letters]
		if len(phrase) > 0 && (!strings.ContainsAny(letters, "aeiouy") || !isFamiliar && len(letters) == 3 && !strings.ContainsAny(letters[1:2], "aeiouy")) {
			return phrase
		}
	}
	if isFamiliar {
		return nil
	}
	for cut := 3; cut <= len(word)-3 && len(word) <= 40; cut++ {
		if head, tail := words.Term(word[:cut]), words.Term(word[cut:]); x.isTitleWord(head) && x.isTitleWord(tail) {
			return []string{head, tail}
		}
	}
	return nil
}
