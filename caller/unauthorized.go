package caller

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

// authorize sends a request with the operation's credentials. After a 401 it tries once more, if they
// have a second form, or if they were held back because the document says that none is needed.
func (c *call) authorize(ctx context.Context, req *Request, target *url.URL) (*response, error) {
	set, err := c.credentials(ctx, c.alternatives(c.op))
	if err != nil {
		return nil, c.cleanError(err)
	}
	forms := c.forms(set)
	other := len(forms) > 1 && c.otherForm.Load()
	if other {
		forms[0], forms[1] = forms[1], forms[0]
	}
	r, err := c.persist(ctx, req, target, forms[0])
	if err != nil || r.status != http.StatusUnauthorized {
		return r, err
	}
	if len(forms) > 1 {
		c.turnedDown = forms[0]
		defer func() { c.turnedDown = nil }()
		if r, err = c.persist(ctx, req, target, forms[1]); err == nil && r.status != http.StatusUnauthorized {
			c.otherForm.Store(!other)
		}
	} else if len(c.alternatives(c.op)) == 0 && c.opts.Header.Get("Authorization") == "" {
		// If there is none to be had, the 401 is the better report.
		if set, _ = c.credentials(ctx, c.anyScheme()); len(set) > 0 {
			return c.persist(ctx, req, target, c.forms(set)[0])
		}
	}
	return r, err
}

// explainUnauthorized says what a request that met a 401 carried, without any secret, and what to try.
func (c *call) explainUnauthorized(r *response, form []placed) string {
	var sent []string
	for _, p := range slices.Concat(c.turnedDown, form) {
		if !slices.Contains(sent, p.String()) {
			sent = append(sent, p.String())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.opts.Header)) {
		if !publicHeader.MatchString(name) {
			sent = append(sent, "your header "+name)
		}
	}
	const kinds = "--auth basic, bearer, header:NAME, query:NAME or cookie:NAME"
	var what, cure string
	switch {
	case len(sent) == 0:
		what, cure = "no credential was sent"+schemeNames(c.op), "set RESTGPT_TOKEN, or use --secret SCHEME=ENVVAR"
	case len(c.opts.Header) == 0 && needsMore(c.op, len(form)):
		what, cure = "a credential is missing"+schemeNames(c.op), "give each with --secret SCHEME=ENVVAR"
	default:
		what, cure = "the server turned down "+strings.Join(sent, " and "), "check that it is right and has not expired, or name its kind with "+kinds
	}
	if challenge, _, _ := strings.Cut(r.rawHeader.Get("WWW-Authenticate"), " "); slices.Contains([]string{"basic", "bearer", "digest", "negotiate", "token"}, strings.ToLower(challenge)) {
		what += "; the server asks for " + challenge + " authentication"
	}
	return what + "; " + cure
}

// String names a credential's kind and place, and never its value.
func (p placed) String() string {
	kind := ""
	if p.in == "header" && p.name == "Authorization" {
		word, _, _ := strings.Cut(p.value, " ")
		kind = map[string]string{"Basic": "a user and password (Basic)", "Bearer": "a Bearer token"}[word]
	}
	return cmp.Or(kind, "a key") + " in the " + cmp.Or(map[string]string{"query": "query parameter"}[p.in], p.in) + " " + p.name
}

// needsMore reports whether each of an operation's alternatives takes more credentials than were sent.
func needsMore(op *openapi.Operation, sent int) bool {
	sets := op.Security()
	return len(sets) > 0 && !slices.ContainsFunc(sets, func(set []openapi.SecurityScheme) bool { return len(set) <= sent })
}

func schemeNames(op *openapi.Operation) string {
	var alternatives []string
	for _, set := range op.Security() {
		var names []string
		for _, scheme := range set {
			names = append(names, scheme.Name)
		}
		if len(names) > 0 {
			alternatives = append(alternatives, strings.Join(names, " with "))
		}
	}
	if len(alternatives) == 0 {
		return ""
	}
	return "; the operation takes " + strings.Join(alternatives, ", or ")
}
