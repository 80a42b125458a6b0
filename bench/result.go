package bench

import (
	"context"
	"fmt"

	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/bench/internal/oppath"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// A Verdict is what came of a task's check.
type Verdict string

// The verdicts.
const (
	Passed      Verdict = "passed"
	Failed      Verdict = "failed"
	Unchecked   Verdict = "unchecked"   // the task has only a gold path
	Unjudgeable Verdict = "unjudgeable" // the task file says that no program can judge it
)

// A Result is one trial of one task, judged.
type Result struct {
	// Task has its gold path in the document's own names.
	Task
	// Trial counts from 1.
	Trial   int     `json:"trial"`
	Verdict Verdict `json:"verdict"`
	// Why explains a verdict of Failed or Unjudgeable.
	Why string `json:"why,omitempty"`
	// Error says why the harness could not finish the run. A checked task then counts as failed, but never as wrong.
	Error         string `json:"error,omitempty"`
	UnwantedWrite bool   `json:"unwanted_write,omitempty"`

	// Path holds the calls made, with their further pages and retries folded in.
	Path []Call `json:"path"`
	// CorrectPath says that the gold path is a subsequence of the calls that got a 2xx.
	CorrectPath bool `json:"correct_path"`
	// GoldCalled counts the gold steps that were called, in any order.
	GoldCalled int `json:"gold_called"`

	Status  trace.Status `json:"status,omitempty"`
	Reason  plan.Reason  `json:"reason,omitempty"`
	Answer  string       `json:"answer,omitempty"`
	Usage   trace.Usage  `json:"usage,omitzero"`
	Seconds float64      `json:"seconds,omitempty"`
	// Trace is the run's file, under [Options.Out].
	Trace string `json:"trace,omitempty"`
	// Run is the whole run. It is nil in a report from [LoadReport] or [Score], and if the solver was never asked.
	Run *trace.Run `json:"-"`
}

// A Call is one step of a path.
type Call struct {
	Operation string `json:"operation"`
	// Status is 0 when no reply came.
	Status int `json:"status"`
}

func (r *Result) isWrong() bool {
	return r.Verdict == Failed && r.Error == "" && r.Status == trace.Answered
}

// matchPath fills in the path, and how it compares with the gold.
func (r *Result) matchPath(calls []plan.Exchange) {
	r.Path = []Call{}
	var succeeded []string
	for _, call := range calls {
		r.Path = append(r.Path, Call{Operation: call.Operation, Status: call.Status})
		if call.OK() {
			succeeded = append(succeeded, call.Operation)
		}
	}
	if len(r.Gold) > 0 {
		r.CorrectPath, r.GoldCalled = oppath.Match(r.Gold, succeeded)
	}
}

// metrics is the third stage. It needs neither the solver nor an environment.
func (p *pipeline) metrics(ctx context.Context) ([]Result, error) {
	inputs := []any{buildid.Get()}
	for _, j := range p.jobs {
		inputs = append(inputs, p.dataKey(j.task), j.standard, j.run, fmt.Sprint(j.err))
	}
	var stored storedMetrics
	if err := p.store.read(metricsFile, &stored); err != nil {
		return nil, err
	}
	if key := hash(inputs...); stored.Key != key || len(stored.Results) != len(p.jobs) {
		stored = storedMetrics{Version: formatVersion, Key: key}
		for _, j := range p.jobs {
			stored.Results = append(stored.Results, p.judge(ctx, &j))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := p.store.write(metricsFile, stored); err != nil {
			return nil, err
		}
	}
	for i, j := range p.jobs {
		if j.run != nil {
			stored.Results[i].Run = j.run.Run
		}
	}
	return stored.Results, nil
}

func (p *pipeline) judge(ctx context.Context, j *job) Result {
	r := Result{Task: *j.task, Trial: j.trial, Verdict: Failed, Path: []Call{}}
	if c := j.task.check; c == nil {
		r.Verdict = Unchecked
	} else if c.Unjudgeable != "" {
		r.Verdict, r.Why = Unjudgeable, c.Unjudgeable
	}
	if j.err != nil {
		r.Error = j.err.Error()
		return r
	}
	run := j.run
	r.Gold, r.Error = j.standard.Gold, run.Bench.Error
	r.Status, r.Reason, r.Answer, r.Usage, r.Seconds = run.Status, run.Reason, run.Answer, run.Usage, run.Seconds
	if p.store != "" && r.Error != errNotTried.Error() {
		r.Trace = runFile(j.task, j.trial)
	}
	r.matchPath(oppath.Logical(run.Calls))
	if r.Verdict == Failed && r.Error == "" {
		var failure error
		if r.UnwantedWrite, failure = judge.Judge(ctx, j.standard.Readings, run.attempt()); failure == nil {
			r.Verdict = Passed
		} else {
			r.Why = failure.Error()
		}
	}
	return r
}
