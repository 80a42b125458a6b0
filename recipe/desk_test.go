package recipe_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/recipe"
)

const deskDocument = `
openapi: 3.0.3
info: {title: Desk, version: "1"}
servers: [{url: "http://desk.example"}]
paths:
  /tickets:
    get:
      parameters:
        - {name: q, in: query, schema: {type: string}}
        - {name: since, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {type: string, enum: [open, closed]}}
      responses: {"200": {description: ok}}
    post: {requestBody: &any {content: {application/json: {schema: {type: object}}}}, responses: {"201": {description: ok}}}
  /tickets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {responses: {"200": {description: ok}}}
    patch: {requestBody: *any, responses: {"200": {description: ok}}}
  /exports:
    post: {responses: {"201": {description: ok}}}
  /exports/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {"200": {description: ok}}}
`

// A desk has tickets on two pages. Its search is as loose as can be: it gives them all.
type desk struct {
	mu      sync.Mutex
	tickets []map[string]any
	writes  []string
	prompts []string
}

func newDesk() *desk {
	d := &desk{}
	for i, title := range []string{"Printer", "Salt and Pepper", "Login page", "Backup", "Printer ink"} {
		d.tickets = append(d.tickets, map[string]any{"id": 101 + i, "title": title, "age": 10 * (i + 1), "owner": []string{"Ines", "Tom", "Ada", "Noor", "Kim"}[i]})
	}
	return d
}

func (d *desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	body, _ := io.ReadAll(cmp.Or[io.Reader](r.Body, http.NoBody))
	w.Header().Set("Content-Type", "application/json")
	var reply any = map[string]any{"state": "done", "url": "http://desk.example/7.csv"}
	switch {
	case r.Method != http.MethodGet:
		d.writes = append(d.writes, strings.TrimSpace(fmt.Sprint(r.Method, " ", r.URL.Path, " ", string(body))))
		w.Header().Set("Location", "/exports/7")
		reply = json.RawMessage(cmp.Or(string(body), "{}"))
	case r.URL.Path == "/tickets" && r.URL.Query().Has("q"):
		reply = map[string]any{"query": r.URL.Query().Get("q"), "items": d.tickets, "has_more": false}
	case r.URL.Path == "/tickets" && r.URL.Query().Has("page"):
		reply = map[string]any{"items": d.tickets[3:], "next": nil}
	case r.URL.Path == "/tickets":
		reply = map[string]any{"items": d.tickets[:3], "total": len(d.tickets), "next": "http://desk.example/tickets?page=2"}
	}
	for _, ticket := range d.tickets {
		if r.Method == http.MethodGet && r.URL.Path == fmt.Sprint("/tickets/", ticket["id"]) {
			reply = ticket
		}
	}
	_ = json.NewEncoder(w).Encode(reply)
}

// A habit is how the desk's agent meets any request: with these calls, one a step, and then this answer.
type habit struct {
	calls          []plan.Call
	answer, result string
	// replies are the model's, in turn. With none there is no model.
	replies []string
}

var today = time.Date(2030, 3, 10, 9, 0, 0, 0, time.UTC)

func (d *desk) agent(t testing.TB, h habit) *restgpt.Agent {
	t.Helper()
	spec, err := openapi.Parse([]byte(deskDocument), nil)
	if err != nil {
		t.Fatal(err)
	}
	config := restgpt.Config{
		APIs: []restgpt.API{{Spec: spec, HTTPClient: inprocess.Client(d)}}, Approver: restgpt.ApproveAll, Now: func() time.Time { return today },
		Stages: plan.Stages{
			Planner: func(_ context.Context, state *plan.State) (plan.Decision, error) {
				if len(h.calls) == 0 {
					return plan.Decision{Action: plan.Unable, Reason: plan.Unsupported, Text: "the usual way"}, nil
				} else if len(state.Steps) < len(h.calls) {
					return plan.Decision{Action: plan.Next, Text: "Go on"}, nil
				}
				return plan.Decision{Action: plan.Answer, Text: h.answer, Result: h.result}, nil
			},
			Selector: func(_ context.Context, state *plan.State) (plan.Selection, error) {
				return plan.Selection{Calls: h.calls[len(state.Steps)-1:][:1]}, nil
			},
		},
	}
	if h.replies != nil {
		config.Model = llm.Func(func(_ context.Context, request *llm.Request) (*llm.Response, error) {
			if d.prompts = append(d.prompts, fmt.Sprint(request.Messages)); len(d.prompts) > len(h.replies) {
				return nil, errors.New("the script has run out")
			}
			return &llm.Response{Text: h.replies[len(d.prompts)-1]}, nil
		})
	}
	agent, err := restgpt.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return agent
}

func parse(t testing.TB, text string) *recipe.Recipe {
	t.Helper()
	parsed, err := recipe.Parse([]byte("version: 2\n" + text))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}
