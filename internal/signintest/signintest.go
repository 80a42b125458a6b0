// Package signintest is an OAuth authorization server on loopback, with a small API behind it, for tests.
package signintest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"
)

// The one registered app.
const (
	ClientID     = "test-app"
	ClientSecret = "test-app-secret"
)

const document = `{"openapi": "3.0.3", "info": {"title": "Notes", "version": "1"}, "servers": [{"url": %q}],
"paths": {"/notes": {
	"get": {"security": [{"oauth": ["notes:read"]}], "responses": {"200": {"description": "The notes"}}},
	"post": {"security": [{"oauth": ["notes:read", "notes:write"]}], "responses": {"200": {"description": "Added"}}}}},
"components": {"securitySchemes": {"oauth": {"type": "oauth2", "flows": {
	"authorizationCode": {"authorizationUrl": "/authorize", "tokenUrl": "/token", "scopes": {"notes:read": "", "notes:write": "", "admin": ""}},
	"clientCredentials": {"tokenUrl": "/token", "scopes": {}}}}}}}`

// A Server consents at once, checks PKCE, and takes each code and refresh token only once.
// Its document is at /openapi.json. It issues access-1, access-2 and so on.
type Server struct {
	URL string

	mu       sync.Mutex
	consent  url.Values
	codeUsed bool
	issued   int
	refresh  string
	lifetime int
}

// New starts a server, which stops when the test ends.
func New(tb testing.TB) *Server {
	s := &Server{lifetime: 3600}
	server := httptest.NewServer(s)
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// ExpireNext makes the next access token one that needs renewing at once.
func (s *Server) ExpireNext() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lifetime = 1
}

// Revoke ends the user's consent.
func (s *Server) Revoke() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh = "revoked"
}

// Scope returns what the last sign-in asked for.
func (s *Server) Scope() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.consent.Get("scope")
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch r.URL.Path {
	case "/openapi.json":
		fmt.Fprintf(w, document, s.URL)
	case "/authorize":
		s.consent, s.codeUsed = r.URL.Query(), false
		http.Redirect(w, r, s.consent.Get("redirect_uri")+"?code=the-code&state="+s.consent.Get("state"), http.StatusFound)
	case "/token":
		if problem := s.check(r); problem != "" {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, `{"error": %q, "error_description": %q}`, problem, r.Form.Encode())
			return
		}
		s.issued++
		s.refresh = fmt.Sprint("refresh-", s.issued)
		_ = json.NewEncoder(w).Encode(map[string]any{
			"access_token": fmt.Sprint("access-", s.issued), "refresh_token": s.refresh, "token_type": "Bearer", "expires_in": s.lifetime,
		})
		s.lifetime = 3600
	default:
		if r.Header.Get("Authorization") != fmt.Sprint("Bearer access-", s.issued) {
			http.Error(w, "unknown token", http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, `["buy milk"]`)
	}
}

func (s *Server) check(r *http.Request) (problem string) {
	id, secret, basic := r.BasicAuth()
	if !basic {
		id, secret = r.FormValue("client_id"), r.FormValue("client_secret")
	}
	kind := r.FormValue("grant_type")
	if id != ClientID || (secret != ClientSecret && (secret != "" || kind == "client_credentials")) {
		return "invalid_client"
	}
	switch {
	case kind == "client_credentials", kind == "refresh_token" && r.FormValue("refresh_token") == s.refresh:
		return ""
	case kind == "authorization_code" && !s.codeUsed && r.FormValue("code") == "the-code" &&
		r.FormValue("redirect_uri") == s.consent.Get("redirect_uri") &&
		oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == s.consent.Get("code_challenge"):
		s.codeUsed = true
		return ""
	}
	return "invalid_grant"
}

// A Terminal is a user with a browser on another machine: shown a sign-in page, they open it, and paste where it led.
type Terminal struct {
	// Edit, if not nil, changes what is pasted.
	Edit func(address string) string

	shown  strings.Builder
	pasted strings.Reader
}

func (t *Terminal) Write(text []byte) (int, error) {
	for word := range strings.FieldsSeq(string(text)) {
		if !strings.Contains(word, "/authorize?") {
			continue
		}
		browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		resp, err := browser.Get(word)
		if err != nil {
			return 0, err
		}
		resp.Body.Close()
		address := resp.Header.Get("Location")
		if t.Edit != nil {
			address = t.Edit(address)
		}
		t.pasted.Reset(address + "\r\n")
	}
	return t.shown.Write(text)
}

// Keyboard gives what the user pastes.
func (t *Terminal) Keyboard() io.Reader { return &t.pasted }

// String returns all that the user was shown.
func (t *Terminal) String() string { return t.shown.String() }
