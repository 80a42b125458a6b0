package gitea

import (
	"context"
	_ "embed"
	"errors"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/host"
	"github.com/restgpt-go/restgpt/bench/internal/arena/rest"
)

// BasePath is where the API lies under a server's URL.
const BasePath = "/api/v1"

// Password is the agent's, for the web pages.
const Password = "harbor-lights-42"

// Gitea listens on a socket in its own folder, so that servers never compete for a port.
const socket = "gitea.sock"

//go:embed app.ini
var settings string

// A Server is one Gitea, for one goroutine at a time to reset and read.
type Server struct {
	// URL is on loopback, and stays the same across resets.
	URL string

	arena   *Arena
	image   *image
	life    context.Context
	dir     host.Dir
	direct  *http.Client
	front   *front
	process *host.Server
}

func (a *Arena) newServer(ctx context.Context, image *image) (*Server, error) {
	dir, err := host.NewDir("gitea")
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{MaxIdleConnsPerHost: readers, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", dir.Join(socket))
	}}
	s := &Server{arena: a, image: image, life: ctx, dir: dir, direct: &http.Client{Transport: transport, Timeout: 5 * time.Minute}}
	if s.front, err = listen(transport); err != nil {
		return nil, errors.Join(err, dir.Remove())
	}
	s.URL = s.front.url
	values := map[string]string{"socket": dir.Join(socket), "url": s.URL}
	if err := dir.Write("app.ini", []byte(os.Expand(settings, func(name string) string { return values[name] }))); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Token is the agent's, which belongs to an ordinary user.
func (s *Server) Token() string { return s.image.agentToken }

// Document is the server's own Swagger document.
func (s *Server) Document() []byte { return s.image.document }

// Reset restores the seeded world.
func (s *Server) Reset() error {
	s.process.Stop()
	if err := s.dir.Replace("data", s.image.dir); err != nil {
		return err
	}
	s.front.forget()
	return s.launch()
}

// Close stops the server and removes its files.
func (s *Server) Close() error {
	s.stop()
	return s.dir.Remove()
}

func (s *Server) stop() {
	s.front.server.Close()
	s.process.Stop()
	s.direct.CloseIdleConnections()
}

func (s *Server) launch() (err error) {
	s.direct.CloseIdleConnections()
	s.process, err = s.dir.Serve(s.life, func(ctx context.Context, _ string) bool {
		probe := &rest.Session{Context: ctx, Client: s.direct, BaseURL: s.URL}
		probe.Do("GET /api/healthz", nil, nil)
		return probe.Err == nil
	}, s.arena.gitea, s.arguments("web")...)
	return err
}

func (s *Server) arguments(args ...string) []string {
	return append([]string{"--work-path", s.dir.Join(), "--config", s.dir.Join("app.ini")}, args...)
}

// asJudge returns a session that bypasses the front.
func (s *Server) asJudge(ctx context.Context) *rest.Session {
	return &rest.Session{Context: ctx, Client: s.direct, BaseURL: s.URL + BasePath, Header: http.Header{"Authorization": {"token " + s.image.judgeToken}}}
}
