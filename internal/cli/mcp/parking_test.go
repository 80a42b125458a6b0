package mcp

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/trace"
)

const olderProtocol = "2025-06-18"

var ringOnce = &sdk.CallToolParams{Name: "ask", Arguments: map[string]any{"request": "a"}}

func newJournalledRig(t *testing.T) *rig {
	r := newRig(t)
	r.config.Journal, r.config.Preview = journal.Dir(t.TempDir()), true
	return r
}

func (r *rig) rings() int { return strings.Count(r.seen(), "POST /bell") }

// wantPending requires that the host was told of a preview, and that a terminal can apply it.
func (r *rig) wantPending(t *testing.T, result *sdk.CallToolResult, run *trace.Run) {
	t.Helper()
	told, _ := json.Marshal(result)
	for _, want := range []string{"Ring the dinner bell", "cannot be undone", "restgpt resume " + run.ID} {
		if !strings.Contains(string(told), want) || r.rings() != 0 || run.Status != trace.Pending {
			t.Fatalf("after %s the run is %s, and the host got %s; want %q", r.seen(), run.Status, told, want)
		}
	}
	agent, _ := restgpt.New(r.config)
	if run, err := agent.Resume(t.Context(), run.ID, &restgpt.RunOptions{Approver: restgpt.ApproveAll}); err != nil || r.rings() != 1 {
		t.Errorf("resuming gave %s, %v after %s", run, err, r.seen())
	}
}

func TestUnansweredWritesAreLeftPending(t *testing.T) {
	type handler = func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error)
	for name, c := range map[string]struct {
		user handler
		wait time.Duration
	}{
		"a host that cannot ask": {},
		"a form that is closed": {user: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			return &sdk.ElicitResult{Action: "cancel"}, nil
		}},
		"a user who is away": {wait: time.Millisecond, user: func(ctx context.Context, _ *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newJournalledRig(t)
			r.protocol, r.approvalWait = olderProtocol, c.wait
			result, err := r.connect(t, &sdk.ClientOptions{ElicitationHandler: c.user}).CallTool(t.Context(), ringOnce)
			if err != nil {
				t.Fatal(err)
			}
			run := <-r.finished
			if fields, _ := result.StructuredContent.(map[string]any); fields["id"] != run.ID || fields["writes"] == nil {
				t.Errorf("the fields are %v", fields)
			}
			r.wantPending(t, result, run)
		})
	}
}

func TestAHostThatGaveUpIsToldAtItsNextCall(t *testing.T) {
	r := newJournalledRig(t)
	r.protocol = olderProtocol
	call, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	session := r.connect(t, &sdk.ClientOptions{ElicitationHandler: func(ctx context.Context, _ *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		giveUp()
		<-ctx.Done()
		return nil, ctx.Err()
	}})
	if _, err := session.CallTool(call, ringOnce); err == nil {
		t.Fatal("a cancelled call succeeded")
	}
	run := <-r.finished
	for range 1000 { // the run ends a moment before its call does
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "call", Arguments: map[string]any{"operation": "GET /pets"}})
		if <-r.finished; err != nil || len(result.Content) > 1 {
			r.wantPending(t, result, run)
			return
		}
	}
	t.Error("the host was never told")
}

func TestALateVerdictStillCounts(t *testing.T) {
	for action, rings := range map[string]int{"accept": 1, "decline": 0} {
		r := newJournalledRig(t)
		r.approvalWait = time.Millisecond
		session := r.connect(t, &sdk.ClientOptions{ElicitationHandler: func(_ context.Context, request *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			if run := <-r.finished; run.Status != trace.Pending || !strings.Contains(request.Params.Message, "restgpt resume "+run.ID) {
				t.Errorf("the run is %s, and the user was shown %s", run, request.Params.Message)
			}
			return &sdk.ElicitResult{Action: action, Content: map[string]any{}}, nil
		}})
		if got, isError := callTool(t, session, "ask", `{"request":"a"}`); r.rings() != rings || isError != (rings == 0) {
			t.Errorf("%s gave %q after %s", action, got, r.seen())
		}
	}
}
