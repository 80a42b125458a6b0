package restgpt_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/trace"
)

const (
	shelterKey = "k3y-of-the-shelter"
	rexID      = 9007199254740993123 // beyond what a float64 holds
	pageSize   = 10
)

type pet struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Age     int      `json:"age"`
	Note    string   `json:"note"`
	Keepers []string `json:"keepers"`
}

// A shelter serves testdata/shelter.yaml: Rex, Rex Junior and 23 cats.
type shelter struct {
	mu       sync.Mutex
	pets     []pet
	requests []string
	// intercept, if set, may answer a request in the shelter's place.
	intercept func(w http.ResponseWriter, r *http.Request) bool
}

func newShelter() *shelter {
	s := &shelter{pets: []pet{{ID: 7, Name: "Rex Junior", Kind: "dog", Age: 1}, {ID: rexID, Name: "Rex", Kind: "dog", Age: 9}}}
	for i := range 23 {
		s.pets = append(s.pets, pet{ID: int64(100 + i), Name: fmt.Sprint("Cat ", i), Kind: "cat", Age: i % 7, Note: strings.Repeat("Purrs. ", 20)})
	}
	return s
}

func (s *shelter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r.Method+" "+r.URL.Path)
	w.Header().Set("Content-Type", "application/json")
	if s.intercept != nil && s.intercept(w, r) {
		return
	}
	at := slices.IndexFunc(s.pets, func(p pet) bool { return r.URL.Path == fmt.Sprint("/pets/", p.ID) })
	var reply any
	switch route := r.Method + " " + r.URL.Path; {
	case route == "GET /pets":
		reply = s.list(r)
	case route == "POST /pets":
		added := pet{ID: int64(500 + len(s.pets))}
		_ = json.NewDecoder(r.Body).Decode(&added)
		added.Keepers = nil // dropped without a word, as real servers do
		s.pets, reply = append(s.pets, added), added
		w.WriteHeader(http.StatusCreated)
	case route == "POST /bell":
		w.WriteHeader(http.StatusNoContent)
		return
	case at < 0:
		w.WriteHeader(http.StatusNotFound)
		reply = map[string]string{"error": "no such pet at " + r.URL.String()}
	case r.Method == http.MethodDelete:
		s.pets = slices.Delete(s.pets, at, at+1)
		w.WriteHeader(http.StatusNoContent)
		return
	default:
		reply = s.pets[at]
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func (s *shelter) list(r *http.Request) any {
	query := r.URL.Query()
	found := slices.DeleteFunc(slices.Clone(s.pets), func(p pet) bool {
		return !strings.Contains(strings.ToLower(p.Name), strings.ToLower(query.Get("q"))) || !strings.Contains(p.Kind, query.Get("kind"))
	})
	page, _ := strconv.Atoi(query.Get("page"))
	page = max(page, 1)
	return map[string]any{
		"page": page, "total_pages": (len(found) + pageSize - 1) / pageSize, "total_results": len(found),
		"results": found[min((page-1)*pageSize, len(found)):min(page*pageSize, len(found))],
	}
}

// failRequest answers the nth request, counting from 1, with a status that is not to be tried again today.
func (s *shelter) failRequest(n, status int) {
	s.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		if len(s.requests) != n {
			return false
		}
		if status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
			w.Header().Set("Retry-After", "86400")
		}
		w.WriteHeader(status)
		return true
	}
}

func (s *shelter) writes() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(request string) bool { return strings.HasPrefix(request, "GET") })
}

var shelterSpec = sync.OnceValue(func() *openapi.Spec {
	spec, err := openapi.Load(context.Background(), "testdata/shelter.yaml", nil)
	if err != nil {
		panic(err)
	}
	return spec
})

func fixedClock() time.Time { return time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC) }

func (s *shelter) config(model llm.Model) restgpt.Config {
	return restgpt.Config{
		Model: model, Now: fixedClock,
		APIs: []restgpt.API{{Spec: shelterSpec(), HTTPClient: inprocess.Client(s), Credentials: restgpt.Token(shelterKey)}},
	}
}

// A line is one turn of a scripted model: who must ask, what the prompt must hold, and the reply.
type line struct {
	stage, reply string
	sees         []string
}

func plans(action, text string, sees ...string) line {
	reply, _ := json.Marshal(map[string]string{"action": action, "text": text})
	return line{"planner", string(reply), sees}
}

type call map[string]any

func selects(calls ...call) line {
	reply, _ := json.Marshal(map[string]any{"calls": calls})
	return line{stage: "selector", reply: string(reply)}
}

func mends(args string, sees ...string) line {
	return line{"caller", `{"args":` + strconv.Quote(args) + `}`, sees}
}

func parses(program string, sees ...string) line {
	return line{"parser", `{"jq":` + strconv.Quote(program) + `}`, sees}
}

var findRex = call{"op": "GET /pets", "args": `{q:"rex"}`, "jq": `.results|best(.name;"rex")|{id,name}`, "as": "rex"}

func promptOf(request *llm.Request) string {
	texts := []string{request.System}
	for _, message := range request.Messages {
		texts = append(texts, message.Text)
	}
	return strings.Join(texts, "\n\n")
}

// script returns a model that fails the test unless it is asked for exactly these lines, with no secret in any prompt.
func script(t *testing.T, lines ...line) llm.Model {
	t.Helper()
	t.Cleanup(func() {
		if len(lines) > 0 {
			t.Errorf("the model was never asked for %d of its lines, the first being %s", len(lines), lines[0].reply)
		}
	})
	return llm.Func(func(_ context.Context, request *llm.Request) (*llm.Response, error) {
		prompt := promptOf(request)
		if len(lines) == 0 || lines[0].stage != request.Stage {
			t.Errorf("the %s asked out of turn:\n%s", request.Stage, prompt)
			return nil, fmt.Errorf("the script has no line for the %s", request.Stage)
		}
		next := lines[0]
		lines = lines[1:]
		for _, want := range next.sees {
			if !strings.Contains(prompt, want) {
				t.Errorf("the %s's prompt lacks %q:\n%s", request.Stage, want, prompt)
			}
		}
		if strings.Contains(prompt, shelterKey) {
			t.Errorf("the %s's prompt holds the secret", request.Stage)
		}
		return &llm.Response{Text: next.reply, Usage: llm.Usage{PromptTokens: 100, CompletionTokens: 10}}, nil
	})
}

func newAgent(tb testing.TB, config restgpt.Config) *restgpt.Agent {
	tb.Helper()
	agent, err := restgpt.New(config)
	if err != nil {
		tb.Fatal(err)
	}
	return agent
}

// mustEnd runs the request and checks its status. Only a failed run may come with an error.
func mustEnd(t *testing.T, status trace.Status, config restgpt.Config, request string) *trace.Run {
	t.Helper()
	run, err := newAgent(t, config).Run(t.Context(), request, nil)
	if run.Status != status || err != nil && status != trace.Failed {
		t.Fatalf("the run ended %s (%s; error %v), want %s", run.Status, run.Answer, err, status)
	}
	if saved, _ := json.Marshal(run); strings.Contains(fmt.Sprint(string(saved), err), shelterKey) {
		t.Errorf("the trace or the error holds the secret: %s, %v", saved, err)
	}
	return run
}
