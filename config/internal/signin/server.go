package signin

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

// A Server is an authorization server, as a document describes it.
type Server struct {
	// Scheme names the document's security scheme.
	Scheme string
	// AuthorizationURL is empty if the server offers client credentials alone.
	AuthorizationURL string
	TokenURL         string
	// AppTokenURL is the token URL for client credentials, if the document gives one.
	AppTokenURL string
	// Scopes are those that the document's operations need.
	Scopes []string
}

// Find returns the server of the document's first scheme with a flow that we speak, a user's before an app's.
// base is the API's URL, against which relative URLs are resolved.
func Find(spec *openapi.Spec, base *url.URL) (Server, error) {
	var found Server
	for _, scheme := range spec.SecuritySchemes() {
		server := Server{Scheme: scheme.Name}
		for _, flow := range scheme.Flows {
			switch {
			case flow.Kind == "authorizationCode" && flow.AuthorizationURL != "" && flow.TokenURL != "":
				server.AuthorizationURL, server.TokenURL = flow.AuthorizationURL, flow.TokenURL
			case flow.Kind == "clientCredentials":
				server.AppTokenURL = flow.TokenURL
			}
		}
		if server.AuthorizationURL != "" {
			found = server
			break
		}
		if server.AppTokenURL != "" && found.Scheme == "" {
			found = server
		}
	}
	if found.Scheme == "" {
		return Server{}, errors.New("the document describes no OAuth sign-in by authorization code or client credentials: get a token from the service, and set RESTGPT_TOKEN")
	}
	for _, address := range []*string{&found.AuthorizationURL, &found.TokenURL, &found.AppTokenURL} {
		if *address == "" {
			continue
		}
		resolved, err := base.Parse(*address)
		if err != nil || !mayCarrySecrets(resolved, base) {
			return Server{}, fmt.Errorf("the document's sign-in URL %q is not an https address: mend the document, or set RESTGPT_TOKEN", *address)
		}
		*address = resolved.String()
	}
	found.Scopes = neededScopes(spec, found.Scheme)
	return found, nil
}

// mayCarrySecrets allows plain HTTP only on this machine, or where the API itself uses it.
func mayCarrySecrets(u, api *url.URL) bool {
	if u.Scheme == "http" {
		return isLoopback(u) || (api.Scheme == "http" && u.Hostname() == api.Hostname())
	}
	return u.Scheme == "https" && u.Host != ""
}

func isLoopback(u *url.URL) bool {
	address, err := netip.ParseAddr(u.Hostname())
	return strings.EqualFold(u.Hostname(), "localhost") || (err == nil && address.IsLoopback())
}

func neededScopes(spec *openapi.Spec, scheme string) []string {
	var scopes []string
	for _, op := range spec.Operations() {
		// Of several alternatives with this scheme, one is enough.
		uses := slices.Concat(op.Security()...)
		if i := slices.IndexFunc(uses, func(s openapi.SecurityScheme) bool { return s.Name == scheme }); i >= 0 {
			scopes = append(scopes, uses[i].Scopes...)
		}
	}
	slices.Sort(scopes)
	return slices.Compact(scopes)
}
