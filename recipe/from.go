package recipe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// From returns the version-1 recipe of a run that was answered, and that neither made nor tried a write.
func From(run *trace.Run) (*Recipe, error) {
	var results []plan.Result
	said := []string{run.Request}
	for _, step := range run.Steps {
		results = append(results, step.Results...)
		said = append(said, step.Reply)
	}
	if i := slices.IndexFunc(results, func(result plan.Result) bool { return result.Write }); i >= 0 {
		return nil, fmt.Errorf("the run has a write, %s: %w", results[i].Call.Operation, ErrWrites)
	}
	if run.Status != trace.Answered {
		return nil, fmt.Errorf("only an answered run can be repeated, and this one ended as %q", run.Status)
	}

	recipe := &Recipe{Version: Version, Request: run.Request}
	var facts []plan.Fact // those that the next call can see, oldest first
	for _, result := range results {
		if result.Fact == nil {
			continue
		}
		step := Step{Call: result.Call, Needs: neededField(result), FirstPage: result.Fact.More || result.Call.FirstPage, Shape: shapeOf(result.Fact.Value)}
		step.Call.Name = result.Fact.Name
		if err := checkPrograms(step.Call, facts); err != nil {
			return nil, fmt.Errorf("%s does not stand alone, as when it builds on an earlier turn (%w): ask again in one request", step.Call.Operation, err)
		}
		(&tracer{step: &step, said: strings.Join(said, "\n"), facts: facts}).trace()
		recipe.Steps = append(recipe.Steps, step)
		facts = slices.DeleteFunc(facts, func(fact plan.Fact) bool { return fact.Name == result.Fact.Name })
		facts = append(facts, *result.Fact)
	}
	if len(recipe.Steps) == 0 {
		return nil, errors.New("the run has no call to repeat")
	}
	return recipe, nil
}

func checkPrograms(call plan.Call, facts []plan.Fact) error {
	names := []string{"item", "now"}
	for _, fact := range facts {
		names = append(names, fact.Name)
	}
	for _, program := range []string{call.Each, call.Args, call.Program} {
		if program == "" {
			continue
		}
		if err := jq.Check(program, names); err != nil {
			return err
		}
	}
	return nil
}
