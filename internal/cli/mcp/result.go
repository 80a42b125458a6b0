package mcp

import (
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/trace"
)

// maxResultBytes bounds a result as structured content, which a host need not show to its model.
const maxResultBytes = 1 << 20

// addResult gives the host the run's result as data and, where the answer leaves it out, as text.
func addResult(outcome *sdk.CallToolResult, fields map[string]any, run *trace.Run) {
	if run.Partial {
		fields["partial"] = true
	}
	if run.Files != nil {
		fields["files"] = run.Files
	}
	if run.Result != nil && len(run.Result) <= maxResultBytes {
		fields["result"] = run.Result
	}
	if run.ResultProgram == "" {
		return
	}
	shown := string(run.Result)
	if run.HasRows() {
		var rows strings.Builder
		_ = run.WriteCSV(&rows) // to memory
		shown = rows.String()
	}
	if len(shown) > maxReplyBytes {
		shown = clip.Text(shown, maxReplyBytes) + fmt.Sprintf("\nThe result has %d bytes and is cut here: ask for fewer rows or columns.", len(shown))
	}
	outcome.Content = append(outcome.Content, &sdk.TextContent{Text: shown})
}
