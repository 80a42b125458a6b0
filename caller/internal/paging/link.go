package paging

import (
	"cmp"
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
		params := linkParam.FindAllStringSubmatch(link[2], -1)
		// Some servers always link to a next page, and say there whether it holds anything.
		isEmpty := slices.ContainsFunc(params, func(param []string) bool { return param[1] == "results" && param[2]+param[3] == "false" })
		for _, param := range params {
			if strings.EqualFold(param[1], "rel") {
				for relation := range strings.FieldsSeq(strings.ToLower(param[2] + param[3])) {
					if relation == "next" && isEmpty {
						relation = "last"
					}
					links[relation] = strings.TrimSpace(link[1])
				}
			}
		}
	}
	return links
}

// nextAmong returns, of one link or a list of links, that whose relation is "next", or nil.
func nextAmong(links any) any {
	list, ok := links.([]any)
	if !ok {
		list = []any{links}
	}
	for _, item := range list {
		link, _ := item.(map[string]any)
		for key, value := range link {
			if slices.Contains([]string{"rel", "relation", "name", "type"}, fold(key)) && slices.Contains([]string{"next", "nextpage"}, fold(text(value))) {
				return link
			}
		}
	}
	return nil
}

// A cursor in base64 may start with a slash too, but has no query and seldom looks like a path.
var urlShape = regexp.MustCompile(`^(https?:)?//[^/]+/|^https?://|^[\w./$-]*\?|^/[a-z0-9_.-]+/[\w./-]*$`)

// urlIn returns the URL that a field is or holds, or "".
func urlIn(field any) string {
	targets := []any{field}
	if list, ok := field.([]any); ok && len(list) == 1 {
		return urlIn(list[0])
	}
	if object, ok := field.(map[string]any); ok {
		targets = []any{object["href"], object["url"], object["uri"], object["link"], object["path"]}
	}
	for _, target := range targets {
		if urlShape.MatchString(text(target)) {
			return text(target)
		}
	}
	return ""
}

// link returns the URL of the next page, if the envelope holds one.
func (e envelope) link() (link string) {
	for _, name := range e.nextNames() {
		link = cmp.Or(link, urlIn(e[name]))
	}
	return link
}

// toLink returns the way to a link's page, or nil if the link is no URL.
func (w *Walker) toLink(v *view, link string) *Next {
	written, err := url.Parse(link)
	if err != nil {
		return nil
	}
	target := v.URL.ResolveReference(written)
	target.Fragment = ""
	// A server behind a proxy often does not know that it is reached by TLS, or under which base path.
	if target.Host == v.URL.Host && v.URL.Scheme == "https" {
		target.Scheme = "https"
	}
	mended := *target
	if own := "/" + strings.TrimPrefix(written.Path, "/"); written.Path != "" && strings.HasSuffix(v.URL.Path, own) {
		mended.Path, mended.RawPath = v.URL.Path, v.URL.RawPath
	} else if base := w.basePath(); written.Path != "" && !strings.HasPrefix(target.Path, base+"/") {
		mended.Path, mended.RawPath = base+target.Path, ""
	}
	return &Next{Links: []*url.URL{w.withFilters(&mended), &mended, target}, Args: v.Args}
}

// basePath returns the part of the first page's path that is the server's.
func (w *Walker) basePath() string {
	template, _, _ := strings.Cut(w.op.Path, "?")
	segments := strings.Split(w.first.URL.EscapedPath(), "/")
	return strings.Join(segments[:max(len(segments)-strings.Count(template, "/"), 0)], "/")
}

// withFilters returns link with those parameters of the first page that it left out, except for the
// ones that say where a page starts.
func (w *Walker) withFilters(link *url.URL) *url.URL {
	if link.Path != w.first.URL.Path {
		return link
	}
	full, present := *link, link.Query()
	for pair := range strings.SplitSeq(w.first.URL.RawQuery, "&") {
		escaped, _, _ := strings.Cut(pair, "=")
		name, err := url.QueryUnescape(escaped)
		isPosition := slices.ContainsFunc(w.positions(), func(p *param) bool { return slices.Contains(p.names, newParam("query", Path{name}).names[0]) })
		if err == nil && name != "" && !present.Has(name) && !isPosition {
			full.RawQuery = strings.TrimPrefix(full.RawQuery+"&"+pair, "&")
		}
	}
	return &full
}
