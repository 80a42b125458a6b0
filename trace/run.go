// Package trace records what happened in a run: live as events, and afterwards as versioned JSON.
// Nothing in it holds a secret.
package trace

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/plan"
)

// Version is the version of the stored format.
const Version = 1

// A Run is one request, its outcome, and each step between the two.
type Run struct {
	Version int `json:"version"`
	// ID names the run's journal, if it has one.
	ID      string `json:"id,omitempty"`
	Request string `json:"request"`
	Status  Status `json:"status"`
	// Reason goes with [Unable].
	Reason plan.Reason `json:"reason,omitempty"`
	// Answer is the answer, or else says why there is none.
	Answer string `json:"answer"`
	// Result is the data that was asked for, computed from the facts. Only a run that is answered has one.
	Result json.RawMessage `json:"result,omitempty"`
	// Columns are the fields of the result's records, in the order in which they were asked for.
	Columns []string `json:"columns,omitempty"`
	// ResultProgram is the jq that gave the result. With none, the result is the last fact.
	ResultProgram string `json:"result_program,omitempty"`
	// Files are the paths of the replies that were saved.
	Files []string `json:"files,omitempty"`
	// Recipe names the recipe that was run, if any.
	Recipe string `json:"recipe,omitempty"`
	// Notices are what the user should know beside the answer, such as that a list was cut short.
	Notices []string `json:"notices,omitempty"`
	// Partial says that the run rests on a list which is not known to be whole. A notice says why.
	Partial bool `json:"partial,omitempty"`
	// Writes holds every write that was intended, and what became of it.
	Writes []plan.Entry `json:"writes,omitempty"`
	// Calls holds every request that was really sent, in order.
	Calls   []plan.Exchange `json:"calls"`
	Usage   Usage           `json:"usage"`
	Steps   []plan.Step     `json:"steps,omitempty"`
	Started time.Time       `json:"started"`
	Seconds float64         `json:"seconds"`
}

// A Status says how a run ended.
type Status string

// The statuses.
const (
	Answered Status = "answered"
	Unable   Status = "unable"  // it cannot be done, or nothing matches
	Refused  Status = "refused" // a write was not approved
	Limit    Status = "limit"   // it ran out of steps, requests or tokens
	Failed   Status = "failed"
	Pending  Status = "pending" // its writes wait for approval
)

// Usage is what a run asked of its models.
type Usage struct {
	ModelCalls int `json:"model_calls"`
	llm.Usage
	// PromptBytes counts the prompts with their reply schemas.
	PromptBytes int `json:"prompt_bytes"`
}

// Changes returns the writes that were applied, or may have been.
func (r *Run) Changes() []plan.Exchange {
	var changes []plan.Exchange
	applied := map[string]bool{}
	for _, entry := range r.Writes {
		applied[entry.URL] = applied[entry.URL] || entry.State == plan.Applied
	}
	for _, call := range r.Calls {
		// A page's form that is taken answers with a redirect, which only the ledger knows for a success.
		redirected := call.Status > http.StatusMultipleChoices && call.Status <= http.StatusSeeOther && applied[call.URL]
		if call.Write && (call.OK() || call.Unknown || redirected) {
			changes = append(changes, call)
		}
	}
	return changes
}

// String gives the outcome as plain text: the answer or why there is none, then any notices and changes.
func (r *Run) String() string {
	lines := []string{r.Answer}
	if r.Status != Answered {
		lines[0] = strings.TrimSpace(fmt.Sprint(r.Status, " ", r.Reason)) + ": " + r.Answer
	}
	lines = append(lines, r.Notices...)
	for _, change := range r.Changes() {
		label := "Changed: "
		if change.Unknown {
			label = "Outcome unknown: "
		}
		method, _, _ := strings.Cut(change.Operation, " ")
		lines = append(lines, label+method+" "+change.URL)
	}
	for _, path := range r.Files {
		lines = append(lines, "Saved: "+path)
	}
	return strings.Join(lines, "\n")
}

// Turn returns the run as an earlier turn of a conversation.
func (r *Run) Turn() plan.Turn {
	return plan.Turn{Request: r.Request, Answer: r.Answer, Facts: plan.Facts(r.Steps)}
}
