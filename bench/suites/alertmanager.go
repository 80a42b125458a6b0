package suites

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/arena/alertmanager"
	"github.com/restgpt-go/restgpt/bench/internal/buildid"
	"github.com/restgpt-go/restgpt/openapi"
)

const (
	alertmanagerURL = "https://raw.githubusercontent.com/prometheus/alertmanager/68fb2d5759b3a92c0bb2a1a13d4ef7ff5b06256d/api/v2/openapi.yaml"
	alertmanagerSum = "da782cf7fa5e139e089922911fa213879d99d36ab9879bbb828707a3205d1146"
)

func openAlertmanager(ctx context.Context, opts *Options) (*bench.Suite, error) {
	tasks, err := ownTasks("alertmanager")
	if err != nil {
		return nil, err
	}
	arena, err := alertmanager.Open(ctx)
	if err != nil {
		return nil, err
	}
	document, err := alertmanagerDocument(ctx, opts.Spec)
	if err != nil {
		return nil, fmt.Errorf("%w\nAlertmanager does not serve its document: name a copy of api/v2/openapi.yaml from github.com/prometheus/alertmanager with --spec", err)
	}
	spec, err := openapi.Parse(document, nil)
	if err == nil {
		_, _, err = spec.Find("POST /silences")
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not Alertmanager's document: %w", opts.Spec, err)
	}
	start := func(ctx context.Context) (*bench.Environment, error) {
		server, err := arena.Start(ctx)
		if err != nil {
			return nil, err
		}
		env := &bench.Environment{
			API:      restgpt.API{Name: "alertmanager", Spec: spec, BaseURL: server.BaseURL},
			Document: document,
			Now:      nowInUTC,
			Approver: restgpt.ApproveAll,
			Snapshot: func(ctx context.Context) (any, error) { return server.Snapshot(ctx) },
			Close:    server.Close,
		}
		env.Reset = func(ctx context.Context) error {
			err := server.Reset(ctx)
			env.API.BaseURL = server.BaseURL
			return err
		}
		return env, nil
	}
	version := fmt.Sprintf("%s %x %s", buildid.Get(), sha256.Sum256(document), arena.Version)
	return &bench.Suite{Name: "alertmanager", Tasks: tasks, Version: version, Start: start}, nil
}

func alertmanagerDocument(ctx context.Context, location string) (_ []byte, err error) {
	if strings.HasPrefix(location, "http://") || strings.HasPrefix(location, "https://") {
		return fetch(ctx, location)
	}
	if location == "" {
		if location, err = download(ctx, alertmanagerURL, alertmanagerSum); err != nil {
			return nil, err
		}
	}
	return os.ReadFile(location)
}
