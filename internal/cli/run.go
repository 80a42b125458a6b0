package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run RECIPE [--input NAME=VALUE]... [flags]",
		Short: "Run a recipe on fresh data, with no model",
		Long: `Run a recipe that ask --save made, or that you wrote, with no model.
It uses the API that it was made for, unless flags name another. Its writes need approval, as any do.`,
		Example: `  restgpt ask --sandbox tmdb --save director.yaml "Who directed Inception?"
  restgpt run director.yaml --input title=Parasite
  restgpt run director.yaml --input title=Parasite --json | jq .result`,
		Annotations: showFlags(apiFlags, writeFlags, outputFlags, dataFlags),
		Args:        oneArg("a recipe's file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			var inputs map[string]string
			if err := parsePairs(cmd.Flags().Lookup("input"), &inputs); err != nil {
				return err
			}
			return a.runRecipe(cmd.Context(), args[0], inputs)
		},
	}
	cmd.Flags().StringArray("input", nil, "give the recipe an input, as `NAME=VALUE`; may be repeated")
	return cmd
}

func (a *app) runRecipe(ctx context.Context, path string, texts map[string]string) error {
	saved, err := recipe.Load(path)
	if err != nil {
		return err
	}
	inputs, err := saved.Inputs.Parse(texts)
	if err != nil {
		return usageError{err}
	}
	if err := a.adopt(saved, path); err != nil {
		return err
	}
	a.options.NoModel = !saved.NeedsModel()
	agent, setup, err := a.loadAgent(ctx)
	if err != nil {
		return err
	}
	for _, fact := range setup.Config.Given {
		if saved.Version > recipe.Version && !slices.ContainsFunc(saved.Inputs, func(input recipe.Input) bool { return input.Name == fact.Name }) {
			return usagef("--given: the recipe has no input %s: name the one to fill, as in --given NAME=FILE", fact.Name)
		}
	}
	a.ui.Event(trace.Event{Kind: trace.Planned, Step: 1, Text: "Follow the recipe " + saved.Name})
	run, err := saved.RunWith(ctx, agent, inputs, a.resultOptions(&restgpt.RunOptions{OnEvent: a.ui.Event}))
	if errors.Is(err, recipe.ErrInput) {
		return usageError{err}
	}
	if saved.Version == recipe.Version {
		run.Notices = append(run.Notices, saved.Notes()...)
	}
	a.ui.Summary(run)
	run.Notices = slices.Concat(setup.Notices, run.Notices)
	switch {
	case a.json || saved.Version == recipe.Version && a.data.format == "":
		err = errors.Join(err, a.printFacts(run))
	case run.Status == trace.Pending:
		a.printPending(run)
	case run.Status != trace.Failed:
		err = errors.Join(err, a.printOutcome(run))
	}
	a.hint(run)
	return cmp.Or(errors.Join(err, a.saveTrace(run)), exitFor(run))
}

func (a *app) printFacts(run *trace.Run) error {
	facts := plan.Facts(run.Steps)
	if run.Status != trace.Answered {
		facts = nil
	}
	if a.json {
		byName := map[string]any{}
		for _, fact := range facts {
			byName[fact.Name] = fact.Value
		}
		return a.printJSON(struct {
			*trace.Run
			Facts map[string]any `json:"facts"`
		}{run, byName})
	}
	if run.Status == trace.Limit {
		a.ui.Note(run.Answer)
	}
	for _, fact := range facts {
		value, err := encodeJSON(fact.Value, "")
		if err == nil {
			_, err = fmt.Fprintf(a.stdout, "%s = %s", fact.Name, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
