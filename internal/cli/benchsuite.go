package cli

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/suites"
	"github.com/restgpt-go/restgpt/bench/suites/sites"
	"github.com/restgpt-go/restgpt/config"
)

const restBenchPrefix = "restbench-"

// suiteFlags choose the tasks, and where they are done.
type suiteFlags struct {
	name, data, tasks string
	only              []string
	workers           int
	live              bool
}

func suiteNames() []string { return slices.Concat(suites.Names(), sites.Names()) }

func (f *suiteFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.name, "suite", "", "the suite's `NAME`: "+strings.Join(suiteNames(), ", "))
	flags.StringVar(&f.tasks, "tasks", "", "take the tasks from `FILE`; with --spec or --api in place of --suite, they run on your own API")
	flags.StringVar(&f.data, "data", "", "the `DIR` of RestBench's four files (RESTBENCH_DATA); without it they are downloaded once")
	flags.BoolVar(&f.live, "live", false, "run a RestBench suite on the real service, for paths only")
	flags.StringSliceVar(&f.only, "only", nil, "keep only these `TASKS`: indexes from 0, ranges, ids, templates or tags, as in 0-9,42")
	flags.IntVar(&f.workers, "workers", 0, "do `N` tasks at once (the default is one for each CPU)")
	_ = cmd.RegisterFlagCompletionFunc("suite", cobra.FixedCompletions(suiteNames(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func readTasks(path string) ([]bench.Task, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	tasks, err := bench.ParseTasks(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return tasks, nil
}

// openSuite returns a suite whose Close is set, and the setup that holds the model.
func (a *app) openSuite(ctx context.Context, f *suiteFlags) (suite *bench.Suite, setup *config.Setup, err error) {
	if err := a.checkSuiteFlags(f); err != nil {
		return nil, nil, err
	}
	var tasks []bench.Task
	if f.tasks != "" {
		if tasks, err = readTasks(f.tasks); err != nil {
			return nil, nil, err
		}
	}
	if a.options.NoAPI = f.name != "" && !f.live; f.live {
		a.options.APIs = []string{strings.TrimPrefix(f.name, restBenchPrefix)}
	}
	if setup, err = a.load(ctx); err != nil {
		return nil, nil, err
	}
	if f.name == "" {
		suite, err = a.ownSuite(filepath.Base(f.tasks), tasks, setup)
	} else {
		opts := &suites.Options{Data: cmp.Or(f.data, os.Getenv("RESTBENCH_DATA")), Spec: a.options.Spec, Tasks: tasks}
		if f.live {
			opts.Live = &bench.Environment{API: setup.Config.APIs[0], Approver: a.approver(setup)}
		}
		open := suites.Open
		if slices.Contains(sites.Names(), f.name) {
			open = sites.Open
		}
		suite, err = open(ctx, f.name, opts)
	}
	if err != nil {
		return nil, nil, err
	}
	if suite.MaxWorkers > 0 && f.workers > suite.MaxWorkers {
		a.ui.Note(fmt.Sprintf("Using --workers %d, since tasks that write to one server would spoil each other.", suite.MaxWorkers))
	}
	if f.only != nil {
		if suite.Tasks, err = bench.Pick(suite.Tasks, f.only...); err != nil {
			_ = suite.Close() // already failing
			return nil, nil, usagef("--only: %w", err)
		}
	}
	return suite, setup, nil
}

func (a *app) checkSuiteFlags(f *suiteFlags) error {
	names := strings.Join(suiteNames(), ", ")
	switch o := &a.options; {
	case f.workers < 0:
		return usagef("--workers must be at least 1")
	case f.name == "" && f.tasks == "":
		return usagef("give --suite with one of %s; or --tasks FILE with --spec or --api", names)
	case f.live && !strings.HasPrefix(f.name, restBenchPrefix):
		return usagef("--live is for --suite restbench-tmdb and restbench-spotify")
	case f.name == "":
		return nil
	case !slices.Contains(suiteNames(), f.name):
		return usagef("there is no suite called %q: choose from %s", f.name, names)
	case o.Spec != "" && (strings.HasSuffix(f.name, "tmdb") || strings.HasSuffix(f.name, "spotify")):
		return usagef("the suite %s brings its own document: drop --spec, or else drop --suite and give --tasks", f.name)
	case o.BaseURL != "" && !f.live || len(o.APIs)+len(o.Sandboxes) > 0:
		return usagef("a suite brings its own API: drop --base-url, --api and --sandbox, or else drop --suite and give --tasks")
	}
	return nil
}

// ownSuite runs tasks on the API that the shared flags describe.
func (a *app) ownSuite(name string, tasks []bench.Task, setup *config.Setup) (*bench.Suite, error) {
	if len(setup.Config.APIs) != 1 {
		return nil, usagef("a bench runs on one API, and %d are chosen", len(setup.Config.APIs))
	}
	api := setup.Config.APIs[0]
	document := localDocument(a.options.Spec)
	env := bench.Environment{API: api, Document: document, Approver: a.approver(setup)}
	suite := &bench.Suite{
		Name: name, Tasks: tasks, Live: true,
		Version: fmt.Sprint(api.BaseURL, api.ServerVariables, api.Spec.Operations(), string(document)),
		Start:   func(context.Context) (*bench.Environment, error) { return new(env), nil },
		Close:   func() error { return nil },
	}
	// Tasks that write to the one server would spoil each other.
	if !a.options.Filter.ReadOnly && (a.options.Yes || a.ui.Interactive()) {
		suite.MaxWorkers = 1
	}
	return suite, nil
}

// localDocument returns a document's text, or nil if it is not a file.
func localDocument(location string) []byte {
	data, _ := os.ReadFile(location) // a fault in the file was reported when it was loaded
	if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		data, _ = io.ReadAll(unzipped)
	}
	return data
}
