// Package paging finds the list in a reply, and the way to its next page, from the names that
// documents and replies commonly use. It sends nothing.
package paging

import (
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

// A Page is a successful reply, and the request that it answers.
type Page struct {
	URL    *url.URL
	Args   openapi.Args
	Header http.Header
	Value  any
}

// A Next is the way to the next page: a link, or else new arguments.
type Next struct {
	// Link keeps the request's filters, and BareLink is the link as the server gave it.
	Link, BareLink *url.URL
	Args           openapi.Args
	// Guess means that nothing says whether the page exists.
	Guess bool
	// Likely means that it is no guess, or that the page before it looked full.
	Likely bool
}

// A Walker reads the pages of one list, in order.
type Walker struct {
	// Path leads to the list in the first page that has one.
	Path Path
	// Items is nil until a page has a list. A thing that comes again on a later page is left out.
	Items []any
	// Total is the length of the whole list by the server's word, or -1.
	Total int
	// Partial says why Items is incomplete although there is no next page.
	Partial string

	params    params
	last      *Next // the way to the page being read; nil for the first
	previous  []any // the items of the page before
	byID      map[any]any
	received  int // items, counting repeats and those before the first page
	longest   int // the length of the longest page
	midway    bool
	probing   bool // page 1 was asked for, and may be the first page again
	zeroBased bool
}

// NewWalker returns a walker for the replies of an operation.
func NewWalker(op *openapi.Operation) *Walker {
	return &Walker{Total: -1, params: paramsOf(op), byID: map[any]any{}}
}

// Read takes in a page. It returns the way to the next, or nil if there is none.
func (w *Walker) Read(page Page) *Next {
	path, items, ok := w.locate(page)
	fields := envelopeOf(page.Value, path)
	if _, isObject := page.Value.(map[string]any); !ok && page.Value != nil && (!isObject || fields["error"] != nil || fields["errors"] != nil) {
		if w.last != nil {
			w.Partial = "a later page held no list"
		}
		return nil
	}
	if w.last == nil {
		w.received, _ = whole(w.params.offset().in(page.Args))
		w.midway = slices.ContainsFunc(w.params.positions(), func(p *param) bool {
			n, ok := whole(p.in(page.Args))
			return p.in(page.Args) != nil && p != w.params.offset() && (!ok || n > 1)
		})
	}
	repeated := len(items) > 0 && reflect.DeepEqual(items, w.previous)
	if w.probing {
		w.probing, w.zeroBased = false, !repeated
	} else if repeated {
		// A server that ignores both position and size has given all that it has.
		if size, _ := w.params.size().effective(page.Args); !w.last.Guess || len(items) == size {
			w.Partial = "the server sent the same page again"
		}
		return nil
	}
	if ok && !repeated {
		w.add(path, items)
	}
	w.readTotal(page, fields)
	w.last = w.next(page, fields, items)
	if w.last == nil && w.Partial == "" && !w.midway && w.received < w.Total {
		w.Partial = "the server counts more items than it gave"
	}
	return w.last
}

// locate finds a page's list. A later page may have another shape, when it is another operation's.
func (w *Walker) locate(page Page) (Path, []any, bool) {
	if items, ok := w.Path.In(page.Value); ok {
		return w.Path, items, true
	}
	paths := findLists(page.Value, w.last != nil || len(w.params.positions()) > 0 || headerLinks(page.Header)["next"] != "")
	if w.Items != nil {
		paths = slices.DeleteFunc(paths, func(p Path) bool {
			return len(p) > 0 && len(w.Path) > 0 && p[len(p)-1] != w.Path[len(w.Path)-1]
		})
	}
	if len(paths) == 0 {
		return w.Path, nil, false
	}
	for _, other := range paths[1:] {
		if link := envelopeOf(page.Value, other).link(); link != "" && link != envelopeOf(page.Value, paths[0]).link() {
			w.Partial = fmt.Sprintf("of several lists, only %s was paged", strings.Join(paths[0], "."))
		}
	}
	items, _ := paths[0].In(page.Value)
	return paths[0], items, true
}

func (w *Walker) add(path Path, items []any) {
	if w.Items == nil {
		w.Path, w.Items = path, make([]any, 0, len(items))
	}
	for _, item := range w.previous {
		if id := idOf(item); id != nil {
			w.byID[id] = item
		}
	}
	for _, item := range items {
		if earlier, ok := w.byID[idOf(item)]; !ok || !reflect.DeepEqual(earlier, item) {
			w.Items = append(w.Items, item)
		}
	}
	w.previous = items
	w.received += len(items)
	w.longest = max(w.longest, len(items))
}

func idOf(item any) any {
	if object, _ := item.(map[string]any); !isNested(object["id"]) {
		return object["id"]
	}
	return nil
}

func (w *Walker) readTotal(page Page, fields envelope) {
	if w.Items == nil {
		return
	}
	total, ok := 0, false
	if fields.isPaged() || len(w.params.positions()) > 0 || w.params.size() != nil {
		total, ok = fields.count(totalFields...)
	}
	if !ok && fields.has("next") && fields.has("previous", "prev") {
		total, ok = fields.count("count") // elsewhere, often the length of the page
	}
	for _, name := range []string{"X-Total-Count", "X-Total", "Total-Count", "X-Pagination-Total-Count"} {
		if n, found := whole(page.Header.Get(name)); found {
			total, ok = n, true
		}
	}
	// Some servers count the page alone, which shows when the "total" is less than was received.
	if ok && (total >= w.received || w.last == nil && len(w.Items) == 0) {
		w.Total = total
	} else if w.Total < w.received {
		w.Total = -1
	}
}
