// Package situation tells a model what a stage's prompt is about, so that a recording outlives the prompt's wording.
package situation

import (
	"context"
	"errors"

	"github.com/restgpt-go/restgpt/plan"
)

// ErrUnrecorded says that a recording holds no reply for a situation.
var ErrUnrecorded = errors.New("record it again")

// FilesInJSON ends the rules of an API that has files to upload. It is wording, so a recording does not rest on it.
const FilesInJSON = "\n" + `In a JSON body, a file's content is {"$file_text":"NAME"} or {"$file_base64":"NAME"}, in place of the string.`

// A Situation is what a stage was given.
type Situation struct {
	// State is the same pointer throughout a run.
	State *plan.State
	// Slip is nil unless the stage mends a call.
	Slip *plan.Slip
}

type contextKey struct{}

// With returns the context in which a stage asks its model.
func With(ctx context.Context, state *plan.State, slip *plan.Slip) context.Context {
	return context.WithValue(ctx, contextKey{}, &Situation{state, slip})
}

// From returns nil for a prompt that none of the usual stages wrote.
func From(ctx context.Context) *Situation {
	s, _ := ctx.Value(contextKey{}).(*Situation)
	return s
}
