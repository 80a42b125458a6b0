package restgpt_test

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// A served reply is a status, a body, and at most one header as "Name: value".
type served struct {
	status       int
	body, header string
}

// exports serves testdata/exports.yaml with these replies in turn, and then the last again.
func exports(t *testing.T, replies ...served) restgpt.Config {
	spec, err := openapi.Parse([]byte(read(t, "testdata/exports.yaml")), nil)
	if err != nil {
		t.Fatal(err)
	}
	return restgpt.Config{Stages: naming(nil), Approver: restgpt.ApproveAll, Limits: restgpt.Limits{Parallel: 1}, APIs: []restgpt.API{{
		Spec: spec, HTTPClient: inprocess.Client(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			reply := replies[0]
			replies = replies[min(1, len(replies)-1):]
			w.Header().Set("Content-Type", "application/json")
			if name, value, found := strings.Cut(reply.header, ": "); found {
				w.Header().Set(name, value)
			}
			w.WriteHeader(reply.status)
			_, _ = io.WriteString(w, reply.body)
		})),
	}}}
}

func TestConditionsAndWaiting(t *testing.T) {
	running, done := served{200, `{"state":"running"}`, ""}, served{200, `{"state":"done","url":"/f"}`, ""}
	accepted := served{202, "", "Location: /exports/7"}
	get := func(until string) []plan.Call {
		return []plan.Call{{Operation: "GET /exports/{id}", Args: `{id:"7"}`, Until: until, Program: ".url"}}
	}
	post := func(when, until, program string) []plan.Call {
		return []plan.Call{{Program: "[]", Name: "none"}, {Operation: "POST /exports", When: when, Until: until, Program: program}}
	}
	const isDone = `.state=="done"`
	for name, test := range map[string]struct {
		calls    []plan.Call
		replies  []served
		status   trace.Status
		answer   string
		requests int
		took     time.Duration
	}{
		"ready at once":          {get(isDone), []served{done}, "", `"/f"`, 1, 0},
		"the pause grows":        {get(isDone), []served{running, running, done}, "", `"/f"`, 3, 500 * time.Millisecond},
		"Retry-After":            {get(isDone), []served{{200, running.body, "Retry-After: 40"}, done}, "", `"/f"`, 2, 40 * time.Second},
		"a field comes later":    {get(`.url!=null`), []served{running, done}, "", `"/f"`, 2, 200 * time.Millisecond},
		"until a header":         {get(`$headers["x-state"]=="ready"`), []served{running, {200, done.body, "X-State: ready"}}, "", `"/f"`, 2, 200 * time.Millisecond},
		"never ready":            {get(isDone), []served{running}, trace.Limit, "--max wait", 50, 10 * time.Minute},
		"asked to wait too long": {get(isDone), []served{{200, running.body, "Retry-After: 9000"}}, trace.Limit, "--max wait", 1, 0},
		"gone while waiting":     {get(isDone), []served{running, {404, "", ""}}, trace.Failed, "404", 2, 200 * time.Millisecond},
		"a wrong field":          {get(`.status=="done"`), []served{running}, trace.Failed, "no field status", 1, 0},
		"a wrong case":           {get(`.state=="DONE"`), []served{done}, trace.Failed, `as "done"`, 1, 0},
		"an empty 202":           {get(""), []served{{202, "{}", ""}, done}, "", `"/f"`, 2, 200 * time.Millisecond},
		"a 202 that answers":     {get(""), []served{{202, done.body, ""}}, "", `"/f"`, 1, 0},
		"a read's 202":           {get(""), []served{accepted, done}, "", `"/f"`, 2, 200 * time.Millisecond},
		"a write's 202":          {post("", "", ".url"), []served{accepted, {202, "", ""}, done}, "", `"/f"`, 3, 500 * time.Millisecond},
		"a 202, then until":      {post("", isDone, ".url"), []served{accepted, running, done}, "", `"/f"`, 3, 500 * time.Millisecond},
		"a 202's own header":     {post("", "", "$headers.location"), []served{accepted, running}, "", `"/exports/7"`, 2, 200 * time.Millisecond},
		"a 201 is not followed":  {post("", "", "$headers.location"), []served{{201, "", accepted.header}}, "", `"/exports/7"`, 1, 0},
		"a write that is done":   {post("", isDone, ".url"), []served{done}, "", `"/f"`, 1, 0},
		"a write is not resent":  {post("", isDone, ".url"), []served{running}, trace.Failed, "Wait with a read", 1, 0},
		"when holds":             {post("$none|length==0", "", ".url"), []served{done}, "", `"/f"`, 1, 0},
		"when is false":          {post("$none|length>0", "", ""), []served{done}, "", "null", 0, 0},
		"when is null":           {post("$none[0]", "", ""), []served{done}, "", "null", 0, 0},
		"when is a count":        {post("$none|length", "", ""), []served{done}, trace.Failed, "true or false", 0, 0},
		"when is an empty list":  {post("$none", "", ""), []served{done}, trace.Failed, "true or false", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began, reported := time.Now(), false
				run, _ := newAgent(t, exports(t, test.replies...)).Execute(t.Context(), test.calls, &restgpt.RunOptions{
					OnEvent: func(event trace.Event) { reported = reported || event.Kind == trace.Progress },
				})
				if run.Status != cmp.Or(test.status, trace.Answered) || !strings.Contains(run.Answer, test.answer) || len(run.Calls) != test.requests ||
					time.Since(began) != test.took || reported != (test.took > 0) {
					t.Errorf("got %s after %d requests and %v, with progress %v", run, len(run.Calls), time.Since(began), reported)
				}
			})
		})
	}
}
