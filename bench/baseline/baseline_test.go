package baseline_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/baseline"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/trace"
)

const document = `
openapi: 3.0.3
info: {title: Kennel, version: "1"}
security: [{key: []}]
components: {securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}}
paths:
  /pets:
    get:
      summary: List pets
      parameters: [{name: page, in: query, description: Counts from one., schema: {type: integer}}]
      responses: {"200": {description: The pets}}
  /pets/{id}/walks:
    post:
      summary: Walk a pet
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses: {"200": {description: Done}}
`

// A kennel is an API that notes the requests that it has served.
type kennel struct {
	mu     sync.Mutex
	served []string
}

func (k *kennel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("X-Key") != "kennel-secret" {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	body, _ := io.ReadAll(r.Body)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.served = append(k.served, strings.TrimSpace(fmt.Sprint(r.Method, " ", r.URL.RequestURI(), " ", string(body))))
	w.Header().Set("Content-Type", "application/json")
	if r.Method == http.MethodPost {
		fmt.Fprint(w, `{"walked":true}`)
		return
	}
	fmt.Fprintf(w, `{"next":"http://kennel.test/v1/pets?page=2","pets":[{"id":9007199254740993,"name":"Rex","story":%q},{"id":2,"name":"Tom"}]}`, strings.Repeat("woof ", 400))
}

func (k *kennel) String() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return strings.Join(k.served, "; ")
}

func newProblem(t *testing.T) (*bench.Problem, *kennel) {
	t.Helper()
	spec, err := openapi.Parse([]byte(document), nil)
	if err != nil {
		t.Fatal(err)
	}
	k := new(kennel)
	return &bench.Problem{
		Request: "Walk Rex; it's $late", Document: []byte(document), Approver: restgpt.ApproveAll,
		API: restgpt.API{Spec: spec, BaseURL: "http://kennel.test/v1", HTTPClient: inprocess.Client(k), Credentials: restgpt.Token("kennel-secret")},
		Now: func() time.Time { return time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC) },
	}, k
}

// A line is one reply of a scripted model, and what its prompt must and must not hold.
type line struct{ has, lacks, reply string }

func solve(t *testing.T, name string, opts *baseline.Options, script ...line) (*trace.Run, *kennel) {
	t.Helper()
	want := trace.Usage{ModelCalls: len(script), Usage: llm.Usage{PromptTokens: 100 * len(script)}}
	model := llm.Func(func(_ context.Context, req *llm.Request) (*llm.Response, error) {
		parts := []string{req.System}
		for _, message := range req.Messages {
			parts = append(parts, message.Text)
		}
		prompt := strings.Join(parts, "")
		if len(script) == 0 {
			t.Fatalf("the script has run out at:\n%s", prompt)
		}
		next := script[0]
		if !strings.Contains(prompt, next.has) || next.lacks != "" && strings.Contains(prompt, next.lacks) {
			t.Errorf("want a prompt with %q and without %q, got:\n%s", next.has, next.lacks, prompt)
		}
		script, want.PromptBytes = script[1:], want.PromptBytes+len(prompt)+len(req.Schema)
		return &llm.Response{Text: next.reply, Usage: llm.Usage{PromptTokens: 100}}, nil
	})
	solver, err := baseline.Open(name, restgpt.Config{Model: model}, opts)
	if err != nil {
		t.Fatal(err)
	}
	problem, k := newProblem(t)
	run, err := solver.Solve(t.Context(), problem)
	if err != nil {
		t.Fatal(err)
	}
	if run.Usage != want {
		t.Errorf("usage is %+v, want %+v", run.Usage, want)
	}
	return run, k
}

func want[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

const (
	listCall = `{"op":"GET /pets","args":"{\"page\":1}"}`
	listMove = `{"action":"call","calls":[` + listCall + `]}`
	walkCall = `{"op":"POST /pets/{id}/walks","args":{"id":9007199254740993}}`
	rexWalk  = "POST /v1/pets/9007199254740993/walks"
)

func TestLoopSearchesAndMakesSeveralCallsATurn(t *testing.T) {
	run, k := solve(t, "loop", nil,
		line{has: "Counts from one.", reply: `{"action":"call","searches":["walk","zzz"]}`},
		line{has: "<found>\nPOST /pets/{id}/walks", lacks: "Not sent", reply: listMove},
		line{has: `"name":"Tom"`, lacks: "cut from", reply: `{"action":"call","calls":[` + walkCall + `,{"op":"POST /pets/{id}/walks","args":{"id":2}}]}`},
		line{has: "<reply>{\"walked\":true}</reply>\n<reply>{\"walked\":true}</reply>", reply: `{"action":"answer","text":"Walked both."}`})
	want(t, run.Status, trace.Answered)
	want(t, run.Answer, "Walked both.")
	want(t, k.String(), "GET /v1/pets?page=1; "+rexWalk+"; POST /v1/pets/2/walks")
}

func TestLoopPromptStartsSmallAndGrowsAtItsEnd(t *testing.T) {
	large := []byte(document)
	for i := range 300 {
		large = fmt.Appendf(large, "  /shelf%d: {get: {summary: Look at a shelf, description: %s, responses: {}}}\n", i, strings.Repeat("Dust lies here. ", 10))
	}
	replies := []string{`{"action":"call","searches":["list pets"]}`, listMove, `{"action":"call","calls":[` + walkCall + `]}`, `{"action":"answer","text":"Walked."}`}
	var asked []*llm.Request
	solver, err := baseline.Open("loop", restgpt.Config{Model: llm.Func(func(_ context.Context, req *llm.Request) (*llm.Response, error) {
		asked = append(asked, req)
		return &llm.Response{Text: replies[min(len(asked), len(replies))-1]}, nil
	})}, nil)
	if err != nil {
		t.Fatal(err)
	}
	problem, _ := newProblem(t)
	if problem.API.Spec, err = openapi.Parse(large, nil); err != nil {
		t.Fatal(err)
	}
	if run, err := solver.Solve(t.Context(), problem); err != nil || run.Status != trace.Answered || len(asked) != len(replies) {
		t.Fatal(run, err)
	}
	want(t, strings.Contains(asked[0].System, "Counts from one."), false)
	want(t, strings.Contains(asked[1].Messages[2].Text, "Counts from one."), true)
	for i, next := range asked[1:] {
		want(t, next.System, asked[i].System)
		want(t, slices.Equal(next.Messages[:len(next.Messages)-2], asked[i].Messages), true)
	}
}

func TestLoopCutsLongReplies(t *testing.T) {
	run, _ := solve(t, "loop", &baseline.Options{ReplyBytes: 200},
		line{reply: listMove},
		line{has: "cut from 2", lacks: "Tom", reply: `{"action":"not_found","text":"No such pet."}`})
	want(t, run.Status, trace.Unable)
	want(t, run.Reason, "not_found")
}

func TestLoopIsToldOfItsSlips(t *testing.T) {
	run, k := solve(t, "loop", nil,
		line{reply: `{"action":"answer","text":"Done."}`},
		line{has: "no call has succeeded", reply: `{"action":"call","calls":[{"op":"GET /pets","args":"{page:(1+1)}"}]}`},
		line{has: "args must be a JSON object", reply: `{"action":"call","calls":[{"op":"GET /pets","args":{"colour":"red"}}]}`},
		line{has: "<reply>Failed: ", reply: listMove},
		line{reply: `{"action":"answer","text":"Rex and Tom."}`})
	want(t, run.Status, trace.Answered)
	want(t, k.String(), "GET /v1/pets?page=1")
}

const nextStep = `{"action":"next","text":"Find the pet and walk it"}`

func TestNoParserShowsWholeReplies(t *testing.T) {
	run, k := solve(t, "no-parser", nil,
		line{reply: nextStep},
		line{has: "jq is ignored", reply: `{"calls":[{"op":"GET /pets","jq":".pets[0].id","as":"all"},{"op":"POST /pets/{id}/walks","args":"{id:$all.pets[0].id}"}]}`},
		line{has: `name:"Tom"`, reply: nextStep},
		line{reply: `{"calls":[{"jq":"$all.pets|length"}]}`},
		line{has: "cannot be computed on", reply: `{"action":"answer","text":"Walked."}`})
	want(t, run.Status, trace.Answered)
	want(t, k.String(), "GET /v1/pets; "+rexWalk)
}

func TestPlanOnceGetsNoSecondPlan(t *testing.T) {
	for last, status := range map[string]trace.Status{nextStep: trace.Limit, `{"action":"answer","text":"Rex."}`: trace.Answered} {
		run, k := solve(t, "plan-once", nil,
			line{has: "one sub-task only", reply: nextStep},
			line{lacks: "one sub-task only", reply: `{"calls":[{"op":"GET /pets","jq":".pets[0].name"}]}`},
			line{has: "answer now", reply: last})
		want(t, run.Status, status)
		want(t, k.String(), "GET /v1/pets")
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for name, message := range map[string]string{"react": "loop, no-parser, plan-once", "loop": "needs a model"} {
		if _, err := baseline.Open(name, restgpt.Config{}, nil); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %q", name, err, message)
		}
	}
}

func TestOtherRulesAreAnotherVersion(t *testing.T) {
	version := func(rules string) string {
		solver, err := baseline.Open("loop", restgpt.Config{Model: llm.Func(nil), Instructions: rules}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return solver.Version
	}
	if version("Be brief.") == version("Be thorough.") {
		t.Error("runs made under other rules would be reused")
	}
}
