package answer

import (
	"regexp"
	"slices"
	"strings"
)

var (
	yes         = regexp.MustCompile(`(^|[.!?:,;-] )\W*(yes|yeah|true|correct|oui|ja|si|sim|да|はい|是的)($|[^a-z])`)
	no          = regexp.MustCompile(`(^|[.!?:,;-] )\W*(no|nope|false|non|nein|nao|нет|いいえ|不是?)($|\s*[^a-z\s])`)
	doubt       = regexp.MustCompile(`\b(yes (or|and) no|maybe|perhaps|unclear|unknown|not sure)\b|(n't|not|unable to) (know|tell|determine|say)\b`)
	negation    = regexp.MustCompile(`n't\b|\b(not|no|never|neither|none|cannot|different|nicht|keine?|pas)\b`)
	sentenceEnd = regexp.MustCompile(`[^a-z ][.!?]\s|[a-z]{3}[.!?]\s|\n|;|, (but|though|although)\b`)
)

// truth reads a yes or a no. Without either word, the first sentence must restate the question, or deny it.
func (t *text) truth(request *text) (value, ok bool) {
	saysYes, saysNo := yes.FindStringIndex(t.folded), no.FindStringIndex(t.folded)
	switch {
	case doubt.MatchString(t.folded):
		return false, false
	case saysYes != nil && saysNo != nil:
		return saysYes[0] < saysNo[0], max(saysYes[0]-saysNo[1], saysNo[0]-saysYes[1]) > len("or else")
	case saysYes != nil || saysNo != nil:
		return saysYes != nil, true
	}
	first := t.folded
	if end := sentenceEnd.FindStringIndex(first); end != nil {
		first = first[:end[1]]
	}
	if negation.MatchString(first) {
		return false, true
	}
	shared := 0
	for _, w := range read(first).words {
		if slices.ContainsFunc(request.words, func(asked word) bool { return asked.text == w.text }) {
			shared++
		}
	}
	return true, shared >= 2 || shared == 1 && strings.Contains(first, "__")
}

// opposites are the two ends of each scale on which things are compared.
var opposites = [][2]map[string]bool{
	{wordSet("more most higher highest better best longer longest larger largest bigger biggest greater wins beats"),
		wordSet("fewer fewest less least lower lowest worse worst shorter shortest smaller smallest")},
	{wordSet("older oldest elder earlier earliest first before"),
		wordSet("younger youngest later latest newer newest after")},
}

// comparison finds the first comparing word, and whether it points the other way than the request's.
func (t *text) comparison(request *text) (at span, reversed, ok bool) {
	for _, w := range t.words {
		for _, scale := range opposites {
			for end, words := range scale {
				if !words[w.text] {
					continue
				}
				asks := func(words map[string]bool) bool {
					return slices.ContainsFunc(request.words, func(asked word) bool { return words[asked.text] })
				}
				return w.span, asks(scale[1-end]) && !asks(words), true
			}
		}
	}
	return span{}, false, false
}

var (
	namedAfter = regexp.MustCompile(`^[a-z -]* (is|was):? \W*(the )?$`)
	mereList   = regexp.MustCompile(`^\W*(and|or|vs|versus)?\W*(the )?$`)
)

// picks reports whether the text chooses the winner, given where it names the winner and the losers.
func (t *text) picks(request *text, winner, losers []span) bool {
	winner, losers = outside(winner, losers), outside(losers, winner)
	if len(winner) == 0 {
		return false
	}
	named := slices.Concat(winner, losers)
	slices.SortFunc(named, func(a, b span) int { return a.start - b.start })
	at, reversed, compares := t.without(named).comparison(request)
	if len(losers) == 0 {
		return !reversed
	}
	if !compares {
		firstLoser := slices.IndexFunc(named, func(s span) bool { return slices.Contains(losers, s) })
		return firstLoser > 0 && !mereList.MatchString(t.between(named[firstLoser-1], named[firstLoser]))
	}
	// The subject stands before the comparing word, except in "the older one is B".
	next, _ := slices.BinarySearchFunc(named, at, func(s, at span) int { return s.start - at.start })
	subject := max(next-1, 0)
	if next < len(named) && namedAfter.MatchString(t.between(at, named[next])) && !strings.Contains(t.between(at, named[next]), "than") {
		subject = next
	}
	return slices.Contains(winner, named[subject]) != reversed
}

func (t *text) between(a, b span) string { return t.folded[min(a.end, b.start):b.start] }

// overlaps reports whether the text quotes the passage, or retells it in mostly the same words.
func (t *text) overlaps(passage string, request *text) bool {
	const quotedWords, sharedWords = 8, 6
	source := read(passage)
	for i := 0; i == 0 || i+quotedWords <= len(source.words); i++ {
		quote := source.words[i:min(i+quotedWords, len(source.words))]
		if len(quote) > 0 && t.name(source.folded[quote[0].start:quote[len(quote)-1].end], false) != nil {
			return true
		}
	}
	theirs, ours, asked := source.stems(), t.stems(), request.stems()
	for stem := range asked {
		delete(theirs, stem)
		delete(ours, stem)
	}
	shared := 0
	for stem := range ours {
		if theirs[stem] {
			shared++
		}
	}
	return shared >= 2 && 2*shared >= len(theirs) || shared >= sharedWords && 5*shared >= 2*len(ours)
}

var filler = wordSet("about after also been from have into more that their them then there they this were what when which while with would")

// stems returns the beginnings of the words that carry meaning.
func (t *text) stems() map[string]bool {
	stems := map[string]bool{}
	for _, w := range t.words {
		if len(w.text) >= 4 && !filler[w.text] {
			stem := strings.TrimSuffix(w.text, "s")
			stems[stem[:min(len(stem), 5)]] = true
		}
	}
	return stems
}
