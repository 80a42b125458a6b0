package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// load turns the shared flags into a setup, and says on standard error what stands in for a model or a service.
func (a *app) load(ctx context.Context) (*config.Setup, error) {
	setup, err := a.loadWithSite(ctx)
	if err != nil {
		return nil, err
	}
	for _, notice := range setup.Notices {
		a.ui.Note(notice)
	}
	return setup, a.data.addTo(setup)
}

// loadAgent returns an agent whose writes and questions go to the terminal, if there is one.
func (a *app) loadAgent(ctx context.Context) (*restgpt.Agent, *config.Setup, error) {
	if err := checkWritable("--trace", a.tracePath); err != nil {
		return nil, nil, err
	}
	setup, err := a.load(ctx)
	if err != nil {
		return nil, nil, err
	}
	setup.Config.Approver = a.approver(setup)
	if err := a.keepJournals(setup); err != nil {
		return nil, nil, err
	}
	if a.ui.Interactive() {
		setup.Config.AskUser = a.ui.Ask
	}
	agent, err := restgpt.New(setup.Config)
	return agent, setup, err
}

func (a *app) approver(setup *config.Setup) plan.Approver {
	switch {
	case setup.Config.Approver != nil:
		return setup.Config.Approver
	case a.ui.Interactive():
		return a.ui.Approve
	}
	return func(_ context.Context, writes []plan.Write) (plan.Verdict, error) {
		for _, write := range writes {
			a.ui.Note(fmt.Sprintf("Not sent: %s %s", write.Method, write.URL))
		}
		a.ui.Note("There is no terminal on which to ask for approval. Pass --yes to approve every write.")
		return plan.Verdict{}, nil
	}
}

// checkWritable finds out before a run, rather than after it, that its result could not be kept.
func checkWritable(flag, path string) error {
	if path == "" {
		return nil
	}
	info, err := os.Lstat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening and closing it would end its reader
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return usagef("%s: cannot write %s (%w): name a file in a folder that you can write to", flag, path, errors.Unwrap(err))
	}
	file.Close()
	if isNew {
		return os.Remove(path)
	}
	return nil
}

// newRun is the record of something that no agent ran.
func newRun(request string, status trace.Status, answer string) *trace.Run {
	return &trace.Run{Version: trace.Version, Request: request, Status: status, Answer: answer, Calls: []plan.Exchange{}, Started: time.Now()}
}

func (a *app) saveTrace(run *trace.Run) error {
	if a.tracePath == "" {
		return nil
	}
	return run.Save(a.tracePath)
}

// exitFor returns the error that gives a run's exit status.
func exitFor(run *trace.Run) error {
	switch run.Status {
	case trace.Answered, trace.Pending:
		return nil
	case trace.Failed:
		return errors.New(run.Answer)
	}
	return exitStatus(exitNotDone)
}
