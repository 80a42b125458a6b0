// Package selector picks the operations for a sub-task, and drafts each call's arguments and jq program.
package selector

import (
	"context"
	_ "embed"
	"errors"
	"text/template"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/plan"
)

//go:embed prompt.tmpl
var promptText string

var wording = template.Must(template.New("selector").Parse(promptText))

const maxSearches = 2

var callsSchema = `{"type":"array","items":` + string(prompt.Object(
	"op", prompt.String, "goal", prompt.String, "each", prompt.String, "args", prompt.String,
	"all", prompt.Boolean, "jq", prompt.String, "as", prompt.String)) + `}`

type reply struct {
	Drafts  []draft `json:"calls"`
	Problem string  `json:"problem"`
	Search  string  `json:"search"`
	calls   []plan.Call
}

// Select asks the state's model for the calls that carry out the last step's sub-task.
func Select(ctx context.Context, state *plan.State) (plan.Selection, error) {
	if len(state.Steps) == 0 {
		return plan.Selection{}, errors.New("the selector needs a step with a sub-task")
	}
	subtask := state.Steps[len(state.Steps)-1].Subtask
	topic := catalog.Topic{Subtask: subtask, Request: state.Request}
	for searches := 0; ; searches++ {
		got, err := ask(ctx, state, topic, searches < maxSearches)
		switch {
		case errors.Is(err, prompt.ErrUnusable):
			return plan.Selection{Problem: err.Error()}, nil
		case err != nil:
			return plan.Selection{}, err
		case len(got.calls) > 0:
			return plan.Selection{Calls: got.calls}, nil
		case got.Search != "" && searches < maxSearches:
			topic.Search = got.Search
		case got.Problem != "":
			return plan.Selection{Problem: got.Problem}, nil
		default:
			return plan.Selection{Problem: "no operation was found for: " + got.Search}, nil
		}
	}
}

func ask(ctx context.Context, state *plan.State, topic catalog.Topic, maySearch bool) (*reply, error) {
	listing := catalog.For(state.APIs, topic)
	searchable := maySearch && !listing.Complete
	fields := []string{"calls", callsSchema, "problem", prompt.String}
	if searchable {
		fields = append(fields, "search", prompt.String)
	}
	return prompt.Ask(situation.With(ctx, state, nil), state.Model, prompt.Question{
		Stage:    "selector",
		Template: wording,
		Data: map[string]any{
			"Several":    len(state.APIs) > 1,
			"Writes":     catalog.HasWrites(state.APIs),
			"Searchable": searchable,
			"Rules":      recap.Rules(state),
			"Catalog":    listing,
			"Context":    recap.Context(state, state.Steps[:len(state.Steps)-1], recap.Brief),
			"Subtask":    clip.Text(topic.Subtask, 2000),
		},
		Schema: prompt.Object(fields...),
	}, func(r *reply) error { return r.resolve(state.APIs) })
}

func (r *reply) resolve(apis []plan.API) error {
	if len(r.Drafts) == 0 && r.Problem == "" && r.Search == "" {
		return errors.New(`give {"calls":[…]}, or else a problem`)
	}
	for _, draft := range r.Drafts {
		call, err := draft.resolve(apis)
		if err != nil {
			return err
		}
		r.calls = append(r.calls, call)
	}
	return nil
}
