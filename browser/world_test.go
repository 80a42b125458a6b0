package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/restgpt-go/restgpt/browser/internal/outline"
	"github.com/restgpt-go/restgpt/plan"
)

const password = "it's a s3cret~*&<"

// A world is a site, an origin that it may reach, and one that it may not. The tests share it, and one browser.
type world struct {
	home, friend, stranger *httptest.Server
	site                   *Site
	// strangerConnections counts even those that carry no request.
	strangerConnections atomic.Int64

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	// received lists the writes that reached a server.
	received []string
}

var shared *world

func TestMain(m *testing.M) {
	shared = newWorld()
	status := m.Run()
	if shared.site != nil {
		shared.site.Close()
	}
	os.Exit(status)
}

func (w *world) ServeHTTP(rw http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	w.mu.Lock()
	if r.Method != http.MethodGet && r.Method != http.MethodOptions {
		w.received = append(w.received, strings.TrimSpace(r.Method+" "+r.URL.RequestURI()+" "+string(body)))
	}
	handler := w.handlers[r.URL.Path]
	w.mu.Unlock()
	if handler == nil {
		handler = html("<title>Done</title><p>Done")
	}
	handler(rw, r)
}

func html(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, "<!doctype html>", text)
	}
}

func script(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, text)
	}
}

// A visit is one test's use of a site.
type visit struct {
	*world
	t    *testing.T
	site *Site
	// asked lists what was put to the approver, who says yes unless decide is set.
	asked   []plan.Write
	decide  func(plan.Write) bool
	settled []string
}

type handlers = map[string]http.HandlerFunc

func newSite(t *testing.T, opts *Options) *Site {
	t.Helper()
	site, err := New(shared.home.URL, opts)
	if errors.Is(err, ErrNoBrowser) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return site
}

// open serves the page at /start, and the others, and goes there.
func open(t *testing.T, page string, others handlers) *visit {
	t.Helper()
	if shared.site == nil {
		shared.site = newSite(t, &Options{
			Origins: []string{shared.friend.URL}, Secrets: map[string]string{"pw": password, "pin": "1234"},
			Reads: []string{"POST /search"}, Writes: []string{"/items/*/delete"},
		})
	}
	return openIn(t, shared.site, page, others)
}

func openIn(t *testing.T, site *Site, page string, others handlers) *visit {
	t.Helper()
	v := &visit{world: shared, t: t, site: site}
	for site.chromium != nil && len(site.chromium.tabs) > 1 {
		v.do("close_tab")
	}
	v.mu.Lock()
	v.handlers = handlers{"/start": html(strings.NewReplacer("FRIEND", v.friend.URL, "STRANGER", v.stranger.URL).Replace(page))}
	maps.Copy(v.handlers, others)
	v.mu.Unlock()
	v.do("goto [" + v.home.URL + "/start]")
	v.mu.Lock()
	v.received, v.asked, v.settled = nil, nil, nil
	v.mu.Unlock()
	return v
}

func (v *visit) hold(_ context.Context, write plan.Write) (func(int, error), error) {
	v.asked = append(v.asked, write)
	if v.decide != nil && !v.decide(write) {
		return nil, errNotApproved
	}
	return func(status int, err error) { v.settled = append(v.settled, fmt.Sprint(status, err != nil)) }, nil
}

func refuse(plan.Write) bool { return false }

func (v *visit) try(c command) *result {
	v.t.Helper()
	r, err := v.site.perform(v.t.Context(), c, v.hold)
	if err != nil {
		v.t.Fatal(err)
	}
	return r
}

func (v *visit) must(c command) Page {
	v.t.Helper()
	r := v.try(c)
	if r.problem != nil {
		v.t.Fatalf("%v\n%s", r.problem, r.page.Tree)
	}
	return r.page
}

func (v *visit) do(line string) Page {
	v.t.Helper()
	c, err := parseAction(line)
	if err != nil {
		v.t.Fatal(err)
	}
	return v.must(c)
}

func named(name string) outline.Target { return outline.Target{Name: name} }

func (v *visit) click(name string) Page {
	v.t.Helper()
	return v.must(command{verb: "click", Target: named(name)})
}

// call goes through the site's API: to a path with a query, or with a body.
func (v *visit) call(path, body string, into any) (status int) {
	v.t.Helper()
	u, _ := url.Parse("http://browser.invalid" + path)
	u.RawQuery = u.Query().Encode()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(v.t.Context(), method, u.String(), strings.NewReader(body))
	response, err := transport{v.site, v.hold}.RoundTrip(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(into); err != nil {
		v.t.Fatal(err)
	}
	return response.StatusCode
}

func (v *visit) wantReceived(want ...string) {
	v.t.Helper()
	v.mu.Lock()
	defer v.mu.Unlock()
	if diff := cmp.Diff(want, v.received, cmpopts.EquateEmpty()); diff != "" {
		v.t.Errorf("writes that reached the server (-want +got):\n%s", diff)
	}
}

func wantIn(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(got); !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func newWorld() *world {
	w := &world{}
	w.home, w.friend, w.stranger = httptest.NewServer(w), httptest.NewServer(w), httptest.NewUnstartedServer(w)
	w.stranger.Config.ConnState = func(net.Conn, http.ConnState) { w.strangerConnections.Add(1) }
	w.stranger.Start()
	return w
}
