package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt/browser"
	"github.com/restgpt-go/restgpt/plan"
)

func (a *app) browseCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "browse --site URL [flags]",
		Short: "Drive a web site by hand, with no model",
		Long: `Drive a web site by hand. It prints the page's accessibility tree and a line ---, and again after each action.
Actions come from standard input, one a line:

  click [ID]     type [ID] [TEXT] [1 to press Enter, or 0]     select [ID] [OPTION]
  hover [ID]     press [KEY]     scroll [down or up]     wait [SECONDS]
  goto [URL]     go_back     go_forward     new_tab     tab_focus [INDEX]     close_tab
  stop [ANSWER]

Whatever the page sends that is not a read needs approval. If any is refused, the exit status is 3.`,
		Example: `  restgpt browse --site https://shop.example
  printf 'type [4] [kettle] [1]\nstop\n' | restgpt browse --site https://shop.example`,
		Args:        cobra.NoArgs,
		Annotations: showFlags(siteFlags, writeFlags),
		RunE:        func(cmd *cobra.Command, _ []string) error { return a.browse(cmd.Context()) },
	}
}

// A browsing is one use of browse.
type browsing struct {
	*app
	approver                      plan.Approver
	approvedRest, refused, failed bool
}

func (a *app) browse(ctx context.Context) error {
	switch {
	case a.site.address == "":
		return usagef("there is no site: give --site URL")
	case a.json:
		return usagef("browse prints text, so it takes no --json")
	}
	a.options.NoModel = true
	setup, err := a.load(ctx)
	if err != nil {
		return err
	}
	b := &browsing{app: a, approver: a.approver(setup)}
	if err := b.follow(ctx); err != nil {
		return err
	}
	switch {
	case b.refused:
		return exitStatus(exitNotDone)
	case b.failed:
		return exitStatus(exitFailed)
	}
	return nil
}

// follow shows the front page, and then makes the actions until one says stop or the input ends.
func (b *browsing) follow(ctx context.Context) error {
	for line := ""; ; {
		if err := b.act(ctx, line); err != nil {
			return err
		}
		var err error
		if line, err = b.ui.Prompt(ctx, "> "); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if verb, answer, _ := strings.Cut(line, "["); strings.EqualFold(strings.TrimSpace(verb), "stop") {
			if answer = strings.TrimSuffix(answer, "]"); answer == "" {
				return nil
			}
			return b.printText(answer)
		}
	}
}

func (b *browsing) act(ctx context.Context, line string) error {
	page, problem := b.site.opened.Act(ctx, line, b.approve)
	if page == nil {
		return problem
	}
	for _, group := range []struct {
		label string
		lines []string
	}{{"Sent ", page.Sent}, {"Unsent ", page.Unsent}, {"", page.Notes}, {"Tab ", page.Tabs}} {
		for _, text := range group.lines {
			b.ui.Note(group.label + text)
		}
	}
	// With --yes, only a write between actions goes unsent, and no one asked for that.
	b.refused = b.refused || len(page.Unsent) > 0 && (!b.options.Yes || b.site.ReadOnly) || errors.Is(problem, browser.ErrOffSite)
	if problem != nil {
		if line == "" {
			return problem
		}
		b.ui.Note(problem.Error())
		b.failed = b.failed || !b.ui.Interactive() // a person has seen the mistake, and a script has not
	}
	b.ui.Note(page.URL)
	return b.printText(strings.TrimPrefix(page.Tree+"\n---", "\n"))
}

func (b *browsing) approve(ctx context.Context, writes []plan.Write) (plan.Verdict, error) {
	if b.approvedRest {
		return plan.Verdict{Approved: true}, nil
	}
	verdict, err := b.approver(ctx, writes)
	b.approvedRest = verdict.Approved && verdict.Rest
	return verdict, err
}
