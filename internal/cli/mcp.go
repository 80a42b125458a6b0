package cli

import (
	"io"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt/internal/cli/mcp"
	"github.com/restgpt-go/restgpt/trace"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp [flags]",
		Short: "Serve the API to an MCP host, on standard input and output",
		Long: `Serve the Model Context Protocol on standard input and output, with the tools ask, search_operations, call and run_calls,
and one for each recipe of --recipes.
The host's user is asked before each write. A host that cannot ask gets no writes without --yes.`,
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
			book, err := a.book(setup)
			if err != nil {
				return err
			}
			return mcp.Serve(cmd.Context(), setup.Config, &mcp.Options{
				Transport: &sdk.IOTransport{Reader: io.NopCloser(a.stdin), Writer: unclosed{a.stdout}},
				Version:   version(), Notices: setup.Notices, Recipes: book,
				// A host that has gone cannot be told what its run changed, so its log is told too.
				OnFinish: func(run *trace.Run) {
					if len(run.Changes()) > 0 {
						a.ui.Summary(run)
					}
					if err := a.saveTrace(run); err != nil {
						a.ui.Note(err.Error())
					}
				},
			})
		},
	}
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
