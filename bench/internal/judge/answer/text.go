package answer

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A text is prose folded to lower case without accents, and split into words.
type text struct {
	folded string
	words  []word
}

// A span is a range of bytes in a text's folded form.
type span struct{ start, end int }

type word struct {
	span
	text string
	// lower says that the word began with a lower-case letter.
	lower bool
}

var lookalikes = strings.NewReplacer("’", "'", "‘", "'", "–", "-", "—", " - ", "−", "-", "&", " and ",
	"ß", "ss", "ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "æ", "ae", "Æ", "Ae", "*", "", "`", "")

func read(prose string) *text {
	var (
		folded strings.Builder
		words  []word
		open   bool
	)
	for _, r := range norm.NFKD.String(lookalikes.Replace(prose)) {
		if r >= 0x300 && r <= 0x36f { // an accent; the marks of other scripts tell words apart
			continue
		}
		start := folded.Len()
		folded.WriteRune(unicode.ToLower(r))
		alone := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
		switch {
		case !unicode.In(r, unicode.L, unicode.N, unicode.M):
			open = false
		case open && !alone:
			words[len(words)-1].end = folded.Len()
		default:
			words = append(words, word{span: span{start, folded.Len()}, lower: unicode.IsLower(r)})
			open = !alone
		}
	}
	t := &text{folded: folded.String(), words: words}
	for i, w := range words {
		words[i].text = t.folded[w.start:w.end]
	}
	return t
}

// name finds a name as whole words. Spaces and punctuation inside it do not matter, so that
// "Spiderman" is "Spider-Man". With proper set, a capitalised name is not found in lower case,
// where a title such as "Following" is only a word.
func (t *text) name(name string, proper bool) []span {
	words := read(name).words
	if len(words) == 0 {
		return t.literal(read(name).folded)
	}
	proper = proper && !words[0].lower
	if len(words) > 1 && words[0].text == "the" {
		words = words[1:]
		proper = proper && !words[0].lower
	}
	var joined strings.Builder
	for _, w := range words {
		joined.WriteString(w.text)
	}
	var found []span
	for i, first := range t.words {
		rest := joined.String()
		for _, w := range t.words[i:] {
			var ok bool
			if rest, ok = strings.CutPrefix(rest, w.text); !ok || proper && first.lower {
				break
			}
			if rest == "" {
				if !t.versionGoesOn(w.end) {
					found = append(found, span{first.start, w.end})
				}
				break
			}
		}
	}
	return found
}

// versionGoesOn keeps "v1.2" from being found in "v1.2.1".
func (t *text) versionGoesOn(end int) bool {
	s := t.folded
	return end+1 < len(s) && isDigit(s[end-1]) && s[end] == '.' && isDigit(s[end+1])
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func (t *text) literal(part string) []span {
	var found []span
	for from := 0; part != ""; {
		i := strings.Index(t.folded[from:], part)
		if i < 0 {
			break
		}
		from += i + len(part)
		found = append(found, span{from - len(part), from})
	}
	return found
}

// link finds a URL, with or without its scheme, or a path, which may end a longer URL.
func (t *text) link(link string) []span {
	bare := read(link).folded
	for _, prefix := range []string{"https://", "http://", "www.", "/"} {
		bare = strings.TrimPrefix(bare, prefix)
	}
	var found []span
	for _, s := range t.literal(strings.TrimSuffix(bare, "/")) {
		after := strings.TrimLeft(t.folded[s.end:], "/.-_")
		if (s.start == 0 || !isAlphanumeric(t.folded[s.start-1])) && (after == "" || !isAlphanumeric(after[0])) {
			found = append(found, s)
		}
	}
	return found
}

func isAlphanumeric(b byte) bool { return isDigit(b) || b >= 'a' && b <= 'z' }

// without returns the text with the spans blanked out. Every other word keeps its place.
func (t *text) without(spans []span) *text {
	folded := []byte(t.folded)
	for _, s := range spans {
		copy(folded[s.start:s.end], strings.Repeat("_", s.end-s.start))
	}
	rest := &text{folded: string(folded)}
	for _, w := range t.words {
		if rest.folded[w.start:w.end] == w.text {
			rest.words = append(rest.words, w)
		}
	}
	return rest
}

// outside returns the spans that are not a mere part of one of the others.
func outside(spans, others []span) []span {
	var kept []span
next:
	for _, s := range spans {
		for _, other := range others {
			if other != s && other.start <= s.start && s.end <= other.end {
				continue next
			}
		}
		kept = append(kept, s)
	}
	return kept
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		set[w] = true
	}
	return set
}
