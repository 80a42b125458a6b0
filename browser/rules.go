package browser

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// rules say where a page may send requests, and which of them are writes.
type rules struct {
	origins       []*url.URL
	reads, writes []pattern
	readOnly      bool
}

// A pattern with no method matches any.
type pattern struct{ method, path string }

func newRules(home *url.URL, opts *Options) (r rules, err error) {
	r = rules{origins: []*url.URL{home}, readOnly: opts.ReadOnly}
	for _, address := range opts.Origins {
		u, err := parseAddress(address)
		if err != nil {
			return r, err
		}
		if strings.Trim(u.Path, "/") != "" {
			return r, fmt.Errorf("an origin is allowed whole, not by path: give %s://%s", u.Scheme, u.Host)
		}
		r.origins = append(r.origins, u)
	}
	if r.reads, err = parsePatterns(opts.Reads); err != nil {
		return r, err
	}
	r.writes, err = parsePatterns(opts.Writes)
	return r, err
}

func parsePatterns(texts []string) (patterns []pattern, _ error) {
	for _, text := range texts {
		p := pattern{path: strings.TrimSpace(text)}
		if method, rest, found := strings.Cut(p.path, " "); found {
			p = pattern{strings.ToUpper(method), strings.TrimSpace(rest)}
		}
		if _, err := path.Match(p.path, ""); err != nil || !strings.HasPrefix(p.path, "/") || strings.Contains(p.path, "?") || strings.Contains(p.path, "**") {
			return nil, fmt.Errorf(`%q is not a pattern of requests: give a path with no query, such as "POST /search" or "/items/*/delete"`, text)
		}
		patterns = append(patterns, p)
	}
	return patterns, nil
}

func (r rules) allows(u *url.URL) bool {
	return slices.ContainsFunc(r.origins, func(allowed *url.URL) bool { return sameOrigin(allowed, u) })
}

func (r rules) isWrite(method string, u *url.URL) bool {
	matches := func(p pattern) bool {
		matched, _ := path.Match(path.Clean(p.path), path.Clean(u.Path)) // checked when it was parsed
		return matched && cmp.Or(p.method, method) == method
	}
	safe := method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
	return slices.ContainsFunc(r.writes, matches) || !safe && !slices.ContainsFunc(r.reads, matches)
}

// resolverRules let the browser connect to the allowed hosts and ports alone. They stop what the
// gate never sees: the browser's own traffic, early connections, and WebSockets to other hosts.
func (r rules) resolverRules() string {
	var maps []string
	for _, origin := range r.origins {
		maps = append(maps, fmt.Sprintf("MAP %[1]s %[1]s", hostPort(origin)))
	}
	return strings.Join(append(maps, "MAP * ~NOTFOUND"), ", ")
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && hostPort(a) == hostPort(b) }

func hostPort(u *url.URL) string {
	port := "80"
	if u.Scheme == "https" {
		port = "443"
	}
	return net.JoinHostPort(strings.ToLower(u.Hostname()), cmp.Or(u.Port(), port))
}
