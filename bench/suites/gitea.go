package suites

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/arena/gitea"
	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/openapi"
)

func openGitea(ctx context.Context, _ *Options) (*bench.Suite, error) {
	tasks, err := ownTasks("gitea")
	if err != nil {
		return nil, err
	}
	arena, err := gitea.Open(ctx)
	if err != nil {
		return nil, err
	}
	var (
		parse   sync.Once
		spec    *openapi.Spec
		specErr error
	)
	start := func(ctx context.Context) (*bench.Environment, error) {
		server, err := arena.Start(ctx)
		if err != nil {
			return nil, err
		}
		parse.Do(func() { spec, specErr = openapi.Parse(server.Document(), nil) })
		if specErr != nil {
			return nil, errors.Join(fmt.Errorf("the document of Gitea: %w", specErr), server.Close())
		}
		return &bench.Environment{
			API:      restgpt.API{Name: "gitea", Spec: spec, BaseURL: server.URL + gitea.BasePath, Credentials: restgpt.Token(server.Token())},
			Document: server.Document(),
			Now:      nowInUTC,
			Approver: restgpt.ApproveAll,
			Reset:    func(context.Context) error { return server.Reset() },
			Snapshot: func(ctx context.Context) (any, error) { return server.Snapshot(ctx) },
			Close:    server.Close,
		}, nil
	}
	// The seeded world is part of this program.
	return &bench.Suite{Name: "gitea", Tasks: tasks, Version: buildid.Get() + " " + arena.Version, Start: start, Close: arena.Close}, nil
}

// nowInUTC is the clock of a real server, whose days and hours the judges read in UTC.
func nowInUTC() time.Time { return time.Now().UTC() }
