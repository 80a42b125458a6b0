package restgpt

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/executor"
	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// finish writes the trace. The planner proposes the outcome, but what really happened has the last word.
func (r *run) finish(decision plan.Decision, err error) (*trace.Run, error) {
	out := &trace.Run{
		Version: trace.Version, Request: r.state.Request, Steps: r.state.Steps, Calls: []plan.Exchange{},
		Usage: r.meter.usage, Started: r.started, Seconds: time.Since(r.began).Seconds(),
	}
	for _, step := range out.Steps {
		for _, result := range step.Results {
			for _, exchange := range result.Exchanges {
				exchange.Reply = "" // the steps hold it
				out.Calls = append(out.Calls, exchange)
			}
		}
	}
	if errors.Is(err, prompt.ErrUnusable) {
		err = fmt.Errorf("%w. Use a stronger model", err)
	}
	switch {
	case errors.Is(err, executor.ErrLimit):
		out.Status, out.Answer, err = trace.Limit, err.Error(), nil
	case errors.Is(err, executor.ErrRefused):
		out.Status, out.Answer, err = trace.Refused, err.Error(), nil
	case err != nil:
		out.Status, out.Answer = trace.Failed, err.Error()
	default:
		r.judge(out, decision)
	}
	out.Notices = notices(out)
	out.Request, out.Answer = r.redact(out.Request), r.redact(out.Answer)
	return out, err
}

func (r *run) judge(out *trace.Run, decision plan.Decision) {
	out.Answer = decision.Text
	undone := undoneWrite(out.Steps)
	switch {
	case undone != nil && undone.Refused:
		out.Status, out.Answer = trace.Refused, fmt.Sprintf("%v: %s (%s)", executor.ErrRefused, undone.Call.Operation, undone.Error)
	case decision.Action == plan.Unable && !endsInOutage(out.Calls):
		out.Status, out.Reason = trace.Unable, decision.Reason
	case decision.Action != plan.Answer:
		out.Status = trace.Failed
	case undone != nil:
		out.Status, out.Answer = trace.Failed, fmt.Sprintf("%s failed: %s", undone.Call.Operation, undone.Error)
	case !r.state.Grounded() && r.config.Stages.Planner != nil:
		out.Status, out.Answer = trace.Failed, "the planner answered without a successful call, so its answer was set aside"
	default:
		out.Status = trace.Answered
	}
}

// undoneWrite returns a write that was refused or failed, and that no later one made good.
// A later write does so if it has the same path, or if the planner went on with the same sub-task.
func undoneWrite(steps []plan.Step) *plan.Result {
	var undone []plan.Result
	path := func(result plan.Result) string {
		_, path, _ := strings.Cut(result.Call.Operation, " ")
		return result.Call.API + path
	}
	retrying := false
	for _, step := range steps {
		retrying = step.Continued && len(undone) > 0 || retrying && step.Question != ""
		for _, result := range step.Results {
			if !result.Write {
				continue
			}
			before := len(undone)
			undone = slices.DeleteFunc(undone, func(earlier plan.Result) bool { return path(earlier) == path(result) })
			if retrying && len(undone) == before {
				undone = undone[:before-1]
			}
			if retrying = false; result.Fact == nil {
				undone = append(undone, result)
			}
		}
	}
	if len(undone) == 0 {
		return nil
	}
	return &undone[0]
}

// endsInOutage reports that the server broke down or turned the last call away, which says nothing about the request.
func endsInOutage(calls []plan.Exchange) bool {
	if len(calls) == 0 {
		return false
	}
	status := calls[len(calls)-1].Status
	return status >= http.StatusInternalServerError || status == http.StatusTooManyRequests
}

func notices(out *trace.Run) []string {
	var notices []string
	add := func(notice string) {
		if !slices.Contains(notices, notice) {
			notices = append(notices, notice)
		}
	}
	for _, step := range out.Steps {
		for _, result := range step.Results {
			if result.Fact != nil && result.Fact.Partial != "" {
				add("A list was incomplete: " + result.Fact.Partial + ".")
			}
			if result.Fact != nil && result.Write {
				for _, note := range result.Fact.Notes {
					add(result.Call.Operation + ": " + note + ".")
				}
			}
		}
	}
	for _, call := range out.Calls {
		if call.Status == http.StatusUnauthorized {
			add("The API answered 401: its credential is missing, wrong or expired.")
		}
	}
	return notices
}
