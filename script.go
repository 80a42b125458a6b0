package restgpt

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/restgpt-go/restgpt/plan"
)

// A Script says what the calls given to [Agent.Execute] must meet, and how their outcome is worded. Package recipe makes one.
type Script struct {
	// Recipe is a name for the trace.
	Recipe string `json:"recipe,omitempty"`
	// Answer is jq over the facts that gives the answer. With none, the answer is the result as JSON.
	Answer string `json:"answer,omitempty"`
	// MaxWrites, if set, stops the run before the first write that is known to lead to more than so many.
	MaxWrites int `json:"max_writes,omitempty"`
	// Check, if set, is given each call's place and result in turn. Its error ends the run before any further write.
	Check func(index int, result plan.Result) error `json:"-"`
}

// Config returns the agent's configuration, with its defaults filled in.
func (a *Agent) Config() Config {
	config := a.config
	config.APIs, config.StageModels = slices.Clone(config.APIs), maps.Clone(config.StageModels)
	return config
}

// scriptedAnswer words the outcome of calls that have all given a fact.
func (r *run) scriptedAnswer(ctx context.Context) (string, error) {
	fact := r.result.fact
	if r.script.Answer != "" {
		var err error
		if fact, err = r.executor.Compute(ctx, r.script.Answer); err != nil {
			return "", fmt.Errorf("the answer cannot be computed: %w", err)
		}
		if fact.Doubt != "" {
			return "", fmt.Errorf("the answer is in doubt: %s", fact.Doubt)
		}
		if text, isText := fact.Value.(string); isText {
			return text, nil
		}
	}
	answer, err := json.Marshal(fact.Value)
	return string(answer), err
}
