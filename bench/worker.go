package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// A worker does one job at a time, in an environment of its own that it starts when first needed.
type worker struct {
	suite *Suite
	env   *Environment
	// dirty says that the environment may have left its start state.
	dirty bool
	// truth is what the last snapshot holds under that key: what the seed knows and the API does not tell.
	truth any
	// resetCalls are the task file's, once they have been used.
	resetCalls judge.Calls
}

// errEnvironment marks an environment that cannot be started or restored, which no later task would survive.
var errEnvironment = errors.New("the environment failed")

// inParallel does jobs 0 to count-1, and stops at the first error.
func (s *Suite) inParallel(ctx context.Context, workers, count int, do func(ctx context.Context, w *worker, job int) error) error {
	if s.Start == nil {
		return fmt.Errorf("the suite %q has no Start", s.Name)
	}
	workers = min(cmp.Or(max(workers, 0), runtime.GOMAXPROCS(0)), cmp.Or(s.MaxWorkers, count), count)
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range workers {
		group.Go(func() (err error) {
			w := &worker{suite: s}
			defer func() {
				if !errors.Is(err, errEnvironment) {
					err = errors.Join(err, w.tidy(ctx))
				}
				if w.env != nil && w.env.Close != nil {
					err = errors.Join(err, w.env.Close())
				}
			}()
			for job := int(next.Add(1)) - 1; job < count && err == nil; job = int(next.Add(1)) - 1 {
				if err = ctx.Err(); err == nil {
					err = do(ctx, w, job)
				}
			}
			return err
		})
	}
	return group.Wait()
}

func (w *worker) start(ctx context.Context) (err error) {
	if w.env != nil {
		return nil
	}
	if w.env, err = w.suite.Start(ctx); err == nil && (w.env == nil || w.env.API.Spec == nil) {
		err = errors.New("the suite's Start gave no API document")
	}
	if err != nil {
		return fmt.Errorf("%w to start: %w", errEnvironment, err)
	}
	return nil
}

func (w *worker) canReset(task *Task) bool {
	return w.env.Reset != nil || task.check != nil && task.check.Reset != nil
}

// refresh leaves the environment in its start state, as far as it can be restored.
func (w *worker) refresh(ctx context.Context, task *Task) error {
	if err := w.start(ctx); err != nil || !w.canReset(task) {
		return err
	}
	if w.env.Reset == nil && w.resetCalls == nil {
		// A server that the bench did not start may be in any state.
		w.resetCalls, w.dirty = task.check.Reset, true
	}
	return w.reset(ctx)
}

func (w *worker) reset(ctx context.Context) (err error) {
	switch {
	case !w.dirty:
	case w.env.Reset != nil:
		err = w.env.Reset(ctx)
	default:
		_, err = succeeded(execute(ctx, w.problem(new(Task), true), w.resetCalls, nil))
	}
	if err != nil {
		return fmt.Errorf("%w to reset: %w", errEnvironment, err)
	}
	w.dirty = false
	return nil
}

// tidy undoes the last task's writes on a server that outlives the bench.
func (w *worker) tidy(ctx context.Context) error {
	if w.resetCalls != nil && ctx.Err() == nil {
		return w.reset(ctx)
	}
	return nil
}

func (w *worker) problem(task *Task, forReference bool) *Problem {
	p := &Problem{Request: task.Request, API: w.env.API, OtherAPIs: w.env.OtherAPIs, Document: w.env.Document, Now: w.env.Now, Approver: w.env.Approver}
	if forReference && w.env.ReferenceAPI != nil {
		p.API = *w.env.ReferenceAPI
	}
	if p.Now == nil {
		p.Now = time.Now
	}
	return p
}

func (w *worker) snapshot(ctx context.Context, task *Task) (any, error) {
	var state any
	switch {
	case task.check == nil:
		return nil, nil
	case w.env.Snapshot != nil:
		var err error
		if state, err = w.env.Snapshot(ctx); err != nil {
			return nil, fmt.Errorf("taking a snapshot: %w", err)
		}
	case task.check.Snapshot != nil:
		run, err := succeeded(execute(ctx, w.problem(task, true), task.check.Snapshot, nil))
		if err != nil {
			return nil, fmt.Errorf("taking a snapshot: %w", err)
		}
		facts := map[string]any{}
		for _, fact := range plan.Facts(run.Steps) {
			facts[fact.Name] = fact.Value
		}
		state = facts
	}
	return judge.AsData(state)
}

// attempt has solve do the task in a fresh environment, between two snapshots. The tap holds its traffic.
func (w *worker) attempt(ctx context.Context, task *Task, t *tap, solve func(context.Context, *Problem) (*trace.Run, error)) (a judge.Attempt, err error) {
	if err := w.refresh(ctx, task); err != nil {
		return a, err
	}
	if a.Before, err = w.snapshot(ctx, task); err != nil {
		return a, err
	}
	state, _ := a.Before.(map[string]any)
	w.truth = state["truth"]
	problem := w.problem(task, t.ofReference)
	remove, err := problem.supply(task.check)
	defer remove()
	if err != nil {
		return a, err
	}
	t.attach(&problem.API)
	a.Now, w.dirty = problem.Now(), true
	began := time.Now()
	a.Run, err = solve(ctx, problem)
	if err != nil && t.secrets.Text(err.Error()) != err.Error() {
		err = errors.New(t.secrets.Text(err.Error()))
	}
	if a.Run == nil {
		return a, cmp.Or(err, errors.New("the solver returned no run"))
	}
	a.Run.Version, a.Run.Request, a.Run.Answer = trace.Version, task.Request, t.secrets.Text(a.Run.Answer)
	a.Run.Seconds = cmp.Or(a.Run.Seconds, time.Since(began).Seconds())
	if len(a.Run.Calls) == 0 {
		a.Run.Calls = t.exchanges
	}
	if err != nil {
		return a, err
	}
	if a.Saved, err = problem.saved(); err != nil {
		return a, err
	}
	if a.After, err = w.snapshot(ctx, task); err != nil {
		return a, err
	}
	w.dirty = w.env.isStateful() || !reflect.DeepEqual(a.Before, a.After) ||
		slices.ContainsFunc(slices.Concat(a.Run.Calls, t.exchanges), func(e plan.Exchange) bool { return e.Write })
	return a, nil
}

// execute makes calls with no model. The values are facts to them.
func execute(ctx context.Context, p *Problem, calls []plan.Call, values map[string]any) (*trace.Run, error) {
	return executeWith(ctx, referenceConfig(p), p, calls, values)
}

func referenceConfig(p *Problem) restgpt.Config {
	// A reference is trusted, and must finish on a busy machine too.
	limits := restgpt.Limits{ProgramTime: time.Minute}
	return restgpt.Config{APIs: []restgpt.API{p.API}, Approver: p.Approver, Now: p.Now, Limits: limits, Stages: idleStages}
}

func executeWith(ctx context.Context, config restgpt.Config, p *Problem, calls []plan.Call, values map[string]any) (*trace.Run, error) {
	if len(calls) == 0 {
		return &trace.Run{Status: trace.Answered}, nil
	}
	agent, err := restgpt.New(config)
	if err != nil {
		return nil, err
	}
	// Its author has chosen how many pages each call reads.
	calls = slices.Clone(calls)
	for i := range calls {
		calls[i].FirstPage = !calls[i].AllPages
	}
	var given plan.Turn
	for _, name := range slices.Sorted(maps.Keys(values)) {
		given.Facts = append(given.Facts, plan.Fact{Name: name, Value: values[name]})
	}
	return agent.Execute(ctx, calls, &restgpt.RunOptions{Turns: []plan.Turn{given}, Given: p.Given, SaveDir: p.SaveDir})
}

// idleStages let an agent be made with no model. Execute asks no stage.
var idleStages = plan.Stages{
	Planner: func(context.Context, *plan.State) (plan.Decision, error) {
		return plan.Decision{}, errors.ErrUnsupported
	},
	Selector: func(context.Context, *plan.State) (plan.Selection, error) {
		return plan.Selection{}, errors.ErrUnsupported
	},
}

func succeeded(run *trace.Run, err error) (*trace.Run, error) {
	if err == nil && run.Status != trace.Answered {
		err = errors.New(run.Answer)
	}
	return run, err
}
