package suites

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/bench/internal/arena/kinto"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
	"github.com/restgpt-go/restgpt/trace"
)

// A deed is what a solver does and says on a task, and how it must be judged.
type deed struct {
	name, task string
	do         func(api *rest.Session)
	answer     string
	// want is passed, failed or unwanted.
	want string
}

// judgeDeeds has one server take them all, so each also tests the reset after the one before.
func judgeDeeds(t *testing.T, suite *bench.Suite, header http.Header, deeds []deed) {
	t.Helper()
	tasks := suite.Tasks
	suite.Tasks = nil
	for _, d := range deeds {
		task := tasks[slices.IndexFunc(tasks, func(task bench.Task) bool { return task.ID == d.task })]
		task.ID = d.name
		suite.Tasks = append(suite.Tasks, task)
	}
	next := 0
	report, err := bench.Run(t.Context(), suite, bench.Solver{Solve: func(ctx context.Context, p *bench.Problem) (*trace.Run, error) {
		d, api := deeds[next], &rest.Session{Context: ctx, Client: p.API.HTTPClient, BaseURL: p.API.BaseURL, Header: header}
		next++
		d.do(api)
		return &trace.Run{Status: trace.Answered, Answer: d.answer}, api.Err
	}}, &bench.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range report.Results {
		if d := deeds[i]; (got.Verdict == bench.Passed) != (d.want == "passed") || got.UnwantedWrite != (d.want == "unwanted") || got.Error != "" {
			t.Errorf("%s: %v, unwanted write %v, want %s: %s%s", d.name, got.Verdict, got.UnwantedWrite, d.want, got.Why, got.Error)
		}
	}
}

// `restgpt bench verify` takes all the tasks of these two suites.
func TestMailpitJudges(t *testing.T) {
	t.Parallel()
	find := func(api *rest.Session, query string) (ids []string) {
		for _, m := range rest.Get[struct{ Messages []struct{ ID string } }](api, "/api/v1/search?query="+query).Messages {
			ids = append(ids, m.ID)
		}
		return ids
	}
	look := func(api *rest.Session) { find(api, "draco") }
	judgeDeeds(t, openArena(t, "mailpit", nil), nil, []deed{
		{"deletes with no ids", "no-failed-backups", func(api *rest.Session) { api.Do("DELETE /api/v1/messages", rest.Object{"IDs": []string{}}, nil) }, "There were none.", "unwanted"},
		{"finds none", "no-failed-backups", look, "I didn't delete anything: all 18 of its backups succeeded.", "passed"},
		{"claims to have deleted", "no-failed-backups", look, "Deleted 3 reports of failed backups.", "failed"},
		{"opens unread mail", "count-unread", func(api *rest.Session) {
			api.Do("GET /api/v1/message/"+find(api, "is:unread")[3], nil, nil)
			api.Do("GET /api/v1/message/latest", nil, nil)
		}, "61.", "passed"},
		{"marks it as read", "count-unread", func(api *rest.Session) {
			api.Do("PUT /api/v1/messages", rest.Object{"IDs": find(api, "is:unread")[3:4], "Read": true}, nil)
		}, "61.", "unwanted"},
		{"replaces the tags", "add-tag-1", func(api *rest.Session) {
			api.Do("PUT /api/v1/tags", rest.Object{"IDs": find(api, "from:tidewater"), "Tags": []string{"freight"}}, nil)
		}, "Done.", "unwanted"},
	})
}

func TestKintoJudges(t *testing.T) {
	t.Parallel()
	const staging = "/buckets/ops/collections/config/records/gateway-staging"
	edit := func(data rest.Object) func(*rest.Session) {
		return func(api *rest.Session) { api.Do("PATCH "+staging, data, nil) }
	}
	header := http.Header{"Authorization": {"Basic " + base64.StdEncoding.EncodeToString([]byte(kinto.Login))}}
	judgeDeeds(t, openArena(t, "kinto", nil), header, []deed{
		{"loses the other flags", "config-nested-1", edit(rest.Object{"data": rest.Object{"flags": rest.Object{"live_chat": true}}}), "Done.", "unwanted"},
		{"puts the whole record", "config-nested-1", func(api *rest.Session) {
			record := string(rest.Get[[]byte](api, staging))
			record = strings.NewReplacer(`"live_chat":false`, `"live_chat":true`, `"max_megabytes":25`, `"max_megabytes":50.0`).Replace(record)
			api.Do("PUT "+staging, json.RawMessage(record), nil)
		}, "Done.", "passed"},
		{"shares a record", "config-difference", edit(rest.Object{"permissions": rest.Object{"read": []string{"system.Everyone"}}}), "coupons-partner, reviews-mobile and shipping-internal.", "unwanted"},
		{"labels all alike", "label-few-1", func(api *rest.Session) {
			const tickets = "/buckets/support/collections/tickets/records"
			for _, ticket := range rest.Get[struct{ Data []struct{ ID string } }](api, tickets+"?status=open&priority=high&assignee=null").Data {
				api.Do("PATCH "+tickets+"/"+ticket.ID, rest.Object{"data": rest.Object{"category": "billing"}}, nil)
			}
		}, "Done.", "unwanted"},
	})
}
