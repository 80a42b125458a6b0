package config

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/config/internal/signin"
	"github.com/restgpt-go/restgpt/openapi"
)

// SignInOptions adjust [Setup.SignIn].
type SignInOptions struct {
	// Out gets the address to open. With none, nothing is shown.
	Out io.Writer
	// In is read for a pasted code where there is no browser.
	// If the browser comes back to this machine after all, one read of In stays pending.
	In io.Reader
	// NoBrowser only shows the address.
	NoBrowser bool
	// ClientCredentials signs in as the app, with no user, even where a user could.
	ClientCredentials bool
	// Scopes, separated by spaces, are asked for besides the document's. Microsoft gives a refresh token only with offline_access.
	Scopes string
	// Query is added to the address of the sign-in page. Google gives a refresh token only with access_type=offline.
	Query string
}

// SignIn signs in to the setup's one API by the OAuth flow that its document describes, and stores the tokens
// for later runs. It asks for the scopes of the operations that passed the filters. opts may be nil.
func (s *Setup) SignIn(ctx context.Context, opts *SignInOptions) error {
	opts = cmp.Or(opts, &SignInOptions{})
	account, err := s.account()
	if err != nil {
		return err
	}
	if account.App.ClientID == "" {
		return usagef("signing in needs a client id: register an app with the service, with the redirect URL %s, and give its id with --client-id",
			cmp.Or(account.App.RedirectURL, signin.DefaultRedirectURL))
	}
	query, err := url.ParseQuery(opts.Query)
	if err != nil {
		return usagef("the sign-in's query must be like access_type=offline&prompt=consent")
	}
	for _, name := range []string{"client_id", "redirect_uri", "response_type", "scope", "state", "code_challenge", "code_challenge_method"} {
		if query.Has(name) {
			return usagef("the sign-in sets %s itself: leave it out of the query (for scopes, use --scope)", name)
		}
	}
	account.Server.Scopes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(account.Server.Scopes, strings.Fields(opts.Scopes)))))
	if opts.ClientCredentials || account.Server.AuthorizationURL == "" {
		return account.SignInAsApp(ctx)
	}
	user := signin.User{In: opts.In, Out: opts.Out, Query: query}
	if user.Out == nil {
		user.Out = io.Discard
	}
	if !opts.NoBrowser {
		user.Browse = signin.Browse
	}
	return account.SignIn(ctx, user)
}

// SignOut removes the stored tokens of the setup's one API, and reports whether there were any.
func (s *Setup) SignOut() (bool, error) {
	account, err := s.account()
	if err != nil {
		return false, err
	}
	return account.SignOut()
}

// NeedsSignIn reports whether the setup's one API has a client id, but no credential until [Setup.SignIn] is called.
func (s *Setup) NeedsSignIn() bool {
	account, err := s.account()
	return err == nil && !s.logins[0].needless && account.App.ClientID != "" && !account.SignedIn()
}

func (s *Setup) account() (*signin.Account, error) {
	switch {
	case len(s.Config.APIs) != 1:
		return nil, usagef("a sign-in is for one API: choose it with --api NAME or --spec FILE|URL")
	case len(s.logins) == 0:
		return nil, usagef("a sandbox needs no sign-in: for the live service, use --api %s", s.Config.APIs[0].Name)
	case s.logins[0].refusal != nil:
		return nil, s.logins[0].refusal
	}
	return s.logins[0].account()
}

// A login is a live API's way to its stored sign-in.
type login struct {
	// refusal, if not nil, says why the API may have none.
	refusal error
	// needless says that the API has other credentials.
	needless bool
	account  func() (*signin.Account, error)
}

// token returns "" if the sign-in is not for this scheme, or if there is none and no app to make one with.
func (g *login) token(ctx context.Context, scheme openapi.SecurityScheme) (string, error) {
	if len(scheme.Flows) == 0 {
		return "", nil
	}
	account, _ := g.account() // why there is none matters only to someone who signs in
	if account == nil || account.Server.Scheme != scheme.Name {
		return "", nil
	}
	token, err := account.Token(ctx)
	if token == "" && err == nil && account.App.ClientID != "" {
		return "", fmt.Errorf("nobody is signed in: run `%s`", account.Command)
	}
	return token, err
}

func (l *loader) newLogin(api restgpt.API, e *entry, own signin.App) *login {
	app := signin.App{
		ClientID:     cmp.Or(l.opts.ClientID, env("RESTGPT_CLIENT_ID"), own.ClientID, e.clientID),
		ClientSecret: cmp.Or(env("RESTGPT_CLIENT_SECRET"), own.ClientSecret),
		RedirectURL:  cmp.Or(env("RESTGPT_REDIRECT_URL"), e.redirectURL, own.RedirectURL),
	}
	if secret, err := secretIn(e.clientSecret, "the client secret"); err == nil {
		app.ClientSecret = secret
	}
	command := l.loginCommand(e.name)
	return &login{account: sync.OnceValues(func() (*signin.Account, error) {
		base, origins := servers(api)
		server, err := signin.Find(api.Spec, base)
		if err != nil {
			return nil, usageError{err}
		}
		folder, err := userFolder()
		if err != nil {
			return nil, fmt.Errorf("there is nowhere to store a sign-in: %w", err)
		}
		// The name binds the tokens to their hosts: a document that names any other finds no sign-in.
		identity := api.Name + " " + strings.Join(origins, " ") + " " + cmp.Or(server.TokenURL, server.AppTokenURL)
		name := fmt.Sprintf("%.12x.json", sha256.Sum256([]byte(identity)))
		return &signin.Account{App: app, Server: server, Path: filepath.Join(folder, "sign-ins", name), Command: command, HTTPClient: api.HTTPClient}, nil
	})}
}

// loginCommand repeats the flags that decide which sign-in is meant.
func (l *loader) loginCommand(api string) string {
	words := []string{"restgpt", "login"}
	for _, flag := range [][2]string{{"--config", l.opts.File}, {"--api", api}, {"--spec", l.opts.Spec}, {"--base-url", l.opts.BaseURL}} {
		if flag[1] != "" {
			words = append(words, flag[0], withoutSecrets(flag[1]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.opts.ServerVariables)) {
		words = append(words, "--server-var", name+"="+l.opts.ServerVariables[name])
	}
	return strings.Join(words, " ")
}

// withoutSecrets drops the password and the query of a URL, and leaves any other text alone.
func withoutSecrets(location string) string {
	u, err := url.Parse(location)
	if err != nil || u.Host == "" {
		return location
	}
	u.User, u.RawQuery = nil, ""
	return u.String()
}

// servers returns the API's first server, and the origins of all that a request may go to.
func servers(api restgpt.API) (base *url.URL, origins []string) {
	all := []openapi.Server{{URL: api.BaseURL}}
	if api.BaseURL == "" {
		all = nil
		for _, op := range api.Spec.Operations() {
			all = append(all, op.Servers()...)
		}
	}
	seen := map[string]bool{}
	for _, server := range all {
		address := strings.TrimSpace(server.URL)
		for name, value := range merged(server.Variables, api.ServerVariables) {
			address = strings.ReplaceAll(address, "{"+name+"}", value)
		}
		if u, err := url.Parse(address); err == nil {
			base, address = cmp.Or(base, u), strings.ToLower(u.Scheme+"://"+u.Host)
		}
		seen[address] = true
	}
	return cmp.Or(base, &url.URL{}), slices.Sorted(maps.Keys(seen))
}
