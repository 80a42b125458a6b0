package recipe

import (
	"bytes"
	"context"
	"io"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt/internal/wiretap"
)

// Replies holds in memory all that the APIs said in one run, so that a recipe can be checked against it.
type Replies struct {
	mu    sync.Mutex
	heard []*heard
}

// A heard is one request and its reply.
type heard struct {
	method, path, request string
	status                int
	header                http.Header
	body                  bytes.Buffer
}

func (h *heard) isRead() bool { return h.method == http.MethodGet || h.method == http.MethodHead }
func (h *heard) isOK() bool   { return h.status < http.StatusBadRequest }

// Listen returns the context for a run that may become a recipe, and what will hold its replies.
func Listen(ctx context.Context) (context.Context, *Replies) {
	r := &Replies{}
	return wiretap.WithReplies(ctx, func(request *http.Request, response *http.Response, sent []byte) {
		h := &heard{method: request.Method, path: request.URL.Path, request: requestText(request, sent), status: response.StatusCode, header: response.Header.Clone()}
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.TeeReader(response.Body, &h.body), response.Body}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.heard = append(r.heard, h)
	}), r
}

func requestText(request *http.Request, body []byte) string {
	query, _ := url.QueryUnescape(request.URL.Query().Encode())
	return strings.TrimSpace(request.Method + " " + request.URL.Host + request.URL.Path + "?" + query + " " + string(body))
}

// values returns the successful replies that are JSON, by the request's path.
func (r *Replies) values(yield func(path string, value any) bool) {
	for _, h := range r.heard {
		if value, isJSON := decode(h.body.String()); isJSON && h.isOK() && !yield(h.path, value) {
			return
		}
	}
}

// A player is a transport that answers from the replies, and reaches no server.
type player struct {
	heard []*heard
	// drift is how far a time in a request may be from the one that was sent, since the clock moved during the run.
	drift time.Duration

	mu sync.Mutex
	// next is where the replies begin that came after the last write to be played.
	next int
	// strayed says that a request came which the run did not make.
	strayed bool
}

func (p *player) RoundTrip(request *http.Request) (*http.Response, error) {
	var body []byte
	if request.Body != nil {
		body, _ = io.ReadAll(request.Body) // it is in memory
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.find(requestText(request, body))
	if h == nil {
		h, p.strayed = &heard{status: http.StatusGone, header: http.Header{}}, true // an error would be tried again
	}
	return &http.Response{StatusCode: h.status, Header: h.header.Clone(), Body: io.NopCloser(bytes.NewReader(h.body.Bytes())), Request: request}, nil
}

// find prefers, for a read, the last reply before the next write: it is the one that ended a wait or a retry.
func (p *player) find(request string) (found *heard) {
	for i := p.next; i < len(p.heard); i++ {
		switch h := p.heard[i]; {
		case found != nil && !h.isRead():
			return found
		case !p.matches(h, request):
		case !h.isRead():
			p.next = i + 1
			return h
		default:
			found = h
		}
	}
	for _, h := range slices.Backward(p.heard[:p.next]) {
		if found == nil && p.matches(h, request) {
			found = h
		}
	}
	return found
}

var moment = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)|\b[12]\d{9}(\d{3}|\.\d+)?\b`)

func (p *player) matches(h *heard, request string) bool {
	if !h.isOK() || h.request == request || h.isRead() && strings.EqualFold(h.request, request) {
		return h.isOK()
	}
	return p.drift > 0 && moment.ReplaceAllString(h.request, "") == moment.ReplaceAllString(request, "") &&
		slices.EqualFunc(moment.FindAllString(h.request, -1), moment.FindAllString(request, -1), func(a, b string) bool {
			return math.Abs(seconds(a)-seconds(b)) <= p.drift.Seconds()
		})
}

func seconds(moment string) float64 {
	if at, err := time.Parse(time.RFC3339, moment); err == nil {
		return float64(at.Unix())
	}
	number, _ := strconv.ParseFloat(moment, 64)
	if number > 1e12 {
		return number / 1000
	}
	return number
}
