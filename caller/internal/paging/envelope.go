package paging

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The names of a reply's fields and headers, folded.
var (
	// metaField holds what a reply says about its list.
	metaField = regexp.MustCompile(`pagin|^(pages?|pager|cursors?|links?|nav|navigation|scroll|summary|stats)$|(meta|metadata|info)$`)
	// nextField surely leads to the next page.
	nextField = regexp.MustCompile(`^(odata|cursor|page|links?)?next(page|records|results?|batch|continuation)?` +
		`(url|uri|link|href|cursor|token|marker|offset|key|after|start|number|params)?$|^continu(e|ation)(token|key|cursor)?$|` +
		`^(endcursor|aftercursor|afterurl|resumptiontoken|lastevaluatedkey)$`)
	// notNextPage tells next_billing_date and nextSyncToken from next_max_id.
	notNextPage = regexp.MustCompile(`time|date|(at|on|in)$|sync|refresh|run|poll|reset|retry|check|range|step|action|backward`)
	// vagueToken may lead to the next page, or merely echo the request.
	vagueToken = regexp.MustCompile(`(cursor|bookmark|marker|pagetoken|pagingtoken|pagination(token|key)|scrollid|pagingstate)$|^after$`)
	backwards  = regexp.MustCompile(`prev|before|first|ending|current|sync`)
	moreField  = regexp.MustCompile(`^(has|is)?(more|next)(pages?|items|results|records|data|rows|entries)?(available|exists?)?$|` +
		`^(istruncated|moreitemsincollection)$`)
	lastField = regexp.MustCompile(`^(is)?last(page)?$|^(isend|endof(list|stream|results)|nomore)$`)
	// cutField says that something is left out. When false, it says nothing of further pages.
	cutField = regexp.MustCompile(`^(truncated|exceededtransferlimit|limitexceeded|overflow|(items|results)?remaining(items|count|itemcount)?)$`)
	// gapField says that even all the pages together lack something.
	gapField = regexp.MustCompile(`^(incomplete(results|search)?|(is)?partial(results)?|timedout)$`)
	// outcomeField says how the request went.
	outcomeField  = regexp.MustCompile(`^(err.*|(status|result|ret)?code|status|ok|success|message|msg|detail|reason)$`)
	identityField = []string{"id", "uuid"}
	// titleField suggests a record, though some lists have a name too.
	titleField = []string{"name", "title", "slug"}
	// headerPrefix is what vendors put before a header's name.
	headerPrefix = regexp.MustCompile(`^.*?((has|is)?(next|more)|continu|total|pagecount|perpage|cursor|bookmark|marker|pagetoken|truncated)`)
	notAboutList = regexp.MustCompile(`rate|quota|auth|csrf|session|time|cost|usage`)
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

// text returns a string or a number as text, and anything else as "".
func text(value any) string {
	if number, ok := value.(json.Number); ok {
		return string(number)
	}
	s, _ := value.(string)
	return s
}

// whole reads a count, which may have been written as a string.
func whole(value any) (int, bool) {
	n, err := strconv.Atoi(text(value))
	return n, err == nil && n >= 0
}

// flag reads a yes or a no, however it is written.
func flag(value any) (yes, ok bool) {
	if yes, ok = value.(bool); ok {
		return yes, true
	}
	yes, err := strconv.ParseBool(text(value))
	return yes, err == nil
}

func isNested(value any) bool {
	switch value.(type) {
	case []any, map[string]any:
		return true
	}
	return false
}

// isBlank reports whether a token is one of the ways to say that there is none.
func isBlank(token any) bool {
	switch token := token.(type) {
	case []any:
		return len(token) == 0
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(token)), func(field any) bool { return !isBlank(field) })
	}
	return token != true && slices.Contains([]string{"", "0", "-1", "null", "false"}, text(token))
}

// An envelope is what a reply says around its list, by folded name.
type envelope map[string]any

// envelopeOf gathers the fields on the way to a list. The nearest to the list count.
func envelopeOf(value any, path Path) envelope {
	fields := envelope{}
	for i := range max(len(path), 1) {
		object, _ := value.(map[string]any)
		if head, isPair := headOfPair(value); isPair && i < len(path) {
			value, _ = path[i : i+1].at(value)
			fields.gather(head, 3)
			continue
		}
		level := envelope{}
		if i < len(path) {
			value, object = object[path[i]], maps.Clone(object)
			delete(object, path[i])
		}
		level.gather(object, 3)
		maps.Copy(fields, level)
	}
	return fields
}

func (e envelope) gather(object map[string]any, depth int) {
	keys := slices.Sorted(maps.Keys(object))
	for _, key := range keys {
		inner, ok := object[key].(map[string]any)
		switch {
		case !ok || depth == 0 || nextField.MatchString(fold(key)):
		case metaField.MatchString(fold(key)):
			e.gather(inner, depth-1)
		case !isThing(inner): // under a name that we do not know, only what surely is about paging counts
			other := envelope{}
			other.gather(inner, depth-1)
			for name, value := range other {
				if nextField.MatchString(name) || moreField.MatchString(name) || vagueToken.MatchString(name) && name != "after" {
					e[name] = value
				}
			}
		}
	}
	for _, key := range keys {
		name := fold(key)
		if _, taken := e[name]; !taken || !isNested(object[key]) {
			e[name] = object[key]
		}
		if !isNested(object[key]) || !metaField.MatchString(name) {
			continue
		}
		if link := nextAmong(object[key]); link != nil {
			e["next"] = link
		}
	}
}

// isThing reports whether an object is a record or a list of its own, and so says nothing of another list.
func isThing(object map[string]any) bool {
	for key, field := range object {
		if _, isList := field.([]any); isList && !metaField.MatchString(fold(key)) || slices.Contains(identityField, fold(key)) {
			return true
		}
	}
	return false
}

// addHeader adds the headers that are about paging, without their vendors' prefixes.
func (e envelope) addHeader(header http.Header) {
	if link := headerLinks(header)["next"]; link != "" {
		e["nextlink"] = link
	}
	for _, key := range slices.Sorted(maps.Keys(header)) {
		folded := fold(key)
		at := headerPrefix.FindStringSubmatchIndex(folded)
		switch {
		case len(header[key]) == 0 || notAboutList.MatchString(folded) || backwards.MatchString(folded):
		case at != nil && e[folded[at[2]:]] == nil:
			e[folded[at[2]:]] = strings.TrimSpace(header[key][0])
		case strings.HasSuffix(folded, "pagination"): // some put a JSON object there
			var object map[string]any
			decoder := json.NewDecoder(strings.NewReader(header[key][0]))
			decoder.UseNumber()
			if decoder.Decode(&object) == nil {
				e.gather(object, 1)
			}
		}
	}
}

// names returns, in order, the names that pass a test.
func (e envelope) names(test func(string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e)), func(name string) bool { return !test(name) })
}

func (e envelope) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := e[name]; return ok })
}

func (e envelope) count(names ...string) (int, bool) {
	for _, name := range names {
		value := e[name]
		if object, ok := value.(map[string]any); ok {
			value = object["value"]
		}
		if n, ok := whole(value); ok {
			return n, true
		}
	}
	return 0, false
}

// nextNames returns the fields that may lead to the next page, the surest first.
func (e envelope) nextNames() []string {
	return append(e.names(nextField.MatchString), e.names(func(name string) bool {
		return strings.HasPrefix(name, "next") && !nextField.MatchString(name) && !moreField.MatchString(name) && !notNextPage.MatchString(name)
	})...)
}

// more returns the reply's own word on whether there is another page.
func (e envelope) more() (more, said bool) {
	for _, name := range e.names(moreField.MatchString) {
		// A "next" of 1 is a page's number, and an empty one is judged as a token.
		if yes, ok := flag(e[name]); ok && (!nextField.MatchString(name) || e[name] == true) {
			return yes, true
		}
	}
	for _, name := range e.names(lastField.MatchString) {
		_, isNumber := whole(e[name])
		if yes, ok := flag(e[name]); ok && !isNumber {
			return !yes, true
		}
	}
	return false, false
}

// isSet reports whether a field of the pattern is true, or a count above zero.
func (e envelope) isSet(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(e.names(pattern.MatchString), func(name string) bool {
		yes, _ := flag(e[name])
		n, _ := whole(e[name])
		return yes || n > 0
	})
}

// isPaged reports whether the fields are those of a page. A "total" alone may be a price.
func (e envelope) isPaged() bool {
	return e.speaksOfNext() || e.has("totalpages", "totalresults", "totalcount", "totalelements", "numfound", "offset", "perpage", "pagesize")
}

// speaksOfNext reports whether a field is about a next page. A record may have a "next" of its own.
func (e envelope) speaksOfNext() bool {
	return slices.ContainsFunc(e.names(func(name string) bool { return nextField.MatchString(name) || moreField.MatchString(name) }),
		func(name string) bool {
			return name != "next" || !e.has(identityField...) && !e.has(titleField...) || e.has("total", "link", "links")
		})
}

// outcome returns what the reply says of how the request went.
func (e envelope) outcome() map[string]any {
	said := map[string]any{}
	for _, name := range e.names(outcomeField.MatchString) {
		if !isBlank(e[name]) {
			said[name] = e[name]
		}
	}
	return said
}
