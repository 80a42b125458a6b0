package web

import (
	"context"
	"net/http"
	"strconv"
	"sync"

	"github.com/restgpt-go/restgpt/internal/wiretap"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

const (
	mostReplyBytes    = 2 << 20
	mostAttachedBytes = 32 << 20
	// mostRepliesOfCall keeps the pages of one long list from using up the room.
	mostRepliesOfCall = 20
)

// attachments are what is too large for a run's stream: whole replies and screenshots. They count from 1.
type attachments struct {
	lock  sync.Mutex
	items []attachment
	bytes int
	// heard numbers the replies by their URL and their start, which is how an event knows them.
	heard  map[[2]string]int
	ofCall int
}

type attachment struct {
	contentType string
	data        []byte
}

// attach needs the lock. It returns 0 if there is no room.
func (a *attachments) attach(contentType string, data []byte) int {
	if a.bytes+len(data) > mostAttachedBytes {
		return 0
	}
	a.items, a.bytes = append(a.items, attachment{contentType, data}), a.bytes+len(data)
	return len(a.items)
}

func (a *attachments) discard() {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.items, a.bytes = nil, mostAttachedBytes+1
}

func (a *attachments) hear(exchange plan.Exchange, body []byte) {
	a.lock.Lock()
	defer a.lock.Unlock()
	if string(body) != exchange.Reply && len(body) <= mostReplyBytes && a.ofCall < mostRepliesOfCall {
		a.ofCall++
		a.heard[[2]string{exchange.URL, exchange.Reply}] = a.attach("text/plain; charset=utf-8", body)
	}
}

// wholeReply returns the attachment of which the event has the start, or 0.
func (a *attachments) wholeReply(event trace.Event) int {
	a.lock.Lock()
	defer a.lock.Unlock()
	if event.Kind == trace.Selected {
		a.ofCall = 0
	}
	if event.Exchange == nil {
		return 0
	}
	key := [2]string{event.Exchange.URL, event.Exchange.Reply}
	defer delete(a.heard, key)
	return a.heard[key]
}

type runKey struct{}

// collect returns a context whose replies and screenshots are attached to the run.
func (r *run) collect(ctx context.Context) context.Context {
	r.heard = map[[2]string]int{}
	return wiretap.WithBodies(context.WithValue(ctx, runKey{}, r), r.hear)
}

// ShowScreenshot puts a PNG with the call under way in the run that ctx belongs to.
func ShowScreenshot(ctx context.Context, png []byte) {
	r, ok := ctx.Value(runKey{}).(*run)
	if !ok {
		return
	}
	r.lock.Lock()
	number := r.attach("image/png", png)
	r.lock.Unlock()
	if number > 0 {
		r.say(message{Event: trace.Event{Kind: "screenshot"}, Attachment: number})
	}
}

func sendAttachment(w http.ResponseWriter, r *http.Request, run *run) {
	run.lock.Lock()
	items := run.items
	run.lock.Unlock()
	n, _ := strconv.Atoi(r.PathValue("n"))
	if n < 1 || n > len(items) {
		http.Error(w, "That is no longer kept.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", items[n-1].contentType)
	_, _ = w.Write(items[n-1].data)
}
