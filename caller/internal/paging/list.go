package paging

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// The names of a reply's lists, folded.
var (
	listFields = []string{
		"items", "results", "data", "values", "value", "records", "content", "contents", "entries", "entry", "hits", "elements", "rows",
		"edges", "nodes", "docs", "list", "resources",
	}
	// wrapperFields hold the whole of a reply's subject.
	wrapperFields = []string{"embedded", "data", "result", "response"}
	// asideFields hold lists that are never the reply's subject.
	asideFields = []string{"link", "links", "error", "errors", "warnings", "included", "includes", "facets", "sort"}
)

// A Path leads through objects to a value. It is empty for the whole.
type Path []string

func (p Path) String() string { return cmp.Or(strings.Join(p, "."), ".") }

// at returns the value at the path, and whether there is one, though it be null.
func (p Path) at(value any) (_ any, present bool) {
	present = value != nil
	for _, key := range p {
		object, _ := value.(map[string]any)
		if _, isPair := headOfPair(value); isPair {
			object = map[string]any{inPair: value.([]any)[1]}
		}
		value, present = object[key]
	}
	return value, present
}

// with returns a copy of value that has field at the path.
func (p Path) with(value, field any) any {
	if len(p) == 0 {
		return field
	}
	if _, isPair := headOfPair(value); isPair {
		return []any{value.([]any)[0], field}
	}
	object, _ := value.(map[string]any)
	changed := make(map[string]any, len(object)+1)
	maps.Copy(changed, object)
	changed[p[0]] = p[1:].with(object[p[0]], field)
	return changed
}

// inPair is the step from a pair to its list.
const inPair = "1"

// headOfPair reports whether a value has the form [about the page, [items]], and returns the first as fields.
func headOfPair(value any) (map[string]any, bool) {
	pair, _ := value.([]any)
	if len(pair) != 2 {
		return nil, false
	}
	_, holdsList := pair[1].([]any)
	if head, isObject := pair[0].(map[string]any); isObject || !holdsList {
		return head, holdsList
	}
	return map[string]any{"cursor": pair[0]}, !isNested(pair[0])
}

// keyedRecords returns the size of the largest object in a value that holds nothing but objects.
func keyedRecords(value any) (most int) {
	object, _ := value.(map[string]any)
	records := 0
	for _, field := range object {
		if _, isObject := field.(map[string]any); isObject {
			records, most = records+1, max(most, keyedRecords(field))
		}
	}
	return max(most, points(records == len(object), records))
}

// list returns the list at the path. In XML, a list of one looks like its element.
func (p Path) list(value any, isXML bool) ([]any, bool) {
	value, _ = p.at(value)
	list, ok := value.([]any)
	if !ok && isXML && len(p) > 0 && value != nil && value != "" {
		return []any{value}, true
	}
	return list, ok
}

// A search looks for the list in a reply.
type search struct {
	// known means that the reply is known to be a page.
	known bool
	isXML bool
	// subject is the last word of the operation's path, folded.
	subject string
	// size is the size of a page, or 0.
	size  int
	found []candidate
}

type candidate struct {
	path         Path
	score, items int
}

// lists returns the paths that may lead to the reply's list, the likeliest first. A mere part of a
// single thing, such as a film's genres, is no list.
func (s search) lists(value any) []Path {
	if _, ok := value.([]any); ok {
		return []Path{{}}
	}
	s.visit(value, nil, surroundings{})
	slices.SortStableFunc(s.found, func(a, b candidate) int { return cmp.Or(b.score-a.score, b.items-a.items) })
	paths := make([]Path, len(s.found))
	for i, c := range s.found {
		paths[i] = c.path
	}
	return paths
}

// surroundings say what the objects on the way to a list show of it.
type surroundings struct{ next, page, record bool }

func (s *search) visit(value any, path Path, in surroundings) {
	object, _ := value.(map[string]any)
	own := envelope{}
	own.gather(object, 3)
	paged, isRecord := own.isPaged(), slices.ContainsFunc(identityField, func(name string) bool { return object[name] != nil })
	in = surroundings{in.next || own.speaksOfNext(), in.page || paged, in.record || isRecord}
	isTitled := slices.ContainsFunc(titleField, func(name string) bool { return object[name] != nil })
	_, counted := own.count(totalFields...)
	lists := 0
	for key, field := range object {
		if _, ok := field.([]any); ok && !slices.Contains(asideFields, fold(key)) {
			lists++
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := fold(key)
		list, isList := object[key].([]any)
		isAside := slices.Contains(asideFields, name) && name != s.subject || nextField.MatchString(name)
		if !isNested(object[key]) || isAside || metaField.MatchString(name) && len(path) > 0 && !isList {
			continue
		}
		here := append(slices.Clip(path), key)
		named := slices.Contains(listFields, name) || name == s.subject || own.has(name+"count", "total"+name)
		if !isList {
			before := len(s.found)
			if len(here) < 4 {
				s.visit(object[key], here, in)
			}
			if s.isXML && len(path) > 0 && (in.next || (in.page || s.known) && !in.record) && !slices.ContainsFunc(s.found[before:], func(c candidate) bool { return c.score > 0 }) {
				s.found = append(s.found, candidate{here, points(paged, 8) + points(named, 4) - len(path), 1})
			}
			continue
		}
		wrapped := len(path) == 0 || len(path) == 1 && (s.isXML || slices.Contains(wrapperFields, fold(path[0])))
		standsAlone := !isTitled && (in.page || wrapped && (lists == 1 || counted || own.isSet(cutField)))
		if in.next || named && (!isRecord || in.page || s.known) || !in.record && (s.known || standsAlone) {
			holdsObjects := len(list) > 0 && isNested(list[0])
			score := points(paged, 8) + points(named, 4) + points(holdsObjects, 2) + points(len(list) == 0, 1) + points(s.size > 0 && len(list) == s.size, 3)
			s.found = append(s.found, candidate{here, score - len(path), len(list)})
		}
	}
}

func points(earned bool, n int) int {
	if earned {
		return n
	}
	return 0
}
