package signin_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/restgpt-go/restgpt/config/internal/signin"
	"github.com/restgpt-go/restgpt/internal/signintest"
	"github.com/restgpt-go/restgpt/openapi"
)

func newAccount(t *testing.T) (*signin.Account, *signintest.Server) {
	t.Helper()
	server := signintest.New(t)
	spec, err := openapi.Load(t.Context(), server.URL+"/openapi.json", nil)
	must(t, err)
	base, _ := url.Parse(server.URL)
	found, err := signin.Find(spec, base)
	must(t, err)
	return &signin.Account{
		App:     signin.App{ClientID: signintest.ClientID, RedirectURL: "http://127.0.0.1:0/callback"},
		Server:  found,
		Path:    filepath.Join(t.TempDir(), "sign-ins", "notes.json"),
		Command: "restgpt login --api notes",
	}, server
}

// inAnotherProcess shares only the file with a, and is not told the client id.
func inAnotherProcess(a *signin.Account) *signin.Account {
	return &signin.Account{Server: a.Server, Path: a.Path, Command: a.Command}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func wantToken(t *testing.T, account *signin.Account, want string) {
	t.Helper()
	if got, err := account.Token(t.Context()); got != want || err != nil {
		t.Errorf("got the token %q, %v; want %q", got, err, want)
	}
}

func visit(address string) error {
	resp, err := http.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

var withBrowser = signin.User{Browse: visit, Out: io.Discard}

func TestSignInAndOut(t *testing.T) {
	account, server := newAccount(t)
	wantToken(t, account, "")
	must(t, account.SignIn(t.Context(), withBrowser))
	wantToken(t, inAnotherProcess(account), "access-1")
	if got := server.Scope(); got != "notes:read notes:write" {
		t.Errorf("asked for %q", got)
	}
	for _, path := range []string{account.Path, filepath.Dir(account.Path)} {
		if info, err := os.Stat(path); err != nil || (runtime.GOOS != "windows" && info.Mode()&0o077 != 0) {
			t.Errorf("%s is not for its owner alone: %v, %v", path, info, err)
		}
	}

	wantToken(t, account, "access-1")
	for _, want := range []bool{true, false} {
		if existed, err := account.SignOut(); existed != want || err != nil {
			t.Errorf("SignOut() = %t, %v; want %t", existed, err, want)
		}
	}
	wantToken(t, account, "")
}

func TestCallbackIgnoresOtherSignIns(t *testing.T) {
	account, _ := newAccount(t)
	must(t, account.SignIn(t.Context(), signin.User{Out: io.Discard, Browse: func(page string) error {
		address, _ := url.Parse(page)
		return errors.Join(visit(address.Query().Get("redirect_uri")+"?code=stale&state=old"), visit(page))
	}}))
	wantToken(t, account, "access-1")
}

func TestPasting(t *testing.T) {
	replace := func(old, with string) func(string) string {
		return func(address string) string { return strings.Replace(address, old, with, 1) }
	}
	for _, c := range []struct {
		name    string
		edit    func(string) string
		problem string
	}{
		{"the address", func(address string) string { return "\n '" + address + "#_=_' " }, ""},
		{"the code", func(string) string { return "the-code" }, ""},
		{"another sign-in's address", replace("state=", "state=x"), "another sign-in"},
		{"a refusal", replace("code=the-code", "error=access_denied"), "access_denied"},
		{"a wrong code", replace("the-code", "other"), "the code is wrong"},
		{"nothing", func(string) string { return "" }, "nothing was pasted"},
	} {
		t.Run(c.name, func(t *testing.T) {
			account, _ := newAccount(t)
			account.App.RedirectURL = "https://app.example/callback"
			terminal := &signintest.Terminal{Edit: c.edit}
			err := account.SignIn(t.Context(), signin.User{In: terminal.Keyboard(), Out: terminal})
			if c.problem != "" {
				wantError(t, err, c.problem)
				wantToken(t, account, "")
				return
			}
			must(t, err)
			wantToken(t, account, "access-1")
		})
	}
}

func TestCancelledSignIn(t *testing.T) {
	account, _ := newAccount(t)
	ctx, cancel := context.WithCancel(t.Context())
	err := account.SignIn(ctx, signin.User{Out: io.Discard, Browse: func(string) error { cancel(); return nil }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRefreshHappensOnce(t *testing.T) {
	account, server := newAccount(t)
	server.ExpireNext()
	must(t, account.SignIn(t.Context(), withBrowser))
	var group sync.WaitGroup
	for range 10 {
		group.Go(func() { wantToken(t, account, "access-2") })
		group.Go(func() { wantToken(t, inAnotherProcess(account), "access-2") })
	}
	group.Wait()
}

func TestANewRefreshTokenIsKept(t *testing.T) {
	account, server := newAccount(t)
	server.ExpireNext()
	must(t, account.SignIn(t.Context(), withBrowser))
	server.ExpireNext()
	wantToken(t, account, "access-2")
	wantToken(t, inAnotherProcess(account), "access-3")
}

func TestExpiredGrant(t *testing.T) {
	account, server := newAccount(t)
	server.ExpireNext()
	must(t, account.SignIn(t.Context(), withBrowser))

	offline := inAnotherProcess(account)
	offline.Server.TokenURL = server.URL + "/broken"
	_, err := offline.Token(t.Context())
	wantError(t, err, "renewing the sign-in")
	if !account.SignedIn() {
		t.Fatal("a passing failure lost the sign-in")
	}

	server.Revoke()
	_, err = account.Token(t.Context())
	wantError(t, err, "run `restgpt login --api notes` again")
	if account.SignedIn() {
		t.Error("the dead sign-in is still stored")
	}
}

func TestClientCredentials(t *testing.T) {
	account, server := newAccount(t)
	wantError(t, account.SignInAsApp(t.Context()), "RESTGPT_CLIENT_SECRET")

	account.App.ClientSecret = "mistyped"
	err := account.SignInAsApp(t.Context())
	wantError(t, err, "check the client id and secret")
	if strings.Contains(err.Error(), "mistyped") {
		t.Errorf("the error holds the secret: %v", err)
	}

	account.App.ClientSecret = signintest.ClientSecret
	wantToken(t, account, "") // a user could sign in, so the app does not stand in unasked
	server.ExpireNext()
	must(t, account.SignInAsApp(t.Context()))
	wantToken(t, account, "access-2")
	if stored, _ := os.ReadFile(account.Path); strings.Contains(string(stored), signintest.ClientSecret) {
		t.Errorf("the app's secret is stored: %s", stored)
	}

	appOnly := &signin.Account{App: account.App, Server: signin.Server{AppTokenURL: server.URL + "/token"}, Path: account.Path + "2"}
	wantToken(t, appOnly, "access-3")
	wantToken(t, appOnly, "access-3")
}

func TestStoredFiles(t *testing.T) {
	wantToken(t, &signin.Account{Path: "testdata/sign-in-v1.json"}, "access-0")
	for text, want := range map[string]string{`{"version":2}`: "newer restgpt", `{"vers`: "damaged"} {
		account := &signin.Account{Path: filepath.Join(t.TempDir(), "notes.json")}
		must(t, os.WriteFile(account.Path, []byte(text), 0o600))
		_, err := account.Token(t.Context())
		wantError(t, err, want)
	}
}

func TestFindRefusesWhatItCannotUse(t *testing.T) {
	base, _ := url.Parse("https://api.example")
	for flows, want := range map[string]string{
		`{implicit: {authorizationUrl: "https://id.example/a"}}`:                               "RESTGPT_TOKEN",
		`{clientCredentials: {tokenUrl: "http://id.example/t"}}`:                               "not an https address",
		`{authorizationCode: {authorizationUrl: "file:///a", tokenUrl: "https://id.example"}}`: "not an https address",
	} {
		spec, err := openapi.Parse([]byte("openapi: 3.0.0\npaths: {/a: {get: {}}}\ncomponents: {securitySchemes: {o: {type: oauth2, flows: "+flows+"}}}"), nil)
		must(t, err)
		_, err = signin.Find(spec, base)
		wantError(t, err, want)
	}
}
