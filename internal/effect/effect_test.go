package effect

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/restgpt-go/restgpt/openapi"
)

const notes = `
openapi: 3.0.3
info: {title: Notes, version: "1"}
paths:
  /note:
    get: {}
    put: {requestBody: {content: {application/json: {schema: {properties: {title: {type: string}}}}}}}
    patch: {requestBody: {content: {application/json-patch+json: {schema: {type: array}}}}}
`

func sight(t *testing.T, text string) Sight {
	t.Helper()
	seen := Sight{Found: true}
	if err := json.Unmarshal([]byte(text), &seen.Value); err != nil {
		t.Fatal(err)
	}
	return seen
}

func effectOf(t *testing.T, operation, body string) *Effect {
	t.Helper()
	spec, err := openapi.Parse([]byte(notes), nil)
	if err != nil {
		t.Fatal(err)
	}
	op, _, err := spec.Find(operation)
	if err != nil {
		t.Fatal(err)
	}
	return NewAPI(spec).Of(op, openapi.Args{Body: sight(t, body).Value})
}

func TestJSONPatch(t *testing.T) {
	const note = `{"title": "x", "tags": ["a", "b"], "rows": [{"text": "c"}]}`
	for step, want := range map[string]struct {
		changes                string
		repeatable, whenHidden bool
	}{
		`"op": "replace", "path": "/title", "value": "y"`:       {"[{title x y}]", true, true},
		`"op": "add", "path": "/pin", "value": "y"`:             {"[{pin <nil> y}]", true, false},
		`"op": "add", "path": "/tags/-", "value": "z"`:          {"[{tags [a b] [a b z]}]", false, true},
		`"op": "add", "path": "/tags/0", "value": "z"`:          {"[{tags [a b] [z a b]}]", false, true},
		`"op": "remove", "path": "/tags/0"`:                     {"[{tags [a b] [b]}]", false, true},
		`"op": "replace", "path": "/rows/0/text", "value": "z"`: {"[{rows[0].text c z}]", false, false},
		`"op": "move", "from": "/tags/0", "path": "/tags/1"`:    {"[{tags [a b] [b a]}]", false, true},
		`"op": "copy", "from": "/tags/1", "path": "/title"`:     {"[{title x b}]", true, true},
		`"op": "remove", "path": "/tags/2"`:                     {changes: "[]"},
		`"op": "increment", "path": "/title"`:                   {changes: "[]"},
	} {
		e, before := effectOf(t, "PATCH /note", "[{"+step+"}]"), sight(t, note)
		outcome := e.Foresee(before)
		if got := fmt.Sprint(Shown(outcome.Changes)); got != want.changes || (outcome.Lasting == "") != (got != "[]") {
			t.Errorf("%s: got %s (%s), want %s", step, got, outcome.Lasting, want.changes)
		}
		if _, no := e.Happened(outcome, before); no != want.repeatable {
			t.Errorf("%s: safe to send again = %v", step, no)
		}
		if before.Censored = true; (e.Foresee(before).Lasting == "") != want.whenHidden {
			t.Errorf("%s: with hidden fields, lasting = %q", step, e.Foresee(before).Lasting)
		}
	}
}

func TestTheServersOwnFieldsAreNotPutBack(t *testing.T) {
	e := effectOf(t, "PUT /note", `{"title": "y"}`)
	after := sight(t, `{"title": "y", "link": "own"}`)
	done := e.Settle(e.Foresee(sight(t, `{"title": "x", "link": "own", "colour": "red"}`)), after)
	if got := fmt.Sprint(e.Reverse(done, after, nil).Calls[0].Args.Body); got != "map[colour:red title:x]" {
		t.Errorf("got %s", got)
	}
}
