package web

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

// A run is a piece of work, and all that has been said of it, so that a page can be told again from the start.
type run struct {
	id, request, follows string
	started              time.Time
	// detached says that the run outlives the HTTP request that began it.
	detached bool
	cancel   context.CancelFunc
	answers  chan answer
	attachments

	mu    sync.Mutex
	lines [][]byte
	// grown is closed, and replaced, at each new line.
	grown chan struct{}
	// waiting numbers the approval or question that is open, so that a late or doubled click cannot answer the next.
	waiting, asked int
	trace          *trace.Run
	stopped        bool
	turns          []plan.Turn // up to and with this one
	replies        *recipe.Replies
}

// A message is one line of a run's stream: an event of the trace, or one of the page's own kinds.
type message struct {
	trace.Event
	ID      string       `json:"id,omitempty"`
	Undoes  bool         `json:"undoes,omitempty"`
	Prompt  int          `json:"prompt,omitempty"`
	Writes  []plan.Write `json:"writes,omitempty"`
	Preview []group      `json:"preview,omitempty"`
	Answer  *answer      `json:"answer,omitempty"`
	// Value is the fact as text, since a browser would round its large numbers.
	Value      string          `json:"value,omitempty"`
	Attachment int             `json:"attachment,omitempty"`
	Outcome    *outcome        `json:"outcome,omitempty"`
	Run        *trace.Run      `json:"run,omitempty"`
	Changes    []plan.Exchange `json:"changes,omitempty"`
}

type answer struct {
	Prompt   int    `json:"prompt"`
	Approved bool   `json:"approved"`
	Rest     bool   `json:"rest"`
	Later    bool   `json:"later"`
	Text     string `json:"text"`
}

func (r *run) say(m message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(m)
}

// add needs the lock.
func (r *run) add(m message) {
	line, _ := json.Marshal(m) // it is JSON data
	r.lines = append(r.lines, append(line, '\n'))
	close(r.grown)
	r.grown = make(chan struct{})
}

func (r *run) result() (*trace.Run, []plan.Turn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.trace, r.turns
}

func (r *run) forward(event trace.Event) {
	m := message{Event: event, Attachment: r.wholeReply(event)}
	if fact := event.Fact; fact != nil {
		if m.Value = recap.Value(fact.Value, 20_000); r.detached {
			m.Fact = &plan.Fact{Name: fact.Name, Partial: fact.Partial, Doubt: fact.Doubt, Judged: fact.Judged, Notes: fact.Notes}
		}
	}
	r.say(m)
}

func (r *run) approve(ctx context.Context, writes []plan.Write) (plan.Verdict, error) {
	entries := make([]plan.Entry, len(writes))
	for i, write := range writes {
		entries[i].Write = write
	}
	got, err := r.await(ctx, message{Event: trace.Event{Kind: "approval"}, Writes: writes, Preview: grouped(entries)})
	return plan.Verdict{Approved: got.Approved, Rest: got.Rest, Later: got.Later, Reason: got.Text}, err
}

func (r *run) ask(ctx context.Context, question string) (string, error) {
	got, err := r.await(ctx, message{Event: trace.Event{Kind: "question", Text: question}})
	return got.Text, err
}

func (r *run) await(ctx context.Context, m message) (answer, error) {
	r.mu.Lock()
	r.asked++
	r.waiting, m.Prompt = r.asked, r.asked
	r.add(m)
	r.mu.Unlock()
	select {
	case got := <-r.answers:
		return got, nil
	case <-ctx.Done():
		r.mu.Lock()
		defer r.mu.Unlock()
		r.waiting = 0
		return answer{}, ctx.Err()
	}
}

// stream sends every line so far, and then each new one until the run ends.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, run *run) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	for sent := 0; ; {
		run.mu.Lock()
		lines, grown, ended := run.lines[sent:], run.grown, run.trace != nil
		run.mu.Unlock()
		for _, line := range lines {
			_, _ = w.Write(line) // if the page has gone, the request's context says so
		}
		if sent += len(lines); ended {
			return
		}
		_ = http.NewResponseController(w).Flush()
		select {
		case <-grown:
		case <-r.Context().Done():
			if run.detached && s.ctx.Err() == nil {
				return
			}
			<-grown // the run is stopping too, and says what it changed
		}
	}
}

func reply(w http.ResponseWriter, r *http.Request, run *run) {
	var got answer
	if decode(w, r, &got) != nil {
		http.Error(w, `Send {"prompt": N, "approved": true} or {"prompt": N, "text": "..."}.`, http.StatusBadRequest)
		return
	}
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.waiting == 0 || run.waiting != got.Prompt {
		http.Error(w, "The run is not waiting for that reply.", http.StatusConflict)
		return
	}
	run.waiting = 0
	run.add(message{Event: trace.Event{Kind: "replied"}, Prompt: got.Prompt, Answer: &got})
	run.answers <- got
	w.WriteHeader(http.StatusNoContent)
}

func stop(w http.ResponseWriter, _ *http.Request, run *run) {
	run.cancel()
	w.WriteHeader(http.StatusNoContent)
}
