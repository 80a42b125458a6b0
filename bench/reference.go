package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/bench/internal/oppath"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// A reference is a run of one reading's solution, and what follows from it.
type reference struct {
	judge.Attempt
	replies  []any
	expected *judge.Expected
}

func (w *worker) runReference(ctx context.Context, task *Task, reading judge.Reading) (*reference, error) {
	t := &tap{ofReference: true}
	attempt, err := w.attempt(ctx, task, t, func(ctx context.Context, p *Problem) (*trace.Run, error) {
		if !w.canReset(task) {
			p.Approver = func(context.Context, []plan.Write) (plan.Verdict, error) {
				return plan.Verdict{}, errors.New("it writes, and nothing would undo that before the solver's turn: give the file reset calls, or use assert and a reference that only reads")
			}
		}
		run, err := execute(ctx, p, reading.Reference, w.given(task))
		// A request that the server turns down is the evidence that a task is impossible.
		if err == nil && reading.Unable != nil && len(run.Calls) > 0 {
			return run, nil
		}
		return succeeded(run, err)
	})
	if err != nil {
		return nil, fmt.Errorf("the reference solution failed: %w", err)
	}
	expected, err := task.check.Expect(ctx, task.Request, reading, attempt, t.replies)
	return &reference{Attempt: attempt, replies: t.replies, expected: expected}, err
}

// given returns the variables with which a reference starts.
func (w *worker) given(task *Task) map[string]any {
	values := map[string]any{}
	if w.truth != nil {
		values["truth"] = w.truth
	}
	maps.Copy(values, task.check.Values)
	return values
}

// A standard is what a task's runs are held against.
type standard struct {
	// Gold is in the document's own names, and Unknown says which steps the document lacks.
	Gold     []string          `json:"gold"`
	Unknown  []string          `json:"unknown,omitempty"`
	Readings []*judge.Expected `json:"readings,omitempty"`
	// Operations counts those in the document.
	Operations int `json:"operations"`
}

func (w *worker) makeStandard(ctx context.Context, task *Task) (*standard, error) {
	if err := w.start(ctx); err != nil {
		return nil, err
	}
	s := &standard{Gold: slices.Clone(task.Gold), Operations: len(w.env.API.Spec.Operations())}
	for i, step := range s.Gold {
		var err error
		if s.Gold[i], err = oppath.InDocument(w.env.API.Spec, step); err != nil {
			s.Unknown = append(s.Unknown, err.Error())
		}
	}
	if task.check == nil {
		return s, nil
	}
	for i, reading := range task.check.Readings {
		ref, err := w.runReference(ctx, task, reading)
		if err != nil {
			return nil, err
		}
		s.Readings = append(s.Readings, ref.expected)
		// In a browser, many paths of actions are as good as the reference's.
		if i == 0 && task.Gold == nil && !w.env.isStateful() && reading.Unable == nil {
			for _, call := range oppath.Logical(ref.Run.Calls) {
				s.Gold = append(s.Gold, call.Operation)
			}
		}
	}
	return s, nil
}
