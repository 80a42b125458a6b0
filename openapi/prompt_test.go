package openapi_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// Everything here is at its largest: the conversation, the sub-tasks, the facts, the replies, the operation that is
// mended, and a slip before every reply.
func TestEveryPromptFitsTheContext(t *testing.T) {
	wide := map[string]any{}
	for i := range 100 {
		wide[fmt.Sprint("field_", i)] = strings.Repeat("text ", 20)
	}
	server := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode([]any{wide, wide, wide})
	})
	turns := make([]plan.Turn, 20)
	for i := range turns {
		turns[i] = plan.Turn{Request: strings.Repeat("ask ", 200), Answer: strings.Repeat("say ", 500), Facts: []plan.Fact{{Name: "old", Value: wide}}}
	}
	for name, model := range map[string]*clumsyModel{
		"github.json.gz":     {read: "GET /issues", filter: "labels", context: 8192},
		"kubernetes.json.gz": {read: "GET /api/v1/pods", filter: "labelSelector", context: 32_768},
	} {
		spec := outsideSpec(t, "specs/"+name)
		op := mostDocumented(spec)
		model.mended, model.subtask, model.largest = op.String(), strings.Repeat(op.ID+", list and update it. ", 40), map[string]int{}
		agent := must(restgpt.New(restgpt.Config{
			Model: model, Limits: restgpt.Limits{ModelCalls: 200, Tokens: 1e7},
			APIs: []restgpt.API{{Spec: spec, BaseURL: "http://api.invalid", HTTPClient: inprocess.Client(server), Credentials: restgpt.Token("test-token")}},
		}))
		if _, err := agent.Run(t.Context(), strings.Repeat("Do all that. ", 40), &restgpt.RunOptions{Turns: turns}); err != nil {
			t.Fatal(err)
		}
		t.Log(name, model.largest)
		for _, stage := range []string{"planner", "selector", "caller", "parser"} {
			if size := model.largest[stage]; size == 0 || size > model.context*7/8 {
				t.Errorf("%s: the %s's largest prompt has about %d tokens", name, stage, size)
			}
		}
	}
}

func mostDocumented(spec *openapi.Spec) (most *openapi.Operation) {
	size := 0
	for _, op := range spec.Operations() {
		if n := len(catalog.Documentation(op, "")); n > size {
			most, size = op, n
		}
	}
	return most
}

// A clumsyModel rambles before each reply, and notes each stage's largest prompt.
type clumsyModel struct {
	read, filter, mended, subtask string
	steps, context                int
	largest                       map[string]int
}

func (m *clumsyModel) ContextSize() int { return m.context }

func (m *clumsyModel) Generate(_ context.Context, request *llm.Request) (*llm.Response, error) {
	size, isRetry := recap.Tokens(request.System+string(request.Schema)), false
	for _, message := range request.Messages {
		size, isRetry = size+recap.Tokens(message.Text), isRetry || message.Role == llm.Assistant
	}
	m.largest[request.Stage] = max(m.largest[request.Stage], size)
	if !isRetry {
		return &llm.Response{Text: strings.Repeat("Let me think. ", 500)}, nil
	}
	var reply any = map[string]string{"args": "", "jq": ".[0]"}
	switch request.Stage {
	case "planner":
		reply = map[string]string{"action": "next", "text": fmt.Sprint(m.steps, m.subtask)}
		if m.steps++; m.steps > 6 {
			reply = map[string]string{"action": "not_found", "text": "Nothing"}
		}
	case "selector":
		reply = map[string]any{"calls": []map[string]string{
			{"op": m.read, "args": fmt.Sprintf(`{%q:"%d"}`, m.filter, m.steps), "jq": ".nothing", "as": fmt.Sprint("fact", m.steps)},
			{"op": m.mended, "args": "{invented:1}", "as": "more"},
		}}
	}
	return &llm.Response{Text: string(must(json.Marshal(reply)))}, nil
}
