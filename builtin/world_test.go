package builtin_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/builtin"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/sandbox/spotify"
	"github.com/restgpt-go/restgpt/sandbox/tmdb"
	"github.com/restgpt-go/restgpt/trace"
)

// A world is a document, and a way to start a fresh server for it.
type world struct {
	spec   *openapi.Spec
	start  func() http.Handler
	stages plan.Stages
}

var sharedTMDB = sync.OnceValue(func() http.Handler { return tmdb.New(nil) })

// newWorld returns a sandbox, a sandbox under RestBench's document, or an API of testdata.
func newWorld(t testing.TB, name string) *world {
	t.Helper()
	w := &world{stages: builtin.Stages()}
	var document []byte
	startSpotify := func() http.Handler { return spotify.New(nil) }
	switch name {
	case "tmdb":
		document, w.start = tmdb.Document(), sharedTMDB
	case "restbench-tmdb":
		document, w.start = outsideFile(t, "restbench/tmdb_oas.json"), sharedTMDB
	case "spotify":
		document, w.start = spotify.Document(), func() http.Handler { return spotify.New(&spotify.Options{NewApp: true}) }
	case "spotify-full":
		document, w.start = served(t, startSpotify()), startSpotify
	case "restbench-spotify":
		document, w.start = outsideFile(t, "restbench/spotify_oas.json"), startSpotify
	default:
		document, w.start = fakeAPI(name)
	}
	var err error
	if w.spec, err = openapi.Parse(document, nil); err != nil {
		t.Fatal(err)
	}
	switch name {
	case "restbench-tmdb":
		w.spec.Vocabulary = tmdb.Vocabulary()
	case "restbench-spotify":
		w.spec.Vocabulary = spotify.Vocabulary()
	case "tracker", "depot":
		words, err := os.ReadFile("../examples/gitea/vocabulary.yaml")
		if err != nil {
			t.Fatal(err)
		}
		w.spec.Vocabulary = string(words)
	}
	return w
}

func served(t testing.TB, server http.Handler) []byte {
	recorder := httptest.NewRecorder()
	server.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/openapi.json", nil))
	return recorder.Body.Bytes()
}

func outsideFile(t testing.TB, name string) []byte {
	t.Helper()
	folder := os.Getenv("RESTGPT_TESTDATA")
	if folder == "" {
		t.Skip("set RESTGPT_TESTDATA to a folder that holds " + name)
	}
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (w *world) config() restgpt.Config {
	api := restgpt.API{
		Name: "api", Spec: w.spec, BaseURL: "http://api.test", Credentials: restgpt.Token("test-credential"), HTTPClient: inprocess.Client(w.start()),
	}
	return restgpt.Config{Stages: w.stages, APIs: []restgpt.API{api}, Approver: restgpt.ApproveAll}
}

func run(t testing.TB, config restgpt.Config, request string) *trace.Run {
	t.Helper()
	agent, err := restgpt.New(config)
	if err != nil {
		t.Fatal(err)
	}
	result, err := agent.Run(t.Context(), request, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// writes returns the writes that a run sent, each as a method, a path and a body.
func writes(result *trace.Run) []string {
	var sent []string
	for _, call := range result.Calls {
		if call.Write {
			method, _, _ := strings.Cut(call.Operation, " ")
			sent = append(sent, strings.TrimSpace(method+" "+strings.TrimPrefix(call.URL, "http://api.test")+" "+call.Body))
		}
	}
	return sent
}
