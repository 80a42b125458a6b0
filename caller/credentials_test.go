package caller_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/openapi"
)

func secured(security string) string {
	return `
paths: {/me: {get: {` + security + `}}}
components:
  securitySchemes:
    sudo: {type: apiKey, in: header, name: Sudo}
    otp: {type: apiKey, in: header, name: X-SHOP-OTP}
    basic: {type: http, scheme: basic}
    query: {type: apiKey, in: query, name: key}
    header: {type: apiKey, in: header, name: X-Key}
    cookie: {type: apiKey, in: cookie, name: sid}
    bearer: {type: http, scheme: bearer}
    oauth: {type: oauth2, flows: {}}
    worded: {type: apiKey, in: header, name: Authorization, description: 'Prepend "token" and a space.'}
    bare: {type: apiKey, in: header, name: Authorization}
`
}

func presented(r *http.Request) string {
	parts := strings.Fields(r.URL.RawQuery)
	for _, name := range []string{"Authorization", "X-Key", "Cookie", "Sudo", "X-Shop-Otp"} {
		if value := r.Header.Get(name); value != "" {
			parts = append(parts, name+": "+value)
		}
	}
	return strings.Join(parts, ", ")
}

const jwt = "eyJhbGciOiJIUzI1NiJ9.eyJhIjoxfQ.c2ln"

func TestOneSecretGoesWhereItSuits(t *testing.T) {
	const many = "[{basic: []}, {query: []}, {sudo: []}, {otp: []}, {worded: []}]"
	for _, test := range []struct{ security, secret, want string }{
		{"[{header: []}]", " abc\n", "X-Key: abc"},
		{"[{query: []}]", "a&b", "key=a%26b"},
		{"[{cookie: []}]", "abc", "Cookie: sid=abc"},
		{"[{oauth: [read]}]", "abc", "Authorization: Bearer abc"},
		{"[{bearer: []}]", "Bearer abc", "Authorization: Bearer abc"},
		{"[{basic: []}]", "a:b", "Authorization: Basic YTpi"},
		{"[{basic: []}]", "a", "Authorization: Basic YTo="},
		{"[{bearer: []}, {basic: []}]", "a:b", "Authorization: Basic YTpi"},
		{"[{query: []}]", jwt, "Authorization: Bearer " + jwt},
		{"[{query: []}, {header: []}]", "abc", "X-Key: abc"},
		{"[{header: [], bearer: []}, {query: []}]", "abc", "key=abc"},
		{"[{}, {header: []}]", "abc", "X-Key: abc"},
		{"[{bare: []}]", "abc", "Authorization: abc"},
		{"[]", "abc", ""},
		{many, "abc", "Authorization: token abc"},
		{many, "Bearer abc", "Authorization: Bearer abc"},
		{many, "a:b", "Authorization: Basic YTpi"},
	} {
		f := setup(t, secured("security: "+test.security), caller.Options{Credentials: token(test.secret)}, ok)
		if f.send("GET /me", ""); presented(f.seen[0]) != test.want {
			t.Errorf("%s with %q sent %q, want %q", test.security, test.secret, presented(f.seen[0]), test.want)
		}
	}
}

func TestSecretsByScheme(t *testing.T) {
	expired := errors.New("sign in again")
	credentials := func(_ context.Context, scheme openapi.SecurityScheme) (string, error) {
		if scheme.Name == "oauth" {
			return "", expired
		}
		return map[string]string{"header": "one", "query": "two"}[scheme.Name], nil
	}
	for security, want := range map[string]string{
		"security: [{header: [], query: []}]":               "key=two, X-Key: one",
		"security: [{header: [], bearer: []}, {query: []}]": "key=two",
		"security: [{cookie: [], header: []}]":              "X-Key: one",
		"security: [{oauth: []}, {header: []}]":             "X-Key: one",
		"":                                                  "X-Key: one",
	} {
		f := setup(t, secured(security), caller.Options{Credentials: credentials}, ok)
		if f.send("GET /me", ""); presented(f.seen[0]) != want {
			t.Errorf("%s sent %q, want %q", security, presented(f.seen[0]), want)
		}
	}
	f := setup(t, secured("security: [{oauth: []}]"), caller.Options{Credentials: credentials}, ok)
	if _, err := f.Send(t.Context(), f.request("GET /me", "")); !errors.Is(err, expired) || len(f.seen) > 0 {
		t.Errorf("error = %v after %d requests", err, len(f.seen))
	}
}

func TestUndeclaredCredentials(t *testing.T) {
	for want, opts := range map[string]caller.Options{
		"Authorization: Bearer abc": {Credentials: token("abc")},
		"Authorization: Mine abc":   {Credentials: token("other"), Header: http.Header{"authorization": {"Mine abc"}}},
		"Authorization: Basic YTpi": {BaseURL: "http://a:b@api.test"},
	} {
		f := setup(t, things, opts, ok)
		if f.send("GET /things", ""); presented(f.seen[0]) != want {
			t.Errorf("sent %q, want %q", presented(f.seen[0]), want)
		}
	}
}

func TestSecondFormIsTriedOnceAndKept(t *testing.T) {
	for scheme, accepted := range map[string]string{"query": "key=" + jwt, "bare": "Authorization: Bearer " + jwt} {
		f := setup(t, secured("security: [{"+scheme+": []}]"), caller.Options{Credentials: token(jwt)}, func(w http.ResponseWriter, r *http.Request) {
			if presented(r) != accepted {
				w.WriteHeader(http.StatusUnauthorized)
			}
		})
		if first, second := f.send("GET /me", ""), f.send("GET /me", ""); first.Status != 200 || second.Status != 200 || len(f.seen) != 3 {
			t.Errorf("%s: statuses %d and %d after %d requests", scheme, first.Status, second.Status, len(f.seen))
		}
	}
}

func TestMissingCredentialIsNamed(t *testing.T) {
	f := setup(t, secured("security: [{header: [], query: []}, {bearer: []}]"), caller.Options{}, answer(401, "", ""))
	if got, want := f.send("GET /me", "").Notice, "no credential was sent; the operation takes header with query, or bearer; set RESTGPT_TOKEN, or use --secret SCHEME=ENVVAR"; got != want {
		t.Errorf("Notice = %q, want %q", got, want)
	}
	headerOnly := func(_ context.Context, scheme openapi.SecurityScheme) (string, error) {
		return map[string]string{"header": "one"}[scheme.Name], nil
	}
	f = setup(t, secured("security: [{header: [], query: []}]"), caller.Options{Credentials: headerOnly}, answer(401, "", ""))
	if got, want := f.send("GET /me", "").Notice, "a credential is missing; the operation takes header with query; give each with --secret SCHEME=ENVVAR"; got != want {
		t.Errorf("Notice = %q, want %q", got, want)
	}
}

func TestConcurrentUsersDoNotMix(t *testing.T) {
	type user struct{}
	credentials := func(ctx context.Context, _ openapi.SecurityScheme) (string, error) {
		return "token-of-" + ctx.Value(user{}).(string), nil
	}
	f := setup(t, things, caller.Options{Credentials: credentials}, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer token-of-"))
	})
	req := f.request("GET /things", "")
	var wg sync.WaitGroup
	for _, name := range []string{"ann", "bob", "cy", "di"} {
		wg.Go(func() {
			if reply, err := f.Send(context.WithValue(t.Context(), user{}, name), req); err != nil || reply.Value != name {
				t.Errorf("%s got %v, %v", name, reply, err)
			}
		})
	}
	wg.Wait()
}

func TestNoSecretComesBack(t *testing.T) {
	const secret, headerSecret = "s3cr3t/+= key", "the-header-secret"
	for name, handler := range map[string]http.HandlerFunc{
		"dropped": func(_ http.ResponseWriter, r *http.Request) { panic(r.URL) },
		"JSON": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-Echo", r.RequestURI)
			fmt.Fprintf(w, `{"url":%q,%q:["\u0073%s",%q],"header":%q}`,
				r.RequestURI, secret, secret[1:], base64.StdEncoding.EncodeToString([]byte(secret)), r.Header.Get("X-Own"))
		},
		"XML comment": answer(http.StatusOK, "text/xml", "<a><!-- "+headerSecret+" --><b>1</b></a>"),
		"cookie":      func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Set-Cookie", "login=another-s3cr3t") },
		"text": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "bad key "+url.QueryEscape(secret), http.StatusBadRequest)
		},
		"redirect": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "http://other.test"+r.RequestURI, http.StatusFound)
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			var log bytes.Buffer
			f := setup(t, secured("security: [{query: []}]"), caller.Options{
				Credentials: token(secret), Header: http.Header{"X-Own": {headerSecret}},
				Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})),
			}, handler)
			req := f.request("GET /me", "")
			reply, err := f.Send(t.Context(), req)
			all := fmt.Sprint(req.URL, req.Header, err, f.exchanges, log.String())
			if reply != nil {
				all += fmt.Sprint(reply.Header, string(reply.Body), reply.Value, reply.Notice)
			}
			for _, trace := range []string{"3cr3t", "czNjcjN0", headerSecret} {
				if strings.Contains(all, trace) {
					t.Errorf("%s: %q is in %s", name, trace, all)
				}
			}
			if f.seen[0].URL.Query().Get("key") != secret || log.Len() == 0 {
				t.Errorf("%s: the key was not sent, or nothing was logged", name)
			}
		})
	}
}

func TestRecordedBodyHoldsNoSecret(t *testing.T) {
	const secret = "k3y-in-a-body"
	f := setup(t, "paths: {/hooks: {post: {requestBody: {content: {application/json: {}}}}}}", caller.Options{Credentials: token(secret)}, ok)
	f.send("POST /hooks", `{"body":{"key":"`+secret+`"}}`)
	if got := f.exchanges[0].Body; got != `{"key":"[redacted]"}` {
		t.Errorf("the recorded body is %s", got)
	}
}

func TestComplaintAboutAnArgumentHoldsNoSecret(t *testing.T) {
	const doc = "paths: {/me: {get: {parameters: [{name: X-Account, in: header, schema: {type: integer}}]}}}"
	f := setup(t, doc, caller.Options{Header: http.Header{"X-Account": {"the-header-secret"}}}, ok)
	_, err := f.Prepare(f.operation("GET /me"), openapi.Args{})
	wantError(t, err, "[redacted]")
}

func TestRedactSparesOrdinaryText(t *testing.T) {
	f := setup(t, secured("security: [{query: []}]"), caller.Options{Credentials: token("x"), Header: http.Header{"Api-Version": {"2024-01-01"}}}, ok)
	f.send("GET /me", "")
	if text := "x marks the box, 2024-01-01"; f.Redact(text) != text {
		t.Errorf("Redact = %q", f.Redact(text))
	}
}
