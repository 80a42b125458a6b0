package executor

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/executor/internal/bind"
	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/retry"
	"github.com/restgpt-go/restgpt/internal/wiretap"
)

const (
	defaultWait  = 10 * time.Minute
	firstPause   = 200 * time.Millisecond
	longestPause = 15 * time.Second
)

// sendUntil sends a read until the call's Until holds of the reply.
func (j *job) sendUntil(ctx context.Context, p *part) (*caller.Reply, error) {
	reply, err := j.send(ctx, p.request)
	switch {
	case err != nil:
		return nil, err
	case isDeferred(reply):
		return j.follow(ctx, p, reply)
	case j.Call.Until == "":
		return reply, nil
	}
	return j.await(ctx, p, reply, func() (*caller.Reply, error) { return j.send(ctx, p.request) })
}

func isDeferred(reply *caller.Reply) bool {
	return reply.Status == http.StatusAccepted && reply.Header.Get("Location") != ""
}

// follow waits at the Location of a 202. The result has the first reply's headers, and the fields of both.
func (j *job) follow(ctx context.Context, p *part, accepted *caller.Reply) (*caller.Reply, error) {
	again := func() (*caller.Reply, error) {
		return j.client().Follow(wiretap.With(ctx, j.listen), p.request, accepted.Header.Get("Location"))
	}
	last, err := j.await(ctx, p, accepted, again)
	if err != nil || !last.OK() {
		return last, err
	}
	joined := *last
	joined.Header = last.Header.Clone()
	maps.Copy(joined.Header, accepted.Header)
	first, _ := accepted.Value.(map[string]any)
	if fields, ok := last.Value.(map[string]any); ok && first != nil {
		both := maps.Clone(first)
		maps.Copy(both, fields)
		joined.Value = both
	}
	return &joined, nil
}

// await asks again, with a growing pause or the one that the server names, until the work is done or a reply is a failure.
func (j *job) await(ctx context.Context, p *part, reply *caller.Reply, again func() (*caller.Reply, error)) (*caller.Reply, error) {
	limit, began := cmp.Or(j.step.opts.Wait, defaultWait), time.Now()
	for pause := firstPause; reply.OK(); pause = min(pause*3/2, longestPause) {
		if done, err := j.isDone(ctx, p, reply); done || err != nil {
			return reply, err
		}
		left, asked := limit-time.Since(began), retry.After(reply.Header)
		if left <= 0 || asked > left {
			return nil, limitReached("wait", fmt.Sprintf("%s was not ready within %v, and last said %s", j.op, limit, recap.Value(reply.Value, 200)))
		}
		j.progress("waited %v", time.Since(began).Round(time.Second))
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(min(max(pause, asked), left)):
		}
		var err error
		if reply, err = again(); err != nil {
			return nil, err
		}
	}
	return reply, nil
}

func (j *job) isDone(ctx context.Context, p *part, reply *caller.Reply) (bool, error) {
	if j.Call.Until == "" || isDeferred(reply) {
		return reply.Status != http.StatusAccepted, nil
	}
	use := usage.Of(j.Call.Until)
	results, err := j.step.jq.RunEach(ctx, j.Call.Until, j.binder.Scope.Variables(use), []jq.Case{j.caseOf(&part{item: p.item, reply: reply}, use)})
	if err == nil {
		err = results[0].Err
	}
	if err != nil {
		return false, bind.Hopeless("until: %v", err)
	}
	return slices.ContainsFunc(results[0].Values, bind.Truthy), nil
}
