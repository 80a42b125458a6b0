package web

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/trace"
)

// Of the runs that are kept, only the latest have their whole replies and screenshots.
const keptRuns, keptWhole = 100, 10

// runs keeps the latest runs, and any that has not ended.
type runs struct {
	mu     sync.Mutex
	list   []*run
	latest atomic.Pointer[run]
}

func hasEnded(r *run) bool {
	result, _ := r.result()
	return result != nil
}

// add reports false if the run must be alone, and is not.
func (rs *runs) add(r *run, alone bool) bool {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if alone && slices.ContainsFunc(rs.list, func(other *run) bool { return !hasEnded(other) }) {
		return false
	}
	if before := rs.latest.Swap(r); before != nil {
		before.mu.Lock()
		before.replies = nil
		before.mu.Unlock()
	}
	if oldest := slices.IndexFunc(rs.list, hasEnded); oldest >= 0 && len(rs.list) >= keptRuns {
		rs.list = slices.Delete(rs.list, oldest, oldest+1)
	}
	if len(rs.list) >= keptWhole {
		rs.list[len(rs.list)-keptWhole].discard()
	}
	rs.list = append(rs.list, r)
	return true
}

func (rs *runs) isLatest(r *run) bool { return rs.latest.Load() == r }

func (rs *runs) all() []*run {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return slices.Clone(rs.list)
}

// find returns a run of this server's, or else one from its journal, or nil.
func (s *Server) find(id string) *run {
	for _, r := range s.runs.all() {
		if r.id == id {
			return r
		}
	}
	return s.fromJournal(id)
}

func (s *Server) withRun(handle func(http.ResponseWriter, *http.Request, *run)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if found := s.find(r.PathValue("id")); found != nil {
			handle(w, r, found)
		} else {
			http.Error(w, "There is no such run.", http.StatusNotFound)
		}
	}
}

func (s *Server) withTrace(handle func(http.ResponseWriter, *http.Request, *trace.Run)) http.HandlerFunc {
	return s.withRun(func(w http.ResponseWriter, r *http.Request, run *run) {
		if result, _ := run.result(); result != nil {
			handle(w, r, result)
		} else {
			http.Error(w, "The run has not ended.", http.StatusConflict)
		}
	})
}

// A listed is one line of the list of runs.
type listed struct {
	ID      string       `json:"id"`
	Request string       `json:"request"`
	Status  trace.Status `json:"status"`
	Started time.Time    `json:"started"`
	Follows string       `json:"follows,omitempty"`
	// Journal names the run's journal, and JournalStatus says what has become of that since.
	Journal       string       `json:"journal,omitempty"`
	JournalStatus trace.Status `json:"journal_status,omitempty"`
}

func (r *run) listed() listed {
	r.mu.Lock()
	defer r.mu.Unlock()
	line := listed{ID: r.id, Request: r.request, Status: journal.Running, Started: r.started, Follows: r.follows}
	switch {
	case r.stopped:
		line.Status, line.Journal = journal.Interrupted, r.trace.ID
	case r.trace != nil:
		line.Status, line.Journal = r.trace.Status, r.trace.ID
	case r.waiting > 0:
		line.Status = "waiting"
	}
	return line
}

func (s *Server) listRuns(w http.ResponseWriter, _ *http.Request) {
	lines := []listed{}
	for _, r := range s.runs.all() {
		lines = append(lines, r.listed())
	}
	own := lines
	for _, summary := range s.ownJournals() {
		known := summary.Status == journal.Running // whoever holds it shows it
		for i := range own {
			if own[i].Journal == summary.ID {
				lines[i].JournalStatus, known = summary.Status, true
			}
		}
		if !known {
			lines = append(lines, listed{ID: summary.ID, Request: summary.Request, Status: summary.Status, Started: summary.Started, Journal: summary.ID, JournalStatus: summary.Status})
		}
	}
	slices.SortStableFunc(lines, func(a, b listed) int { return b.Started.Compare(a.Started) })
	sendJSON(w, lines)
}
