package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

func send(t *testing.T, url, body string, change func(*http.Request)) *http.Response {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if change != nil {
		change(request)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

// want sends a GET, or a POST if there is a body, and returns the reply.
func (d *desk) want(t *testing.T, status int, path, body string) string {
	t.Helper()
	response := send(t, d.url(path), body, nil)
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	if response.StatusCode != status {
		t.Fatalf("%s %s: got %d %s, want %d", path, body, response.StatusCode, text, status)
	}
	return string(text)
}

// begin starts a run that lasts as long as its stream, and returns its path and a way to read on.
func (d *desk) begin(t *testing.T, order string) (path string, until func(kind string) message, stream io.Closer) {
	response := send(t, d.url("/api/runs"), order, nil)
	t.Cleanup(func() { response.Body.Close() })
	lines := json.NewDecoder(response.Body)
	until = func(kind string) (m message) {
		for string(m.Kind) != kind {
			if m = (message{}); lines.Decode(&m) != nil {
				t.Fatalf("the stream has no %s", kind)
			}
		}
		return m
	}
	return "/api/runs/" + until("started").ID, until, response.Body
}

func TestOtherSitesCannotDriveIt(t *testing.T) {
	d := newDesk(t)
	d.serve(t)
	for name, spoil := range map[string]func(*http.Request){
		"no token":       func(r *http.Request) { r.URL.RawQuery = "" },
		"wrong token":    func(r *http.Request) { r.Header.Set("Authorization", "Bearer guess") },
		"foreign host":   func(r *http.Request) { r.Host = "rebound.example:80" },
		"foreign origin": func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") },
	} {
		response := send(t, d.url("/api/runs"), `{"request":"list"}`, spoil)
		if response.Body.Close(); response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: got %d", name, response.StatusCode)
		}
	}
}

func TestOnlyTheOpenPromptTakesAReply(t *testing.T) {
	d := newDesk(t)
	d.serve(t)
	run, until, _ := d.begin(t, `{"request":"remove"}`)
	until("approval")
	for i, want := range []int{http.StatusConflict, http.StatusNoContent, http.StatusConflict} {
		d.want(t, want, run+"/reply", fmt.Sprintf(`{"prompt":%d,"approved":true}`, max(2-i, 1)))
	}
	if m := until("finished"); len(m.Changes) != 1 || m.Run.Status != trace.Answered {
		t.Errorf("the run ended as %+v", m)
	}
	d.wantWrites(t, 0, 1)
}

func TestAPlainClientIsAskedCallByCallAndStopsARunByHangingUp(t *testing.T) {
	d, ended := newDesk(t), make(chan *trace.Run, 1)
	d.config.Preview, d.opts.OnFinish = true, func(run *trace.Run) { ended <- run }
	d.serve(t)
	_, until, stream := d.begin(t, `{"request":"close and remove"}`)
	if writes := until("approval").Writes; len(writes) != 4 {
		t.Errorf("it was asked about %v", writes)
	}
	stream.Close()
	if run := <-ended; run.Answer != "The run was stopped." {
		t.Errorf("the run ended as %s", run)
	}
	d.wantWrites(t, 0, 0)
}

func TestJournalsOfOtherAPIsAreOutOfReach(t *testing.T) {
	d := newDesk(t)
	d.serve(t)
	run, until, _ := d.begin(t, `{"request":"close"}`)
	d.want(t, http.StatusNoContent, run+"/reply", fmt.Sprintf(`{"prompt":%d,"later":true}`, until("approval").Prompt))
	id := until("finished").Run.ID
	for owns, status := range map[bool]int{true: http.StatusOK, false: http.StatusBadRequest} {
		d.opts.Owns = func(journal.Summary) bool { return owns }
		d.serve(t)
		if listed := d.want(t, http.StatusOK, "/api/runs", ""); strings.Contains(listed, id) != owns {
			t.Errorf("the list is %s", listed)
		}
		for _, verb := range []string{"undo", "resume"} {
			d.want(t, status, "/api/runs", fmt.Sprintf(`{%q: %q, "detach": true}`, verb, id))
		}
	}
}

func TestASiteTakesOneRunAtATime(t *testing.T) {
	d := newDesk(t)
	d.config.APIs[0].Stateful = true
	d.serve(t)
	run, until, _ := d.begin(t, `{"request":"which"}`)
	d.want(t, http.StatusConflict, "/api/runs", `{"request":"list"}`)
	d.want(t, http.StatusNoContent, run+"/stop", "{}")
	until("finished")
	d.want(t, http.StatusOK, "/api/runs", `{"request":"list"}`)
}

func TestHeadlines(t *testing.T) {
	for want, run := range map[string]*trace.Run{
		"":                                 {Status: trace.Answered},
		"Not approved":                     {Status: trace.Refused},
		"Nothing found":                    {Status: trace.Unable, Reason: plan.NotFound, Calls: []plan.Exchange{{Status: 404}}},
		"This needs a model":               {Status: trace.Unable, Reason: plan.NeedsModel, Calls: []plan.Exchange{{Status: 200}}},
		"The API answered 400 Bad Request": {Status: trace.Unable, Reason: plan.NeedsModel, Calls: []plan.Exchange{{Status: 400}}},
	} {
		if got := headline(run); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
