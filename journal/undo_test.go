package journal_test

import (
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func patch(args string) plan.Call { return plan.Call{Operation: "PATCH /tickets/{id}", Args: args} }

var create = plan.Call{Operation: "POST /tickets", Args: `{body: {title: "New", status: "open"}}`, Name: "made"}

func TestUndoRestores(t *testing.T) {
	for name, c := range map[string]struct {
		envelope, bare bool
		calls          []plan.Call
	}{
		"fields":             {calls: closeAll},
		"one field twice":    {calls: []plan.Call{patch(`{id: 1, body: {status: "held"}}`), patch(`{id: 1, body: {status: "closed"}}`)}},
		"an inner field":     {calls: []plan.Call{patch(`{id: 1, body: {limits: {soft: 5}}}`)}},
		"a new field":        {calls: []plan.Call{patch(`{id: 1, body: {note: "x"}}`)}},
		"an envelope":        {envelope: true, calls: []plan.Call{patch(`{id: 1, body: {data: {status: "closed"}}}`)}},
		"a wrapped reply":    {envelope: true, calls: []plan.Call{patch(`{id: 1, body: {status: "closed"}}`), create}},
		"a wrapped body":     {calls: []plan.Call{patch(`{id: 1, body: {data: {status: "closed"}}}`)}},
		"a PUT that drops":   {calls: []plan.Call{{Operation: "PUT /tickets/{id}", Args: `{id: 1, body: {title: "Other"}}`}}},
		"a PUT that makes":   {calls: []plan.Call{{Operation: "PUT /tickets/{id}", Args: `{id: 9, body: {title: "Other"}}`}}},
		"an id in Location":  {bare: true, calls: []plan.Call{create}},
		"made, then changed": {calls: []plan.Call{create, patch(`{id: $made.id, body: {status: "closed"}}`)}},
		"an add":             {calls: []plan.Call{{Operation: "PUT /stars", Args: `{ids: ["a", "b"]}`}}},
		"a removal":          {calls: []plan.Call{{Operation: "DELETE /stars", Args: `{ids: ["a", "b"]}`}}},
		"in bulk":            {calls: []plan.Call{patch(`{id: 2, body: {status: "held"}}`), {Operation: "PATCH /tickets", Args: `{body: {ids: [1, 2], status: "closed"}}`}}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(3)
			d.envelope, d.bare, d.tags = c.envelope, c.bare, true
			agent, before := d.agent(t, journal.Dir(t.TempDir())), d.state()
			run := ending(t, trace.Pending)(agent.Execute(t.Context(), c.calls, later))
			for _, write := range run.Writes {
				if !write.Undoable {
					t.Errorf("%s cannot be undone: %s", write.Write, write.Lasting)
				}
			}
			if ending(t, trace.Answered)(agent.Resume(t.Context(), run.ID, nil)); d.state() == before {
				t.Fatal("nothing changed")
			}
			if ending(t, trace.Answered)(agent.Undo(t.Context(), run.ID, nil)); d.state() != before {
				t.Errorf("got  %s\nwant %s", d.state(), before)
			}
			sent := len(d.writes)
			ending(t, trace.Answered)(agent.Undo(t.Context(), run.ID, nil))
			if ending(t, trace.Refused)(agent.Resume(t.Context(), run.ID, nil)); len(d.writes) != sent {
				t.Errorf("sent again: %q", d.writes[sent:])
			}
		})
	}
}

func TestUndoLeavesLaterEdits(t *testing.T) {
	d := newDesk(4)
	d.tags = true
	agent := d.agent(t, journal.Dir(t.TempDir()))
	run := ending(t, trace.Answered)(agent.Execute(t.Context(), append([]plan.Call{closeAll[0], closeAll[1]}, create), nil))
	d.tickets[1]["status"], d.tickets[2]["title"], d.tickets[1004]["title"] = "held", "Renamed", "Mine now"
	d.before = func(r *http.Request) bool {
		if r.URL.Path == "/tickets/3" { // after the last look
			d.tickets[3]["status"] = "urgent"
		}
		return false
	}
	undo := ending(t, trace.Unable)(agent.Undo(t.Context(), run.ID, nil))
	got := encode([]any{d.tickets[1]["status"], d.tickets[2]["status"], d.tickets[2]["title"], d.tickets[3]["status"], d.tickets[4]["status"], d.tickets[1004]["title"]})
	if want := `["held","open","Renamed","urgent","open","Mine now"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, want := range []string{"Took back 2 writes", `status was "closed" and is now "held"`, "/tickets/3", "Mine now"} {
		if !strings.Contains(undo.Answer, want) {
			t.Errorf("%q lacks %q", undo.Answer, want)
		}
	}
}

func TestUndoNamesWhatIsBeyondIt(t *testing.T) {
	for name, call := range map[string]plan.Call{
		"a deletion":                {Operation: "DELETE /tickets/{id}", Args: "{id: 1}"},
		"a mail":                    {Operation: "POST /mails", Args: `{body: {text: "Hello"}}`},
		"a thing with recipients":   {Operation: "POST /tickets", Args: `{body: {to: "sam@example.com"}}`},
		"a hidden field":            patch(`{id: 1, body: {pin: "0000"}}`),
		"a PUT over a hidden field": {Operation: "PUT /tickets/{id}", Args: `{id: 1, body: {title: "Other"}}`},
	} {
		d := newDesk(1)
		agent := d.agent(t, journal.Dir(t.TempDir()), "pin")
		run := ending(t, trace.Answered)(agent.Execute(t.Context(), []plan.Call{call}, nil))
		undo := ending(t, trace.Unable)(agent.Undo(t.Context(), run.ID, nil))
		if run.Writes[0].Undoable || len(d.writes) != 1 || !strings.Contains(undo.Answer, run.Writes[0].URL) {
			t.Errorf("%s: undoable %v, sent %q, and said %s", name, run.Writes[0].Undoable, d.writes, undo)
		}
	}
}

// describedDesk mentions only some of a ticket's fields, has no PUT or no PATCH, and asks more of whoever deletes.
func describedDesk(method string) *desk {
	d := newDesk(1)
	d.document = `
openapi: 3.0.3
info: {title: Desk, version: "1"}
security: [{oauth: [write]}]
components:
  securitySchemes:
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: "http://desk.test/token", scopes: {}}}}
  requestBodies:
    ticket: {content: {application/json: {schema: {properties: {title: {type: string}, status: {type: string}, note: {type: string, nullable: true}, due: {type: string}}}}}}
paths:
  /tickets:
    get: {}
    post: {requestBody: {$ref: "#/components/requestBodies/ticket"}}
  /tickets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {}
    delete: {security: [{oauth: [admin]}]}
    ` + method + `: {requestBody: {$ref: "#/components/requestBodies/ticket"}}
`
	return d
}

func TestUndoOfAPutKeepsUndeclaredFields(t *testing.T) {
	for name, c := range map[string]struct {
		body   string
		erases bool
	}{
		"sent along": {body: `$t | .title = "Other"`},
		"left out":   {body: `{title: "Other", status: "open"}`, erases: true},
	} {
		d := describedDesk("put")
		agent, want := d.agent(t, journal.Dir(t.TempDir())), maps.Clone(d.tickets[1])
		run := ending(t, trace.Answered)(agent.Execute(t.Context(), []plan.Call{
			{Operation: "GET /tickets/{id}", Args: "{id: 1}", Program: ".", Name: "t"},
			{Operation: "PUT /tickets/{id}", Args: "{id: 1, body: (" + c.body + ")}"},
		}, nil))
		if strings.Contains(run.String(), "also erased pin") != c.erases {
			t.Errorf("%s: %s", name, run)
		}
		d.tickets[1]["colour"], want["colour"] = "theirs", "theirs"
		if ending(t, trace.Answered)(agent.Undo(t.Context(), run.ID, nil)); encode(d.tickets[1]) != encode(want) {
			t.Errorf("%s: got %s, want %s", name, encode(d.tickets[1]), encode(want))
		}
	}
}

func TestUndoOfAFieldThatWasAbsent(t *testing.T) {
	for name, c := range map[string]struct {
		calls []plan.Call
		want  trace.Status
	}{
		"it takes null":        {[]plan.Call{patch(`{id: 1, body: {note: "added"}}`)}, trace.Answered},
		"it takes none":        {[]plan.Call{patch(`{id: 1, body: {due: "added"}}`)}, trace.Unable},
		"its thing is new too": {[]plan.Call{create, patch(`{id: $made.id, body: {due: "added"}}`)}, trace.Answered},
	} {
		d := describedDesk("patch")
		agent := d.agent(t, journal.Dir(t.TempDir()))
		run := ending(t, trace.Answered)(agent.Execute(t.Context(), c.calls, nil))
		if ending(t, c.want)(agent.Undo(t.Context(), run.ID, nil)); strings.Contains(d.state(), "added") != (c.want == trace.Unable) {
			t.Errorf("%s: %s", name, d.state())
		}
	}
}

func TestAWayBackThatNeedsAnotherScopeIsTriedButNotPromised(t *testing.T) {
	d := describedDesk("patch")
	agent, before := d.agent(t, journal.Dir(t.TempDir())), d.state()
	run := ending(t, trace.Answered)(agent.Execute(t.Context(), []plan.Call{create, patch(`{id: 1, body: {status: "held"}}`)}, nil))
	if made := run.Writes[0]; made.Undoable || !strings.Contains(made.Lasting, "admin") || !run.Writes[1].Undoable {
		t.Errorf("got %s", encode(run.Writes))
	}
	if ending(t, trace.Answered)(agent.Undo(t.Context(), run.ID, nil)); d.state() != before {
		t.Errorf("got %s", d.state())
	}
}
