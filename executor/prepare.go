package executor

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/restgpt-go/restgpt/executor/internal/bind"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
)

// variables returns what a jq program can refer to.
func (e *Executor) variables() map[string]any {
	vars := map[string]any{"now": json.Number(strconv.FormatInt(e.state.Now.Unix(), 10))}
	for _, fact := range e.state.Facts() {
		vars[fact.Name] = fact.Value
	}
	return vars
}

var variable = regexp.MustCompile(`\$(\w+)`)

// used returns the facts that the jq sources refer to.
func (e *Executor) used(sources ...string) []plan.Fact {
	var used []plan.Fact
	facts := e.state.Facts()
	for _, match := range variable.FindAllStringSubmatch(strings.Join(sources, " "), -1) {
		for _, fact := range slices.Backward(facts) {
			if fact.Name == match[1] {
				used = append(used, fact)
				break
			}
		}
	}
	return used
}

// prepare builds and checks every request of the job. It sends nothing.
func (e *Executor) prepare(ctx context.Context, job *job) error {
	job.parts, job.partial = nil, ""
	if err := e.fanOut(ctx, job); err != nil {
		return err
	}
	for _, part := range job.parts {
		if err := e.build(ctx, job, part); err != nil {
			// Other arguments are no cure for a look-up that found nothing: they would be a guess.
			for _, fact := range e.used(job.Call.Args) {
				if isEmpty(fact.Value) {
					return hopeless("not sent, since $%s is empty", fact.Name)
				}
			}
			return err
		}
	}
	return nil
}

func (e *Executor) fanOut(ctx context.Context, job *job) error {
	vars := e.variables()
	if job.Call.Each == "" {
		job.parts = []*part{{vars: vars}}
		return nil
	}
	items, err := e.jq.Run(ctx, job.Call.Each, nil, vars)
	if err != nil {
		return hopeless("each: %v", err)
	}
	if len(items) == 1 {
		if list, ok := items[0].([]any); ok || items[0] == nil {
			items = list
		}
	}
	if limit := max(e.opts.FanOut, 1); len(items) > limit {
		if job.Write {
			return hopeless("not sent: %d writes are more than the fan-out limit of %d", len(items), limit)
		}
		job.partial = fmt.Sprintf("only the first %d of %d items were looked up, which is the fan-out limit", limit, len(items))
		items = items[:limit]
	}
	for _, item := range items {
		withItem := maps.Clone(vars)
		withItem["item"] = item
		job.parts = append(job.parts, &part{vars: withItem})
	}
	return nil
}

func (e *Executor) build(ctx context.Context, job *job, part *part) error {
	flat := map[string]any{}
	for name, value := range job.filled {
		flat["path."+name] = value
	}
	if job.Call.Args != "" {
		outputs, err := e.jq.Run(ctx, job.Call.Args, part.vars["item"], part.vars)
		if err != nil {
			return mendable("args: %v", err)
		}
		if len(outputs) != 1 {
			return mendable("args gave %d values, and must give one object: put a list in […]", len(outputs))
		}
		object, ok := outputs[0].(map[string]any)
		if !ok {
			return mendable("args gave %s, and must give an object", recap.Value(outputs[0], 100))
		}
		maps.Copy(flat, object)
	}
	if err := e.checkValues(job, flat); err != nil {
		return err
	}
	args, err := bind.Args(job.op, flat)
	if err == nil {
		part.request, err = job.client.Prepare(job.op, args)
	}
	if err != nil {
		return mendable("%v", err)
	}
	return nil
}
