// Command reuse measures recipes on one of the project's suites.
//
//	reuse save  [flags]       saves each template that has several values from its first, and then does score
//	reuse score [flags]       runs those recipes on the templates' other values, with no model
//	reuse match [flags] FILE  puts requests to the recipes; each line is {"suite", "kind", "request", "recipe", "inputs"}
//
// docs/recipes.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/suites"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/trace"
)

// A study is one suite, and the folder of its recipes.
type study struct {
	suite   *bench.Suite
	folder  string
	config  restgpt.Config
	workers int
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	options, s := config.Options{NoAPI: true}, &study{}
	name := flag.String("suite", "tmdb", "the suite")
	folder := flag.String("recipes", "recipes", "the folder that has a folder of recipes for each suite")
	flag.StringVar(&options.Model, "model", "builtin", "the model")
	flag.StringVar(&options.ModelURL, "model-url", "", "its URL")
	flag.DurationVar(&options.ModelTimeout, "model-timeout", 0, "the longest wait for one reply")
	flag.IntVar(&s.workers, "workers", 4, "how many tasks run at once")
	if len(os.Args) < 2 || flag.CommandLine.Parse(os.Args[2:]) != nil || !slices.Contains([]string{"save", "score", "match"}, os.Args[1]) {
		return errors.New("usage: reuse save|score|match [flags] [FILE]")
	}
	setup, err := config.Load(ctx, &options)
	if err != nil {
		return err
	}
	if s.suite, err = suites.Open(ctx, *name, nil); err != nil {
		return err
	}
	if s.suite.Close != nil {
		defer func() { _ = s.suite.Close() }() // the figures are out by then
	}
	s.config, s.folder = setup.Config, filepath.Join(*folder, *name)
	switch os.Args[1] {
	case "match":
		return s.match(ctx, flag.Arg(0))
	case "save":
		if err := s.save(ctx); err != nil {
			return err
		}
	}
	return s.score(ctx)
}

// solve gives each task an agent in a fresh environment. A run that breaks off is a result like any other.
func (s *study) solve(ctx context.Context, tasks []bench.Task, do func(context.Context, *restgpt.Agent, int) *trace.Run) ([]bench.Result, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	suite := *s.suite
	suite.Tasks, suite.Close = tasks, nil
	report, err := bench.Run(ctx, &suite, bench.Solver{Name: "recipes", Solve: func(ctx context.Context, p *bench.Problem) (*trace.Run, error) {
		config := s.config
		config.APIs, config.Now, config.Approver = []restgpt.API{p.API}, p.Now, p.Approver
		agent, err := restgpt.New(config)
		if err != nil {
			return nil, err
		}
		return do(ctx, agent, slices.IndexFunc(tasks, func(task bench.Task) bool { return task.Request == p.Request })), nil
	}}, &bench.Options{Workers: s.workers})
	if err != nil {
		return nil, err
	}
	for _, result := range report.Results {
		if result.Run == nil {
			return nil, fmt.Errorf("%s was not run: %s%s", result.ID, result.Error, result.Why)
		}
	}
	return report.Results, nil
}

// A tally counts outcomes, and prints each as it comes.
type tally map[string]int

func (t tally) add(outcome, id, detail string) {
	t[outcome]++
	fmt.Printf("%-28s %-24s %.300s\n", outcome, id, detail)
}
