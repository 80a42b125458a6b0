package openapi

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Filter picks operations and classes them as reads or writes.
//
// A pattern is a tag ("tag:issue"), a method ("DELETE"), a path ("/repos/**"), a method and a path ("POST /search"),
// or an operationId. In a path, * stands for any part of one segment, ** for any number of segments, and
// a placeholder for any placeholder. Letter case does not matter.
type Filter struct {
	// Include, if not empty, keeps only the operations that match one of its patterns.
	Include []string
	// Exclude drops those that match.
	Exclude []string
	// Reads and Writes overrule Operation.Writes. An operation that matches both is a write.
	Reads  []string
	Writes []string
	// ReadOnly drops all writes.
	ReadOnly bool
}

// Narrow returns a Spec with only the operations that pass the filter.
// A pattern that matches no operation is an error, since a misspelt exclusion would otherwise go unnoticed.
func (s *Spec) Narrow(f Filter) (*Spec, error) {
	if !f.ReadOnly && len(f.Include)+len(f.Exclude)+len(f.Reads)+len(f.Writes) == 0 {
		return s, nil
	}
	included, includeErr := s.matchAny(f.Include)
	excluded, excludeErr := s.matchAny(f.Exclude)
	reads, readsErr := s.matchAny(f.Reads)
	writes, writesErr := s.matchAny(f.Writes)
	if err := errors.Join(includeErr, excludeErr, readsErr, writesErr); err != nil {
		return nil, err
	}
	var kept, hidden []*Operation
	for _, op := range s.operations {
		if excluded[op] || len(f.Include) > 0 && !included[op] {
			continue
		}
		if writes[op] || reads[op] {
			op = op.classed(writes[op])
		}
		if !f.ReadOnly || !op.Writes() {
			kept = append(kept, op)
		} else {
			hidden = append(hidden, op)
		}
	}
	narrowed := s.with(kept)
	narrowed.hiddenWrites = slices.Concat(s.hiddenWrites, hidden)
	return narrowed, nil
}

func (o *Operation) classed(writes bool) *Operation {
	classed := *o
	classed.writes = func() bool { return writes }
	return &classed
}

func (s *Spec) matchAny(patterns []string) (map[*Operation]bool, error) {
	matched := map[*Operation]bool{}
	for _, pattern := range patterns {
		matches := compilePattern(strings.TrimSpace(pattern))
		found := s.where(matches)
		// A pattern for what an earlier filter dropped is not misspelt.
		if len(found) == 0 && !slices.ContainsFunc(s.source.operations, matches) {
			return nil, s.unmatchedPattern(pattern)
		}
		for _, op := range found {
			matched[op] = true
		}
	}
	return matched, nil
}

func compilePattern(pattern string) func(*Operation) bool {
	if prefix, tag, _ := strings.Cut(pattern, ":"); strings.EqualFold(prefix, "tag") {
		return func(o *Operation) bool { return slices.ContainsFunc(o.Tags, glob(strings.TrimSpace(tag)).MatchString) }
	}
	method, path := splitName(pattern)
	if !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "**") {
		id := glob(pattern)
		return func(o *Operation) bool {
			return strings.EqualFold(o.Method, pattern) || o.ID != "" && id.MatchString(o.ID)
		}
	}
	shape := func(path string) string { return strings.TrimSuffix(placeholder.ReplaceAllString(path, "{}"), "/") }
	paths := glob(shape(path))
	return func(o *Operation) bool {
		return (method == "" || o.Method == method) && paths.MatchString(shape(o.Path))
	}
}

var globToRegexp = strings.NewReplacer(`/\*\*`, `(/.*)?`, `\*\*`, `.*`, `\*`, `[^/]*`)

func glob(pattern string) *regexp.Regexp {
	return regexp.MustCompile("(?i)^" + globToRegexp.Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, ""))) + "$")
}

func (s *Spec) unmatchedPattern(pattern string) error {
	if !strings.HasPrefix(strings.ToLower(pattern), "tag:") {
		return fmt.Errorf(`the pattern %q matches no operation: use a tag ("tag:NAME"), a method, a path ("/pets/**"), a method and a path, or an operationId`, pattern)
	}
	var tags []string
	for _, op := range s.operations {
		tags = append(tags, op.Tags...)
	}
	if tags == nil {
		return fmt.Errorf("the pattern %q matches no operation: the document has no tags", pattern)
	}
	slices.Sort(tags)
	return fmt.Errorf("the pattern %q matches no operation: the tags are %s", pattern, listSome(slices.Compact(tags), 60))
}
