package caller

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/openapi"
)

// Credentials returns the secret for a security scheme, or "" if there is none. A basic credential
// is user:password, unencoded. It is called for each request, so it can refresh a token, and
// concurrently if requests are.
//
// Of an operation's alternatives that are fully met, the first that suits its secrets is used: a
// header before a cookie or the query, and basic for user:password. If none is fully met, the secrets
// that there are go. If an operation is silent on security, the alternatives are the document's
// schemes, and then an unnamed bearer scheme, whose secret goes as basic if it is user:password.
type Credentials func(ctx context.Context, scheme openapi.SecurityScheme) (string, error)

// A credential is a secret, and the scheme that it is for.
type credential struct {
	openapi.SecurityScheme
	secret string
}

var (
	undeclared = openapi.SecurityScheme{Type: "http", Scheme: "bearer"}
	// Documents list these as alternatives, but they only qualify another credential.
	qualifier = regexp.MustCompile(`(?i)sudo|totp|\botp\b|impersonat|\b[2m]fa\b`)
)

// credentials chooses among alternatives.
func (c *Client) credentials(ctx context.Context, alternatives [][]openapi.SecurityScheme) ([]credential, error) {
	if c.opts.Credentials == nil {
		return nil, nil
	}
	var best, partial []credential
	var failure error
	for _, schemes := range alternatives {
		if len(alternatives) > 1 && len(schemes) == 1 && qualifier.MatchString(schemes[0].Name+" "+schemes[0].Parameter) {
			continue
		}
		set, isWhole, err := c.meet(ctx, schemes)
		failure = cmp.Or(failure, err)
		if !isWhole && len(set) > len(partial) {
			partial = set
		}
		if isWhole && set != nil && (best == nil || misfit(set) < misfit(best)) {
			best = set
		}
		if best != nil && misfit(best) == 0 {
			break
		}
	}
	if best == nil {
		return partial, failure // documents often list together the schemes that are meant as alternatives
	}
	return best, nil
}

// alternatives returns the sets of schemes to ask for. Documents often leave out what an operation
// needs, so only an express "none" is believed.
func (c *Client) alternatives(op *openapi.Operation) [][]openapi.SecurityScheme {
	declared, schemes := op.Security(), c.spec.SecuritySchemes()
	sets := slices.DeleteFunc(slices.Clone(declared), func(set []openapi.SecurityScheme) bool { return len(set) == 0 })
	if len(declared) > 0 && len(schemes) > 0 || len(sets) > 0 || c.opts.Header.Get("Authorization") != "" {
		return sets
	}
	return c.anyScheme()
}

// anyScheme returns the alternatives for an operation whose own are not known.
func (c *Client) anyScheme() (sets [][]openapi.SecurityScheme) {
	for _, scheme := range c.spec.SecuritySchemes() {
		sets = append(sets, []openapi.SecurityScheme{scheme})
	}
	return append(sets, []openapi.SecurityScheme{undeclared})
}

// meet returns a credential for each scheme that has a secret, and whether all have.
func (c *Client) meet(ctx context.Context, schemes []openapi.SecurityScheme) (set []credential, isWhole bool, _ error) {
	isWhole = true
	for _, scheme := range schemes {
		if scheme.Type == "mutualTLS" || scheme.In == "header" && c.opts.Header.Get(scheme.Parameter) != "" {
			continue // the HTTP client, or the user's own header, meets it
		}
		name := cmp.Or(scheme.Name, "the API")
		secret, err := c.opts.Credentials(ctx, scheme)
		if err != nil {
			return nil, false, fmt.Errorf("getting the credential for %s: %w", name, err)
		}
		if secret = strings.TrimSpace(secret); secret == "" {
			isWhole = false
			continue
		}
		c.secrets.AddCredential(secret)
		if strings.ContainsFunc(secret, unicode.IsControl) {
			return nil, false, fmt.Errorf("the credential for %s holds a line break or another control character", name)
		}
		set = append(set, credential{scheme, secret})
	}
	return set, isWhole, nil
}

// misfit is 0 for a set whose secrets suit their schemes, and higher the less they do.
func misfit(set []credential) (n int) {
	for i, cred := range set {
		isPair := strings.Contains(cred.secret, ":")
		switch {
		case slices.ContainsFunc(set[:i], func(other credential) bool { return other.secret == cred.secret }):
			n += 16
		case cred.Scheme == "basic" && !isPair:
			n += 8
		case cred.In == "query":
			n += 4
		case cred.In == "cookie":
			n += 2
		case cred.Scheme != "basic" && isPair:
			n++
		}
	}
	return n
}
