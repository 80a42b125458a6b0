package answer

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// A mention is a number as an answer gives it.
type mention struct {
	span
	// readings are its possible values: "1.234" is a fraction in London and an integer in Berlin.
	readings []reading
	// weak marks words that are often no number at all: "no", "third".
	weak bool
}

type reading struct {
	value *big.Rat
	// step is the unit of the last digit, if the number may have been rounded.
	step *big.Rat
}

var (
	digits     = regexp.MustCompile(`\b(?:\d{1,3}(?: \d{3})+\b|\d+(?:[.,]\d+)*)`)
	grouped    = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.\d+)?|(?: \d{3})+)$`)
	dotGrouped = regexp.MustCompile(`^[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$`)
	scaleWord  = regexp.MustCompile(`^ (thousand|million|billion)\b`)
	year       = regexp.MustCompile(`^(18|19|20)\d\d$`)
	// notNumbers are list markers, links and times of day.
	notNumbers = regexp.MustCompile(`(?m)^\s*\d+[.)] |https?://\S+|\b\d\d?:\d\d:\d\d\b`)

	scales   = map[string]int64{"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
	zeros    = wordSet("no none nobody nothing ningun ninguna ninguno aucun aucune kein keine")
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	// cardinals leave out foreign words that are also English ones, or articles.
	cardinals = func() map[string]int64 {
		values := map[string]int64{"twice": 2}
		for _, list := range []string{
			"zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
			"cero uno dos tres cuatro cinco seis siete ocho nueve diez - doce",
			"- - deux trois quatre cinq - sept huit neuf dix onze douze",
			"- eins zwei drei vier funf sechs sieben acht neun zehn - zwolf",
		} {
			for n, name := range strings.Fields(list) {
				values[name] = int64(n)
			}
		}
		for n, name := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
			values[name] = int64(20 + 10*n)
		}
		return values
	}()
	beforePronounOne = wordSet("the this that which each any no older younger latest newest first last")
)

// numbers returns the text's numbers in order, less those in dates, links and list markers.
func (t *text) numbers() []mention {
	var skip []span
	for _, spans := range t.dates() {
		skip = append(skip, spans...)
	}
	for _, at := range notNumbers.FindAllStringIndex(t.folded, -1) {
		skip = append(skip, span{at[0], at[1]})
	}
	t = t.without(skip)
	found := append(t.inDigits(), t.inWords()...)
	slices.SortFunc(found, func(a, b mention) int { return a.start - b.start })
	return found
}

func (t *text) inDigits() []mention {
	var found []mention
	for _, at := range digits.FindAllStringIndex(t.folded, -1) {
		m := mention{span: span{at[0], at[1]}}
		written := t.folded[m.start:m.end]
		forms := []string{written}
		switch {
		case grouped.MatchString(written):
			forms = append(forms, strings.NewReplacer(",", "", " ", "").Replace(written))
		case dotGrouped.MatchString(written):
			forms = append(forms, strings.ReplaceAll(written, ".", ""))
		}
		scale := int64(1)
		if name := scaleWord.FindStringSubmatch(t.folded[m.end:]); name != nil {
			scale = scales[name[1]]
		}
		if before := t.folded[:m.start]; before == "-" || strings.HasSuffix(before, " -") {
			scale = -scale
		}
		for _, form := range forms {
			if r, ok := readDecimal(strings.Replace(form, ",", ".", 1), scale); ok {
				m.readings = append(m.readings, r)
			}
		}
		if m.readings != nil {
			found = append(found, m)
		}
	}
	return found
}

func readDecimal(decimal string, scale int64) (reading, bool) {
	value, ok := new(big.Rat).SetString(decimal)
	if !ok {
		return reading{}, false
	}
	r := reading{value: value.Mul(value, big.NewRat(scale, 1))}
	if _, fraction, ok := strings.Cut(decimal, "."); ok || scale > 1 && len(decimal) > 1 {
		r.step, _ = new(big.Rat).SetString("1/1" + strings.Repeat("0", len(fraction)))
		r.step.Abs(r.step.Mul(r.step, big.NewRat(scale, 1)))
	}
	return r, true
}

func (t *text) inWords() []mention {
	var found []mention
	add := func(at span, value int64, weak bool) {
		found = append(found, mention{span: at, readings: []reading{{value: big.NewRat(value, 1)}}, weak: weak})
	}
	for i := 0; i < len(t.words); i++ {
		w := t.words[i]
		if _, ok := cardinals[w.text]; ok {
			value, last := t.compound(i)
			pronoun := last == i && w.text == "one" &&
				(i > 0 && beforePronounOne[t.words[i-1].text] || strings.HasPrefix(t.folded[w.end:], " of "))
			add(span{w.start, t.words[last].end}, value, pronoun)
			i = last
		} else if n := slices.Index(ordinals, w.text); n >= 0 || zeros[w.text] {
			add(w.span, int64(n+1), true)
		}
	}
	return found
}

// compound reads a number such as "one hundred and thirty-eight", and returns the index of its last word.
func (t *text) compound(first int) (value int64, last int) {
	var total int64
	group, last := cardinals[t.words[first].text], first
	for i := first + 1; i < len(t.words); i++ {
		name, gap := t.words[i].text, t.folded[t.words[i-1].end:t.words[i].start]
		n, cardinal := cardinals[name]
		switch {
		case gap != " " && gap != "-":
			return total + group, last
		case name == "and" && group%100 == 0:
			continue
		case name == "hundred":
			group *= 100
		case scales[name] > 0:
			total, group = total+group*scales[name], 0
		case cardinal && (group%100 == 0 || group%100 >= 20 && group%10 == 0 && n < 10):
			group += n
		default:
			return total + group, last
		}
		last = i
	}
	return total + group, last
}

// is reports whether the mention gives the number, exactly, rounded, or within the tolerance.
func (m mention) is(want, tolerance *big.Rat) bool {
	for _, r := range m.readings {
		off := new(big.Rat).Sub(r.value, want)
		if off.Abs(off).Cmp(tolerance) <= 0 || r.step != nil && off.Add(off, off).Cmp(r.step) <= 0 {
			return true
		}
	}
	return false
}

// spareNumbers is how many other numbers may come before the ones that were asked for.
const spareNumbers = 2

// claims returns the numbers that the text puts forward as its answer.
// It leaves out years, echoes of the request, hedges, and all that come too late.
func (t *text) claims(request *text, wanted []*big.Rat, tolerance *big.Rat) []mention {
	isWanted := func(m mention) bool {
		return slices.ContainsFunc(wanted, func(want *big.Rat) bool { return m.is(want, tolerance) })
	}
	asked := request.numbers()
	var free []mention
	for _, m := range t.numbers() {
		echo := slices.ContainsFunc(asked, func(a mention) bool {
			return m.is(a.readings[0].value, new(big.Rat)) && (!isWanted(m) || t.wordBefore(m.start) == request.wordBefore(a.start))
		})
		aside := !isWanted(m) && (m.weak || year.MatchString(t.folded[m.start:m.end]))
		if !echo && !aside {
			free = append(free, m)
		}
	}
	joined := func(i int, by ...string) bool { // whether mentions i-1 and i are
		return i > 0 && i < len(free) && free[i-1].end <= free[i].start &&
			slices.Contains(by, strings.TrimSpace(t.folded[free[i-1].end:free[i].start]))
	}
	listed := func(i int) bool { return joined(i, ",", "", ";", "and", ", and") }
	hasStrong := slices.ContainsFunc(free, func(m mention) bool { return !m.weak })

	var claims []mention
	others := 0
	for i, m := range free {
		if !isWanted(m) {
			others++
			continue
		}
		inList := listed(i) && (listed(i-1) || listed(i+1)) || listed(i+1) && listed(i+2)
		hedged := joined(i, "or", ", or") || joined(i+1, "or", ", or") || len(wanted) == 1 && inList
		late := others > spareNumbers*len(wanted) && (i < len(free)-1 || !strings.Contains(t.folded, "total"))
		if !hedged && !late && (!m.weak || !hasStrong) {
			claims = append(claims, m)
		}
	}
	return claims
}

func (t *text) wordBefore(offset int) string {
	before := ""
	for _, w := range t.words {
		if w.end > offset {
			break
		}
		before = w.text
	}
	return before
}
