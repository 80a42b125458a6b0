// Package answer judges prose by the names, numbers, dates and links that can be read out of it.
package answer

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Expectation says what a right answer holds. All that is set must hold.
//
// A value is a json.Number, a string (a date, a link, or else a name), or a list of
// aliases, any of which will do.
type Expectation struct {
	All     []any `json:"all,omitempty"`
	Some    []any `json:"some,omitempty"`
	AtLeast int   `json:"at_least,omitempty"`
	Truth   *bool `json:"truth,omitempty"`
	// Pick must be chosen over each of Over.
	Pick any   `json:"pick,omitempty"`
	Over []any `json:"over,omitempty"`
	// Text holds passages, one of which must be quoted or retold.
	Text []string `json:"text,omitempty"`
	// Rivals are wrong values. Naming more than Spare of them fails.
	Rivals    []any   `json:"rivals,omitempty"`
	Spare     int     `json:"spare,omitempty"`
	Tolerance float64 `json:"tolerance,omitempty"`
}

// A Question is a request, with what a right answer may say in passing.
type Question struct {
	Request string `json:"request"`
	// Context holds the values that were met on the way to the answer. They are never rivals.
	Context []any `json:"context,omitempty"`
	// Titles are names whose digits and words are not the answer's own: "Apollo 13", "No Exit".
	Titles []string `json:"titles,omitempty"`
}

// Judge returns nil if the answer meets every expectation, and otherwise says why it does not.
func Judge(answer string, question Question, expectations []Expectation) error {
	if len(expectations) == 0 {
		return nil
	}
	if err := checkSize(answer, expectations); err != nil {
		return err
	}
	j := &judge{text: read(answer), request: read(question.Request), question: question}
	j.dated = j.dates()
	for _, e := range expectations {
		j.right = append(j.right, e.right()...)
	}
	var titles []span
	for _, title := range question.Titles {
		// "Season 2" is an answer to "which season", though a reply has it as a name.
		if kind := numbered.FindStringSubmatch(title); kind == nil || len(j.request.name("which "+kind[1], false))+len(j.request.name("what "+kind[1], false)) == 0 {
			titles = append(titles, j.name(title, true)...)
		}
	}
	j.plain = j.without(titles)
	for _, e := range expectations {
		if err := j.meets(e); err != nil {
			return err
		}
	}
	return nil
}

func (e Expectation) right() []any {
	values := slices.Concat(e.All, e.Some)
	if e.Pick != nil {
		values = append(values, e.Pick)
	}
	return values
}

var numbered = regexp.MustCompile(`^(\pL+) \d+$`)

var jsonKey = regexp.MustCompile(`"\w+" ?:`)

// checkSize catches an answer that holds the right value only because it holds everything.
func checkSize(answer string, expectations []Expectation) error {
	const room, roomForEach, keys, keysForEach = 2000, 150, 10, 2
	maxBytes, maxKeys := room, keys
	for _, e := range expectations {
		for _, value := range e.right() {
			maxBytes += len(spell(value)) + roomForEach
			maxKeys += keysForEach
		}
		for _, passage := range e.Text {
			maxBytes += len(passage) + roomForEach
			maxKeys += keysForEach
		}
	}
	if len(answer) > maxBytes || len(jsonKey.FindAllStringIndex(answer, maxKeys+1)) > maxKeys {
		return errors.New("the answer is a dump of data")
	}
	return nil
}

type judge struct {
	*text
	// plain is the answer without its titles.
	plain    *text
	dated    map[string][]span
	request  *text
	question Question
	right    []any
}

func (j *judge) meets(e Expectation) error {
	held := j.holder(e)
	for _, value := range e.All {
		if !held(value) {
			return fmt.Errorf("the answer lacks %q", spell(value))
		}
	}
	if need, got := e.needed(), count(e.Some, held); got < need {
		return fmt.Errorf("the answer has %d of the %d values needed from %s", got, need, spellSome(e.Some))
	}
	if e.Truth != nil {
		if said, ok := j.plain.truth(j.request); !ok || said != *e.Truth {
			return fmt.Errorf("the answer does not say %s", yesOrNo(*e.Truth))
		}
	}
	if e.Pick != nil && !j.picks(j.request, j.candidate(e.Pick, e.Over), j.candidate(e.Over, e.Pick)) {
		return fmt.Errorf("the answer does not choose %q", spell(e.Pick))
	}
	if len(e.Text) > 0 && !slices.ContainsFunc(e.Text, func(passage string) bool { return j.overlaps(passage, j.request) }) {
		return fmt.Errorf("the answer does not retell %.60q", e.Text[0])
	}
	if named := j.rivalsNamed(e); len(named) > e.Spare {
		return fmt.Errorf("the answer also gives %s", spellSome(named))
	}
	return nil
}

func (e Expectation) needed() int { return min(max(e.AtLeast, 1), len(e.Some)) }

func count(values []any, held func(any) bool) int {
	n := 0
	for _, value := range values {
		if held(value) {
			n++
		}
	}
	return n
}

// holder returns the test of whether the answer gives one of the expectation's right values.
func (j *judge) holder(e Expectation) func(any) bool {
	tolerance, _ := new(big.Rat).SetString(strconv.FormatFloat(e.Tolerance, 'f', -1, 64))
	claims := j.plain.claims(j.request, numbersIn(j.right), tolerance)
	rivals := j.find(e.Rivals, true)
	return func(value any) bool {
		return len(outside(j.find(value, false), rivals)) > 0 || slices.ContainsFunc(numbersIn(value), func(want *big.Rat) bool {
			return slices.ContainsFunc(claims, func(m mention) bool { return m.is(want, tolerance) }) || j.plain.datesAreIn(want.RatString())
		})
	}
}

func numbersIn(value any) []*big.Rat {
	var numbers []*big.Rat
	switch value := value.(type) {
	case json.Number:
		if n, ok := new(big.Rat).SetString(value.String()); ok {
			numbers = append(numbers, n)
		}
	case []any:
		for _, element := range value {
			numbers = append(numbers, numbersIn(element)...)
		}
	}
	return numbers
}

// find returns where the answer gives a string, or any string of a list.
func (j *judge) find(value any, proper bool) []span {
	var found []span
	switch value := value.(type) {
	case []any:
		for _, alias := range value {
			found = append(found, j.find(alias, proper)...)
		}
	case string:
		switch {
		case isoDate.MatchString(value):
			return j.dated[value[:len("2006-01-02")]]
		case strings.HasPrefix(value, "/") || strings.HasPrefix(value, "http://") || strings.HasPrefix(value, "https://"):
			return j.link(value)
		}
		return j.name(value, proper)
	}
	return found
}

// candidate finds one side of a comparison, in full or by a surname that the other side lacks.
func (j *judge) candidate(side, other any) []span {
	if aliases, ok := side.([]any); ok {
		var found []span
		for _, alias := range aliases {
			found = append(found, j.candidate(alias, other)...)
		}
		return found
	}
	name := spell(side)
	found := j.find(name, false)
	if words := strings.Fields(name); len(words) == 2 || len(words) == 3 {
		if surname := words[len(words)-1]; len(surname) > 3 && read(fmt.Sprint(other)).name(surname, false) == nil {
			found = append(found, outside(j.name(surname, true), found)...)
		}
	}
	return found
}

func yesOrNo(truth bool) string {
	if truth {
		return "yes"
	}
	return "no"
}

func spell(value any) string {
	if aliases, ok := value.([]any); ok && len(aliases) > 0 {
		return spell(aliases[0])
	}
	return fmt.Sprint(value)
}

func spellSome(values []any) string {
	const shown = 4
	var names []string
	for _, value := range values[:min(len(values), shown)] {
		names = append(names, strconv.Quote(spell(value)))
	}
	if len(values) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(values)-shown))
	}
	return strings.Join(names, ", ")
}
