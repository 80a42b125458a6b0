package suites

import (
	"context"
	"errors"
	"fmt"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/arena/mailpit"
	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/openapi"
)

func openMailpit(ctx context.Context, _ *Options) (*bench.Suite, error) {
	tasks, err := ownTasks("mailpit")
	if err != nil {
		return nil, err
	}
	arena, err := mailpit.Open(ctx)
	if err != nil {
		return nil, err
	}
	spec, err := openapi.Parse(arena.Document, nil)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the document of Mailpit: %w", err), arena.Close())
	}
	start := func(ctx context.Context) (*bench.Environment, error) {
		server, err := arena.Start(ctx)
		if err != nil {
			return nil, err
		}
		return &bench.Environment{
			API:      restgpt.API{Name: "mailpit", Spec: spec, BaseURL: server.URL},
			Document: arena.Document,
			Now:      nowInUTC,
			Approver: restgpt.ApproveAll,
			Reset:    func(context.Context) error { return server.Reset() },
			Snapshot: func(ctx context.Context) (any, error) { return server.Snapshot(ctx) },
			Close:    server.Close,
		}, nil
	}
	return &bench.Suite{Name: "mailpit", Tasks: tasks, Version: buildid.Get() + " " + arena.Version, Start: start, Close: arena.Close}, nil
}
