package paging

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	linkValue = regexp.MustCompile(`<([^>]*)>((?:"[^"]*"|[^,<"])*)`)
	linkParam = regexp.MustCompile(`;\s*([^=;\s]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))`)
)

// headerLinks returns the targets of the Link headers (RFC 8288) by relation.
func headerLinks(header http.Header) map[string]string {
	links := map[string]string{}
	for _, link := range linkValue.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), -1) {
		for _, param := range linkParam.FindAllStringSubmatch(link[2], -1) {
			if strings.EqualFold(param[1], "rel") {
				for relation := range strings.FieldsSeq(strings.ToLower(param[2] + param[3])) {
					links[relation] = strings.TrimSpace(link[1])
				}
			}
		}
	}
	return links
}

// A cursor in base64 may start with a slash too, but has no query and seldom looks like a path.
var urlShape = regexp.MustCompile(`^(https?:)?//[^/]+/|^https?://|^[\w./-]*\?|^/[a-z0-9_.-]+/[\w./-]*$`)

// link returns the URL of the next page, if the reply's body holds one.
func (e envelope) link() string {
	for _, name := range linkFields {
		targets := []any{e[name]}
		if object, ok := e[name].(map[string]any); ok {
			targets = []any{object["href"], object["url"], object["uri"], object["link"]}
		}
		for _, target := range targets {
			if text, _ := target.(string); urlShape.MatchString(text) {
				return text
			}
		}
	}
	return ""
}

// withFilters returns link with those parameters of the page before it that it left out, except
// for the ones that say where a page starts.
func withFilters(link, previous *url.URL) *url.URL {
	if link.Path != previous.Path {
		return link
	}
	full, present := *link, link.Query()
	positions := slices.Concat(pageParams, offsetParams, cursorParams, afterParams)
	for pair := range strings.SplitSeq(previous.RawQuery, "&") {
		escaped, _, _ := strings.Cut(pair, "=")
		name, err := url.QueryUnescape(escaped)
		if err == nil && name != "" && !present.Has(name) && !slices.Contains(positions, fold(name)) {
			full.RawQuery = strings.TrimPrefix(full.RawQuery+"&"+pair, "&")
		}
	}
	return &full
}
