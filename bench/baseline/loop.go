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
	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/plan"
)

//go:embed loop.tmpl
var loopText string

var (
	loopPrompt = template.Must(template.New("loop").Parse(loopText))
	actions    = []string{"call", string(plan.Answer), string(plan.NotFound), string(plan.Forbidden), string(plan.Unsupported), string(plan.Ambiguous)}
	moveSchema = prompt.Object("thought", prompt.String, "action", `{"type":"string","enum":["`+strings.Join(actions, `","`)+`"]}`,
		"searches", `{"type":"array","items":`+prompt.String+`}`,
		"calls", `{"type":"array","items":`+string(prompt.Object("op", prompt.String, "args", prompt.String))+`}`,
		"text", prompt.String)
)

// A move is the model's reply. One that uses tools is kept, as JSON, as its step's sub-task.
type move struct {
	Thought  string   `json:"thought,omitempty"`
	Action   string   `json:"action"`
	Searches []string `json:"searches,omitempty"`
	Calls    []struct {
		Op   string            `json:"op"`
		Args prompt.Expression `json:"args,omitempty"`
	} `json:"calls,omitempty"`
	Text string `json:"text,omitempty"`
}

func moveOf(step plan.Step) (m move, err error) {
	err = json.Unmarshal([]byte(step.Subtask), &m)
	return m, err
}

func plainLoop(config restgpt.Config, replyBytes int) restgpt.Config {
	// The agent's defaults would stop a loop that needs a call for each page, and resends every reply.
	config.Limits.Steps = cmp.Or(config.Limits.Steps, 40)
	config.Limits.Tokens = cmp.Or(config.Limits.Tokens, 5_000_000)
	config.Stages = plan.Stages{Planner: loop{replyBytes}.decide, Selector: callsOfMove, Caller: giveUp, Parser: giveUp}
	return config
}

type loop struct{ replyBytes int }

func (l loop) decide(ctx context.Context, state *plan.State) (plan.Decision, error) {
	transcript, err := l.transcript(state)
	if err != nil {
		return plan.Decision{}, err
	}
	// The question is the transcript's last message, and the rest goes before it.
	earlier, last := transcript[:len(transcript)-1], transcript[len(transcript)-1]
	model := llm.Func(func(ctx context.Context, request *llm.Request) (*llm.Response, error) {
		whole := *request
		whole.Messages = slices.Concat(earlier, request.Messages)
		return state.Model.Generate(ctx, &whole)
	})
	m, err := prompt.Ask(ctx, model, prompt.Question{
		Stage: "planner", Template: loopPrompt, Schema: moveSchema,
		Data: map[string]any{"Rules": recap.Rules(state), "Operations": operations(state.APIs), "Last": last.Text},
	}, func(m *move) error { return m.check(state) })
	switch {
	case err != nil:
		return plan.Decision{}, err
	case m.Action == string(plan.Answer):
		return plan.Decision{Action: plan.Answer, Text: m.Text}, nil
	case m.Action != "call":
		return plan.Decision{Action: plan.Unable, Reason: plan.Reason(m.Action), Text: m.Text}, nil
	}
	// Each turn continues the one task, so that a later write can make good one that failed.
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
	case len(m.Searches)+len(m.Calls) == 0:
		return errors.New("searches and calls are both empty")
	}
	for _, call := range m.Calls {
		switch {
		case call.Op == "" || strings.Contains(call.Op, "?"):
			return errors.New("op must be a method and a path, with any parameters in args")
		case call.Args != "" && !json.Valid([]byte(call.Args)):
			return errors.New("args must be a JSON object")
		}
	}
	return nil
}

func callsOfMove(_ context.Context, state *plan.State) (selection plan.Selection, err error) {
	m, err := moveOf(state.Steps[len(state.Steps)-1])
	for _, call := range m.Calls {
		selection.Calls = append(selection.Calls, plan.Call{Operation: call.Op, Args: string(call.Args), Program: wholeReply})
	}
	if len(m.Calls) == 0 {
		selection.Problem = "this turn only searched"
	}
	return selection, err
}
