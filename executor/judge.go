package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/restgpt-go/restgpt/executor/internal/bind"
	"github.com/restgpt-go/restgpt/executor/internal/judge"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func (j *job) checkJudge() error {
	switch {
	case j.Call.Judge == "":
		return nil
	case j.Call.Operation != "" || j.Call.Each == "":
		return bind.Hopeless("a call that judges has each, and no operation: read the list in a call before it")
	case j.step.state.Model == nil:
		return bind.Hopeless("judging needs a model: choose one with --model (Config.Model in Go)")
	}
	return nil
}

// judge has the model answer for each item, and reads the fact out of the pairs.
func (j *job) judge(ctx context.Context) (*plan.Fact, error) {
	form, err := j.answerForm(ctx)
	if err != nil {
		return nil, bind.Hopeless("args: %v", err)
	}
	items := make([]any, len(j.parts))
	for i, p := range j.parts {
		items[i] = p.item
	}
	call := j.Call
	task := &judge.Task{
		State: j.step.state, Question: call.Judge, Form: form, Parallel: j.step.opts.Parallel, Memory: j.step.judged,
		Progress: func(done, all int) {
			j.step.emit(trace.Event{Kind: trace.Progress, Stage: judge.Stage, Call: &call, Text: fmt.Sprintf("%d of %d judged", done, all)})
		},
	}
	answers, unanswered, err := task.Run(ctx, items)
	switch {
	case errors.Is(err, judge.ErrTooLong):
		return nil, bind.Hopeless("%v", err)
	case err != nil:
		return nil, err
	case len(unanswered) == len(items) && len(items) > 0:
		return nil, bind.Hopeless("the model gave no answer that fits, for any item")
	case len(unanswered) > 0:
		j.marks.Partial = fmt.Sprintf("%d of %d items got no answer that fits and have null, such as %s", len(unanswered), len(items), recap.Value(items[unanswered[0]], 120))
	}
	for i, p := range j.parts {
		p.item = map[string]any{"item": items[i], "answer": answers[i]}
	}
	// Spelled out in jq, the pairing lets the parser check the program against both.
	if call.Program != "" {
		j.Call.Program = ".item as $item | .answer | (" + call.Program + "\n)"
	}
	fact, err := j.parse(ctx)
	if j.Call.Program = call.Program; fact != nil {
		fact.Judged = true
	}
	return fact, err
}

func (j *job) answerForm(ctx context.Context) (*judge.Form, error) {
	args := cmp.Or(j.Call.Args, "null")
	outputs, err := j.step.jq.Run(ctx, args, nil, j.binder.Scope.Variables(usage.Of(args)))
	if err != nil {
		return nil, err
	}
	if len(outputs) != 1 {
		return judge.NewForm(append([]any{}, outputs...))
	}
	return judge.NewForm(outputs[0])
}
