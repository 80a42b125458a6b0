package paging

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The names of a reply's fields, folded, the most telling first.
var (
	listFields = []string{"items", "results", "data", "values", "value", "records", "content", "entries", "hits", "elements", "rows"}
	// wrapperFields hold the whole of a reply's subject.
	wrapperFields = []string{"embedded", "data", "result", "response"}
	// asideFields hold lists that are never the reply's subject.
	asideFields = []string{"links", "errors", "warnings", "included", "includes", "facets", "sort"}
	// metaFields hold what a reply says about its list.
	metaFields = []string{
		"pagination", "paging", "pageinfo", "page", "pages", "meta", "metadata", "responsemetadata", "resultinfo", "info",
		"links", "cursors", "cursor",
	}
	linkFields = []string{
		"next", "nexturl", "nextlink", "odatanextlink", "nextpage", "nextpageurl", "nextpageuri", "nextpagelink", "nexthref",
		"nexturi", "nextrecordsurl",
	}
	nextFields = []string{
		"nextcursor", "nextpagetoken", "nexttoken", "nextpagecursor", "nextcontinuationtoken", "nextmarker", "nextoffset",
		"continuationtoken", "continuation", "continue", "endcursor", "nextpage", "next",
	}
	// vagueNextFields are cursors only where a parameter has the same name.
	vagueNextFields = []string{"after", "cursor", "marker", "offset", "pagetoken"}
	moreFields      = []string{"hasmore", "hasnext", "hasnextpage", "hasmorepages", "moreresults", "moreavailable", "istruncated", "more"}
	lastFields      = []string{"islast", "islastpage", "last"}
	totalFields     = []string{
		"totalcount", "totalresults", "totalitems", "totalelements", "totalentries", "totalrecords", "totalsize", "totalhits",
		"odatacount", "total",
	}
	pageCountFields = []string{"totalpages", "pagecount", "numpages", "nbpages", "lastpage", "pages"}
)

// fold makes "next_page", "nextPage" and "Next-Page" one name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// whole reads a count, which may have been written as a string.
func whole(value any) (int, bool) {
	text, _ := value.(string)
	if number, ok := value.(json.Number); ok {
		text = string(number)
	}
	n, err := strconv.Atoi(text)
	return n, err == nil && n >= 0
}

// A Path leads through objects to a reply's list. It is empty if the reply is the list.
type Path []string

// In returns the list at the path.
func (p Path) In(value any) ([]any, bool) {
	for _, key := range p {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	list, ok := value.([]any)
	return list, ok
}

// Replace puts items in the place of the list at the path, and returns the value.
func (p Path) Replace(value any, items []any) any {
	if len(p) == 0 {
		return items
	}
	if object, ok := value.(map[string]any); ok && object[p[0]] != nil {
		object[p[0]] = p[1:].Replace(object[p[0]], items)
	}
	return value
}

// An envelope is what a reply says around its list, by folded name.
type envelope map[string]any

// envelopeOf gathers the fields on the way to a list. The nearest to the list count.
func envelopeOf(value any, path Path) envelope {
	fields := envelope{}
	for i := range max(len(path), 1) {
		object, _ := value.(map[string]any)
		level := envelope{}
		level.gather(object, 2)
		maps.Copy(fields, level)
		if i < len(path) {
			value = object[path[i]]
		}
	}
	return fields
}

func (e envelope) gather(object map[string]any, depth int) {
	keys := slices.Sorted(maps.Keys(object))
	for _, key := range keys {
		if meta, ok := object[key].(map[string]any); ok && depth > 0 && slices.Contains(metaFields, fold(key)) {
			e.gather(meta, depth-1)
		}
	}
	for _, key := range keys {
		name := fold(key)
		if _, taken := e[name]; !taken || !isNested(object[key]) {
			e[name] = object[key]
		}
		if links, ok := object[key].([]any); ok && name == "links" {
			for _, link := range links {
				if link, _ := link.(map[string]any); link["rel"] == "next" {
					e["next"] = link
				}
			}
		}
	}
}

func isNested(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}

func (e envelope) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := e[name]; return ok })
}

func (e envelope) count(names ...string) (int, bool) {
	for _, name := range names {
		if n, ok := whole(e[name]); ok {
			return n, true
		}
	}
	return 0, false
}

// more returns the reply's own word on whether there is another page.
func (e envelope) more() (more, said bool) {
	for _, name := range slices.Concat(moreFields, lastFields) {
		if flag, ok := e[name].(bool); ok {
			return flag == slices.Contains(moreFields, name), true
		}
	}
	return false, false
}

// isPaged reports whether the fields are those of a page. A "total" alone may be a price.
func (e envelope) isPaged() bool {
	_, said := e.more()
	return said || e.has(linkFields...) || e.has(nextFields...) || e.has("totalpages", "totalresults", "totalcount", "offset")
}

// findLists returns the paths that may lead to the reply's list, the likeliest first. Unless the
// reply is known to be a page, a mere part of a single thing, such as a film's genres, is no list.
func findLists(value any, known bool) []Path {
	if _, ok := value.([]any); ok {
		return []Path{{}}
	}
	known = known || envelopeOf(value, nil).isPaged()
	type candidate struct {
		path         Path
		score, items int
	}
	var found []candidate
	var visit func(value any, path Path)
	visit = func(value any, path Path) {
		object, _ := value.(map[string]any)
		own := envelope{}
		own.gather(object, 2)
		lists := 0
		for _, field := range object {
			if _, ok := field.([]any); ok {
				lists++
			}
		}
		paged := own.isPaged()
		for _, key := range slices.Sorted(maps.Keys(object)) {
			name := fold(key)
			if !isNested(object[key]) || slices.Contains(asideFields, name) || slices.Contains(metaFields, name) && len(path) > 0 {
				continue
			}
			here := append(slices.Clip(path), key)
			list, isList := object[key].([]any)
			if !isList {
				if len(here) < 4 {
					visit(object[key], here)
				}
				continue
			}
			named := slices.Contains(listFields, name)
			wrapped := len(path) == 0 || len(path) == 1 && slices.Contains(wrapperFields, fold(path[0]))
			if known || paged || !own.has("id") && (named || lists == 1 && wrapped) {
				holdsObjects := len(list) > 0 && isNested(list[0])
				found = append(found, candidate{here, points(paged, 8) + points(named, 4) + points(holdsObjects, 2) - len(path), len(list)})
			}
		}
	}
	visit(value, nil)
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Or(b.score-a.score, b.items-a.items) })
	paths := make([]Path, len(found))
	for i, c := range found {
		paths[i] = c.path
	}
	return paths
}

func points(earned bool, n int) int {
	if earned {
		return n
	}
	return 0
}
