package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// An outcome is how a run ended, as the page shows it.
type outcome struct {
	Status trace.Status `json:"status"`
	// Headline is empty for a plain answer.
	Headline string   `json:"headline,omitempty"`
	Answer   string   `json:"answer"`
	Notices  []string `json:"notices,omitempty"`
	Partial  bool     `json:"partial,omitempty"`
	// Made has the writes that were applied, Unknown those that may have been, and Missed the rest.
	Made    []group `json:"made,omitempty"`
	Unknown []group `json:"unknown,omitempty"`
	Missed  []group `json:"missed,omitempty"`
	// Changed counts the requests that changed something, or may have.
	Changed  int         `json:"changed"`
	HasTable bool        `json:"has_table,omitempty"`
	Files    []string    `json:"files,omitempty"`
	Recipe   string      `json:"recipe,omitempty"`
	Journal  string      `json:"journal,omitempty"`
	CanKeep  bool        `json:"can_keep,omitempty"`
	Requests int         `json:"requests"`
	Usage    trace.Usage `json:"usage"`
	Seconds  float64     `json:"seconds"`
}

func outcomeOf(run *trace.Run, stopped bool) *outcome {
	o := &outcome{
		Status: run.Status, Headline: headline(run), Answer: run.Answer, Partial: run.Partial, Changed: len(run.Changes()),
		Files: run.Files, Recipe: run.Recipe, Journal: run.ID, Requests: len(run.Calls), Usage: run.Usage, Seconds: run.Seconds,
	}
	switch {
	case stopped:
		o.Status, o.Headline, o.Answer = "interrupted", "Stopped", "The run was stopped."
	case run.Status != trace.Answered:
		o.Answer = sentence(run.Answer)
	}
	// The groups of writes say the same more briefly.
	o.Notices = slices.DeleteFunc(slices.Clone(run.Notices), func(notice string) bool { return strings.HasPrefix(notice, "Not made") })
	_, rows := run.Table()
	// A recipe with no words of its own answers with its result. The built-in engine lists its rows in words, which cannot be sorted.
	var list []json.RawMessage
	answerIsList := json.Unmarshal([]byte(run.Answer), &list) == nil && len(list) > 0 && len(list) == len(rows)
	isBuiltinList := run.Usage.ModelCalls == 0 && run.Recipe == "" && len(run.Writes) == 0 && len(rows) > 1
	if o.HasTable = run.HasRows() || answerIsList || isBuiltinList; answerIsList {
		o.Answer = ""
	}
	var made, unknown, missed []plan.Entry
	for _, entry := range run.Writes {
		switch {
		case entry.State == plan.Applied:
			made = append(made, entry)
		case entry.State == plan.Unknown || entry.State == plan.Sent:
			unknown = append(unknown, entry)
		case entry.Outstanding():
			if stopped && entry.State == plan.Dropped || entry.State == plan.Refused {
				entry.Problem = "" // the user knows why
			}
			missed = append(missed, entry)
		}
	}
	o.Made, o.Unknown, o.Missed = grouped(made), grouped(unknown), grouped(missed)
	return o
}

var headlines = map[string]string{
	string(trace.Refused): "Not approved", string(trace.Limit): "A limit was reached", string(trace.Failed): "Failed",
	string(trace.Pending): "Left for later", string(trace.Unable): "Not done",
	string(plan.NotFound): "Nothing found", string(plan.Forbidden): "Not allowed", string(plan.Unsupported): "Not possible",
	string(plan.Ambiguous): "The request is unclear", string(plan.NeedsModel): "This needs a model",
}

func headline(run *trace.Run) string {
	// The built-in engine abstains at a rejected call, which is then the real cause.
	if last := len(run.Calls) - 1; run.Reason == plan.NeedsModel && last >= 0 && run.Calls[last].Status >= http.StatusBadRequest {
		status := run.Calls[last].Status
		return fmt.Sprintf("The API answered %d %s", status, http.StatusText(status))
	}
	if known := headlines[string(run.Reason)]; known != "" {
		return known
	}
	return headlines[string(run.Status)]
}

// sentence makes one of an error's text.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	if last, _ := utf8.DecodeLastRuneInString(text); !strings.ContainsRune(".?!", last) {
		text += "."
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
