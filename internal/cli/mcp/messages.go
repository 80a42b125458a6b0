package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt/console"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

const approvalKey = "approval"

// canBeAsked reports whether the host can show its user a form.
func canBeAsked(request *sdk.CallToolRequest) bool {
	capabilities := request.ClientCapabilities()
	return capabilities != nil && capabilities.Elicitation != nil && (capabilities.Elicitation.Form != nil || capabilities.Elicitation.URL == nil)
}

func approvalOf(writes []plan.Write) sdk.InputRequestMap {
	var message strings.Builder
	message.WriteString("Send this? Accept to make the change, or decline to stop.\n")
	for _, write := range writes {
		fmt.Fprintf(&message, "\n%s %s\n", write.Method, write.URL)
		for _, name := range slices.Sorted(maps.Keys(write.Header)) {
			if name != "Accept" {
				fmt.Fprintf(&message, "%s: %s\n", name, strings.Join(write.Header[name], ", "))
			}
		}
		if write.Body != "" {
			message.WriteString(write.Body + "\n")
		}
		for _, touch := range write.Touches {
			fmt.Fprintf(&message, "%s is %q\n", touch.ID, touch.Name)
		}
	}
	return sdk.InputRequestMap{approvalKey: &sdk.ElicitParams{
		Mode: "form", Message: console.Clean(message.String()),
		RequestedSchema: json.RawMessage(`{"type":"object","properties":{
			"rest":{"type":"boolean","title":"Also approve the rest of this request","default":false}}}`),
	}}
}

func verdictIn(request *sdk.CallToolRequest) plan.Verdict {
	reply, _ := request.Params.InputResponses[approvalKey].(*sdk.ElicitResult)
	if reply == nil || reply.Action != "accept" {
		return plan.Verdict{}
	}
	return plan.Verdict{Approved: true, Rest: reply.Content["rest"] == true}
}

// outcome tells the host how the run ended and what it changed. The hint goes with a refusal.
func (s *server) outcome(run *trace.Run, hint string) *sdk.CallToolResult {
	notices := slices.Clone(run.Notices)
	if run.Status == trace.Refused && hint != "" {
		notices = append(notices, hint)
	}
	if run.Reason == plan.NeedsModel {
		notices = append(notices, "Use search_operations and call instead, or start restgpt mcp with --model.")
	}
	report := *run
	report.Notices = notices
	result := text(report.String())
	result.IsError = run.Status != trace.Answered
	if len(s.notices) > 0 {
		result.Content = append(result.Content, &sdk.TextContent{Text: strings.Join(s.notices, "\n")})
	}
	changes := []string{}
	for _, change := range run.Changes() {
		changes = append(changes, change.Operation)
	}
	fields := map[string]any{"status": run.Status, "reason": run.Reason, "answer": run.Answer, "notices": append(append([]string{}, s.notices...), notices...), "changes": changes}
	addResult(result, fields, run)
	result.StructuredContent = fields
	return result
}

func text(content string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: content}}}
}

func failure(err error) *sdk.CallToolResult {
	result := text(err.Error())
	result.IsError = true
	return result
}
