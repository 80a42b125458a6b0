package paging

import (
	"cmp"
	"slices"
	"strings"
)

// next tries each way of paging, the surest first.
func (w *Walker) next(page Page, fields envelope, items []any) *Next {
	links := headerLinks(page.Header)
	more, said := fields.more()
	if said && !more {
		return nil
	}
	if link := cmp.Or(links["next"], fields.link()); link != "" {
		return w.byLink(page, link, len(items))
	}
	if linked := w.last != nil && w.last.Link != nil; linked || cmp.Or(links["prev"], links["first"], links["last"]) != "" {
		return w.deadEnd(more)
	}
	if next, found := w.byCursor(page, fields); found && (next != nil || !more) {
		return next
	}
	if len(items) == 0 {
		return w.deadEnd(more)
	}
	if p, id := w.params.first(afterParams...), cmp.Or(fields["lastid"], idOf(items[len(items)-1])); more && p != nil && id != nil {
		return &Next{Args: p.set(page.Args, id), Likely: true}
	}
	next := cmp.Or(w.byOffset(page, fields, len(items)), w.byNumber(page, fields))
	_, hasPageCount := pageCount(page, fields)
	switch {
	case next != nil && (more || hasPageCount && w.params.first(pageParams...) != nil):
		next.Likely = true
	case next != nil && w.Total >= 0 && w.received >= w.Total:
		// A header that counts a full first page may be counting nothing else.
		if w.last != nil || fields.has(totalFields...) || !w.looksFull(page, len(items)) {
			return nil
		}
		next.Guess = true
	case next != nil && w.Total >= 0:
		next.Likely, next.Guess = !w.midway || w.looksFull(page, len(items)), w.midway
	case next != nil:
		// Only a page that is shorter than another is surely the last: the size may have been capped.
		if len(items) < w.longest {
			return nil
		}
		next.Guess, next.Likely = true, w.looksFull(page, len(items))
	default:
		size, _ := w.params.size().effective(page.Args)
		if len(items) == size && w.Total < 0 && !hasPageCount && w.params.first(cursorParams...) == nil && w.Partial == "" {
			w.Partial = "the list fills its page, and the document shows no way to ask for another"
		}
		return w.deadEnd(more)
	}
	return next
}

func (w *Walker) deadEnd(more bool) *Next {
	if more {
		w.Partial = "the server has more, but shows no way to ask for it"
	}
	return nil
}

// looksFull reports whether a page has the size that was asked for, or a round one that could be
// the server's own.
func (w *Walker) looksFull(page Page, n int) bool {
	size, known := w.params.size().effective(page.Args)
	return n == size || (!known || n < size) && n >= 10 && n%5 == 0
}

func (w *Walker) byLink(page Page, link string, n int) *Next {
	if n == 0 && w.Total >= 0 && w.received >= w.Total {
		return nil
	}
	target, err := page.URL.Parse(link)
	if err != nil {
		return w.deadEnd(true)
	}
	target.Fragment = ""
	// A server behind a proxy often does not know that it is reached by TLS.
	if target.Host == page.URL.Host && page.URL.Scheme == "https" {
		target.Scheme = "https"
	}
	return &Next{Link: withFilters(target, page.URL), BareLink: target, Args: page.Args, Likely: true}
}

// byCursor passes on a token from the reply. It reports whether the reply pages that way, as it
// also does on its last page, with an empty token.
func (w *Walker) byCursor(page Page, fields envelope) (next *Next, found bool) {
	for _, name := range []string{"nextcursor", "nextpagetoken", "nextpage", "continuationtoken"} {
		for key, values := range page.Header {
			if strings.TrimPrefix(fold(key), "x") == name && len(values) > 0 {
				fields[name] = values[0]
			}
		}
	}
	for _, name := range slices.Concat(nextFields, vagueNextFields) {
		token, present := fields[name]
		p := w.params.first(name, strings.TrimPrefix(name, "next"))
		_, isNumber := whole(token)
		if slices.Contains(vagueNextFields, name) {
			// These may merely echo the request, or mark the end of the last page.
			if found || p == nil || token == nil || isNumber && name == "offset" || token == p.in(page.Args) {
				continue
			}
		}
		if _, isFlag := token.(bool); !present || isNested(token) || isFlag && token == true {
			continue
		}
		found = true
		if n, _ := whole(token); token == nil || token == "" || token == false || isNumber && n == 0 {
			continue
		}
		if p = cmp.Or(p, w.params.first(cursorParams...), w.params.first(pageParams...), w.params.offset()); p == nil {
			return w.deadEnd(w.Items != nil), true
		}
		return &Next{Args: p.set(page.Args, token), Likely: true}, true
	}
	// Many leave the token out of the last page.
	_, said := fields.more()
	return nil, found || !said && w.last != nil && w.params.first(cursorParams...).in(page.Args) != nil
}

func (w *Walker) byOffset(page Page, fields envelope, n int) *Next {
	p := w.params.offset()
	if p == nil || w.params.first(pageParams...).in(page.Args) != nil {
		return nil
	}
	if _, counted := pageCount(page, fields); counted && w.params.first(pageParams...) != nil {
		return nil
	}
	start, ok := p.effective(page.Args)
	if !ok {
		start, _ = fields.count(fold(p.name))
	}
	return &Next{Args: p.set(page.Args, start+n)}
}

func (w *Walker) byNumber(page Page, fields envelope) *Next {
	p := w.params.first(pageParams...)
	count, counted := pageCount(page, fields)
	current, known := whole(p.in(page.Args))
	if !known {
		current, known = fields.count(append(slices.Clip(pageParams), "number")...)
	}
	if p == nil {
		return w.deadEnd(counted && max(current, 1) < count)
	}
	if !known {
		current, known = p.effective(page.Args)
	}
	if least, _ := whole(p.schema.Minimum); !known && (least == 1 || countsFromOne.MatchString(p.description)) {
		current, known = 1, true
	}
	if usual, ok := whole(p.schema.Default); known && current == 0 || ok && usual == 0 && w.last == nil && w.midway {
		w.zeroBased = true
	}
	if counted && current+points(w.zeroBased || !known, 1) >= count {
		return nil
	}
	if maximum, ok := whole(p.schema.Maximum); ok && current >= maximum {
		w.Partial = "the API gives no page after this one"
		return nil
	}
	// With no sign of whether pages count from 0 or 1, asking for page 2 could skip one.
	w.probing = !known
	return &Next{Args: p.set(page.Args, current+1)}
}

func pageCount(page Page, fields envelope) (int, bool) {
	if n, ok := whole(cmp.Or(page.Header.Get("X-Total-Pages"), page.Header.Get("X-Page-Count"))); ok {
		return n, true
	}
	return fields.count(pageCountFields...)
}
