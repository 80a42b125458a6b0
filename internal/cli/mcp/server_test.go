package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

// A rig is a server whose every request reads a pet and then rings the bell as often as it has letters.
type rig struct {
	mu       sync.Mutex
	requests []string
	config   restgpt.Config
	finished chan *trace.Run
	// protocol is the version that the host speaks, if not the latest.
	protocol     string
	approvalWait time.Duration
	recipes      *recipe.Book
}

func newRig(t *testing.T) *rig {
	spec, err := openapi.Load(t.Context(), "../../../testdata/shelter.yaml", nil)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{finished: make(chan *trace.Run, 10)}
	r.config.APIs = []restgpt.API{{Spec: spec, HTTPClient: inprocess.Client(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.requests = append(r.requests, request.Method+" "+request.URL.Path)
		fmt.Fprint(w, `{"id":7,"name":"Rex"}`)
	}))}}
	r.config.Stages.Planner = func(_ context.Context, state *plan.State) (plan.Decision, error) {
		if len(state.Steps) == 0 {
			return plan.Decision{Action: plan.Next, Text: "Ring for Rex"}, nil
		}
		return plan.Decision{Action: plan.Answer, Text: "Rung."}, nil
	}
	r.config.Stages.Selector = func(_ context.Context, state *plan.State) (plan.Selection, error) {
		rings := slices.Repeat([]plan.Call{{Operation: "POST /bell"}}, len(state.Request))
		return plan.Selection{Calls: append([]plan.Call{{Operation: "GET /pets"}}, rings...)}, nil
	}
	return r
}

func (r *rig) seen() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Join(r.requests, ", ")
}

func (r *rig) connect(t *testing.T, opts *sdk.ClientOptions) *sdk.ClientSession {
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	served := make(chan error)
	go func() {
		served <- Serve(t.Context(), r.config, &Options{Transport: serverEnd, ApprovalWait: r.approvalWait, Recipes: r.recipes, OnFinish: func(run *trace.Run) { r.finished <- run }})
	}()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "host"}, opts).Connect(t.Context(), clientEnd, &sdk.ClientSessionOptions{ProtocolVersion: r.protocol})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close(); <-served })
	return session
}

func callTool(t *testing.T, session *sdk.ClientSession, name, arguments string) (text string, isError bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatal(err)
	}
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func TestApproval(t *testing.T) {
	accept, decline := &sdk.ElicitResult{Action: "accept", Content: map[string]any{}}, &sdk.ElicitResult{Action: "decline"}
	tests := map[string]struct {
		request  string
		replies  []*sdk.ElicitResult
		approver plan.Approver
		rings    int
		says     string
	}{
		"accepted twice":    {"ab", []*sdk.ElicitResult{accept, accept}, nil, 2, "Rung."},
		"declined midway":   {"ab", []*sdk.ElicitResult{accept, decline}, nil, 1, "Changed: POST http://shelter.test/bell"},
		"the rest accepted": {"abc", []*sdk.ElicitResult{{Action: "accept", Content: map[string]any{"rest": true}}}, nil, 3, "Rung."},
		"too many rounds":   {"abcdefghijkl", slices.Repeat([]*sdk.ElicitResult{accept}, maxApprovals), nil, maxApprovals, "this often"},
		"cannot be asked":   {"a", nil, nil, 0, "--yes"},
		"with --yes":        {"a", nil, restgpt.ApproveAll, 1, "Rung."},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			r, opts := newRig(t), new(sdk.ClientOptions)
			r.config.Approver = test.approver
			if replies := test.replies; replies != nil {
				opts.ElicitationHandler = func(_ context.Context, request *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
					if !strings.Contains(request.Params.Message, "POST http://shelter.test/bell") {
						t.Errorf("the user was shown %q", request.Params.Message)
					}
					reply := replies[0]
					replies = replies[1:]
					return reply, nil
				}
			}
			got, isError := callTool(t, r.connect(t, opts), "ask", `{"request":"`+test.request+`"}`)
			if want := "GET /pets" + strings.Repeat(", POST /bell", test.rings); r.seen() != want || !strings.Contains(got, test.says) || isError != (test.says != "Rung.") {
				t.Errorf("got %q after %s; want %q after %s", got, r.seen(), test.says, want)
			}
		})
	}
}

func TestChangesAreToldWhenAskingFails(t *testing.T) {
	for protocol, hostIsTold := range map[string]bool{"2025-06-18": true, "": false} {
		r, asked := newRig(t), 0
		r.protocol = protocol
		session := r.connect(t, &sdk.ClientOptions{ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			if asked++; asked > 1 {
				return nil, errors.New("the window closed")
			}
			return &sdk.ElicitResult{Action: "accept", Content: map[string]any{}}, nil
		}})
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "ask", Arguments: map[string]any{"request": "ab"}})
		told, _ := json.Marshal(result)
		// A newer host asks by itself, and never comes back if that fails.
		if hostIsTold && (!strings.Contains(string(told), "Changed: POST") || !strings.Contains(string(told), "the window closed")) {
			t.Errorf("the host got %s, %v", told, err)
		}
		session.Close()
		if run := <-r.finished; len(run.Changes()) != 1 || run.Status == trace.Answered {
			t.Errorf("protocol %q: the run ended as %s", protocol, run)
		}
	}
}

func TestStaleApprovalStartsNothing(t *testing.T) {
	r := newRig(t)
	result, err := r.connect(t, nil).CallTool(t.Context(), &sdk.CallToolParams{Name: "ask", Arguments: map[string]any{"request": "a"}, RequestState: "used"})
	if err != nil || !result.IsError || r.seen() != "" {
		t.Errorf("got %+v, %v after %s", result, err, r.seen())
	}
}

func TestProgressAndCancellation(t *testing.T) {
	r, stopped := newRig(t), make(chan struct{})
	r.config.Stages.Selector = func(ctx context.Context, _ *plan.State) (plan.Selection, error) {
		<-ctx.Done()
		close(stopped)
		return plan.Selection{}, ctx.Err()
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	session := r.connect(t, &sdk.ClientOptions{ProgressNotificationHandler: func(_ context.Context, request *sdk.ProgressNotificationClientRequest) {
		if request.Params.Message != "Ring for Rex" {
			t.Errorf("progress = %q", request.Params.Message)
		}
		cancel()
	}})
	params := &sdk.CallToolParams{Name: "ask", Arguments: map[string]any{"request": "a"}}
	params.SetProgressToken("p")
	if _, err := session.CallTool(ctx, params); err == nil {
		t.Error("a cancelled call succeeded")
	}
	<-stopped
}

func TestSearchAndCall(t *testing.T) {
	r := newRig(t)
	session := r.connect(t, nil)
	if got, _ := callTool(t, session, "search_operations", `{"query":"find a cat"}`); !strings.Contains(got, "GET /pets q,kind:cat|dog") {
		t.Errorf("search gave %s", got)
	}
	got, isError := callTool(t, session, "call", `{"operation":"GET /pets/{pet_id}","args":{"pet_id":9007199254740993123},"jq":".name"}`)
	if got != `"Rex"` || isError {
		t.Errorf("call gave %s", got)
	}
	for _, arguments := range []string{`{"operation":"POST /bell"}`, `{"operation":"GET /owners"}`, `{}`} {
		if got, isError := callTool(t, session, "call", arguments); !isError {
			t.Errorf("%s gave %s", arguments, got)
		}
	}
	if want := "GET /pets/9007199254740993123"; r.seen() != want {
		t.Errorf("the server saw %s, want %s", r.seen(), want)
	}
}
