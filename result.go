package restgpt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/schema"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// A result is the data that goes with an answer.
type result struct {
	schema  *schema.Schema
	fact    *plan.Fact
	program string
	// rejected holds the programs that went back to the planner.
	rejected []string
}

// conclude settles an answer's result. One that will not do goes back to the planner, and then the decision is not final.
func (r *run) conclude(ctx context.Context, decision plan.Decision) (_ plan.Decision, final bool) {
	program := strings.TrimSpace(decision.Result)
	if program == "null" {
		program = ""
	}
	err := r.settleResult(ctx, program, soleOutcome(r.state))
	if err == nil || ctx.Err() != nil {
		return decision, true
	}
	// Only a planner that names results, or a model, can do better.
	hopeless := program == "" && r.state.Model == nil
	if hopeless || len(r.result.rejected) >= r.config.Limits.Repairs {
		return plan.Decision{Text: err.Error()}, true
	}
	r.result.rejected = append(r.result.rejected, program)
	r.state.Steps = append(r.state.Steps, plan.Step{Subtask: strings.TrimSuffix("Give the result as "+program, " as ")})
	r.stumble(err.Error())
	return decision, false
}

// settleResult computes and checks the result. With no program, it is the last fact, which may be nil.
func (r *run) settleResult(ctx context.Context, program string, last *plan.Fact) error {
	fact := last
	if program != "" {
		var err error
		if fact, err = r.executor.Compute(ctx, program); err != nil {
			return fmt.Errorf("the result cannot be computed: %w", err)
		}
	}
	if wanted := r.result.schema; wanted != nil {
		if fact == nil {
			return errors.New("a result is wanted as data, and no one fact holds it")
		}
		if err := wanted.Check(fact.Value); err != nil {
			return fmt.Errorf("the result does not fit its schema: %w", err)
		}
	}
	r.result.fact, r.result.program = fact, program
	return nil
}

// soleOutcome returns the last fact if all the others led up to it, or were read again. Otherwise it may be
// only a part of the answer.
func soleOutcome(state *plan.State) *plan.Fact {
	var results []plan.Result
	for _, step := range state.Steps {
		results = append(results, step.Results...)
	}
	if len(results) == 0 {
		return nil
	}
	for i, earlier := range results[:len(results)-1] {
		if earlier.Fact != nil && !slices.ContainsFunc(results[i+1:], func(later plan.Result) bool { return supersedes(later, earlier.Fact.Name) }) {
			return nil
		}
	}
	if last := results[len(results)-1].Fact; last != nil && last.Doubt == "" {
		return last
	}
	return nil
}

func supersedes(later plan.Result, name string) bool {
	call := later.Call
	return later.Fact != nil && (later.Fact.Name == name || slices.ContainsFunc([]string{call.When, call.Each, call.Args, call.Program}, func(source string) bool {
		return strings.Contains(source, name) && usage.Of(source).Uses(name)
	}))
}

// addTo adds the result to the partial facts, if it is partial for a reason of its own.
func (r result) addTo(partial []*plan.Fact) []*plan.Fact {
	if r.fact == nil || r.fact.Partial == "" || slices.ContainsFunc(partial, func(fact *plan.Fact) bool { return fact.Partial == r.fact.Partial }) {
		return partial
	}
	return append(partial, r.fact)
}

// report lists the saved files, and puts the result in a run that is answered.
func (r *run) report(out *trace.Run) {
	for _, step := range out.Steps {
		for _, result := range step.Results {
			out.Files = append(out.Files, result.Files...)
			thin(result.Exchanges)
		}
	}
	if fact := r.result.fact; fact != nil && out.Status == trace.Answered {
		order := spelling(r.state, r.result.program)
		out.Result, out.Columns, out.ResultProgram = encodeInOrder(fact.Value, order), columns(fact.Value, order), r.result.program
	}
}

// thin keeps the trace of a long list or fan-out small: of its reads that went well, only the first few and the last keep their excerpts.
func thin(exchanges []plan.Exchange) {
	const kept = 20
	for i := kept; i < len(exchanges)-1; i++ {
		if exchanges[i].OK() && !exchanges[i].Write {
			exchanges[i].Reply = ""
		}
	}
}
