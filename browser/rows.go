package browser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/restgpt-go/restgpt/browser/internal/outline"
)

// A listing is a table or list, read over its pages.
type listing struct {
	Rows []row `json:"rows"`
	// HasMore is set unless the rows are known to run from the first page to the last.
	HasMore bool `json:"has_more"`
}

type row struct {
	Text  string            `json:"text"`
	Cells map[string]string `json:"cells,omitempty"`
	Links []struct {
		Name  string `json:"name"`
		URL   string `json:"url"`
		Title string `json:"title,omitempty"`
	} `json:"links"`
}

// noControl, as next_control, says that no button leads on.
const noControl = "none"

func (a *action) readRows(n *outline.Node) error {
	var first sheet
	if err := a.tab().run(a.ctx, rowsScript, n, &first, "read", nil, a.NextControl); err != nil {
		return err
	}
	if a.NextControl != "" && a.NextControl != noControl && !first.HasNext {
		return fmt.Errorf("there is no link or button '%s' to follow", a.NextControl)
	}
	r := &reader{action: a, node: n, list: first.List, document: a.tab().document}
	if first.Scrolled { // the rows above may not be drawn
		top, err := r.move("rewind")
		if err != nil {
			return err
		}
		top.Unsure, first = first.Unsure, top
	}
	a.listing = &listing{Rows: append([]row{}, first.Rows...)}
	if first.HasEarlier || a.tab().laterPage == r.mark(first) {
		a.fallShort("they begin at the current page, which is not the first")
	}
	last, err := r.readOn(first)
	switch {
	case err != nil:
		a.fallShort(err.Error())
	case last.Unsure:
		a.fallShort("the way to the next page was not found: give its name as next_control")
	case first.Declared > len(a.listing.Rows)+1: // one is the heading
		a.fallShort(fmt.Sprintf("the table says that it has %d", first.Declared))
	case r.followed || last.PossiblePager == nil:
	case *last.PossiblePager == "":
		a.fallShort("a button with no name may lead to more: click it and read again, or give next_control=none if it does not")
	default:
		a.fallShort(fmt.Sprintf("'%s' may lead to more: give that as next_control, or next_control=none if it does not", *last.PossiblePager))
	}
	if last.URL != first.URL {
		return a.navigate(first.URL)
	}
	return nil
}

func (a *action) fallShort(why string) {
	a.listing.HasMore = true
	a.site.gate.note("These may not be all the rows: " + why + ".")
}

// A reader keeps hold of one list as the page changes.
type reader struct {
	*action
	node           *outline.Node
	list, document any
	// followed is set once a control has led on.
	followed bool
}

// mark identifies a page of the list, in this document, by its first row.
func (r *reader) mark(s sheet) string {
	return fmt.Sprint(r.document, r.list, s.Rows[:min(1, len(s.Rows))])
}

// move does one of rows.js's verbs, and reads what the list then shows.
func (r *reader) move(verb string) (s sheet, err error) {
	r.began = time.Now()
	r.clock.rewind()
	if err := r.tab().run(r.ctx, rowsScript, r.node, nil, verb, r.list, r.NextControl); err != nil {
		return s, err
	}
	if err := r.look(); err != nil {
		return s, err
	}
	t := r.tab()
	if t.document != r.document || !slices.ContainsFunc(t.outline.All(), func(other *outline.Node) bool { return other.DOM == r.node.DOM }) {
		r.node, r.document = t.outline, t.document
	}
	err = t.run(r.ctx, rowsScript, r.node, &s, "read", r.list, r.NextControl)
	return s, err
}

// readOn adds the rows of the later pages, and returns the last page that it reached.
func (r *reader) readOn(current sheet) (sheet, error) {
	seenRows, seenPages := map[identity]bool{}, map[string]bool{}
	start, atBottom, slides := r.mark(current), false, false
	for pages := 1; ; {
		for i := range current.Rows {
			seenRows[current.identity(i)] = true
		}
		seenPages[fmt.Sprint(current.Rows)] = true
		full := pages >= cmp.Or(r.StopAfter, 100)
		if full && current.HasNext {
			return current, fmt.Errorf("reading stopped after page %d", pages)
		}

		// Scrolling loads more of an endless list, and draws more of one that has only the rows in sight.
		verb, turns := "scroll", current.HasNext && (atBottom || !current.Deep)
		if turns {
			verb, r.followed = "next", true
		}
		unsent := r.site.gate.renew(r.action)
		next, err := r.move(verb)
		if err == nil && turns && next.Scrolled {
			next, err = r.move("rewind")
		}
		if err != nil {
			return sheet{}, fmt.Errorf("after page %d, %w", pages, err)
		}
		if mark := r.mark(next); turns && mark != start {
			r.tab().laterPage = mark
		}

		fresh := next.unseen(seenRows, current)
		if !turns && next.dropsRowsOf(current) {
			var joins bool
			slides = true
			if fresh, joins = next.below(current); !joins {
				return next, errors.New("the rows changed as the list was scrolled")
			}
		} else if seenPages[fmt.Sprint(next.Rows)] {
			fresh = nil
		}
		atBottom = !turns && len(fresh) == 0
		switch nothingNew := len(fresh) == 0; {
		case nothingNew && r.site.gate.renew(r.action) > unsent:
			return next, fmt.Errorf("the request for page %d was not sent", pages+1)
		case atBottom && current.HasNext:
			current = next
			continue
		case nothingNew && turns && (next.HasNext || slides):
			return next, fmt.Errorf("the way on from page %d brought no new rows", pages)
		case nothingNew:
			next.Unsure = current.Unsure
			return next, nil
		case full:
			return next, fmt.Errorf("reading stopped after page %d", pages)
		}
		r.listing.Rows, current = append(r.listing.Rows, fresh...), next
		pages++
	}
}

func (l *listing) redact(clean func(string) string) {
	for i := range l.Rows {
		r := &l.Rows[i]
		r.Text = clean(r.Text)
		cells := map[string]string{}
		for column, text := range r.Cells {
			cells[clean(column)] = clean(text)
		}
		r.Cells = cells
		for j := range r.Links {
			link := &r.Links[j]
			link.Name, link.URL, link.Title = clean(link.Name), clean(link.URL), clean(link.Title)
		}
	}
}
