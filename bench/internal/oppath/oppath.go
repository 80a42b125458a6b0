// Package oppath compares paths, which are sequences of operations, as RestBench does.
package oppath

import (
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// Logical folds each call's further pages and retries into it. It succeeded if any of them did.
func Logical(exchanges []plan.Exchange) []plan.Exchange {
	var calls []plan.Exchange
	for _, e := range exchanges {
		// In a parallel fan-out, other calls may come between a call and its retry.
		first := -1
		if e.Check {
			continue
		}
		for i := len(calls) - 1; e.Repeat && i >= 0; i-- {
			if calls[i].Operation == e.Operation && (first < 0 || calls[i].URL == e.URL) {
				first = i
			}
		}
		if first < 0 {
			calls = append(calls, e)
		} else if !calls[first].OK() {
			calls[first].Status = e.Status
		}
	}
	return calls
}

// Match compares the operations called with the gold ones. It says whether the gold is a
// subsequence of them, and how many gold steps were called in any order.
func Match(gold, called []string) (inOrder bool, found int) {
	next, unused := 0, map[string]int{}
	for _, operation := range called {
		unused[shape(operation)]++
		if next < len(gold) && shape(gold[next]) == shape(operation) {
			next++
		}
	}
	for _, operation := range gold {
		if unused[shape(operation)]--; unused[shape(operation)] >= 0 {
			found++
		}
	}
	return next == len(gold), found
}

var (
	placeholder = regexp.MustCompile(`\{[^/}]*\}`)
	origin      = regexp.MustCompile(` https?://[^/]*`)
)

// shape leaves out what does not tell operations apart.
func shape(operation string) string {
	operation, _, _ = strings.Cut(operation, "?")
	if strings.ContainsAny(operation, "{:") {
		operation = placeholder.ReplaceAllString(origin.ReplaceAllString(operation, " "), "{}")
	}
	return strings.TrimSuffix(operation, "/")
}

// misspelt holds RestBench's one gold step that no forgiving match can find.
var misspelt = map[string]string{"GET /track/{}": "GET /tracks/{id}"}

// InDocument returns the document's own name for an operation, which may be written with its values filled in.
func InDocument(spec *openapi.Spec, operation string) (string, error) {
	op, _, err := spec.Find(operation)
	if right, ok := misspelt[shape(operation)]; ok && err != nil {
		op, _, err = spec.Find(right)
	}
	if err != nil {
		return operation, err
	}
	return op.String(), nil
}

// Namer returns a function that gives an operation the same name however it is written.
// It asks the documents first. Failing that, a filled-in path takes the name of the closest
// template among gold and called, unless it is a gold step that has no digit in a filled place.
func Namer(specs []*openapi.Spec, gold, called []string) func(string) string {
	isGold, seen := map[string]bool{}, map[string]bool{}
	var templates []string
	for i, operation := range slices.Concat(gold, called) {
		s := shape(operation)
		isGold[s] = isGold[s] || i < len(gold)
		if !seen[s] && strings.Contains(s, "{}") {
			seen[s] = true
			templates = append(templates, s)
		}
	}
	slices.SortStableFunc(templates, func(a, b string) int { return strings.Count(a, "{}") - strings.Count(b, "{}") })

	name := func(operation string) string {
		for _, spec := range specs {
			// Find drops what looks like a base path, which would equate /a/search with /b/search in an unrelated API.
			if found, err := InDocument(spec, operation); err == nil && (strings.Count(shape(found), "/") == strings.Count(shape(operation), "/") || origin.MatchString(operation)) {
				return found
			}
		}
		s := shape(operation)
		for _, template := range templates {
			if filled, ok := fills(s, template); ok && (!isGold[s] || strings.ContainsAny(filled, "0123456789")) {
				return template
			}
		}
		return s
	}
	names := map[string]string{}
	return func(operation string) string {
		if _, ok := names[operation]; !ok {
			names[operation] = name(operation)
		}
		return names[operation]
	}
}

// fills reports whether the operation fits the template, and returns what stands in its placeholders.
func fills(operation, template string) (filled string, ok bool) {
	ok = slices.EqualFunc(strings.Split(operation, "/"), strings.Split(template, "/"), func(segment, pattern string) bool {
		if pattern == "{}" {
			filled += segment
		}
		return pattern == "{}" || segment == pattern
	})
	return filled, ok
}
