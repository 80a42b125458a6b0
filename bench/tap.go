package bench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/redact"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// A tap watches an API's HTTP client, so that the bench knows the calls of a solver that keeps no trace.
type tap struct {
	// ofReference says that it watches a reference solution, whose whole JSON replies are kept too.
	ofReference bool
	spec        *openapi.Spec
	baseURL     string
	next        http.RoundTripper
	hidden      []string
	// secrets are those that the solver was given, which an API might echo.
	secrets redact.Set

	mu        sync.Mutex
	exchanges []plan.Exchange
	replies   []any
	// down says, by operation and URL, whether the API was down at the latest try.
	down map[string]bool
}

func (t *tap) attach(api *restgpt.API) {
	client := *cmp.Or(api.HTTPClient, &http.Client{Timeout: replyTimeout})
	t.next = cmp.Or(client.Transport, http.DefaultTransport)
	t.spec, t.baseURL, t.exchanges, t.down = api.Spec, api.BaseURL, []plan.Exchange{}, map[string]bool{}
	if narrowed, err := api.Spec.Narrow(openapi.Filter{Reads: api.Filter.Reads, Writes: api.Filter.Writes}); err == nil {
		t.spec = narrowed
	}
	client.Transport = t
	api.HTTPClient, t.hidden = &client, api.HiddenFields
	t.watchSecrets(api)
}

func (t *tap) watchSecrets(api *restgpt.API) {
	for _, values := range api.Header {
		for _, value := range values {
			t.secrets.Add(value)
		}
	}
	if credentials := api.Credentials; credentials != nil {
		api.Credentials = func(ctx context.Context, scheme openapi.SecurityScheme) (string, error) {
			secret, err := credentials(ctx, scheme)
			t.secrets.Add(secret)
			return secret, err
		}
	}
}

func (t *tap) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(req)
	e := t.describe(req)
	var reply any
	if err == nil {
		e.Status = resp.StatusCode
		if t.ofReference {
			if reply, err = peek(resp); err != nil {
				resp = nil
			}
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	e.Repeat = len(t.exchanges) > 0 && continues(t.exchanges[len(t.exchanges)-1], e)
	t.exchanges = append(t.exchanges, e)
	t.down[e.Operation+e.URL] = isDown(req, e.Status, err)
	if reply != nil {
		reply, _ = t.secrets.Value(reply, t.hidden)
		t.replies = append(t.replies, reply)
	}
	return resp, err
}

func peek(resp *http.Response) (reply any, err error) {
	body, err := io.ReadAll(resp.Body)
	resp.Body.Close()
	resp.Body = io.NopCloser(bytes.NewReader(body))
	_ = json.Unmarshal(body, &reply) // any other kind of reply yields no rivals
	return reply, err
}

// describe names a request's operation, and gives its URL without any key.
func (t *tap) describe(req *http.Request) plan.Exchange {
	path := req.URL.EscapedPath()
	if base, err := url.Parse(t.baseURL); err == nil {
		path = strings.TrimPrefix(path, strings.TrimSuffix(base.EscapedPath(), "/"))
	}
	e := plan.Exchange{Operation: req.Method + " " + path, Write: req.Method != http.MethodGet && req.Method != http.MethodHead}
	if op, _, err := t.spec.Find(e.Operation); err == nil {
		e.Operation, e.Write = op.String(), op.Writes()
	}
	clean := *req.URL
	query := clean.Query()
	for _, scheme := range t.spec.SecuritySchemes() {
		query.Del(scheme.Parameter)
	}
	clean.User, clean.RawQuery = nil, query.Encode()
	e.URL = t.secrets.Text(clean.String())
	return e
}

var pageParameter = regexp.MustCompile(`(?i)^(page|offset|cursor|after|before|start|skip|page_?token|_token|limit|per_?page|page_?size)$`)

// continues reports whether an exchange is a retry of the one before it, or another page of it.
func continues(before, e plan.Exchange) bool {
	if before.Operation != e.Operation {
		return false
	}
	if before.URL == e.URL {
		return before.Status == 0 || before.Status == http.StatusTooManyRequests || before.Status >= 500
	}
	return !e.Write && before.OK() && withoutPaging(before.URL) == withoutPaging(e.URL)
}

func withoutPaging(address string) string {
	path, query, _ := strings.Cut(address, "?")
	return path + "?" + strings.Join(slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return pageParameter.MatchString(name)
	}), "&")
}
