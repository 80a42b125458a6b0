package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

const keptTurns = 20

// An order asks for a run. It has one of Request, Recipe, Resume and Undo.
type order struct {
	Request, Recipe, Resume, Undo string
	Inputs                        map[string]string
	Follows                       string
	Detach, Preview               bool
}

// A task is what an order comes to.
type task struct {
	title string
	do    func(context.Context, *restgpt.RunOptions) (*trace.Run, error)
	// takenUp marks work on a journal, which is approved on the page even where other writes are not.
	takenUp, undoes bool
	mayBeRecipe     bool
}

func (s *Server) taskFor(in order) (*task, error) {
	switch {
	case in.Undo != "" || in.Resume != "":
		return s.journalTask(in)
	case in.Recipe != "":
		return s.recipeTask(in)
	case strings.TrimSpace(in.Request) == "":
		return nil, errors.New(`send {"request": "what you want"}`)
	}
	return &task{title: in.Request, mayBeRecipe: in.Detach, do: func(ctx context.Context, opts *restgpt.RunOptions) (*trace.Run, error) {
		return s.opts.Recipes.Ask(ctx, s.agent, in.Request, opts)
	}}, nil
}

func (s *Server) startRun(w http.ResponseWriter, r *http.Request) {
	var in order
	if decode(w, r, &in) != nil {
		in = order{}
	}
	work, err := s.taskFor(in)
	if err != nil {
		http.Error(w, sentence(err.Error()), http.StatusBadRequest)
		return
	}
	opts := &restgpt.RunOptions{Preview: in.Preview && (work.takenUp || !s.preapproved)}
	if earlier := s.find(in.Follows); earlier != nil {
		_, opts.Turns = earlier.result()
	} else if in.Follows != "" {
		http.Error(w, "The run to follow is no longer kept. Start a new conversation.", http.StatusNotFound)
		return
	}
	life := r.Context()
	if in.Detach {
		life = s.ctx
	}
	ctx, cancel := context.WithCancel(life)
	current := &run{
		id: rand.Text(), request: work.title, follows: in.Follows, started: time.Now(), detached: in.Detach,
		cancel: cancel, answers: make(chan answer, 1), grown: make(chan struct{}),
	}
	current.say(message{Event: trace.Event{Kind: "started", Text: work.title}, ID: current.id, Undoes: work.undoes})
	if !s.runs.add(current, s.stateful) {
		cancel()
		http.Error(w, "Another run is using the site's browser. Open it under Earlier runs, and finish or stop it.", http.StatusConflict)
		return
	}
	s.running.Go(func() {
		defer cancel()
		s.perform(ctx, current, work, opts)
	})
	if in.Detach {
		sendJSON(w, map[string]string{"id": current.id})
	} else {
		s.stream(w, r, current)
	}
}

func (s *Server) perform(ctx context.Context, r *run, work *task, opts *restgpt.RunOptions) {
	opts.OnEvent, opts.AskUser = r.forward, r.ask
	if !s.preapproved || work.takenUp {
		opts.Approver = r.approve
	}
	var replies *recipe.Replies
	if work.mayBeRecipe {
		ctx, replies = recipe.Listen(ctx)
	}
	if r.detached {
		ctx = r.collect(ctx)
	}
	result, err := work.do(ctx, opts)
	stopped := err != nil && ctx.Err() != nil
	if stopped {
		result.Answer = "The run was stopped."
	}
	if s.opts.OnFinish != nil {
		s.opts.OnFinish(result)
	}
	end := message{Event: trace.Event{Kind: "finished"}, Outcome: outcomeOf(result, stopped)}
	if !r.detached {
		end.Run, end.Changes = result, result.Changes()
	}
	if work.undoes {
		end.Outcome.Journal = "" // it is that of the run which was taken back
		if result.Status == trace.Unable {
			end.Outcome.Headline = "Not all could be undone"
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if replies != nil && result.Status == trace.Answered && result.Recipe == "" && s.runs.isLatest(r) {
		r.replies, end.Outcome.CanKeep = replies, true
	}
	r.trace, r.stopped = result, stopped
	r.turns = append(slices.Clone(opts.Turns[max(0, len(opts.Turns)-keptTurns):]), result.Turn())
	r.add(end)
}
