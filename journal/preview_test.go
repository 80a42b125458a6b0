package journal_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func TestPreviewFollowsTheRunsOwnWrites(t *testing.T) {
	hold := patch(`{id: 1, body: {status: "held"}}`)
	read := func(id int) plan.Call {
		return plan.Call{Operation: "GET /tickets/{id}", Args: fmt.Sprintf("{id: %d}", id), Program: ".status", Name: "s"}
	}
	copied := patch(`{id: 3, body: {title: $s}}`)
	for name, c := range map[string]struct {
		calls []plan.Call
		// want is the last write's changes, or "unknown".
		want string
	}{
		"the same field":        {[]plan.Call{hold, patch(`{id: 1, body: {status: "open"}}`)}, "[{status held open}]"},
		"another ticket":        {[]plan.Call{hold, patch(`{id: 2, body: {status: "done"}}`)}, "[{status open done}]"},
		"a read of the written": {[]plan.Call{hold, read(1), copied}, "unknown"},
		"a read of its list":    {append([]plan.Call{hold}, closeAll...), "unknown"},
		"a read of another":     {[]plan.Call{hold, read(2), copied}, "[{title Ticket 3 open}]"},
		"a hole in the body":    {[]plan.Call{create, patch(`{id: 1, body: {parent: $made.id}}`)}, "[{parent <nil> <id of made>}]"},
		"the time":              {[]plan.Call{patch(`{id: 1, body: {title: (now == $now)}}`)}, "[{title Ticket 1 true}]"},
	} {
		t.Run(name, func(t *testing.T) {
			agent := newDesk(3).agent(t, journal.Dir(t.TempDir()))
			run := ending(t, trace.Pending)(agent.Execute(t.Context(), c.calls, later))
			last, got := run.Writes[len(run.Writes)-1], "unknown"
			if last.URL != "" {
				got = fmt.Sprint(last.Changes)
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			ending(t, trace.Answered)(agent.Resume(t.Context(), run.ID, nil))
		})
	}
}

func TestPreviewPromisesNothingForWhatALaterWriteDeletes(t *testing.T) {
	run := ending(t, trace.Pending)(newDesk(2).agent(t, journal.Dir(t.TempDir())).Execute(t.Context(), []plan.Call{
		patch(`{id: 1, body: {status: "held"}}`), patch(`{id: 2, body: {status: "held"}}`), {Operation: "DELETE /tickets/{id}", Args: "{id: 1}"},
	}, later))
	if run.Writes[0].Undoable || !run.Writes[1].Undoable {
		t.Errorf("got %s", encode(run.Writes))
	}
}

func TestPreviewTakesNoAmountForAnId(t *testing.T) {
	for body, want := range map[string]string{"{priority: 1}": "[{3 Ticket 3}]", "{parent_id: 1}": "[{3 Ticket 3} {1 Ticket 1}]"} {
		calls := []plan.Call{closeAll[0], {Operation: "PATCH /tickets/{id}", Each: "$open", Args: "{id: $item.id, body: " + body + "}"}}
		run := ending(t, trace.Pending)(newDesk(3).agent(t, nil).Execute(t.Context(), calls, later))
		if got := fmt.Sprint(run.Writes[2].Touches); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestRefusedWritesAreCounted(t *testing.T) {
	refuse := &restgpt.RunOptions{Approver: func(context.Context, []plan.Write) (plan.Verdict, error) { return plan.Verdict{}, nil }}
	for size, want := range map[int]string{1: "/tickets/1", 30: "Not made: 30 writes"} {
		run := ending(t, trace.Refused)(newDesk(size).agent(t, nil).Execute(t.Context(), closeAll, refuse))
		if len(run.Writes) != size || len(run.Notices) != 1 || !strings.Contains(run.Notices[0], want) {
			t.Errorf("%d writes, and the notices %q", len(run.Writes), run.Notices)
		}
	}
}
