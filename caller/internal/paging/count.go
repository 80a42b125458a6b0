package paging

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The names of counts, folded, the most telling first.
var (
	totalFields = strings.Fields(`recordsfiltered filteredcount totalmatches totalcount totalresults totalitems totalelements totalentries
		totalrecords totalrows totalsize totalhits totalitemcount totalrecordcount totalresultcount numfound nbhits odatacount total`)
	pageCountFields = strings.Fields("totalpages pagecount numpages nbpages lastpage pages")
	moneyFields     = strings.Fields("currency subtotal tax discount shipping")

	// contentRange matches a range of items, such as "items 0-24/319" and "0-24/*".
	contentRange = regexp.MustCompile(`^(?:([A-Za-z]+)[ =])?(?:(\d+)-(\d+)|\*)/(\d+|\*)$`)
)

// readTotal notes the length of the whole list, if the page tells it.
func (w *Walker) readTotal(v *view) {
	total, ok := w.totalOf(v)
	// When an item goes, the rest move up, and one slips onto a page that was already read. A count of what remains falls by a whole page.
	if lost := w.Total - total; ok && lost > 0 && total >= w.have() && (w.strategy == "offset" || w.strategy == "page") && lost < len(w.previous.items) {
		w.Partial = cmp.Or(w.Partial, "the list shrank while it was read, so items may have been passed over; try again")
	}
	// Some servers count the page alone, which shows when the "total" is less than was received.
	if ok && (total >= w.have() || w.pages == 1 && len(w.Items) == 0) {
		w.Total = total
	} else if w.Total < w.have() {
		w.Total = -1
	}
}

func (w *Walker) totalOf(v *view) (int, bool) {
	if match := v.itemRange(); match != nil && match[4] != "*" {
		return whole(match[4])
	}
	fields, n := v.fields, len(v.items)
	// A count that is named after the list is its own, unless it may be the length of this page.
	if len(w.Path) > 0 {
		name := fold(w.Path[len(w.Path)-1])
		if total, ok := fields.count(name + "count"); ok && (total != n || fields.has("count") || n == 0 && w.pages == 1) {
			return total, true
		}
		if total, ok := fields.count("total"+name, name+"total"); ok {
			return total, true
		}
	}
	total, ok := fields.count(totalFields...)
	if !ok && named(w.params.all, pageSize, "count") == nil {
		total, ok = fields.count("count", "recordcount", "resultcount", "itemcount")
		ok = ok && (total > n || fields.has("next") && fields.has("previous", "prev"))
	}
	isPage := fields.isPaged() || w.params.hasPosition() || w.params.mentionsPaging
	return total, ok && (isPage || !fields.has(moneyFields...) && !addsUpTo(v.items, total))
}

// addsUpTo reports whether total is the sum of a field of the items, or they are the lines of an order.
func addsUpTo(items []any, total int) bool {
	sums := map[string]float64{}
	for _, item := range items {
		object, _ := item.(map[string]any)
		for key, field := range object {
			if n, err := strconv.ParseFloat(text(field), 64); err == nil && key != "id" {
				sums[key] += n
			}
		}
	}
	for key, sum := range sums {
		if sum == float64(total) || slices.Contains([]string{"quantity", "qty"}, key) {
			return true
		}
	}
	return false
}

// itemRange returns the unit, first, last and total of a Content-Range that counts items, or nil.
func (v *view) itemRange() []string {
	if match := contentRange.FindStringSubmatch(v.Header.Get("Content-Range")); match != nil && match[1] != "bytes" {
		return match
	}
	return nil
}

// have counts the items that were read, and those before the first page.
func (w *Walker) have() int { return w.skipped + len(w.Items) }

func (w *Walker) countIsMet() bool { return w.Total >= 0 && w.have() >= w.Total }

// countIsShort reports whether the server counts more items than were read.
func (w *Walker) countIsShort() bool { return !w.midway && w.have() < w.Total }
