package baseline

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
)

//go:embed loop.tmpl
var loopText string

var (
	loopPrompt = template.Must(template.New("loop").Parse(loopText))
	actions    = []string{"call", string(plan.Answer), string(plan.NotFound), string(plan.Forbidden), string(plan.Unsupported), string(plan.Ambiguous)}
	moveSchema = prompt.Object("thought", prompt.String, "action", `{"type":"string","enum":["`+strings.Join(actions, `","`)+`"]}`,
		"op", prompt.String, "args", prompt.String, "text", prompt.String)
)

// A move is the model's reply. A call's move is kept, as JSON, as its step's sub-task.
type move struct {
	// Turn tells a write that is meant twice from a step that repeats itself.
	Turn    int               `json:"turn"`
	Thought string            `json:"thought,omitempty"`
	Action  string            `json:"action"`
	Op      string            `json:"op"`
	Args    prompt.Expression `json:"args,omitempty"`
	Text    string            `json:"text,omitempty"`
}

func plainLoop(config restgpt.Config, replyBytes int) restgpt.Config {
	// The agent's defaults would stop a loop that needs a step for each page, and resends every reply.
	config.Limits.Steps = cmp.Or(config.Limits.Steps, 40)
	config.Limits.Tokens = cmp.Or(config.Limits.Tokens, 5_000_000)
	config.Stages = plan.Stages{Planner: loop{replyBytes}.decide, Selector: callOfMove, Caller: giveUp, Parser: giveUp}
	return config
}

type loop struct{ replyBytes int }

func (l loop) decide(ctx context.Context, state *plan.State) (plan.Decision, error) {
	type turn struct{ Move, Outcome string }
	var turns []turn
	for _, step := range state.Steps {
		turns = append(turns, turn{step.Subtask, l.outcome(step)})
	}
	m, err := prompt.Ask(ctx, state.Model, prompt.Question{
		Stage: "planner", Template: loopPrompt, Schema: moveSchema,
		Data: map[string]any{
			"Rules": recap.Rules(state), "Operations": documentation(state.APIs),
			"Context": recap.Context(state, nil, recap.Whole), "Turns": turns,
		},
	}, func(m *move) error { return m.check(state) })
	switch {
	case err != nil:
		return plan.Decision{}, err
	case m.Action == string(plan.Answer):
		return plan.Decision{Action: plan.Answer, Text: m.Text}, nil
	case m.Action != "call":
		return plan.Decision{Action: plan.Unable, Reason: plan.Reason(m.Action), Text: m.Text}, nil
	}
	m.Turn = len(state.Steps) + 1
	// Each call continues the one task, so that a later write can make good one that failed.
	return plan.Decision{Action: plan.Continue, Text: asJSON(m)}, nil
}

func (m *move) check(state *plan.State) error {
	m.Action = strings.ToLower(strings.TrimSpace(m.Action))
	switch {
	case !slices.Contains(actions, m.Action):
		return fmt.Errorf("action must be one of %s", strings.Join(actions, ", "))
	case m.Action == string(plan.Answer) && !state.Grounded():
		return errors.New("no call has succeeded yet, so there is nothing to answer from")
	case m.Action != "call" && m.Text == "":
		return errors.New("text is empty")
	case m.Action != "call":
		return nil
	case m.Op == "" || strings.Contains(m.Op, "?"):
		return errors.New("op must be a method and a path, with any parameters in args")
	case m.Args != "" && !json.Valid([]byte(m.Args)):
		return errors.New("args must be a JSON object")
	}
	return nil
}

func callOfMove(_ context.Context, state *plan.State) (plan.Selection, error) {
	var m move
	err := json.Unmarshal([]byte(state.Steps[len(state.Steps)-1].Subtask), &m)
	return plan.Selection{Calls: []plan.Call{{Operation: m.Op, Args: string(m.Args), Program: wholeReply}}}, err
}

func (l loop) outcome(step plan.Step) string {
	if len(step.Results) == 0 {
		return "Not sent: " + step.Problem
	}
	result := step.Results[0]
	if result.Fact == nil {
		return "Failed: " + result.Error
	}
	reply := asJSON(result.Fact.Value)
	if len(reply) > l.replyBytes {
		return fmt.Sprintf("%s (cut from %d bytes)", clip.Text(reply, l.replyBytes), len(reply))
	}
	return reply
}

func documentation(apis []plan.API) (operations []string) {
	for _, api := range apis {
		for _, op := range api.Spec.Operations() {
			switch {
			case op.Unsupported() != "":
			case op.Deprecated:
				operations = append(operations, "(deprecated) "+catalog.Documentation(op, ""))
			default:
				operations = append(operations, catalog.Documentation(op, ""))
			}
		}
	}
	return operations
}

// asJSON writes a value compactly, and so that it cannot close the tag that it stands in.
func asJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // moves and facts always encode
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "</", `<\/`)
}
