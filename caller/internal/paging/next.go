package paging

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A strategy is one way of paging. It returns the way to the next page, or says that the page shows
// the list to have ended, or does neither. It sets v.more if it sees a next page that it cannot reach.
type strategy struct {
	name string
	step func(*Walker, *view) (next *Next, ended bool)
}

// strategies returns the ways of paging to try, the surest first.
func (w *Walker) strategies() []strategy {
	switch w.declared.from {
	case "body", "header":
		return []strategy{{"declared", (*Walker).byDeclaration}}
	case "item", "offset", "page":
		return byPosition
	}
	return slices.Concat(byReply, byPosition)
}

var (
	// byReply are the ways in which the reply itself leads on.
	byReply = []strategy{{"link", (*Walker).byLink}, {"token", (*Walker).byToken}, {"range", (*Walker).byRange}}
	// byPosition are the ways in which we work out where the next page starts.
	byPosition = []strategy{{"offset", (*Walker).byOffset}, {"page", (*Walker).byNumber}, {"id", (*Walker).byLastID}}
)

// next returns the way to the next page. If there is none, it notes any doubt that the list is whole.
func (w *Walker) next(v *view) *Next {
	more, said := v.fields.more()
	if v.more = more || !said && v.fields.isSet(cutField) && len(v.items) > 0 && !w.countIsMet(); said && !more && (w.declared.from == "" || !w.countIsShort()) {
		return nil
	}
	var hasEnded bool
	for _, s := range w.strategies() {
		// Positions worked out from a request do not mix with those of another strategy.
		if w.strategy != "" && s.name != w.strategy && !slices.ContainsFunc(byReply[:2], func(r strategy) bool { return r.name == s.name }) {
			continue
		}
		next, ended := s.step(w, v)
		if next != nil {
			w.strategy = s.name
			return next
		}
		// On a first page, an empty "next" may be a field that this server never fills.
		if hasEnded = hasEnded || ended; ended && (w.pages > 1 || !v.more && !w.countIsShort()) {
			break
		}
	}
	switch {
	case v.more:
		w.doubt("the server has more, but shows no way to ask for it")
	case !hasEnded && !w.countIsMet():
		w.weighSigns(v)
	}
	return nil
}

func (w *Walker) byLink(v *view) (next *Next, ended bool) {
	links := headerLinks(v.Header)
	link := cmp.Or(links["next"], v.fields.link())
	if link == "" {
		return nil, w.strategy == "link" || cmp.Or(links["prev"], links["last"]) != "" || links["first"] != "" && v.fullness != full
	}
	if len(v.items) == 0 && w.countIsMet() {
		return nil, true
	}
	next = w.toLink(v, link)
	v.more = v.more || next == nil
	return next, false
}

// byToken passes on a token from the reply's body or headers.
func (w *Walker) byToken(v *view) (next *Next, ended bool) {
	for _, name := range v.fields.nextNames() {
		token := v.fields[name]
		if token == true {
			continue
		}
		if isBlank(token) {
			ended = ended || nextField.MatchString(name)
			continue
		}
		if next = w.place(v, name, token); next == nil {
			v.more = v.more || nextField.MatchString(name) || !isNested(token)
			continue
		}
		if len(v.items) == 0 && (w.countIsMet() || text(token) != "" && text(token) == text(w.params.as[cursor].of(v.Args))) {
			return nil, true
		}
		return next, false
	}
	if ended && !v.more {
		return nil, true
	}
	for _, name := range v.fields.names(w.mayBeToken) {
		p, token := cmp.Or(named(w.params.all, cursor, name), w.params.as[cursor]), v.fields[name]
		_, isNumber := whole(token)
		switch {
		case isNested(token), isNumber && p == w.params.as[offset]:
		case isBlank(token):
			ended = ended || p != w.params.as[offset] && !w.params.counts() && v.fullness != full
		case p == nil:
			v.more = v.more || !w.params.counts() && !w.countIsMet() && len(v.items) > 0
		case len(v.items) == 0 && !v.more, w.countIsMet():
			return nil, true
		case text(token) != text(p.of(v.Args)):
			return &Next{Args: p.set(v.Args, token)}, false
		case w.strategy == "token" && v.fullness == full:
			v.more = true
		}
	}
	return nil, ended || w.strategy == "token" // many leave the token out of the last page
}

var quotedName = regexp.MustCompile("[`'\"][\\w.-]+[`'\"]|\\w+[_.]\\w+|\\b[a-z]+[A-Z]\\w+")

// mayBeToken reports whether a field is named as a token is, as a position parameter is, or in the cursor's description.
func (w *Walker) mayBeToken(name string) bool {
	if vagueToken.MatchString(name) {
		return !backwards.MatchString(name) && (name != "after" || slices.Contains(w.positions(), named(w.params.all, cursor, name)))
	}
	if p := w.params.as[offset]; p != nil && p.names[0] == name {
		return true
	}
	p := w.params.as[cursor]
	return p != nil && name != "id" && (slices.Contains(p.names, name) || slices.ContainsFunc(quotedName.FindAllString(p.description, -1), func(word string) bool {
		return fold(word[strings.LastIndex(word, ".")+1:]) == name && !moreField.MatchString(name)
	}))
}

// place returns the request that takes a token to the parameter that it is for, or nil if there is none.
func (w *Walker) place(v *view, name string, token any) *Next {
	as := w.params.as
	if object, ok := token.(map[string]any); ok && (as[cursor] == nil || as[cursor].schema.Type != "object") {
		var next *Next // the object holds the next request's parameters
		for _, key := range slices.Sorted(maps.Keys(object)) {
			p := named(w.params.all, cursor, fold(key))
			if p == nil && (len(object) == 1 || vagueToken.MatchString(fold(key)) || fold(key) == "token") {
				p = as[cursor]
			}
			if p != nil && !isNested(object[key]) && !isBlank(object[key]) {
				next = &Next{Args: p.set(cmp.Or(next, &Next{Args: v.Args}).Args, object[key])}
			}
		}
		return next
	}
	p := cmp.Or(named(w.params.all, cursor, name, strings.TrimPrefix(name, "next")), as[cursor])
	n, isNumber := whole(token)
	switch {
	case w.declared.into != nil:
		p = w.declared.into
	case p != nil:
	case isNumber && (as[pageNumber] == nil || as[offset] != nil && n == w.have()):
		p = cmp.Or(as[offset], as[afterID])
		if strings.Contains(name, "page") && n < w.have() { // a page's number is no offset
			p = nil
		}
	default:
		p = cmp.Or(as[pageNumber], as[offset], as[afterID])
	}
	if p == nil || !isNumber && p.schema.Type == "integer" || isNested(token) && p.schema.Type != "object" {
		return nil
	}
	return &Next{Args: p.set(v.Args, token)}
}

var rangeHeader = &param{in: "header", path: Path{"Range"}}

// byRange pages with the Range header.
func (w *Walker) byRange(v *view) (next *Next, ended bool) {
	if following := v.Header.Get("Next-Range"); following != "" {
		return &Next{Args: rangeHeader.set(v.Args, following)}, false
	}
	match := v.itemRange()
	if match == nil {
		v.more = v.more || v.Status == 206 && !w.countIsMet() && !w.params.counts()
		return nil, w.strategy == "range"
	}
	last, _ := whole(match[3])
	if total, counted := whole(match[4]); w.params.counts() || counted && last+1 >= total {
		return nil, !w.params.counts()
	}
	return w.onward(v, rangeHeader.set(v.Args, strings.TrimPrefix(fmt.Sprintf("%s=%d-%d", match[1], last+1, last+w.longest), "=")))
}
