// Package signin gets, stores and renews OAuth 2 tokens for any API whose document describes the flow.
package signin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/restgpt-go/restgpt/internal/clip"
)

const tokenTimeout = 20 * time.Second

// An App is the user's registration with an authorization server.
type App struct {
	ClientID, ClientSecret string
	// RedirectURL is where the browser is sent back to. The default is [DefaultRedirectURL].
	RedirectURL string
}

// An Account is one sign-in to one API. It is safe for concurrent use, also by several processes.
type Account struct {
	App    App
	Server Server
	// Path is the file that holds the tokens.
	Path string
	// Command is what the user types to sign in, for messages.
	Command    string
	HTTPClient *http.Client

	mu    sync.Mutex
	grant *grant
}

// SignedIn reports whether [Account.Token] can give a token with no help from the user.
func (a *Account) SignedIn() bool {
	stored, _ := a.read() // a damaged file is no sign-in
	return stored != nil || a.needsNoUser()
}

func (a *Account) needsNoUser() bool {
	return a.Server.AuthorizationURL == "" && a.App.ClientID != "" && a.App.ClientSecret != ""
}

// Token returns an access token, renewed if it is about to expire, or "" if nobody has signed in.
func (a *Account) Token(ctx context.Context) (string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.grant.fresh() {
		stored, err := a.read()
		switch {
		case err != nil:
			return "", err
		case stored == nil && a.needsNoUser():
			stored, err = a.grantToApp(ctx, a.App.ClientID)
		case stored != nil && !stored.fresh():
			stored, err = a.renewStored(ctx)
		}
		if err != nil || stored == nil {
			return "", err
		}
		a.grant = stored
	}
	return a.grant.AccessToken, nil
}

// renewStored holds the lock from reading to writing, since a refresh token may be good for only one use.
func (a *Account) renewStored(ctx context.Context) (*grant, error) {
	unlock, err := a.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	old, err := a.read()
	if err != nil || old == nil || old.fresh() {
		return old, err
	}
	// To give up midway could lose the only valid refresh token.
	renewed, err := a.renew(context.WithoutCancel(ctx), old)
	if errors.Is(err, errExpired) {
		_, removeErr := a.remove()
		return nil, errors.Join(fmt.Errorf("%w: run `%s` again", err, a.Command), removeErr)
	}
	if err != nil {
		return nil, err
	}
	return renewed, a.write(renewed)
}

var errExpired = errors.New("the sign-in has expired or was revoked")

func (a *Account) renew(ctx context.Context, old *grant) (*grant, error) {
	if old.AppOnly {
		return a.grantToApp(ctx, old.ClientID)
	}
	if old.RefreshToken == "" {
		return nil, errExpired
	}
	config := a.oauthConfig(old.ClientID)
	token, err := config.TokenSource(a.withClient(ctx), &oauth2.Token{RefreshToken: old.RefreshToken}).Token()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode == "invalid_grant" {
		return nil, errExpired
	}
	if err != nil {
		return nil, fmt.Errorf("renewing the sign-in: %w", explain(err))
	}
	return newGrant(old.ClientID, token), nil
}

// SignInAsApp signs in with client credentials: as the app itself, with no user.
func (a *Account) SignInAsApp(ctx context.Context) error {
	granted, err := a.grantToApp(ctx, a.App.ClientID)
	if err != nil {
		return err
	}
	return a.store(granted)
}

func (a *Account) grantToApp(ctx context.Context, clientID string) (*grant, error) {
	if a.App.ClientSecret == "" {
		return nil, errors.New("signing in with client credentials needs the app's secret: set RESTGPT_CLIENT_SECRET")
	}
	config := clientcredentials.Config{ClientID: clientID, ClientSecret: a.App.ClientSecret, TokenURL: cmp.Or(a.Server.AppTokenURL, a.Server.TokenURL)}
	// Where a user can sign in, the operations' scopes are a user's to give.
	if a.Server.AuthorizationURL == "" {
		config.Scopes = a.Server.Scopes
	}
	token, err := config.Token(a.withClient(ctx))
	if err != nil {
		return nil, fmt.Errorf("signing in: %w", explain(err))
	}
	granted := newGrant(clientID, token)
	granted.AppOnly = true
	return granted, nil
}

func (a *Account) oauthConfig(clientID string) *oauth2.Config {
	config := &oauth2.Config{
		ClientID: clientID,
		Endpoint: oauth2.Endpoint{AuthURL: a.Server.AuthorizationURL, TokenURL: a.Server.TokenURL, AuthStyle: oauth2.AuthStyleInParams},
		Scopes:   a.Server.Scopes,
	}
	if a.App.ClientSecret != "" && cmp.Or(a.App.ClientID, clientID) == clientID {
		config.ClientSecret, config.Endpoint.AuthStyle = a.App.ClientSecret, oauth2.AuthStyleAutoDetect
	}
	return config
}

// withClient gives oauth2 a client that follows no redirect, which would carry the secrets in the body along.
func (a *Account) withClient(ctx context.Context) context.Context {
	client := *cmp.Or(a.HTTPClient, http.DefaultClient)
	client.Timeout = tokenTimeout
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return context.WithValue(ctx, oauth2.HTTPClient, &client)
}

// explain words a failure of the token endpoint without its body, which may echo a secret.
func explain(err error) error {
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		if _, ok := errors.AsType[*url.Error](err); ok {
			return fmt.Errorf("cannot reach the authorization server: %w", err)
		}
		return err
	}
	cure := "check the app's registration, or try again later"
	switch refusal.ErrorCode {
	case "invalid_client":
		cure = "check the client id and secret"
	case "invalid_grant":
		cure = "the code is wrong or too old, so try again"
	}
	return fmt.Errorf("the authorization server answered %q: %s", clip.Line(cmp.Or(refusal.ErrorCode, refusal.Response.Status), 60), cure)
}
