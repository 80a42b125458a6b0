// Package recipe keeps a run as a program, which repeats it with no model.
//
//	ctx, replies := recipe.Listen(ctx)
//	run, err := agent.Run(ctx, "Who directed Alien?", nil)
//	made, err := recipe.Make(ctx, agent, run, replies)
//	again, err := made.RunWith(ctx, agent, map[string]any{"title": "Heat"}, nil)
//
// A recipe of version 2 has inputs, and may write. [Make] makes one, people write them by hand, and a [Book]
// picks the one that fits a request. One of version 1, which [From] makes, has no inputs and never writes.
// docs/recipes.md describes the format.
package recipe

import (
	"errors"
	"fmt"
	"slices"

	"github.com/restgpt-go/restgpt/plan"
)

// The versions of the stored format.
const (
	Version  = 1 // reads only, with no inputs
	Version2 = 2
)

// A Recipe is the calls that answer a request.
type Recipe struct {
	Version int `json:"version"`
	// Name is not stored: [Load] takes it from the file's name.
	Name string `json:"-"`
	// Request has each input that it mentions as {name}.
	Request     string `json:"request"`
	Description string `json:"description,omitempty"`
	// Source is set and read by the command; this package only stores it.
	Source Source `json:"source,omitzero"`
	Inputs Inputs `json:"inputs,omitempty"`
	// MaxWrites, if set, bounds the writes of one run.
	MaxWrites int    `json:"max_writes,omitempty"`
	Steps     []Step `json:"steps"`
	// Result and Answer are jq over the inputs and the facts. The default result is the last fact,
	// and the default answer is the result as JSON.
	Result string `json:"result,omitempty"`
	Answer string `json:"answer,omitempty"`
}

// A Source says which APIs a recipe was made for, as the command's flags name them. It holds no secret.
type Source struct {
	APIs            []string          `json:"apis,omitempty"`
	Sandboxes       []string          `json:"sandboxes,omitempty"`
	Spec            string            `json:"spec,omitempty"`
	BaseURL         string            `json:"base_url,omitempty"`
	ServerVariables map[string]string `json:"server_variables,omitempty"`
	HiddenFields    []string          `json:"hidden_fields,omitempty"`
}

// A Step is one call, and what it must meet for the recipe still to fit.
type Step struct {
	Call plan.Call `json:"call"`
	// Needs is a field that the reply must have.
	Needs string `json:"needs,omitempty"`
	// FirstPage says that the first page of a longer list is enough.
	FirstPage bool `json:"first_page,omitempty"`
	// Single says that the fact must be a list of just one, since a later step takes its first.
	Single bool `json:"single,omitempty"`
	// Shape gives the JSON type that the fact had at each path within it, such as "[].id"; "" is the whole.
	Shape map[string]string `json:"shape,omitempty"`
	// Literals are the values that the model wrote out instead of referring to them.
	Literals []Literal `json:"literals,omitempty"`
}

// A Literal is a value that the model wrote out. It was either traced to its source, or stays fixed.
type Literal struct {
	// Value is JSON text.
	Value string `json:"value"`
	// From is the jq expression that took its place.
	From string `json:"from,omitempty"`
	// Fixed says why it stays as it is.
	Fixed string `json:"fixed,omitempty"`
}

// ErrWrites reports a run, or a stored recipe, that would change something.
var ErrWrites = errors.New("only reads can be repeated, since the judgement behind a write is not recorded")

// NeedsModel reports whether a step asks a model for its judgement.
func (r *Recipe) NeedsModel() bool {
	return r.Version >= Version2 && slices.ContainsFunc(r.Steps, func(step Step) bool { return step.Call.Judge != "" })
}

// Notes says, a sentence each, which values were traced to a source, which are fixed, and which steps ask a model.
func (r *Recipe) Notes() []string {
	var notes []string
	for i, step := range r.Steps {
		if step.Call.Judge != "" {
			notes = append(notes, fmt.Sprintf("In %s, a model is asked on every run: %s", r.where(i), step.Call.Judge))
		}
		if step.Call.FirstPage && r.Version >= Version2 {
			notes = append(notes, fmt.Sprintf("In %s, only the first page is read.", r.where(i)))
		}
		for _, literal := range step.Literals {
			if literal.From != "" {
				notes = append(notes, fmt.Sprintf("In %s, %s now comes from %s.", r.where(i), literal.Value, literal.From))
			} else {
				notes = append(notes, fmt.Sprintf("In %s, %s is fixed: %s.", r.where(i), literal.Value, literal.Fixed))
			}
		}
	}
	return notes
}

func (r *Recipe) where(step int) string {
	if operation := r.Steps[step].Call.Operation; operation != "" {
		return fmt.Sprintf("call %d (%s)", step+1, operation)
	}
	return fmt.Sprintf("call %d", step+1)
}
