package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

const hostileName = `<img src=x onerror="document.title='run'">`

// serve starts a page whose every request reads a pet and removes it. It counts the removals.
func serve(t *testing.T) (base, token string, removed *atomic.Int32) {
	spec, err := openapi.Load(t.Context(), "../../../testdata/shelter.yaml", nil)
	if err != nil {
		t.Fatal(err)
	}
	removed = new(atomic.Int32)
	config := restgpt.Config{APIs: []restgpt.API{{Spec: spec, HTTPClient: inprocess.Client(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete {
			removed.Add(1)
		}
		fmt.Fprintf(w, `{"id":9007199254740993123,"name":%q}`, hostileName)
	}))}}}
	config.Stages.Planner = func(_ context.Context, state *plan.State) (plan.Decision, error) {
		if len(state.Steps) == 0 {
			return plan.Decision{Action: plan.Next, Text: "Remove " + hostileName}, nil
		}
		return plan.Decision{Action: plan.Answer, Text: fmt.Sprintf("Gone, after %d turns: %s", len(state.Turns), hostileName)}, nil
	}
	config.Stages.Selector = func(context.Context, *plan.State) (plan.Selection, error) {
		return plan.Selection{Calls: []plan.Call{
			{Operation: "GET /pets", Program: "{id}", Name: "pet"},
			{Operation: "DELETE /pets/{pet_id}", Args: "{pet_id:$pet.id}"},
		}}, nil
	}
	page, err := New(config, &Options{Model: "test", Examples: []string{"An example"}})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(page)
	t.Cleanup(server.Close)
	return server.URL, page.Token, removed
}

func send(t *testing.T, method, url, body string, change func(*http.Request)) *http.Response {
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

func TestOtherSitesCannotDriveIt(t *testing.T) {
	base, token, _ := serve(t)
	for name, spoil := range map[string]func(*http.Request){
		"no token":       func(r *http.Request) { r.URL.RawQuery = "" },
		"wrong token":    func(r *http.Request) { r.Header.Set("Authorization", "Bearer guess") },
		"foreign host":   func(r *http.Request) { r.Host = "rebound.example:80" },
		"foreign origin": func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") },
	} {
		response := send(t, http.MethodPost, base+"/api/runs?token="+token, `{"request":"go"}`, spoil)
		if response.Body.Close(); response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: got %d", name, response.StatusCode)
		}
	}
}

func TestOnlyTheOpenPromptTakesAReply(t *testing.T) {
	base, token, removed := serve(t)
	stream := send(t, http.MethodPost, base+"/api/runs?token="+token, `{"request":"go"}`, nil)
	defer stream.Body.Close()
	lines := json.NewDecoder(stream.Body)
	until := func(kind string) (m message) {
		for string(m.Kind) != kind {
			if err := lines.Decode(&m); err != nil {
				t.Fatal(err)
			}
		}
		return m
	}
	run := base + "/api/runs/" + until("started").ID
	until("approval")
	for i, want := range []int{http.StatusConflict, http.StatusNoContent, http.StatusConflict} {
		response := send(t, http.MethodPost, run+"/reply?token="+token, fmt.Sprintf(`{"prompt":%d,"approved":true}`, max(2-i, 1)), nil)
		if response.Body.Close(); response.StatusCode != want {
			t.Errorf("reply %d: got %d, want %d", i, response.StatusCode, want)
		}
	}
	if m := until("finished"); len(m.Changes) != 1 || removed.Load() != 1 {
		t.Errorf("%d changes reported, %d made", len(m.Changes), removed.Load())
	}
}

func TestPageByKeyboard(t *testing.T) {
	base, token, removed := serve(t)
	b := openBrowser(t, base+"/?token="+token)
	b.send("Emulation.setDeviceMetricsOverride", map[string]any{"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true})
	asked := func(request string) {
		b.await(`document.activeElement.id == "request"`)
		b.press(request, "Enter")
		b.await(`document.activeElement.className == "prompt"`)
	}

	asked("stop this one")
	b.awaitText("pet = {id:9007199254740993123}")
	b.press("Enter", "Escape")
	b.awaitText("The run was stopped.")

	asked("refuse this one")
	b.press("Tab", "Tab", "Tab", "keep him", "Enter")
	b.awaitText("the write was not approved: DELETE /pets/{pet_id} (keep him)")
	if removed.Load() != 0 {
		t.Fatal("a write was sent without approval")
	}

	asked("approve this one")
	b.press("Tab", "Enter")
	b.awaitText("Gone, after 2 turns: " + hostileName)
	b.await(`document.querySelector("summary").focus() ?? true`)
	b.press("Enter")
	b.awaitText(`{"id":9007199254740993123,"name"`)
	b.await(`(await (await fetch([...document.links].pop().href)).json()).status == "answered"`)
	b.await(`document.images.length == 0 && document.title == "restgpt" && document.documentElement.scrollWidth <= 360`)
	if removed.Load() != 1 {
		t.Errorf("%d writes were sent", removed.Load())
	}
}
