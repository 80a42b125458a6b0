package caller

import (
	"context"
	_ "embed"
	"errors"
	"text/template"

	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/plan"
)

//go:embed mend.tmpl
var mendText string

var mendPrompt = template.Must(template.New("caller").Parse(mendText))

type mendReply struct {
	Args *prompt.Expression `json:"args"`
}

// Mend shows the state's model the operation's full documentation and asks for better arguments.
// It returns "" if the call cannot be mended.
func Mend(ctx context.Context, state *plan.State, slip *plan.Slip) (string, error) {
	got, err := prompt.Ask(situation.With(ctx, state, slip), state.Model, prompt.Question{
		Stage:    "caller",
		Template: mendPrompt,
		Data: map[string]any{
			"Helpers":       jq.Helpers,
			"Rules":         recap.Rules(state),
			"Documentation": catalog.Documentation(slip.Operation, slip.Call.Goal+" "+slip.Call.Args+" "+slip.Problem),
			"Context":       recap.Brief(state),
			"Call":          slip.Call,
			"Problem":       recap.Line(slip.Problem, 800),
		},
		Schema: prompt.Object("args", prompt.String),
	}, func(r *mendReply) error {
		if r.Args == nil {
			return errors.New(`give {"args":"…"}`)
		}
		return nil
	})
	if errors.Is(err, prompt.ErrUnusable) || errors.Is(err, situation.ErrUnrecorded) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return string(*got.Args), nil
}
