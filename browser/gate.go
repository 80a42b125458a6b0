package browser

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp/jsonv2"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
)

const (
	writeTimeout = time.Minute
	largestReply = 64 << 20
	// mostWrites ends a page that answers each write with another.
	mostWrites = 50
	mostNotes  = 20
)

// A holder decides on a write. If it lets the write go, settle is told what became of it.
type holder func(ctx context.Context, write plan.Write) (settle func(status int, err error), err error)

// A gate holds each request of the browser. It lets reads go on, and sends approved writes itself:
// a browser would send one again if its connection dropped, and would lose its outcome on leaving the page.
type gate struct {
	rules   rules
	secrets *secrets
	apiName string
	client  *http.Client
	// attaching holds the id of the tab that is being attached to. The inspector then requests its
	// document again, to read the styles, even if that came from a POST.
	attaching atomic.Value
	// postponed has the first request of each new tab, by its id. It is made again once the tab is attached to,
	// since a dialog that opened before then could never be answered.
	postponed sync.Map

	mu sync.Mutex
	// action is nil between actions.
	action *action
	// news is what the next reply will report.
	news Page
	told map[string]bool
}

func newGate(r rules, s *secrets, apiName string) *gate {
	return &gate{rules: r, secrets: s, apiName: apiName, told: map[string]bool{}, client: &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true, ForceAttemptHTTP2: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       writeTimeout,
	}}
}

// A pausedRequest is the protocol's Fetch.requestPaused.
type pausedRequest struct {
	RequestID, FrameID, ResourceType string
	// NetworkID is empty in a tab that has not been attached to.
	NetworkID string
	Request   struct {
		URL, Method     string
		Headers         map[string]string
		HasPostData     bool
		PostDataEntries []struct{ Bytes *[]byte }
	}
	url *url.URL
	// reply gives the browser a command about this request.
	reply func(method string, with params)
}

func (p *pausedRequest) isNavigation() bool { return p.ResourceType == "Document" }

func (p *pausedRequest) fail() {
	reason := "BlockedByClient"
	if p.isNavigation() {
		reason = "Aborted" // which leaves the page as it was, with no error page
	}
	p.reply("Fetch.failRequest", params{"errorReason": reason})
}

// body fails if the browser keeps a part to itself, as it does with a file or a stream.
func (p *pausedRequest) body() (body []byte, ok bool) {
	for _, entry := range p.Request.PostDataEntries {
		if entry.Bytes == nil {
			return nil, false
		}
		body = append(body, *entry.Bytes...)
	}
	return body, !p.Request.HasPostData || len(p.Request.PostDataEntries) > 0
}

func (g *gate) watch(ctx context.Context, browser endpoint, events <-chan jsonv2.Value) {
	for event := range events {
		p := &pausedRequest{}
		p.reply = func(method string, with params) {
			with["requestId"] = p.RequestID
			_ = call(ctx, browser, method, with, nil) // the page may have dropped the request
		}
		err := json.Unmarshal(event, p)
		if err == nil {
			p.url, err = url.Parse(strings.ReplaceAll(p.Request.URL, "%", "%25")) // a browser accepts a stray %
			if exact, err := url.Parse(p.Request.URL); err == nil {
				p.url = exact
			}
		}
		switch {
		case err != nil:
			g.note("A request that could not be read was blocked.")
			go p.fail()
		case p.ResourceType == "Other" && g.attaching.Load() == p.FrameID:
			go p.fail()
		case !g.rules.allows(p.url):
			g.noteOffSite(p)
			go p.fail()
		case g.rules.isWrite(p.Request.Method, p.url):
			g.queue(p)
		case p.isNavigation() && p.NetworkID == "" && p.Request.Method == http.MethodGet:
			go g.postpone(ctx, browser, p)
		default:
			go p.reply("Fetch.continueRequest", params{})
		}
	}
}

func (g *gate) postpone(ctx context.Context, browser endpoint, p *pausedRequest) {
	var found struct {
		TargetInfo struct {
			Type     string
			Attached bool
		}
	}
	err := call(ctx, browser, "Target.getTargetInfo", params{"targetId": p.FrameID}, &found)
	isNewTab := err == nil && found.TargetInfo.Type == "page" && (!found.TargetInfo.Attached || g.attaching.Load() == p.FrameID)
	if !isNewTab {
		p.reply("Fetch.continueRequest", params{})
		return
	}
	g.postponed.Store(p.FrameID, p)
	p.fail()
}

func (g *gate) noteOffSite(p *pausedRequest) {
	if p.isNavigation() {
		g.note(fmt.Sprintf("%s was not opened: %v.", clip.Text(g.secrets.redact(p.Request.URL), 200), ErrOffSite))
	} else {
		g.noteOnce(fmt.Sprintf("Requests to %s://%s are blocked: %v.", p.url.Scheme, p.url.Host, ErrOffSite))
	}
}

// queue has the action's writes decided and sent one at a time, in the page's order.
func (g *gate) queue(p *pausedRequest) {
	g.mu.Lock()
	defer g.mu.Unlock()
	a := g.action
	var reason string
	switch {
	case g.rules.readOnly:
		reason = "the site is read-only"
	case a == nil:
		reason = "the page made it between actions"
	case a.revisits.Load() && p.isNavigation():
		reason = "it would send a form again"
	case a.writes >= mostWrites:
		reason = fmt.Sprintf("one action may cause %d writes", mostWrites)
	}
	if reason != "" {
		g.add(&g.news.Unsent, g.title(p)+": "+reason)
		go p.fail()
		return
	}
	earlier, done := a.lastWrite, make(chan struct{})
	a.lastWrite = done
	a.writes++
	go func() {
		defer close(done)
		<-earlier
		defer a.clock.pause()()
		list, outcome := g.write(a, p)
		g.mu.Lock()
		defer g.mu.Unlock()
		*list = append(*list, g.title(p)+": "+g.secrets.redact(outcome))
	}()
}

// write returns what became of the request, and the list of the news in which that belongs.
func (g *gate) write(a *action, p *pausedRequest) (list *[]string, outcome string) {
	request, shown, err := g.prepare(a, p)
	key := fmt.Sprint(shown.Method, shown.URL, shown.Body)
	if err == nil {
		err = a.refusals[key] // a page that tries again must not ask again
	}
	var settle func(int, error)
	if err == nil {
		settle, err = a.hold(a.caller, shown)
	}
	if err != nil {
		a.refusals[key] = err
		p.fail()
		return &g.news.Unsent, err.Error()
	}
	status, err := g.send(request, p)
	settle(status, err)
	if err != nil {
		return &g.news.Sent, "its outcome is unknown (" + err.Error() + ")"
	}
	return &g.news.Sent, fmt.Sprintf("HTTP %d", status)
}

// prepare returns the request, and the same as an approver sees it: without cookies, tokens in headers, or secrets.
func (g *gate) prepare(a *action, p *pausedRequest) (*http.Request, plan.Write, error) {
	body, ok := p.body()
	if !ok {
		return nil, plan.Write{}, errors.New("its body is a file or a stream, which cannot be shown for approval")
	}
	request, err := http.NewRequestWithContext(a.ctx, p.Request.Method, p.Request.URL, bytes.NewReader(body))
	if err != nil {
		return nil, plan.Write{}, err
	}
	for name, value := range p.Request.Headers {
		request.Header.Set(name, value)
	}
	request.Header.Del("Accept-Encoding")
	if origin, err := url.Parse(request.Header.Get("Origin")); err == nil && sameOrigin(origin, p.url) {
		request.Header.Set("Sec-Fetch-Site", "same-origin") // the browser adds it only as a request leaves
	}

	// A boundary is random, and would make a repeat look new.
	steady := strings.NewReplacer()
	if _, parameters, _ := mime.ParseMediaType(request.Header.Get("Content-Type")); parameters["boundary"] != "" {
		steady = strings.NewReplacer(parameters["boundary"], "boundary")
	}
	shown := plan.Write{
		API: g.apiName, Operation: request.Method + " " + g.secrets.redact(p.url.EscapedPath()), Summary: "Sent by the page",
		Method: request.Method, URL: g.secrets.redact(p.Request.URL), Header: map[string][]string{}, Body: g.secrets.redact(steady.Replace(string(body))),
	}
	if !utf8.Valid(body) {
		shown.Body = fmt.Sprintf("(%d bytes that are not text, SHA-256 %x)", len(body), sha256.Sum256(body))
	}
	for _, name := range []string{"Content-Type", "X-Http-Method-Override"} {
		if value := request.Header.Get(name); value != "" {
			shown.Header[name] = []string{steady.Replace(value)}
		}
	}
	return request, shown, nil
}

// send makes the request, and hands its reply to the page.
func (g *gate) send(request *http.Request, p *pausedRequest) (status int, err error) {
	response, err := g.client.Do(request)
	if err != nil {
		p.fail()
		return 0, errors.Unwrap(err) // without the URL, which may hold a secret
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, largestReply))
	if err != nil {
		g.note(fmt.Sprintf("The reply to %s broke off: %v.", g.title(p), err))
		p.fail()
		return response.StatusCode, nil
	}
	headers := []params{}
	for name, values := range response.Header {
		for _, value := range values {
			headers = append(headers, params{"name": name, "value": value})
		}
	}
	p.reply("Fetch.fulfillRequest", params{
		"responseCode": response.StatusCode, "responsePhrase": response.Status[min(4, len(response.Status)):] + " ",
		"responseHeaders": headers, "body": base64.StdEncoding.EncodeToString(body),
	})
	return response.StatusCode, nil
}

func (g *gate) title(p *pausedRequest) string {
	return p.Request.Method + " " + clip.Text(g.secrets.redact(p.Request.URL), 200)
}

func (g *gate) acting() *action {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.action
}

func (g *gate) begin(a *action) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.action = a
}

// end takes no more writes, and waits for those that are under way.
func (g *gate) end(a *action) {
	g.begin(nil)
	g.await(a)
}

// await waits for the writes that the action has caused so far, and returns the mark of the last.
func (g *gate) await(a *action) chan struct{} {
	g.mu.Lock()
	last := a.lastWrite
	g.mu.Unlock()
	<-last
	return last
}

// renew gives the action a fresh allowance of writes, and returns how many have gone unsent.
func (g *gate) renew(a *action) (unsent int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	a.writes = 0
	return len(g.news.Unsent)
}

func (g *gate) add(list *[]string, line string) {
	if len(*list) < mostNotes && !slices.Contains(*list, line) {
		*list = append(*list, line)
	}
}

func (g *gate) note(text string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.add(&g.news.Notes, g.secrets.redact(text))
}

// noteOnce is for what would be true of every page.
func (g *gate) noteOnce(text string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.told[text] {
		g.told[text] = true
		g.add(&g.news.Notes, g.secrets.redact(text))
	}
}

// report moves the news to a page.
func (g *gate) report(page *Page) {
	g.mu.Lock()
	defer g.mu.Unlock()
	page.Sent, page.Unsent, page.Notes = g.news.Sent, g.news.Unsent, g.news.Notes
	g.news = Page{}
}
