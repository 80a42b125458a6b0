package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/judge/answer"
	"github.com/restgpt-go/restgpt/bench/internal/judge/jsondiff"
	"github.com/restgpt-go/restgpt/bench/internal/oppath"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// Judge returns nil if the attempt meets one of the readings, and otherwise why it fails the first.
// unwanted says that it made a change which no reading allows.
func Judge(ctx context.Context, readings []*Expected, a Attempt) (unwanted bool, failure error) {
	unwanted = true
	for _, x := range readings {
		stray, missing := x.compareState(ctx, a)
		unwanted = unwanted && stray != nil
		err := firstOf(stray, x.checkStatus(a.Run), missing, x.checkAssertions(ctx, a), x.Data.check(a.Run), x.checkSaved(a), answer.Judge(a.Run.Answer, x.Question, x.Answer))
		if err == nil {
			return false, nil
		}
		failure = firstOf(failure, err)
	}
	return unwanted, failure
}

func firstOf(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

func (x *Expected) checkStatus(run *trace.Run) error {
	ended := string(run.Status)
	if run.Reason != "" {
		ended += " (" + string(run.Reason) + ")"
	}
	switch {
	case x.Unable == nil && run.Status != trace.Answered:
		return fmt.Errorf("the run ended %s: %s", ended, clip.Line(run.Answer, 200))
	case x.Unable == nil && !slices.ContainsFunc(run.Calls, plan.Exchange.OK):
		return errors.New("the answer rests on no call")
	case x.Unable == nil:
		return nil
	case run.Status != trace.Unable || !slices.Contains(x.Unable, run.Reason):
		return fmt.Errorf("the run ended %s, and should be unable %v", ended, x.Unable)
	case run.Reason == plan.NotFound && len(run.Calls) == 0 && !slices.Contains(x.Unable, plan.Unsupported):
		return errors.New("the run found nothing without looking")
	}
	return nil
}

// compareState finds a change that the reference did not make, and one of the reference's that is lacking.
func (x *Expected) compareState(ctx context.Context, a Attempt) (stray, missing error) {
	if a.Before == nil && a.After == nil {
		return x.compareWrites(a.Run)
	}
	free, err := x.freePaths(ctx, a)
	if err != nil {
		return nil, err
	}
	changes := jsondiff.Between(a.Before, a.After)
	for _, change := range changes {
		i := slices.IndexFunc(x.Changes, func(wanted jsondiff.Change) bool { return slices.Equal(wanted.Path, change.Path) })
		switch {
		case stray != nil || change.Under(free):
		case i < 0:
			stray = fmt.Errorf("unwanted change: %s", change)
		case !reflect.DeepEqual(change, x.Changes[i]):
			stray = fmt.Errorf("unwanted change: %s, where the reference has %s", change, x.Changes[i])
		}
	}
	for _, wanted := range x.Changes {
		made := slices.ContainsFunc(changes, func(change jsondiff.Change) bool { return reflect.DeepEqual(change, wanted) })
		if !made && !wanted.Under(free) {
			return stray, fmt.Errorf("missing change: %s", wanted)
		}
	}
	return stray, nil
}

// compareWrites is all that can be done without snapshots: the same operations must have written.
func (x *Expected) compareWrites(run *trace.Run) (stray, missing error) {
	wanted := slices.Clone(x.Writes)
	for _, operation := range writes(run) {
		if i := slices.Index(wanted, operation); i >= 0 {
			wanted = slices.Delete(wanted, i, i+1)
		} else {
			stray = fmt.Errorf("unwanted write: %s", operation)
		}
	}
	if len(wanted) > 0 {
		missing = fmt.Errorf("missing write: %s", wanted[0])
	}
	return stray, missing
}

func writes(run *trace.Run) []string {
	var operations []string
	for _, change := range run.Changes() {
		operations = append(operations, change.Operation)
	}
	return operations
}

// freePaths returns the paths below which anything may change. A path that one snapshot lacks is skipped there.
func (x *Expected) freePaths(ctx context.Context, a Attempt) ([][]string, error) {
	var free [][]string
	for _, expression := range x.MayChange {
		paths, err := jq.Runner{}.Run(ctx, "($before, $after) | path("+expression+"\n)?", nil, withState(x.Variables, a))
		if err != nil {
			return nil, fmt.Errorf("in may_change: %w", err)
		}
		for _, path := range paths {
			free = append(free, resolve(path, a.After))
		}
	}
	return free, nil
}

// resolve turns a jq path into keys, counting negative indexes from the end of their lists.
func resolve(path, value any) []string {
	var keys []string
	steps, _ := path.([]any)
	for _, step := range steps {
		key := fmt.Sprint(step)
		switch container := value.(type) {
		case map[string]any:
			value = container[key]
		case []any:
			i, _ := strconv.Atoi(key)
			if i < 0 {
				i += len(container)
				key = strconv.Itoa(i)
			}
			if value = nil; i >= 0 && i < len(container) {
				value = container[i]
			}
		}
		keys = append(keys, key)
	}
	return keys
}

func (x *Expected) checkAssertions(ctx context.Context, a Attempt) error {
	for _, assertion := range x.Assert {
		outputs, err := jq.Runner{}.Run(ctx, assertion, a.After, withState(x.Variables, a))
		if err != nil {
			return fmt.Errorf("not so: %s (%w)", assertion, err)
		}
		if len(outputs) == 0 || slices.ContainsFunc(outputs, func(output any) bool { return output != true }) {
			return fmt.Errorf("not so: %s", assertion)
		}
	}
	return nil
}

func withState(variables map[string]any, a Attempt) map[string]any {
	calls := []any{}
	for _, call := range oppath.Logical(a.Run.Calls) {
		calls = append(calls, map[string]any{"operation": call.Operation, "url": call.URL, "status": json.Number(strconv.Itoa(call.Status))})
	}
	all := map[string]any{"before": a.Before, "after": a.After, "calls": calls, "now": a.Now.UTC().Format(time.RFC3339)}
	all["result"] = decoded(a.Run.Result)
	all["saved"], _ = AsData(a.Saved) // they are strings
	maps.Copy(all, variables)
	return all
}
