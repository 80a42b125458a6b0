package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/internal/prompt"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// replyTimeout bounds the wait for an API that has no HTTP client of its own.
const replyTimeout = time.Minute

// A Solver is an agent to be scored.
type Solver struct {
	// Name labels the report.
	Name string
	// Version identifies all else that shapes its runs: code, prompts, model and settings.
	// Stored runs of another version are made again. Keep secrets out of Name; only a hash of Version is stored.
	Version string
	// Solve does one task, and is called concurrently. The run needs a Status, with an Answer or a
	// Reason. If it has no Calls, those made through the problem's HTTP client are filled in.
	// An error is the harness's fault and not a wrong answer: the task is tried again on the next run.
	Solve func(ctx context.Context, problem *Problem) (*trace.Run, error)
}

// A Problem is all that a solver is told about a task.
type Problem struct {
	Request string
	// API always has an HTTPClient, which may be the only way to reach it.
	API restgpt.API
	// OtherAPIs may be used as well.
	OtherAPIs []restgpt.API
	Document  []byte
	Now       func() time.Time
	// Approver must be asked before any write.
	Approver plan.Approver
	// Given, SaveDir and ResultSchema are as in [restgpt.RunOptions]. Most tasks have none.
	Given        []plan.Fact
	SaveDir      string
	ResultSchema string
}

// Agent returns the solver that is a restgpt agent. Each task's environment supplies its API, clock and approver.
// Its version covers restgpt's code and prompts, the house rules and the limits, so let the name tell models apart.
func Agent(name string, config restgpt.Config) Solver {
	return Solver{Name: name, Version: fmt.Sprintf("%s %q %+v", buildid.Get(), config.Instructions, config.Limits), Solve: func(ctx context.Context, p *Problem) (*trace.Run, error) {
		config := config
		config.APIs, config.Now, config.Approver = append([]restgpt.API{p.API}, p.OtherAPIs...), p.Now, p.Approver
		agent, err := restgpt.New(config)
		if err != nil {
			return nil, err
		}
		run, err := agent.Run(ctx, p.Request, &restgpt.RunOptions{Given: p.Given, SaveDir: p.SaveDir, ResultSchema: p.ResultSchema})
		if errors.Is(err, prompt.ErrUnusable) {
			return run, nil // a model that talks nonsense has failed the task
		}
		return run, err
	}}
}
