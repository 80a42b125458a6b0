package suites

import (
	"context"
	"errors"
	"fmt"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/arena/kinto"
	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/openapi"
)

// kintoOverrides add what Kinto's manual says and its document leaves out, as a user would.
var kintoOverrides = []openapi.Override{
	{Auth: "basic"},
	{
		Operations: []string{"GET /buckets/{bucket_id}/collections/{collection_id}/records", "DELETE /buckets/{bucket_id}/collections/{collection_id}/records"},
		OtherQuery: "Filters on the records' fields: FIELD=value, or the field's name after not_, lt_, gt_, min_, max_, in_ (values with commas between), like_ or has_.",
	},
}

func openKinto(ctx context.Context, _ *Options) (*bench.Suite, error) {
	tasks, err := ownTasks("kinto")
	if err != nil {
		return nil, err
	}
	arena, err := kinto.Open(ctx)
	if err != nil {
		return nil, err
	}
	spec, err := openapi.Parse(arena.Document, nil)
	if err == nil {
		spec, err = spec.Override(kintoOverrides...)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the document of Kinto: %w", err), arena.Close())
	}
	start := func(ctx context.Context) (*bench.Environment, error) {
		server, err := arena.Start(ctx)
		if err != nil {
			return nil, err
		}
		env := &bench.Environment{
			API:      restgpt.API{Name: "kinto", Spec: spec, BaseURL: server.BaseURL(), Credentials: restgpt.Token(kinto.Login)},
			Document: arena.Document,
			Now:      nowInUTC,
			Approver: restgpt.ApproveAll,
			Snapshot: func(ctx context.Context) (any, error) { return server.Snapshot(ctx) },
			Close:    server.Close,
		}
		env.Reset = func(ctx context.Context) error {
			err := server.Reset(ctx)
			env.API.BaseURL = server.BaseURL()
			return err
		}
		return env, nil
	}
	return &bench.Suite{Name: "kinto", Tasks: tasks, Version: buildid.Get() + " " + arena.Version, Start: start, Close: arena.Close}, nil
}
