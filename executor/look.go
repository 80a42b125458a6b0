package executor

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/internal/effect"
	"github.com/restgpt-go/restgpt/internal/tape"
	"github.com/restgpt-go/restgpt/internal/wiretap"
	"github.com/restgpt-go/restgpt/plan"
)

// A look is a read of a write's target, made only for a preview, a journal or an undo.
type look struct {
	effect.Sight
	// tag is a strong ETag, or "".
	tag string
	// err is set only if the run must end.
	err error
}

// A target is what a write acts on.
type target struct {
	*effect.Effect
	api string
	// read is nil if the target cannot be read. Its key is "" then.
	read *caller.Request
	key  string
}

func (e *Executor) targetOf(api plan.API, request *caller.Request) target {
	if e.effects[api.Name] == nil {
		e.effects[api.Name] = effect.NewAPI(api.Spec)
	}
	return e.aim(api.Name, e.effects[api.Name].Of(request.Operation, request.Args))
}

func (e *Executor) aim(api string, of *effect.Effect) target {
	t := target{Effect: of, api: api}
	if of.Read != nil {
		if t.read, _ = e.clients[api].Prepare(of.Read.Operation, of.Read.Args); t.read != nil {
			t.key = tape.Hash(api, requestKey(t.read), of.Read.AllPages)
		}
	}
	return t
}

// These keep a preview from reading a huge list: to find one of its items, or to know them all before one is added.
const mostPagesToLook, mostPagesBeforeAdding = 50, 10

// look reads a target afresh.
func (j *job) look(parent context.Context, t target) look {
	if t.read == nil {
		return look{}
	}
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	pages, client := 0, j.step.clients[t.api]
	send, most := client.Send, mostPagesToLook
	if t.Creates() {
		most = mostPagesBeforeAdding
	}
	if t.Read.AllPages {
		send = client.SendAll
	}
	reply, err := send(wiretap.With(ctx, func(exchange plan.Exchange) {
		exchange.Check = true
		if j.listen(exchange); t.Read.AllPages {
			if pages++; pages >= most {
				cancel()
			}
		}
	}), t.read)
	switch {
	case parent.Err() != nil || isLimit(err):
		return look{err: cmp.Or(parent.Err(), err)}
	case err != nil:
		j.step.blind.Store(pages < most)
		return look{}
	}
	seen := look{Sight: sightOf(reply)}
	if tag := reply.Header.Get("ETag"); reply.OK() && strings.HasPrefix(tag, `"`) {
		seen.tag = tag
	}
	j.step.blind.Store(reply.Status >= http.StatusInternalServerError && reply.Status != http.StatusNotImplemented)
	return seen
}

func sightOf(reply *caller.Reply) effect.Sight {
	if !reply.OK() {
		return effect.Sight{Missing: reply.Status == http.StatusNotFound || reply.Status == http.StatusGone}
	}
	sight := effect.Sight{Found: true, Value: reply.Value, Items: reply.Items, Whole: !reply.More && reply.Partial == ""}
	if n := len(reply.Exchanges); n > 0 {
		sight.Censored = reply.Exchanges[n-1].ReplyBytes != len(reply.Body)
	}
	return sight
}

// lookAtAll reads side by side the targets that the step has not seen since it last wrote to them.
func (j *job) lookAtAll(ctx context.Context, targets []target) error {
	s := j.step
	var due []target
	for _, t := range targets {
		if s.looks[t.key] == nil {
			if s.looks[t.key] = new(look); t.read != nil {
				due = append(due, t)
			}
		}
	}
	var (
		group sync.WaitGroup
		done  atomic.Int64
	)
	s.blind.Store(false)
	for _, t := range due {
		s.slots <- struct{}{}
		into := s.looks[t.key]
		group.Go(func() {
			defer func() { <-s.slots }()
			// A server that is down is not tried, with all its retries, for every write.
			if !s.blind.Load() {
				*into = j.look(ctx, t)
			}
			if n := done.Add(1); len(due) >= longFanOut {
				j.progress("%d of %d compared", n, len(due))
			}
		})
	}
	group.Wait()
	for _, t := range due {
		if err := s.looks[t.key].err; err != nil {
			return err
		}
	}
	return ctx.Err()
}
