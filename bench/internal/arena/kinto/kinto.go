// Package kinto runs real Kinto servers that all start from one seeded world.
//
// Kinto takes seconds to start and holds its data in memory, so it starts once, and each server is a fork of that process.
package kinto

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/forked"
	"github.com/restgpt-go/restgpt/bench/internal/arena/host"
	"github.com/restgpt-go/restgpt/bench/internal/arena/invent"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

const install = "install it with `python3 -m venv /var/tmp/kinto && /var/tmp/kinto/bin/pip install kinto==26.5.0` and add /var/tmp/kinto/bin to PATH"

var (
	//go:embed kinto.ini
	settings []byte
	//go:embed copies.py
	copier []byte
)

// An Arena holds the seeded process.
type Arena struct {
	// Version is the program's, with the day from which the world's dates count.
	Version string
	// Document is the server's own Swagger document.
	Document []byte

	dir     host.Dir
	process *host.Server
	truth   Truth
}

// Open starts Kinto and seeds it. It runs until the arena is closed.
func Open(ctx context.Context) (*Arena, error) {
	program, err := host.Find(install, "kinto")
	if err != nil {
		return nil, err
	}
	a := new(Arena)
	if a.dir, err = host.NewDir("kinto"); err != nil {
		return nil, err
	}
	if err := a.launch(ctx, program); err != nil {
		return nil, errors.Join(fmt.Errorf("starting Kinto: %w", err), a.Close())
	}
	return a, nil
}

func (a *Arena) launch(ctx context.Context, program string) error {
	today := invent.Today()
	w := newWorld(today)
	a.truth = w.truth
	seed, err := json.Marshal(w)
	if err := errors.Join(err, a.dir.Write("world.json", seed), a.dir.Write("kinto.ini", settings), a.dir.Write("copies.py", copier)); err != nil {
		return err
	}
	if a.process, err = forked.Serve(ctx, a.dir, program, "start", "--ini", "kinto.ini"); err != nil {
		return err
	}
	s, err := a.Start(ctx)
	if err != nil {
		return err
	}
	api := &rest.Session{Context: ctx, Client: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, BaseURL: s.BaseURL()}
	about := rest.Get[map[string]any](api, "/")
	a.Version = fmt.Sprint(about["project_version"], " ", today.Format(time.DateOnly))
	a.Document = rest.Get[[]byte](api, "/__api__")
	return errors.Join(api.Err, s.Close())
}

// Close stops every server and removes the files.
func (a *Arena) Close() error {
	a.process.Stop()
	return a.dir.Remove()
}

// A Server is one Kinto, for one goroutine at a time to reset and read.
type Server struct {
	*forked.Copy
	arena *Arena
}

// Start returns a server of its own, which runs until it or the arena is closed.
func (a *Arena) Start(ctx context.Context) (*Server, error) {
	process, err := forked.Start(ctx, a.dir)
	if err != nil {
		return nil, err
	}
	return &Server{process, a}, nil
}

// BaseURL is the API's address on loopback. It changes with each reset.
func (s *Server) BaseURL() string { return s.URL + "/v1" }
