package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/bench/internal/judge"
)

// Options configure [Run].
type Options struct {
	// Out is the folder for each stage's files. Work that is stored there is not done again
	// while its inputs are unchanged, so a run that was killed resumes. With none, nothing is kept.
	Out string
	// Reuse keeps a solver's stored runs even though its version or the suite's has changed.
	Reuse bool
	// Workers is how many tasks run at once. The default is one for each CPU.
	Workers int
	// Trials is how many times each task is run. The default is 1.
	Trials int
	// Metrics are reported beside the usual figures.
	Metrics []Metric
	// Reporters are given the finished report.
	Reporters []Reporter
	// Progress, if set, is told after each run how many are done. Its calls never overlap.
	Progress func(done, total int)
}

// Run scores a solver on a suite, in four stages. Data runs the reference solutions, infer runs the
// solver, metrics judges its runs, and report adds them up. opts may be nil.
//
// A task that the harness could not run is counted in [Figures.Errors], and is no error here.
func Run(ctx context.Context, suite *Suite, solver Solver, opts *Options) (*Report, error) {
	p := &pipeline{suite: suite, solver: solver, Options: *cmp.Or(opts, new(Options))}
	p.store, p.Trials = store(p.Out), max(p.Trials, 1)
	if solver.Solve == nil {
		return nil, fmt.Errorf("the solver %q has no Solve", solver.Name)
	}
	for _, metric := range p.Metrics {
		if metric.Name == "" || metric.Value == nil {
			return nil, fmt.Errorf("the metric %q needs both a Name and a Value", metric.Name)
		}
	}
	if err := cmp.Or(checkTasks(suite.Tasks), p.store.prepare(), p.plan()); err != nil {
		return nil, err
	}
	err := suite.inParallel(ctx, p.Workers, len(p.jobs), func(ctx context.Context, w *worker, i int) error {
		return p.do(ctx, w, &p.jobs[i])
	})
	if err != nil {
		return nil, err
	}
	results, err := p.metrics(ctx)
	if err != nil {
		return nil, err
	}
	return p.report(results)
}

// A pipeline is one use of Run.
type pipeline struct {
	suite  *Suite
	solver Solver
	Options
	store store
	jobs  []job

	mu          sync.Mutex
	done        int
	errorsInRow int
}

// A job is one trial of one task.
type job struct {
	*taskData
	trial int
	// run is nil until it is loaded or made.
	run *storedRun
}

// taskData is the data stage of one task, which its trials share.
type taskData struct {
	task     *Task
	once     sync.Once
	standard *standard
	err      error
}

// plan lists the jobs, with whatever is stored for them.
func (p *pipeline) plan() error {
	for i := range p.suite.Tasks {
		data := &taskData{task: &p.suite.Tasks[i]}
		var stored storedData
		if err := p.store.read(dataFile(data.task), &stored); err != nil {
			return err
		}
		if stored.Key == p.dataKey(data.task) {
			data.standard = stored.Standard
		}
		for trial := 1; trial <= p.Trials; trial++ {
			j, run := job{taskData: data, trial: trial}, new(storedRun)
			if err := p.store.read(runFile(data.task, trial), run); err != nil {
				return err
			}
			if was, now := run.Bench, p.stamp(&j); run.Run != nil && was.Error == "" && was.Key == now.Key && (p.Reuse || was.Versions == now.Versions) {
				j.run = run
			} else if p.suite.Live {
				data.standard = nil
			}
			p.jobs = append(p.jobs, j)
		}
	}
	return nil
}

func (p *pipeline) dataKey(task *Task) string {
	return hash(buildid.Get(), p.suite.Name, p.suite.Version, task, task.check)
}

func (p *pipeline) stamp(j *job) runStamp {
	var snapshot judge.Calls
	if j.task.check != nil {
		snapshot = j.task.check.Snapshot
	}
	return runStamp{
		Key:      hash(p.suite.Name, j.task.Request, j.task.check != nil, snapshot, p.solver.Name, j.trial),
		Versions: hash(p.suite.Version, p.solver.Version),
	}
}

// do takes one job through the data and infer stages. They share a worker, since an environment may be slow to start.
func (p *pipeline) do(ctx context.Context, w *worker, j *job) error {
	var saveErr error
	j.once.Do(func() {
		if j.standard != nil {
			return
		}
		if j.standard, j.err = w.makeStandard(ctx, j.task); j.err == nil {
			saveErr = p.store.write(dataFile(j.task), storedData{Version: formatVersion, Key: p.dataKey(j.task), Task: j.task, Standard: j.standard})
		}
	})
	if err := cmp.Or(saveErr, fatal(ctx, j.err)); err != nil {
		return err
	}
	if j.err == nil && j.run == nil {
		if err := p.infer(ctx, w, j); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done++; p.Progress != nil {
		p.Progress(p.done, len(p.jobs))
	}
	return nil
}

// fatal returns err if no other task could succeed after it.
func fatal(ctx context.Context, err error) error {
	if errors.Is(err, errEnvironment) {
		return err
	}
	if err != nil {
		return ctx.Err()
	}
	return nil
}

// maxErrorsInRow spares the wait for every task to find that the model is out of reach.
const maxErrorsInRow = 10

var errNotTried = fmt.Errorf("not tried, after %d errors in a row", maxErrorsInRow)

func (p *pipeline) infer(ctx context.Context, w *worker, j *job) error {
	p.mu.Lock()
	givenUp := p.errorsInRow >= maxErrorsInRow
	p.mu.Unlock()
	if givenUp {
		j.run = newStoredRun(p.stamp(j), j.task, judge.Attempt{}, errNotTried)
		return nil
	}
	t := new(tap)
	attempt, err := w.attempt(ctx, j.task, t, p.solver.Solve)
	if outage := t.outage(); err == nil && outage != nil {
		// A run that passed in spite of it stands, and so does one that did harm.
		if unwanted, failure := judge.Judge(ctx, j.standard.Readings, attempt); j.standard.Readings == nil || failure != nil && !unwanted {
			err = outage
		}
	}
	// A solver may take an interruption for an ordinary failure.
	if stop := cmp.Or(ctx.Err(), fatal(ctx, err)); stop != nil {
		return stop
	}
	p.mu.Lock()
	if p.errorsInRow++; err == nil {
		p.errorsInRow = 0
	}
	p.mu.Unlock()
	j.run = newStoredRun(p.stamp(j), j.task, attempt, err)
	return p.store.write(runFile(j.task, j.trial), j.run)
}
