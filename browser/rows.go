package browser

import (
	"cmp"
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

// A sheet is what rows.js reads on one page.
type sheet struct {
	List any
	URL  string
	Rows []row
	// IDs tell the rows that stay on the page, as it grows, from new ones that read the same.
	IDs                         []float64
	HasNext, HasEarlier, Unsure bool
	Declared                    int
}

func (a *action) readRows(n *outline.Node) error {
	var first sheet
	if err := a.tab().run(a.ctx, rowsScript, n, &first, "read", nil, a.NextControl); err != nil {
		return err
	}
	if a.NextControl != "" && !first.HasNext {
		return fmt.Errorf("there is no link or button '%s' to follow", a.NextControl)
	}
	a.listing = &listing{Rows: append([]row{}, first.Rows...)}
	if first.HasEarlier {
		a.fallShort("they begin at the current page, which is not the first")
	}
	last, err := a.readOn(n, first)
	switch {
	case err != nil:
		a.fallShort(err.Error())
	case last.Unsure:
		a.fallShort("the way to the next page was not found: give its name as next_control")
	case first.Declared > len(a.listing.Rows)+1: // one is the heading
		a.fallShort(fmt.Sprintf("the table says that it has %d", first.Declared))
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

// readOn adds the rows of the later pages, and returns the last page that it reached.
func (a *action) readOn(n *outline.Node, current sheet) (sheet, error) {
	type identity struct {
		id   float64
		text string
	}
	seenRows, seenPages := map[identity]bool{}, map[string]bool{}
	list, document := current.List, a.tab().document
	for pages := 1; ; pages++ {
		for i, r := range current.Rows {
			seenRows[identity{current.IDs[i], r.Text}] = true
		}
		seenPages[fmt.Sprint(current.Rows)] = true
		full := pages >= cmp.Or(a.StopAfter, 100)
		if full && current.HasNext {
			return current, fmt.Errorf("reading stopped after page %d", pages)
		}

		verb := "scroll" // which loads more of an endless list
		if current.HasNext {
			verb = "next"
		}
		a.began = time.Now()
		a.clock.rewind()
		unsent := a.site.gate.renew(a)
		if err := a.tab().run(a.ctx, rowsScript, n, nil, verb, list, a.NextControl); err != nil {
			return current, err
		}
		if err := a.look(); err != nil {
			return current, err
		}
		if a.tab().document != document || !slices.ContainsFunc(a.tab().outline.All(), func(other *outline.Node) bool { return other.DOM == n.DOM }) {
			n, document = a.tab().outline, a.tab().document
		}
		var next sheet
		if err := a.tab().run(a.ctx, rowsScript, n, &next, "read", list, a.NextControl); err != nil {
			return sheet{}, fmt.Errorf("after page %d, %w", pages, err)
		}

		var fresh []row
		for i, r := range next.Rows {
			if !seenRows[identity{next.IDs[i], r.Text}] {
				fresh = append(fresh, r)
			}
		}
		// A list that is drawn anew as it grows starts with the rows that it had.
		if had := len(current.Rows); had > 0 && len(fresh) > had && fmt.Sprint(fresh[:had]) == fmt.Sprint(current.Rows) {
			fresh = fresh[had:]
		}
		switch nothingNew := len(fresh) == 0 || seenPages[fmt.Sprint(next.Rows)]; {
		case nothingNew && a.site.gate.renew(a) > unsent:
			return next, fmt.Errorf("the request for page %d was not sent", pages+1)
		case nothingNew && current.HasNext && next.HasNext:
			return next, fmt.Errorf("the way on from page %d brought no new rows", pages)
		case nothingNew:
			next.Unsure = current.Unsure
			return next, nil
		case full:
			return next, fmt.Errorf("reading stopped after page %d", pages)
		}
		a.listing.Rows, current = append(a.listing.Rows, fresh...), next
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
