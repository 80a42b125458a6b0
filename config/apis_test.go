package config_test

import (
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/internal/signintest"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/sandbox/tmdb"
	"github.com/restgpt-go/restgpt/trace"
)

func TestSeveralSandboxesAnswer(t *testing.T) {
	newUser(t)
	setup := load(t, config.Options{Model: "ollama:unused", Sandboxes: []string{"tmdb", "Spotify"}, Filter: openapi.Filter{Exclude: []string{"/me/player/**"}}})
	wantPart(t, setup.Notices, "TMDB sandbox")
	want(t, "the clock", setup.Config.Now().YearDay(), tmdb.Today().YearDay())
	want(t, "has the player", strings.Contains(operations(setup.Config.APIs[1].Spec), "/me/player"), false)
	agent, err := restgpt.New(setup.Config)
	must(t, err)
	run, err := agent.Execute(t.Context(), []plan.Call{
		{API: "tmdb", Operation: "GET /genre/movie/list", Program: ".genres[0]"},
		{API: "spotify", Operation: "GET /me", Program: ".id"},
	}, nil)
	must(t, err)
	want(t, run.Answer, run.Status, trace.Answered)
}

func TestNewAppSandboxHidesRetiredOperations(t *testing.T) {
	newUser(t)
	for _, newApp := range []bool{false, true} {
		spec := load(t, config.Options{Sandboxes: []string{"spotify"}, NewApp: newApp}).Config.APIs[0].Spec
		want(t, "has recommendations", strings.Contains(operations(spec), "GET /recommendations"), !newApp)
	}
}

func TestChoosing(t *testing.T) {
	own := newUser(t)
	if _, err := config.Load(t.Context(), nil); !errors.Is(err, config.ErrNoAPI) || !errors.Is(err, config.ErrUsage) {
		t.Errorf("with nothing chosen: %v", err)
	}
	write(t, own, "apis: {pets: {spec: "+pets+"}, spotify: {read_only: true}}")
	names, err := config.KnownAPIs(nil)
	must(t, err)
	want(t, "known APIs", fmt.Sprint(names), "[pets spotify tmdb]")

	both := []string{"pets", "tmdb"}
	for part, opts := range map[string]config.Options{
		"no API is chosen":            {},
		`did you mean "pets"?`:        {APIs: []string{"pet"}},
		"use one of tmdb, spotify":    {Sandboxes: []string{"pets"}},
		"chosen twice":                {APIs: both, Sandboxes: []string{"tmdb"}},
		"--base-url is for one API":   {APIs: both, BaseURL: "http://127.0.0.1:1"},
		"takes no --base-url":         {Sandboxes: []string{"tmdb"}, BaseURL: "http://127.0.0.1:1"},
		"--secret pets.key=ENVVAR":    {APIs: both, Secrets: map[string]string{"key": "HOME"}},
		"matches no operation":        {APIs: both, Filter: openapi.Filter{Exclude: []string{"/absent"}}},
		"leaves no operation of tmdb": {APIs: both, Filter: openapi.Filter{Include: []string{"/pets"}}},
		"for the Spotify sandbox":     {Spec: pets, NewApp: true},
		"no file absent.png":          {Spec: pets, Files: []string{"absent.png"}},
		"holds no certificate":        {Spec: pets, CAFile: pets},
		"PETS_KEY is empty":           {Spec: pets, Secrets: map[string]string{"key": "PETS_KEY"}},
		"not the secret itself":       {Spec: pets, Headers: map[string]string{"X-Key": "hush123"}},
		"use one of basic, key":       {Spec: pets, Secrets: map[string]string{"oauth": "HOME"}},
	} {
		wantUsage(t, opts, part)
	}
	t.Setenv("RESTGPT_TOKEN", "hush")
	wantUsage(t, config.Options{APIs: both}, "RESTGPT_TOKEN is for one API")
}

func TestCredentials(t *testing.T) {
	newUser(t)
	given := func(opts config.Options) string { return secrets(t, load(t, opts).Config.APIs[0]) }
	tmdb := config.Options{APIs: []string{"tmdb"}}
	want(t, "with none", given(config.Options{Spec: pets}), "")
	wantPart(t, given(tmdb), "set TMDB_ACCESS_TOKEN")

	t.Setenv("RESTGPT_TOKEN", "general\n")
	t.Setenv("PETS_LOGIN", "ann:pw")
	want(t, "one for all", given(config.Options{Spec: pets}), "apiKey=general http=general")
	want(t, "one by name", given(config.Options{Spec: pets, Secrets: map[string]string{"Basic": "$PETS_LOGIN"}}), "http=ann:pw")
	want(t, "an example stays in the sandbox", len(load(t, config.Options{APIs: tmdb.APIs, OrSandbox: true}).Sandboxes), 1)

	shortKey := strings.Repeat("a1", 16)
	t.Setenv("TMDB_ACCESS_TOKEN", shortKey)
	want(t, "TMDB's key in its token's variable", given(tmdb), "apiKey="+shortKey)

	t.Setenv("RESTGPT_TOKEN", "")
	write(t, "my.yaml", "apis: {pets: {spec: "+pets+", token: PETS_TOKEN}}")
	wantPart(t, given(config.Options{File: "my.yaml"}), "PETS_TOKEN is empty")
	apis := load(t, config.Options{File: "my.yaml", APIs: []string{"tmdb", "pets"}, Secrets: map[string]string{"pets.basic": "PETS_LOGIN"}}).Config.APIs
	want(t, "the first of several", secrets(t, apis[0]), "apiKey="+shortKey)
	wantPart(t, secrets(t, apis[1]), "http=ann:pw")
}

func TestDocumentBehindAPrivateCAAndAHeader(t *testing.T) {
	newUser(t)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Docs") != "hush" {
			http.Error(w, "", http.StatusUnauthorized)
			return
		}
		http.ServeFile(w, r, pets)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	t.Setenv("DOCS_KEY", "hush")
	opts := config.Options{Spec: server.URL, SpecHeaders: map[string]string{"X-Docs": "DOCS_KEY"}}
	_, err := config.Load(t.Context(), &opts)
	wantPart(t, err, "certificate")

	opts.CAFile = "ca.pem"
	write(t, opts.CAFile, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	api := load(t, opts).Config.APIs[0]
	want(t, "headers for the API", len(api.Header), 0)
	resp, err := api.HTTPClient.Get(server.URL)
	must(t, err)
	resp.Body.Close()
}

func TestASignInServesOnlyItsOwnHost(t *testing.T) {
	newUser(t)
	t.Setenv("RESTGPT_REDIRECT_URL", "https://app.example/callback")
	server := signintest.New(t)
	notes := config.Options{Spec: server.URL + "/openapi.json"}
	wantPart(t, load(t, notes).SignIn(t.Context(), nil), "--client-id")

	signing := notes
	signing.ClientID, signing.Filter.ReadOnly = signintest.ClientID, true
	setup, terminal := load(t, signing), &signintest.Terminal{}
	want(t, "needs a sign-in before", setup.NeedsSignIn(), true)
	must(t, setup.SignIn(t.Context(), &config.SignInOptions{In: terminal.Keyboard(), Out: terminal, NoBrowser: true}))
	want(t, "needs a sign-in after", setup.NeedsSignIn(), false)
	want(t, "scopes", server.Scope(), "notes:read")
	want(t, "in a later run", secrets(t, load(t, notes).Config.APIs[0]), "oauth2=access-1")

	write(t, "copy.yaml", "openapi: 3.0.0\nservers: [{url: 'https://new.example'}]\npaths: {/a: {get: {}}}\n"+
		"components: {securitySchemes: {oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: '"+server.URL+"/token'}}}}}")
	want(t, "for another host with the same token URL", secrets(t, load(t, config.Options{Spec: "copy.yaml"}).Config.APIs[0]), "")
}
