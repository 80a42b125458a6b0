// Package planner decides what a run does next: set a sub-task, ask the user, answer, or give up.
// It sees the request, an overview of the APIs, and the facts so far.
package planner

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/internal/prompt/longjob"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/plan"
)

//go:embed prompt.tmpl
var promptText string

var wording = template.Must(template.New("planner").Parse(promptText))

// The reasons stand beside the actions, so that the reply has one choice to make rather than two.
var (
	actions = []string{string(plan.Next), string(plan.Continue), string(plan.Answer)}
	reasons = []string{string(plan.NotFound), string(plan.Forbidden), string(plan.Unsupported), string(plan.Ambiguous)}
)

type reply struct {
	Action string            `json:"action"`
	Text   string            `json:"text"`
	Result prompt.Expression `json:"result"`
	Notes  string            `json:"notes"`
	draft
}

// A draft is for the selector to read.
type draft struct {
	Calls  []json.RawMessage `json:"calls,omitempty"`
	Search string            `json:"search,omitempty"`
}

// Plan asks the state's model for the next decision.
func Plan(ctx context.Context, state *plan.State) (plan.Decision, error) {
	history := recap.Of(state)
	choices := slices.Concat(actions, reasons)
	if state.CanAsk {
		choices = append(choices, string(plan.Ask))
	}
	if history.Cut || longjob.Is(state) {
		choices = append(choices, string(plan.Show))
	}
	got, err := prompt.Ask(situation.With(ctx, state, nil), state.Model, question(state, history, choices), func(r *reply) error { return r.check(choices, state) })
	if err != nil {
		return plan.Decision{}, err
	}
	if slices.Contains(reasons, got.Action) {
		return plan.Decision{Action: plan.Unable, Reason: plan.Reason(got.Action), Text: got.Text}, nil
	}
	decision := plan.Decision{Action: plan.Action(got.Action), Text: got.Text, Notes: strings.TrimSpace(got.Notes)}
	if decision.Action == plan.Answer {
		decision.Result = string(got.Result)
	} else if len(got.Calls) > 0 || got.Search != "" {
		text, _ := json.Marshal(got.draft) // it came from a decoder
		decision.Draft = string(text)
	}
	return decision, nil
}

func question(state *plan.State, history recap.History, choices []string) prompt.Question {
	if longjob.Is(state) {
		return longjob.Question("planner", state, history, "What next?")
	}
	return prompt.Question{
		Stage: "planner", Template: wording, History: history.Messages,
		Data: map[string]any{
			"Writes": catalog.HasWrites(state.APIs), "CanAsk": state.CanAsk, "CanSave": state.CanSave, "Schema": state.ResultSchema,
			"Overview": catalog.Overview(state.APIs), "Rules": recap.Rules(state), "Cut": history.Cut,
		},
		Schema: prompt.Object("action", prompt.Choice(choices...), "text", prompt.String, "result", prompt.String),
	}
}

func (r *reply) check(choices []string, state *plan.State) error {
	r.Action = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(r.Action)))
	if r.Text = strings.TrimSpace(r.Text); r.Action == string(plan.Show) {
		r.Text = strings.TrimPrefix(r.Text, "$")
	}
	switch {
	case !slices.Contains(choices, r.Action):
		return fmt.Errorf("action must be one of %s", strings.Join(choices, ", "))
	case r.Text == "":
		return errors.New("text is empty")
	case r.Action == string(plan.Show) && !slices.ContainsFunc(state.Facts(), func(fact plan.Fact) bool { return fact.Name == r.Text }):
		return errors.New("with show, text must be the name of one fact")
	case r.Action == string(plan.Answer) && !state.Grounded():
		return errors.New("no call has succeeded yet, so there are no facts to answer from")
	case r.Action == string(plan.Answer) && len(r.Calls) > 0:
		return errors.New("an answer makes no calls: use next for those, and answer when you have seen what they did")
	case r.Action == string(plan.NotFound) && len(state.Steps)+len(state.Turns) == 0:
		return errors.New("nothing has been looked up yet, so set a sub-task that searches")
	}
	return nil
}
