package mcp

import (
	"cmp"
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

const (
	// mostExact is the number of writes up to which a preview also has the exact requests.
	mostExact = 5
	// mostListed keeps the writes of a bulk change from filling the host's context.
	mostListed = 20
)

// showWrites gives a preview, or the exact requests if the run has none.
func showWrites(writes []plan.Write, previewed bool) string {
	var text strings.Builder
	if previewed {
		console.New(nil, &text).Preview(writes)
	}
	if previewed && len(writes) > mostExact {
		return console.Clean(text.String())
	}
	for _, write := range writes {
		fmt.Fprintf(&text, "\n%s %s\n", write.Method, cmp.Or(write.URL, "(not known yet)"))
		for _, name := range slices.Sorted(maps.Keys(write.Header)) {
			if name != "Accept" {
				fmt.Fprintf(&text, "%s: %s\n", name, strings.Join(write.Header[name], ", "))
			}
		}
		if write.Body != "" {
			text.WriteString(write.Body + "\n")
		}
		for _, touch := range write.Touches {
			fmt.Fprintf(&text, "%s is %q\n", touch.ID, touch.Name)
		}
	}
	return console.Clean(text.String())
}

func (s *server) formFor(open approval) sdk.InputRequestMap {
	message := "Send this? Accept to make the change, or decline to stop.\n" + showWrites(open.writes, s.previews)
	if open.journal != "" {
		message += "\nIf this form closes unanswered, it can be applied from a terminal: restgpt resume " + open.journal + "\n"
	}
	return sdk.InputRequestMap{approvalKey: &sdk.ElicitParams{
		Mode: "form", Message: message,
		RequestedSchema: json.RawMessage(`{"type":"object","properties":{
			"rest":{"type":"boolean","title":"Also approve the rest of this request","default":false}}}`),
	}}
}

func verdictIn(request *sdk.CallToolRequest, unanswered plan.Verdict) plan.Verdict {
	reply, _ := request.Params.InputResponses[approvalKey].(*sdk.ElicitResult)
	if reply == nil || reply.Action == "cancel" {
		return unanswered
	}
	if reply.Action != "accept" {
		return plan.Verdict{}
	}
	return plan.Verdict{Approved: true, Rest: reply.Content["rest"] == true}
}

func waiting(run *trace.Run) (writes []plan.Write) {
	for _, entry := range run.Writes {
		if run.Status == trace.Pending && entry.State == plan.Intended {
			writes = append(writes, entry.Write)
		}
	}
	return writes
}

// describe gives the outcome as text, with any writes that wait, and what the user can do next.
func describe(run *trace.Run) string {
	text := run.String()
	if writes := waiting(run); writes != nil {
		text += "\n" + strings.TrimRight(showWrites(writes, true), "\n")
	}
	if run.ID == "" {
		return text
	}
	if run.Status == trace.Pending {
		text += "\nShow this to the user, who can apply it from a terminal: restgpt resume " + run.ID
	}
	if slices.ContainsFunc(run.Writes, func(entry plan.Entry) bool { return entry.State == plan.Applied && entry.Undoable }) {
		text += "\nThe user can take the changes back from a terminal: restgpt undo " + run.ID
	}
	return text
}

// outcome tells the host how the run ended and what it changed. The hint says why writes were not approved.
func (s *server) outcome(run *trace.Run, hint string) *sdk.CallToolResult {
	notices := slices.Clone(run.Notices)
	if (run.Status == trace.Refused || run.Status == trace.Pending) && hint != "" {
		notices = append(notices, hint)
	}
	if run.Reason == plan.NeedsModel {
		notices = append(notices, "Use search_operations and call instead, or start restgpt mcp with --model.")
	}
	report := *run
	report.Notices = notices
	result := text(describe(&report))
	result.IsError = run.Status != trace.Answered
	if len(s.notices) > 0 {
		result.Content = append(result.Content, &sdk.TextContent{Text: strings.Join(s.notices, "\n")})
	}
	changes := []string{}
	for _, change := range run.Changes() {
		changes = append(changes, change.Operation)
	}
	fields := map[string]any{"status": run.Status, "reason": run.Reason, "answer": run.Answer, "notices": append(append([]string{}, s.notices...), notices...), "changes": changes}
	if run.ID != "" {
		fields["id"] = run.ID
	}
	if writes := waiting(run); writes != nil {
		fields["writes"], fields["write_count"] = writes[:min(len(writes), mostListed)], len(writes)
	}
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
