package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt/console"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show TRACE|ID [flags]",
		Short: "Print a saved run",
		Long:  "Print a run that --trace saved, or one that has a journal. With -v, also print each call's arguments, program and reply.",
		Example: `  restgpt ask --sandbox tmdb --trace run.json "Who directed Inception?"
  restgpt show -v run.json`,
		Args: oneArg("a file that --trace saved, or a run's id"),
		RunE: func(_ *cobra.Command, args []string) error {
			run, err := trace.Load(args[0])
			if errors.Is(err, fs.ErrNotExist) {
				if summary, noJournal := readJournal(args[0]); noJournal == nil {
					run, err = summary.Run, nil
				}
			}
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(run)
			}
			if a.data.format != "" {
				return a.printOutcome(run)
			}
			return a.show(run)
		},
	}
}

// show plays a run back to a console on standard output, since here the steps are the result.
func (a *app) show(run *trace.Run) error {
	if err := a.printText("Request: " + run.Request + "\n"); err != nil {
		return err
	}
	page := console.New(nil, a.stdout.Writer)
	for i, step := range run.Steps {
		if step.Question != "" {
			page.Note("? " + step.Question + "\n> " + step.Reply)
			continue
		}
		page.Event(trace.Event{Kind: trace.Planned, Step: i + 1, Text: step.Subtask})
		for _, result := range step.Results {
			a.showResult(page, result)
		}
		if step.Problem != "" {
			page.Event(trace.Event{Kind: trace.Stumbled, Text: step.Problem})
		}
	}
	if len(run.Steps) == 0 {
		a.showResult(page, plan.Result{Exchanges: run.Calls})
	}
	if run.Status == trace.Pending {
		a.printPending(run)
	}
	page.Summary(run)
	return a.printOutcome(run)
}

func (a *app) showResult(page *console.Console, result plan.Result) {
	detail := func(label, text string) {
		if a.verbose && text != "" {
			fmt.Fprintf(page, "     %s: %s\n", label, clip.Line(text, 4000))
		}
	}
	for _, repair := range result.Repairs {
		page.Event(trace.Event{Kind: trace.Repaired, Text: repair})
	}
	for i, exchange := range result.Exchanges {
		page.Event(trace.Event{Kind: trace.Sent, Exchange: &exchange})
		if i == 0 {
			detail("each", result.Call.Each)
			detail("args", result.Call.Args)
			detail("body", exchange.Body)
			detail("reply", clip.Line(exchange.Reply, 300))
		}
	}
	detail("program", result.Call.Program)
	if result.Fact != nil {
		page.Event(trace.Event{Kind: trace.Parsed, Fact: result.Fact})
	} else if result.Error != "" {
		page.Event(trace.Event{Kind: trace.Stumbled, Text: result.Error})
	}
}
