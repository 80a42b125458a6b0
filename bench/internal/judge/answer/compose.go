package answer

import (
	"slices"
	"strings"
)

// Compose returns a plain answer that meets the expectations.
func Compose(expectations []Expectation) string {
	var verdicts, lines []string
	for _, e := range expectations {
		if e.Truth != nil {
			verdicts = append(verdicts, yesOrNo(*e.Truth)+".")
		}
		if e.Pick != nil {
			verdicts = append(verdicts, spell(e.Pick)+".")
		}
		for _, value := range slices.Concat(e.All, e.Some[:e.needed()]) {
			lines = append(lines, "• "+spell(value))
		}
		lines = append(lines, e.Text[:min(len(e.Text), 1)]...)
	}
	return strings.Join(append(verdicts, lines...), "\n")
}

// ComposeRivals returns an answer that gives the right values among all the wrong ones, or "" if none is known.
func ComposeRivals(question Question, expectations []Expectation) string {
	var right, wrong []any
	for _, e := range expectations {
		right = append(right, e.right()...)
	}
	for _, e := range expectations {
		if rivals := Unfair(e.Rivals, right, question); len(rivals) > e.Spare {
			wrong = append(wrong, rivals...)
		}
	}
	if wrong == nil {
		return ""
	}
	return Compose(append(slices.Clone(expectations), Expectation{All: wrong}))
}
