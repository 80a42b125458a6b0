package mcp

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt/plan"
)

func TestResultsAndFiles(t *testing.T) {
	r := newRig(t)
	r.config.SaveDir, r.config.Given = t.TempDir(), []plan.Fact{{Name: "pet", Value: map[string]any{"id": 7, "name": "Rex"}}}
	r.config.Stages.Planner = func(context.Context, *plan.State) (plan.Decision, error) {
		return plan.Decision{Action: plan.Answer, Text: "One pet.", Result: "[$pet|{name,id}]"}, nil
	}
	session := r.connect(t, nil)
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "ask", Arguments: json.RawMessage(`{"request":"List","schema":{"type":"array"}}`)})
	got, _ := json.Marshal(result)
	if err != nil || !strings.Contains(string(got), `name,id\nRex,7\n`) || !strings.Contains(string(got), `"result":[{"id":7,"name":"Rex"}]`) {
		t.Errorf("got %s, %v", got, err)
	}
	if text, isError := callTool(t, session, "ask", `{"request":"List","schema":{"type":"string"}}`); !isError || !strings.Contains(text, "does not fit") {
		t.Errorf("a result that does not fit: %s", text)
	}
	text, _ := callTool(t, session, "call", `{"operation":"GET /pets","save_as":"pets.json"}`)
	path := filepath.Join(r.config.SaveDir, "pets.json")
	if saved, _ := os.ReadFile(path); string(saved) != `{"id":7,"name":"Rex"}` || !strings.Contains(text, path) {
		t.Errorf("saved %q, and said %s", saved, text)
	}
}
