package bench

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// An Undoing is a task's reference solution, previewed, made and taken back.
type Undoing struct {
	Task          string
	Preview       []plan.Write
	Undo          *trace.Run
	Before, After any
}

// UndoReferences reports on each task whose reference writes.
func UndoReferences(ctx context.Context, suite *Suite, store journal.Store, report func(Undoing)) error {
	var reporting sync.Mutex
	return suite.inParallel(ctx, 3, len(suite.Tasks), func(ctx context.Context, w *worker, i int) error {
		task := &suite.Tasks[i]
		if err := w.start(ctx); err != nil || task.check == nil || task.check.Unjudgeable != "" {
			return err
		}
		reading := task.check.Readings[0]
		if reading.Unable != nil || !slices.ContainsFunc(reading.Reference, func(call plan.Call) bool {
			op, _, err := w.env.API.Spec.Find(call.Operation)
			return err == nil && op.Writes()
		}) {
			return nil
		}
		u := Undoing{Task: task.ID}
		attempt, err := w.attempt(ctx, task, new(tap), func(ctx context.Context, p *Problem) (*trace.Run, error) {
			config := referenceConfig(p)
			config.Journal, config.Preview = store, true
			config.Approver = func(_ context.Context, writes []plan.Write) (plan.Verdict, error) {
				// One that cannot be foreseen is shown again.
				u.Preview = append(u.Preview, slices.DeleteFunc(writes, func(w plan.Write) bool { return w.URL == "" })...)
				return plan.Verdict{Approved: true}, nil
			}
			run, err := succeeded(executeWith(ctx, config, p, reading.Reference, w.given(task)))
			if err != nil || run.ID == "" {
				return run, err
			}
			agent, err := restgpt.New(config)
			if err == nil {
				u.Undo, err = agent.Undo(ctx, run.ID, &restgpt.RunOptions{Approver: restgpt.ApproveAll})
			}
			return run, err
		})
		if u.Before, u.After = attempt.Before, attempt.After; err != nil {
			return errors.Join(errors.New(task.ID), err)
		}
		if u.Undo != nil {
			reporting.Lock()
			defer reporting.Unlock()
			report(u)
		}
		return nil
	})
}
