// Package alertmanager runs real Alertmanager servers that all start with the same alerts and silences.
package alertmanager

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/host"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

const install = "install it with `apt-get install --no-install-recommends prometheus-alertmanager`, or from https://prometheus.io/download"

//go:embed config.yaml
var settings []byte

// An Arena starts servers.
type Arena struct {
	// Version is the program's own account of itself.
	Version string

	program string
}

// Open finds the program. It starts nothing.
func Open(ctx context.Context) (*Arena, error) {
	program, err := host.Find(install, "prometheus-alertmanager", "alertmanager")
	if err != nil {
		return nil, err
	}
	version, err := exec.CommandContext(ctx, program, "--version").CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s --version: %w: %s", program, err, install)
	}
	return &Arena{Version: string(version), program: program}, nil
}

// A Server is one Alertmanager, for one goroutine at a time to reset and read.
type Server struct {
	// BaseURL is the API's address on loopback. It changes with each reset.
	BaseURL string

	program string
	life    context.Context
	dir     host.Dir
	client  *http.Client
	process *host.Server
	seeded  []seededSilence
}

// Start returns a server of its own, which runs until it is closed or ctx ends.
func (a *Arena) Start(ctx context.Context) (*Server, error) {
	dir, err := host.NewDir("alertmanager")
	if err != nil {
		return nil, err
	}
	s := &Server{program: a.program, life: ctx, dir: dir, client: &http.Client{Transport: new(http.Transport), Timeout: time.Minute}}
	if err = dir.Write("config.yaml", settings); err == nil {
		err = s.Reset(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// The system chooses the port, so that servers never compete for one, and the log tells which.
var listening = regexp.MustCompile(`"Listening on" address=(127\.0\.0\.1:\d+)\s`)

// Reset starts afresh. Alerts live in memory and times count from now, so the world is seeded each time.
func (s *Server) Reset(ctx context.Context) (err error) {
	s.stop()
	if err := os.RemoveAll(s.dir.Join("data")); err != nil {
		return err
	}
	s.process, err = s.dir.Serve(s.life, func(_ context.Context, log string) bool {
		address := listening.FindStringSubmatch(log)
		if address != nil {
			s.BaseURL = "http://" + address[1] + "/api/v2"
		}
		return address != nil
	}, s.program, "--config.file=config.yaml", "--storage.path=data", "--web.listen-address=127.0.0.1:0", "--web.external-url=http://127.0.0.1", "--cluster.listen-address=")
	if err != nil {
		return err
	}
	if err := s.seed(ctx); err != nil {
		return fmt.Errorf("seeding Alertmanager: %w", err)
	}
	return nil
}

// Close stops the server and removes its files.
func (s *Server) Close() error {
	s.stop()
	return s.dir.Remove()
}

func (s *Server) stop() {
	s.process.Stop()
	s.client.CloseIdleConnections()
}

func (s *Server) session(ctx context.Context) *rest.Session {
	return &rest.Session{Context: ctx, Client: s.client, BaseURL: s.BaseURL}
}
