// Package planner decides what a run does next: set a sub-task, ask the user, answer, or give up.
// It sees the request and the facts so far, but no catalogue of operations.
package planner

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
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
	Action string `json:"action"`
	Text   string `json:"text"`
}

// Plan asks the state's model for the next decision.
func Plan(ctx context.Context, state *plan.State) (plan.Decision, error) {
	choices := slices.Concat(actions, reasons)
	if state.CanAsk {
		choices = append(choices, string(plan.Ask))
	}
	got, err := prompt.Ask(situation.With(ctx, state, nil), state.Model, prompt.Question{
		Stage:    "planner",
		Template: wording,
		Data: map[string]any{
			"Writes":   catalog.HasWrites(state.APIs),
			"CanAsk":   state.CanAsk,
			"Overview": catalog.Overview(state.APIs),
			"Rules":    recap.Rules(state),
			"Context":  recap.Context(state, state.Steps, recap.Whole),
		},
		Schema: prompt.Object("action", `{"type":"string","enum":["`+strings.Join(choices, `","`)+`"]}`, "text", prompt.String),
	}, func(r *reply) error { return r.check(choices, state) })
	if err != nil {
		return plan.Decision{}, err
	}
	if slices.Contains(reasons, got.Action) {
		return plan.Decision{Action: plan.Unable, Reason: plan.Reason(got.Action), Text: got.Text}, nil
	}
	return plan.Decision{Action: plan.Action(got.Action), Text: got.Text}, nil
}

func (r *reply) check(choices []string, state *plan.State) error {
	r.Action = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(r.Action)))
	r.Text = strings.TrimSpace(r.Text)
	switch {
	case !slices.Contains(choices, r.Action):
		return fmt.Errorf("action must be one of %s", strings.Join(choices, ", "))
	case r.Text == "":
		return errors.New("text is empty")
	case r.Action == string(plan.Answer) && !state.Grounded():
		return errors.New("no call has succeeded yet, so there are no facts to answer from")
	case r.Action == string(plan.NotFound) && len(state.Steps)+len(state.Turns) == 0:
		return errors.New("nothing has been looked up yet, so set a sub-task that searches")
	}
	return nil
}
