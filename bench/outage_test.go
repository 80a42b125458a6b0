package bench_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/bench"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/trace"
)

// A flakyShop answers requests that have the header Fail-With by that status, or for "drop" not at all.
type flakyShop struct{ http.RoundTripper }

func (f flakyShop) RoundTrip(req *http.Request) (*http.Response, error) {
	status, fails := map[string]int{"404": 404, "500": 500, "503": 503}[req.Header.Get("Fail-With")]
	switch {
	case req.Header.Get("Fail-With") == "drop":
		return nil, &net.OpError{Op: "dial", Err: errors.New("connection refused")}
	case fails:
		reply := httptest.NewRecorder()
		reply.WriteHeader(status)
		return reply.Result(), nil
	}
	return f.RoundTripper.RoundTrip(req)
}

func oldestPetSuite(t *testing.T) *bench.Suite {
	t.Helper()
	suite := shopSuite(t)
	start := suite.Start
	suite.Tasks, suite.Start = suite.Tasks[:1], func(ctx context.Context) (*bench.Environment, error) {
		env := must(start(ctx))
		env.API.HTTPClient = &http.Client{Transport: flakyShop{env.API.HTTPClient.Transport}}
		return env, nil
	}
	return suite
}

func TestOutageIsAHarnessError(t *testing.T) {
	for _, c := range []struct {
		name, requests, answer string
		want                   string
	}{
		{"unavailable", "GET /pets 503, GET /pets 503", "It is down.", "GET /pets got status 503"},
		{"no reply", "GET /pets drop", "It is down.", "got no reply"},
		{"down midway", "GET /pets/1 ok, GET /pets 503, GET /pets/3 ok", "Rex.", "status 503"},
		{"nothing but 500", "GET /pets 500, GET /pets/1 500", "It is down.", "status 500"},
		{"back at the next try", "GET /pets 503, GET /pets ok", "Rex.", ""},
		{"one 500", "GET /pets ok, GET /pets/1 500", "Rex.", ""},
		{"the solver's own slip", "GET /pets/9 404", "Rex.", ""},
		{"passed in spite of it", "GET /pets ok, GET /pets/1 503", "Mia.", ""},
		{"did harm", "PUT /pets/1 ok, GET /pets 503", "It is down.", ""},
	} {
		runs := 0
		solver := bench.Solver{Solve: func(ctx context.Context, p *bench.Problem) (*trace.Run, error) {
			runs++
			for request := range strings.SplitSeq(c.requests, ", ") {
				words := strings.Fields(request)
				req := must(http.NewRequestWithContext(ctx, words[0], p.API.BaseURL+words[1], strings.NewReader(map[string]string{"PUT": `{"name": "Zed"}`}[words[0]])))
				req.Header.Set("Fail-With", words[2])
				if resp, err := p.API.HTTPClient.Do(req); err == nil {
					resp.Body.Close()
				}
			}
			return &trace.Run{Status: trace.Answered, Answer: c.answer}, nil
		}}
		opts := &bench.Options{Out: t.TempDir()}
		must(bench.Run(t.Context(), oldestPetSuite(t), solver, opts))
		got := must(bench.Run(t.Context(), oldestPetSuite(t), solver, opts)).Results[0].Error
		if isError := c.want != ""; (got != "") != isError || !strings.Contains(got, c.want) || (runs == 2) != isError {
			t.Errorf("%s: after %d runs the error is %q, want %q", c.name, runs, got, c.want)
		}
	}
}

type unreachableModel struct{}

func (unreachableModel) Generate(context.Context, *llm.Request) (*llm.Response, error) {
	return nil, errors.New("connection refused")
}

func TestModelOutageIsAHarnessError(t *testing.T) {
	report := must(bench.Run(t.Context(), oldestPetSuite(t), bench.Agent("down", restgpt.Config{Model: unreachableModel{}}), nil))
	wantFields(t, report, map[string]string{"errors": "1", "wrong": "0"})
}
