package cli

import (
	"io"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt/internal/cli/mcp"
	"github.com/restgpt-go/restgpt/trace"
)

func (a *app) mcpCommand() *cobra.Command {
	var approvalWait time.Duration
	cmd := &cobra.Command{
		Use:   "mcp [flags]",
		Short: "Serve the API to an MCP host, on standard input and output",
		Long: `Serve the Model Context Protocol on standard input and output, with the tools ask, search_operations, call and run_calls,
and one for each recipe of --recipes.
The host's user is asked before each write. A host that cannot ask, or whose user is slow to answer, gets a preview
and the run's id, for restgpt resume.`,
		Example: `  restgpt mcp --sandbox tmdb

  # In the host's configuration
  {"mcpServers": {"films": {"command": "restgpt", "args": ["mcp", "--sandbox", "tmdb"]}}}`,
		Args:        cobra.NoArgs,
		Annotations: showFlags(apiFlags, modelFlags, writeFlags),
		RunE: func(cmd *cobra.Command, _ []string) error {
			setup, err := a.load(cmd.Context())
			if err != nil {
				return err
			}
			if err := a.keepJournals(setup); err != nil {
				return err
			}
			book, err := a.book(setup)
			if err != nil {
				return err
			}
			return mcp.Serve(cmd.Context(), setup.Config, &mcp.Options{
				Transport: &sdk.IOTransport{Reader: io.NopCloser(a.stdin), Writer: unclosed{a.stdout}},
				Version:   version(), Notices: setup.Notices, Recipes: book, ApprovalWait: approvalWait,
				// A host that has gone cannot be told what its run changed, so its log is told too.
				OnFinish: func(run *trace.Run) {
					a.logChanges(run)
					if err := a.saveTrace(run); err != nil {
						a.ui.Note(err.Error())
					}
				},
			})
		},
	}
	// Some hosts cancel a call after a minute.
	cmd.Flags().DurationVar(&approvalWait, "approval-wait", 50*time.Second, "leave writes pending if they are not approved within this `DURATION` of a call; 0 waits on")
	return cmd
}

// logChanges tells the terminal of a run that someone elsewhere began, if it changed anything or waits to.
func (a *app) logChanges(run *trace.Run) {
	if len(run.Changes()) > 0 || run.Status == trace.Pending {
		a.ui.Summary(run)
		a.hint(run)
	}
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
