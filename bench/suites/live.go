package suites

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/openapi"
)

// goLive moves a RestBench suite from the sandbox to the real service.
func (s service) goLive(ctx context.Context, suite *bench.Suite, env bench.Environment, document []byte) (err error) {
	for i, task := range suite.Tasks {
		if task.Gold == nil {
			return fmt.Errorf("task %s has no solution, and a live run is scored on paths only", task.ID)
		}
		suite.Tasks[i] = bench.Task{ID: task.ID, Request: task.Request, Gold: task.Gold, Template: task.Template, Tags: task.Tags}
	}
	if env.API.Spec, err = openapi.Parse(document, nil); err != nil {
		return err
	}
	env.Document, env.API.Spec.Vocabulary = document, s.vocabulary
	if slices.ContainsFunc(env.API.Spec.Operations(), (*openapi.Operation).Writes) {
		suite.MaxWorkers = 1 // there is one account
	}
	// RestBench's document knows only TMDB's short key, and most users have its bearer token.
	if s.name == tmdbService.name && env.API.Credentials != nil {
		token, err := env.API.Credentials(ctx, openapi.SecurityScheme{Type: "http", Scheme: "bearer"})
		if err != nil {
			return err
		}
		if token != "" {
			header := http.Header{"Authorization": {"Bearer " + token}}
			maps.Copy(header, env.API.Header)
			env.API.Header, env.API.Credentials = header, nil
		}
	}
	suite.Name, suite.Version, suite.Live = suite.Name+" (live)", suite.Version+env.API.BaseURL, true
	suite.Notices = slices.DeleteFunc(suite.Notices, func(notice string) bool { return notice == sandboxNotice })
	suite.Start = func(context.Context) (*bench.Environment, error) { return new(env), nil }
	return nil
}
