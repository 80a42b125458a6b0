package recipe

import (
	"cmp"
	"context"
	"maps"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/trace"
)

const memoKey = "recipe"

// remember has a run's journal keep the recipe.
func (r *Recipe) remember(opts *restgpt.RunOptions) {
	if text, err := r.YAML(); err == nil {
		memo := map[string]string{memoKey: string(text)}
		maps.Copy(memo, opts.Memo)
		opts.Memo = memo
	}
}

// Resume is [restgpt.Agent.Resume] for any run. If the run is a recipe's, its later steps are held to that recipe still.
func Resume(ctx context.Context, agent *restgpt.Agent, of *journal.Summary, opts *restgpt.RunOptions) (*trace.Run, error) {
	own := *cmp.Or(opts, new(restgpt.RunOptions))
	a := &attempt{agent: agent}
	if text := of.Memo[memoKey]; text != "" {
		var err error
		if a.Recipe, err = Parse([]byte(text)); err == nil {
			a.calls, a.firstWrite, err = a.callsFor(agent.APIs())
		}
		if err != nil {
			return &trace.Run{Version: trace.Version, ID: of.ID, Request: of.Request, Status: trace.Failed, Answer: err.Error()}, err
		}
		own.Script = a.script()
	}
	run, err := agent.Resume(ctx, of.ID, &own)
	run.Notices = append(run.Notices, a.notices...)
	return run, err
}

func (a *attempt) script() *restgpt.Script {
	return &restgpt.Script{Recipe: a.Name, Answer: a.Answer, MaxWrites: a.MaxWrites, Check: a.inspect}
}
