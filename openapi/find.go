package openapi

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/words"
)

// Find returns the operation with a name such as "GET /pets/{id}", or with that operationId.
//
// It forgives letter case, stray spaces, other names for placeholders, the server's base path, and a query string.
// Given a filled-in path such as "GET /pets/7", it also returns the placeholders' values. The error names the nearest operations.
func (s *Spec) Find(name string) (op *Operation, pathValues map[string]string, err error) {
	name = strings.Trim(name, " \t\r\n`\"'")
	method, path := splitName(name)
	for _, isSame := range []func(*Operation) bool{
		func(o *Operation) bool { return o.Method == method && o.Path == path },
		func(o *Operation) bool { return o.ID == name && name != "" },
		func(o *Operation) bool {
			return method == "" && o.ID != "" && !strings.HasPrefix(name, "/") && squash(o.ID) == squash(name)
		},
	} {
		if found := s.where(isSame); len(found) == 1 || len(found) > 1 && method != "" {
			return found[0], nil, nil
		} else if len(found) > 1 {
			return nil, nil, fmt.Errorf("%q names several operations: use one of %s", name, listOperations(found))
		}
	}
	matches := s.matchPath(path)
	matches = slices.DeleteFunc(matches, func(m pathMatch) bool { return method != "" && m.op.Method != method })
	switch {
	case len(matches) == 0:
		return nil, nil, s.notFound(name, method, path)
	case method == "" && len(matches) > 1 && matches[0].op.Path == matches[1].op.Path:
		same := s.where(func(o *Operation) bool { return o.Path == matches[0].op.Path })
		return nil, nil, fmt.Errorf("%q needs a method: use one of %s", name, listOperations(same))
	}
	return matches[0].op, matches[0].values, nil
}

func (s *Spec) where(keep func(*Operation) bool) []*Operation {
	var kept []*Operation
	for _, op := range s.operations {
		if keep(op) {
			kept = append(kept, op)
		}
	}
	return kept
}

var methodAndPath = regexp.MustCompile(`(?s)^([A-Za-z_-]+)(?::?\s+|:)(\S.*)$`)

// splitName returns a name's method, if it has one, and the rest.
func splitName(name string) (method, path string) {
	if match := methodAndPath.FindStringSubmatch(name); match != nil && !strings.HasPrefix(match[2], "//") {
		return strings.ToUpper(match[1]), match[2]
	}
	return "", name
}

// A pathMatch is an operation whose path fits a given one.
type pathMatch struct {
	op     *Operation
	values map[string]string
	fit    []int // for each segment; a literal fits better than a placeholder
}

// matchPath returns the operations that path may mean, best first.
func (s *Spec) matchPath(path string) []pathMatch {
	if _, rest, isURL := strings.Cut(path, "://"); isURL && !strings.HasPrefix(path, "/") {
		_, path, _ = strings.Cut(rest, "/")
	}
	given, query := segments(path), queryOf(path)
	for i := range given {
		given[i] = strings.TrimSpace(given[i])
	}
	var matches []pathMatch
	for _, op := range s.operations {
		template := segments(op.Path)
		extra := len(given) - len(template)
		if extra < 0 {
			continue
		}
		if match, ok := matchSegments(op, template, given[extra:]); ok && (extra == 0 || op.isBasePath(given[:extra])) {
			// The base path is literal too, but the path as given comes first.
			match.fit = append(slices.Repeat([]int{fitsBasePath}, extra), match.fit...)
			match.fit = append(match.fit, queryFit(queryOf(op.Path), query))
			matches = append(matches, match)
		}
	}
	slices.SortStableFunc(matches, func(a, b pathMatch) int { return slices.Compare(b.fit, a.fit) })
	return matches
}

func queryOf(path string) url.Values {
	path, _, _ = strings.Cut(path, "#")
	_, text, _ := strings.Cut(path, "?")
	query, _ := url.ParseQuery(text) // what is malformed is left out
	return query
}

// queryFit tells apart operations that differ only by a query in their path: the more of it is given, the better.
func queryFit(fixed, given url.Values) int {
	for name, values := range fixed {
		if !slices.Equal(given[name], values) {
			return -1
		}
	}
	return len(fixed)
}

const (
	fitsPlaceholder = iota
	fitsSameName
	fitsPattern
	fitsBasePath
	fitsOtherCase
	fitsExactly
)

var (
	givenPlaceholder = regexp.MustCompile(`^(\$?\{.*\}|<.*>|:\w+)$`)
	versionSegment   = regexp.MustCompile(`(?i)^(api|rest|v?\d+(\.\d+)*)$`)
)

func matchSegments(op *Operation, template, given []string) (pathMatch, bool) {
	match := pathMatch{op: op}
	for i, want := range template {
		fit := fitsExactly
		switch got := given[i]; {
		case hasPlaceholder(want):
			var ok bool
			if fit, ok = match.fill(want, got); !ok {
				return match, false
			}
		case !strings.EqualFold(want, got):
			return match, false
		case want != got:
			fit = fitsOtherCase
		}
		match.fit = append(match.fit, fit)
	}
	return match, true
}

// fill matches a segment that has placeholders, such as "{id}" or "{name}.{format}", and keeps their values.
func (m *pathMatch) fill(template, given string) (fit int, ok bool) {
	names := placeholder.FindAllStringSubmatch(template, -1)
	values := []string{given}
	if len(names) != 1 || names[0][0] != template {
		literals := placeholder.Split(template, -1)
		for i := range literals {
			literals[i] = regexp.QuoteMeta(literals[i])
		}
		pattern, err := regexp.Compile("(?i)^" + strings.Join(literals, "(.+)") + "$")
		if err != nil || !pattern.MatchString(given) {
			return 0, false
		}
		fit, values = fitsPattern, pattern.FindStringSubmatch(given)[1:]
	} else if strings.EqualFold(template, given) {
		fit = fitsSameName
	}
	for i, value := range values {
		if givenPlaceholder.MatchString(value) {
			continue
		}
		if unescaped, err := url.PathUnescape(value); err == nil {
			value = unescaped
		}
		if m.values == nil {
			m.values = map[string]string{}
		}
		m.values[names[i][1]] = value
	}
	return fit, true
}

// isBasePath reports whether prefix ends the path of one of the operation's servers, or is only a version.
func (o *Operation) isBasePath(prefix []string) bool {
	if !slices.ContainsFunc(prefix, func(segment string) bool { return !versionSegment.MatchString(segment) }) {
		return true
	}
	suffix := strings.ToLower("/" + strings.Join(prefix, "/"))
	return slices.ContainsFunc(o.Servers(), func(server Server) bool {
		address := placeholder.ReplaceAllStringFunc(server.URL, func(name string) string { return server.Variables[strings.Trim(name, "{}")] })
		return strings.HasSuffix(strings.ToLower(strings.TrimSuffix(address, "/")), suffix)
	})
}

const maxSuggestions = 4

func (s *Spec) notFound(name, method, path string) error {
	if err := s.whyHidden(name); err != nil {
		return err
	}
	var nearest []*Operation
	matches := s.matchPath(path)
	for _, match := range matches {
		if match.op.Path == matches[0].op.Path {
			nearest = append(nearest, match.op)
		}
	}
	shape := func(path string) string {
		return strings.ToLower(placeholder.ReplaceAllString(clip.Text(path, 200), "*"))
	}
	distance := map[*Operation]int{}
	for _, op := range s.operations {
		distance[op] = 2 * words.Distance(shape(op.Path), shape(path))
		if method == "" && op.ID != "" {
			distance[op] = min(distance[op], 2*words.Distance(shape(op.ID), shape(path)))
		} else if op.Method != method {
			distance[op] += 3
		}
	}
	bySpelling := slices.SortedStableFunc(slices.Values(s.operations), func(a, b *Operation) int { return cmp.Compare(distance[a], distance[b]) })
	for _, op := range slices.Concat(bySpelling[:min(2, len(bySpelling))], s.Search(name, maxSuggestions)) {
		if len(nearest) < maxSuggestions && !slices.Contains(nearest, op) {
			nearest = append(nearest, op)
		}
	}
	if len(nearest) == 0 {
		return fmt.Errorf("no operation %q: the document has no operations to call", clip.Text(name, 200))
	}
	return fmt.Errorf("no operation %q; the nearest are %s", clip.Text(name, 200), listOperations(nearest))
}

func listOperations(operations []*Operation) string {
	names := make([]string, len(operations))
	for i, op := range operations {
		names[i] = op.String()
	}
	return listSome(names, 8)
}

// listSome joins the first few names, and counts the rest.
func listSome(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
