package answer

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

func (j *judge) rivalsNamed(e Expectation) []any {
	if len(e.Rivals) == 0 {
		return nil
	}
	fair := slices.Concat(j.find(j.right, false), j.find(j.question.Context, false))
	rest, longer := j.without(fair), j.find(e.Rivals, true)
	numbers := j.plain.without(fair).numbers()
	var named []any
	for _, rival := range Unfair(e.Rivals, j.right, j.question) {
		byName := slices.ContainsFunc(outside(j.find(rival, true), longer), func(s span) bool {
			return strings.Trim(rest.folded[s.start:s.end], "_") != ""
		})
		byNumber := slices.ContainsFunc(numbersIn(rival), func(n *big.Rat) bool {
			return slices.ContainsFunc(numbers, func(m mention) bool { return !m.weak && m.is(n, new(big.Rat)) })
		})
		if byName || byNumber {
			named = append(named, rival)
		}
	}
	return named
}

// Unfair returns the rivals that no right answer would give: it leaves out repeats, and those that
// the request, the context or a right value holds.
func Unfair(rivals, right []any, question Question) []any {
	fair := &judge{text: read(fmt.Sprintln(question.Request, "|", separate(right), separate(question.Context)))}
	fair.dated = fair.dates()
	seen := map[string]bool{}
	var unfair []any
	for _, rival := range rivals {
		if name := spell(rival); !seen[name] && fair.find(name, false) == nil {
			seen[name] = true
			unfair = append(unfair, rival)
		}
	}
	return unfair
}

// separate writes out values so that no name can be found across two of them.
func separate(value any) string {
	list, ok := value.([]any)
	if !ok {
		return fmt.Sprint(value, " ǂ ")
	}
	var out strings.Builder
	for _, element := range list {
		out.WriteString(separate(element))
	}
	return out.String()
}
