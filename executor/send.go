package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/sync/errgroup"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
)

func (e *Executor) send(ctx context.Context, job *job) error {
	if job.Write {
		return e.write(ctx, job)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(e.opts.Parallel, 1))
	for _, part := range job.parts {
		group.Go(func() (err error) {
			part.reply, err = e.read(ctx, job, part.request)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return e.classify(err)
	}
	return dropFailedReads(job)
}

// read sends a read, unless the same one has been answered since the last write.
func (e *Executor) read(ctx context.Context, job *job, request *caller.Request) (*caller.Reply, error) {
	key := fmt.Sprint(job.Call.API, job.Call.AllPages, signature(request))
	e.mu.Lock()
	reply := e.reads[key]
	e.mu.Unlock()
	if reply != nil {
		return reply, nil
	}
	send := job.client.Send
	if job.Call.AllPages {
		send = job.client.SendAll
	}
	reply, err := send(ctx, request)
	if err == nil && succeeded(reply) {
		e.mu.Lock()
		e.reads[key] = reply
		e.mu.Unlock()
	}
	return reply, err
}

func signature(request *caller.Request) string {
	return fmt.Sprint(request.Method, request.URL, request.Header, string(request.Body))
}

func succeeded(reply *caller.Reply) bool { return reply.Status >= 200 && reply.Status < 300 }

// classify tells a reply that came but could not be used, which another call may avoid, from a server out of reach.
func (e *Executor) classify(err error) error {
	if errors.Is(err, caller.ErrUnknownOutcome) || errors.Is(err, ErrLimit) || len(e.exchanges) == 0 {
		return err
	}
	if last := e.exchanges[len(e.exchanges)-1]; last.Status != 0 && last.Error != "" {
		return hopeless("%v", err)
	}
	return err
}

// dropFailedReads lets a fan-out go on without the items whose read failed, and says that it is partial.
func dropFailedReads(job *job) error {
	var kept []*part
	var failure error
	for _, part := range job.parts {
		if succeeded(part.reply) {
			kept = append(kept, part)
		} else if failure == nil {
			failure = rejection(part.reply)
		}
	}
	if failure != nil && len(kept) == 0 {
		return failure
	}
	if failure != nil {
		job.partial = cmp.Or(job.partial, fmt.Sprintf("%d of %d look-ups failed, as in %v", len(job.parts)-len(kept), len(job.parts), failure))
	}
	job.parts = kept
	return nil
}

// rejection describes a reply outside 2xx. Only a complaint about the request itself is worth new arguments.
func rejection(reply *caller.Reply) error {
	problem := fmt.Sprintf("HTTP %d", reply.Status)
	if reply.Value != nil {
		problem += " " + recap.Value(reply.Value, 400)
	}
	if reply.Notice != "" {
		problem += "; " + reply.Notice
	}
	return &slip{problem, reply.Status == http.StatusBadRequest || reply.Status == http.StatusUnprocessableEntity}
}
