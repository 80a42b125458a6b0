package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

const (
	hostileName = `<img src=x onerror="document.title='run'">`
	firstID     = 9007199254740993001
)

type ticket struct {
	ID    int64  `json:"id"`
	Title string `json:"title"`
	State string `json:"state"`
	Notes string `json:"notes"`
	Token string `json:"token"`
}

// A desk is a ticket API, and a page for it whose requests are the keys of jobs.
type desk struct {
	config restgpt.Config
	opts   Options
	page   *Server
	server *httptest.Server
	// quit does what Ctrl-C does.
	quit context.CancelFunc
	// down makes the page's server drop every request.
	down atomic.Bool
	// hasMore makes the list the first page of several.
	hasMore bool

	mu      sync.Mutex
	tickets []ticket
	writes  []string
}

var (
	list     = plan.Call{Operation: "GET /tickets", Program: "map({id, title})", Name: "all"}
	closeAll = plan.Call{Operation: "PATCH /tickets/{id}", Each: "$all", Args: `{id: $item.id, body: {state: "closed"}}`}
	remove   = plan.Call{Operation: "DELETE /tickets/{id}", Args: "{id: $all[0].id}"}
)

// A job is a request's steps, and the jq for its result.
type job struct {
	steps  [][]plan.Call
	result string
}

var jobs = map[string]job{
	"list":               {steps: [][]plan.Call{{list}}, result: "$all | map({title})"},
	"close":              {steps: [][]plan.Call{{list, closeAll}}},
	"remove":             {steps: [][]plan.Call{{list, remove}}},
	"close and remove":   {steps: [][]plan.Call{{list, closeAll, remove}}},
	"close, then remove": {steps: [][]plan.Call{{list, closeAll}, {remove}}},
	"wait":               {steps: [][]plan.Call{{list, {Operation: "GET /tickets/{id}", Args: "{id: $all[0].id}", Until: `.state == "never"`}}}},
	"many":               {steps: [][]plan.Call{{list}}, result: `[range(10000) as $n | {id: ($all[0].id + $n), title: ($all[$n].title // "=row \($n)"), n: $n}]`},
	"bars":               {steps: [][]plan.Call{{list}}, result: `[$all | to_entries[] | {title: .value.title, hours: ([4, 2, -1, 3][.key])}]`},
	"line":               {steps: [][]plan.Call{{list}}, result: `[$all | to_entries[] | {day: "2026-03-0\(.key * 2 + 1)", opened: ([4, 2, 7, 3][.key])}]`},
	"ids":                {steps: [][]plan.Call{{list}}, result: "$all"},
	"long":               {steps: [][]plan.Call{{list, {Operation: "PATCH /tickets/{id}", Args: `{id: $all[1].id, body: {notes: ("word " * 200 + "END 1")}}`}}}},
	"save":               {steps: [][]plan.Call{{{Operation: "GET /tickets", Save: `"tickets.json"`}}}},
	"which":              {steps: [][]plan.Call{nil, {list}}},
}

func newDesk(t *testing.T) *desk {
	spec, err := openapi.Load(t.Context(), "testdata/desk.yaml", nil)
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{opts: Options{Model: "test", FollowUps: true}}
	for i, title := range []string{hostileName, "Printer jams", "No sound in room 4", "Door sticks"} {
		d.tickets = append(d.tickets, ticket{firstID + int64(i), title, "open", strings.Repeat("word ", 200) + "end " + strconv.Itoa(i), "kept-from-sight"})
	}
	d.config = restgpt.Config{
		APIs:    []restgpt.API{{Spec: spec, HTTPClient: inprocess.Client(d), HiddenFields: []string{"token"}}},
		Journal: journal.Dir(t.TempDir()), SaveDir: t.TempDir(),
	}
	d.config.Stages.Planner = func(_ context.Context, state *plan.State) (plan.Decision, error) {
		switch job := jobs[state.Request]; {
		case len(state.Steps) >= len(job.steps):
			return plan.Decision{Action: plan.Answer, Text: fmt.Sprintf("Done, after %d turns.", len(state.Turns)), Result: job.result}, nil
		case job.steps[len(state.Steps)] == nil:
			return plan.Decision{Action: plan.Ask, Text: "Which one?"}, nil
		}
		return plan.Decision{Action: plan.Next, Text: "See to the tickets"}, nil
	}
	d.config.Stages.Selector = func(_ context.Context, state *plan.State) (plan.Selection, error) {
		return plan.Selection{Calls: jobs[state.Request].steps[len(state.Steps)-1]}, nil
	}
	return d
}

func (d *desk) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	if r.Method != http.MethodGet {
		d.writes = append(d.writes, r.Method)
	}
	if d.hasMore && r.URL.Path == "/tickets" {
		w.Header().Set("Link", `</tickets?page=2>; rel="next"`)
	}
	var reply any = d.tickets
	if id, err := strconv.ParseInt(strings.TrimPrefix(r.URL.Path, "/tickets/"), 10, 64); err == nil {
		one := &d.tickets[id-firstID]
		if reply = one; r.Method == http.MethodPatch {
			_ = json.NewDecoder(r.Body).Decode(one)
		}
	}
	_ = json.NewEncoder(w).Encode(reply)
}

// serve starts a server, and returns the page's URL.
func (d *desk) serve(t *testing.T) string {
	ctx, quit := context.WithCancel(t.Context())
	d.quit = quit
	page, err := New(ctx, d.config, &d.opts)
	if err != nil {
		t.Fatal(err)
	}
	d.page, d.server = page, httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if d.down.Load() {
			panic(http.ErrAbortHandler)
		}
		page.ServeHTTP(w, r)
	}))
	d.server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
	d.server.Start()
	t.Cleanup(d.server.Close)
	t.Cleanup(page.Wait)
	return d.url("/")
}

func (d *desk) url(path string) string { return d.server.URL + path + "?token=" + d.page.Token }

func (d *desk) wantWrites(t *testing.T, patches, deletes int) {
	t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if got := strings.Join(d.writes, " "); strings.Count(got, "PATCH") != patches || strings.Count(got, "DELETE") != deletes {
		t.Fatalf("the API saw %q, want %d patches and %d deletions", got, patches, deletes)
	}
}
