package bind

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/openapi"
)

func TestArgs(t *testing.T) {
	spec, err := openapi.Parse([]byte(`
openapi: 3.0.3
paths:
  /albums/{id}:
    get: {parameters: [{name: id, in: query}, {name: per_page, in: query}, {name: query, in: query}, {name: X-Trace, in: header}]}
    put: {requestBody: {content: {application/json: {schema: {properties: {id: {}, name: {}}}}}}}
    delete: {parameters: [{name: force, in: query}]}
  /issues/{number}/comments:
    post: {requestBody: {content: {application/json: {schema: {properties: {body: {type: string}, id: {}}}}}}}
  /repos/{owner}/{repo}: {get: {}}
  /labels: {put: {requestBody: {content: {application/json: {schema: {type: array}}}}}}
  /notes: {post: {requestBody: {content: {application/json: {schema: {type: object}}}}}}
`), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ op, flat, want string }{
		{"GET /albums/{id}", `{"id":1,"perPage":5,"x_trace":"t"}`, `{"path":{"id":1},"query":{"per_page":5},"header":{"X-Trace":"t"}}`},
		{"GET /albums/{id}", `{"id":1,"path.id":2}`, `{"path":{"id":2},"query":{"id":1}}`},
		{"GET /albums/{id}", `{"path":{"id":1},"query":{"query":"a"}}`, `{"path":{"id":1},"query":{"query":"a"}}`},
		{"GET /albums/{id}", `{"album_id":1,"query":"a","unknown":null}`, `{"path":{"id":1},"query":{"query":"a"}}`},
		{"GET /albums/{id}", `{"artist_id":1}`, `no parameter "artist_id"; it takes id, per_page`},
		{"GET /albums/{id}", `{"id":1,"per_page":1,"perPage":2}`, "given twice"},
		{"PUT /albums/{id}", `{"id":1,"name":"a"}`, `{"path":{"id":1},"body":{"name":"a"}}`},
		{"PUT /albums/{id}", `{"id":1,"body":{"id":2},"body.name":"a"}`, `{"path":{"id":1},"body":{"id":2,"name":"a"}}`},
		{"PUT /albums/{id}", `{"id":1,"body":{"name":"a"},"name":"b"}`, "given twice"},
		{"PUT /albums/{id}", `{"id":1,"title":"a"}`, "it takes id, body: {id, name}"},
		{"DELETE /albums/{id}", `{"id":1,"body":{"force":true}}`, `{"path":{"id":1},"query":{"force":true}}`},
		{"DELETE /albums/{id}", `{"id":1,"body":{}}`, `{"path":{"id":1}}`},
		{"POST /issues/{number}/comments", `{"id":1,"body":"hi"}`, `{"path":{"number":1},"body":{"body":"hi"}}`},
		{"POST /issues/{number}/comments", `{"number":1,"id":2,"body":{"body":"hi"}}`, `{"path":{"number":1},"body":{"body":"hi","id":2}}`},
		{"GET /repos/{owner}/{repo}", `{"id":1}`, `no parameter "id"; it takes owner, repo`},
		{"PUT /labels", `{"body":[1]}`, `{"body":[1]}`},
		{"PUT /labels", `{"labels":[1]}`, `no parameter "labels"; it takes body`},
		{"POST /notes", `{"anything":1}`, `{"body":{"anything":1}}`},
	} {
		var flat map[string]any
		op, _, err := spec.Find(test.op)
		if err != nil || json.Unmarshal([]byte(test.flat), &flat) != nil {
			t.Fatal(test, err)
		}
		before := asJSON(flat)
		args, err := Args(op, flat)
		if !strings.HasPrefix(test.want, "{") {
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("%s %s: error = %v, want one with %q", test.op, test.flat, err, test.want)
			}
		} else if got := asJSON(args); got != test.want || err != nil {
			t.Errorf("%s %s = %s, %v; want %s", test.op, test.flat, got, err, test.want)
		}
		if asJSON(flat) != before {
			t.Errorf("Args changed its input to %s", asJSON(flat))
		}
	}
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
