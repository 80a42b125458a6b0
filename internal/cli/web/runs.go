package web

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

const (
	keptRuns     = 100
	keptTurns    = 20
	maxBodyBytes = 64 << 10
)

// A run is a request that the page made. It lasts as long as the HTTP request that streams it.
type run struct {
	id      string
	cancel  context.CancelFunc
	send    func(message)
	answers chan answer

	mu sync.Mutex
	// waiting numbers the approval or question that is open, so that a late or doubled click cannot answer the next.
	waiting, asked int
	trace          *trace.Run
	turns          []plan.Turn // up to and with this one
}

// A message is one line of a run's stream: an event of the trace, or one of the page's own kinds.
type message struct {
	trace.Event
	ID     string       `json:"id,omitempty"`
	Prompt int          `json:"prompt,omitempty"`
	Writes []plan.Write `json:"writes,omitempty"`
	// Value is the fact as text, since a browser would round its large numbers.
	Value   string          `json:"value,omitempty"`
	Run     *trace.Run      `json:"run,omitempty"`
	Changes []plan.Exchange `json:"changes,omitempty"`
}

type answer struct {
	Prompt         int
	Approved, Rest bool
	Text           string
}

// runs keeps the latest runs, for follow-ups and traces.
type runs struct {
	mu   sync.Mutex
	list []*run
}

func (rs *runs) add(r *run) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.list = append(rs.list[max(0, len(rs.list)-keptRuns+1):], r)
}

func (rs *runs) find(id string) *run {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if at := slices.IndexFunc(rs.list, func(r *run) bool { return r.id == id }); at >= 0 {
		return rs.list[at]
	}
	return nil
}

func (s *Server) startRun(w http.ResponseWriter, r *http.Request) {
	var in struct{ Request, Follows string }
	if decode(w, r, &in) != nil || strings.TrimSpace(in.Request) == "" {
		http.Error(w, `Send {"request": "what you want"}.`, http.StatusBadRequest)
		return
	}
	var turns []plan.Turn
	if earlier := s.runs.find(in.Follows); earlier != nil {
		_, turns = earlier.result()
	} else if in.Follows != "" {
		http.Error(w, "The run to follow is no longer kept. Start a new conversation.", http.StatusNotFound)
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	w.Header().Set("Content-Type", "application/x-ndjson")
	current := &run{id: rand.Text(), cancel: cancel, answers: make(chan answer, 1), send: func(m message) {
		// If the page has gone, the request's context ends the run.
		_ = json.NewEncoder(w).Encode(m)
		_ = http.NewResponseController(w).Flush()
	}}
	s.runs.add(current)
	current.send(message{Event: trace.Event{Kind: "started"}, ID: current.id})

	opts := &restgpt.RunOptions{Turns: turns, OnEvent: current.forward, AskUser: current.ask}
	if !s.preapproved {
		opts.Approver = current.approve
	}
	result, err := s.agent.Run(ctx, in.Request, opts)
	if err != nil && ctx.Err() != nil {
		result.Answer = "The run was stopped."
	}
	current.mu.Lock()
	current.trace, current.turns = result, append(slices.Clone(turns[max(0, len(turns)-keptTurns):]), result.Turn())
	current.mu.Unlock()
	if s.opts.OnFinish != nil {
		s.opts.OnFinish(result)
	}
	current.send(message{Event: trace.Event{Kind: "finished"}, Run: result, Changes: result.Changes()})
}

func decode(w http.ResponseWriter, r *http.Request, into any) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}

func (r *run) result() (*trace.Run, []plan.Turn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.trace, r.turns
}

func (r *run) forward(event trace.Event) {
	m := message{Event: event}
	if event.Fact != nil {
		m.Value = recap.Value(event.Fact.Value, 20_000)
	}
	r.send(m)
}

func (r *run) approve(ctx context.Context, writes []plan.Write) (plan.Verdict, error) {
	got, err := r.await(ctx, message{Event: trace.Event{Kind: "approval"}, Writes: writes})
	return plan.Verdict{Approved: got.Approved, Rest: got.Rest, Reason: got.Text}, err
}

func (r *run) ask(ctx context.Context, question string) (string, error) {
	got, err := r.await(ctx, message{Event: trace.Event{Kind: "question", Text: question}})
	return got.Text, err
}

func (r *run) await(ctx context.Context, m message) (answer, error) {
	r.mu.Lock()
	r.asked++
	r.waiting, m.Prompt = r.asked, r.asked
	r.mu.Unlock()
	r.send(m)
	select {
	case got := <-r.answers:
		return got, nil
	case <-ctx.Done():
		return answer{}, ctx.Err()
	}
}

func (s *Server) withRun(handle func(http.ResponseWriter, *http.Request, *run)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if found := s.runs.find(r.PathValue("id")); found != nil {
			handle(w, r, found)
		} else {
			http.Error(w, "There is no such run.", http.StatusNotFound)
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
	if run.waiting == 0 || run.waiting != got.Prompt || run.trace != nil {
		http.Error(w, "The run is not waiting for that reply.", http.StatusConflict)
		return
	}
	run.waiting = 0
	run.answers <- got
	w.WriteHeader(http.StatusNoContent)
}

func stop(w http.ResponseWriter, _ *http.Request, run *run) {
	run.cancel()
	w.WriteHeader(http.StatusNoContent)
}

func download(w http.ResponseWriter, _ *http.Request, run *run) {
	result, _ := run.result()
	if result == nil {
		http.Error(w, "The run has not ended.", http.StatusConflict)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Disposition", `attachment; filename="trace.json"`)
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(result)
}
