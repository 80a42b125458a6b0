// Package baseline has solvers to compare the agent with: the plain tool loop, the paper's ablations,
// and any program that can be started from a shell.
//
// The loop and the ablations are the agent with other stages, so requests are checked and sent, and usage
// is counted, by the same code.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
)

// Options adjust a baseline.
type Options struct {
	// ReplyBytes is how much of each reply the plain loop's model sees. The default is 16,000.
	ReplyBytes int
}

// Names returns the names that [Open] knows.
func Names() []string { return []string{"loop", "no-parser", "plan-once"} }

// Open returns a baseline that uses the config's Model. opts may be nil.
//
//   - "loop" is a plain agent with two tools, search and call, any number of them a turn, and a transcript of cut replies.
//   - "no-parser" is the agent with no programs: the planner reads whole replies, cut to fit its prompt.
//   - "plan-once" is the agent with no feedback: one sub-task, and then the answer.
func Open(name string, config restgpt.Config, opts *Options) (bench.Solver, error) {
	replyBytes := cmp.Or(cmp.Or(opts, new(Options)).ReplyBytes, 16_000)
	switch name {
	case "loop":
		config = plainLoop(config, replyBytes)
	case "no-parser":
		config = withoutParser(config)
	case "plan-once":
		config = planOnce(config)
	default:
		return bench.Solver{}, fmt.Errorf("there is no baseline %q: choose one of %s", name, strings.Join(Names(), ", "))
	}
	if config.Model == nil {
		return bench.Solver{}, fmt.Errorf("the baseline %s needs a model, and cannot use the built-in engine", name)
	}
	if replyBytes < 0 {
		return bench.Solver{}, errors.New("ReplyBytes is negative: give a positive number, or zero for the default")
	}
	solver := bench.Agent(name, config)
	solver.Version += fmt.Sprint(" ", name, " ", replyBytes)
	return solver, nil
}
