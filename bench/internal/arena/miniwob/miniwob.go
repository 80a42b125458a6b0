// Package miniwob serves the pages of MiniWoB++ from its installed Python package, and notes the rewards that they give.
package miniwob

import (
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/django"
)

//go:embed episode.js
var episodeScript string

// Find returns the package's folder html, and its version.
func Find(ctx context.Context) (pages fs.FS, version string, err error) {
	_, version, folder, err := django.FindPackage(ctx, "miniwob")
	return os.DirFS(filepath.Join(folder, "miniwob", "html")), version, err
}

// A Server has each page at /task/NAME.
type Server struct {
	// URL is on loopback.
	URL string

	pages  fs.FS
	server *http.Server
	// rewardPath cannot be guessed, so that only a page reports a reward.
	rewardPath string

	mu      sync.Mutex
	rewards map[string]float64
}

// Start serves the pages until the server is closed.
func Start(ctx context.Context, pages fs.FS) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{URL: "http://" + listener.Addr().String(), pages: pages, rewardPath: "/" + rand.Text(), rewards: map[string]float64{}}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(pages))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Each task is at /task/NAME.") })
	mux.Handle("GET /miniwob/", http.NotFoundHandler()) // without the script, these would give no reward
	mux.HandleFunc("GET /task/{name}", s.servePage)
	mux.HandleFunc("GET "+s.rewardPath, s.noteReward)
	s.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go s.server.Serve(listener) //nolint:errcheck // it ends when the server is closed
	return s, nil
}

func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	page, err := fs.ReadFile(s.pages, "miniwob/"+name+".html")
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, "%s<script>const REWARD_PATH = %q;\n%s</script>", page, s.rewardPath+"?page="+url.QueryEscape(name), episodeScript)
}

// noteReward keeps a page's first reward, so that loading it again gives no second try.
func (s *Server) noteReward(w http.ResponseWriter, r *http.Request) {
	reward, err := strconv.ParseFloat(r.FormValue("reward"), 64)
	if err != nil {
		http.Error(w, "the reward is not a number", http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ended := s.rewards[r.FormValue("page")]; !ended {
		s.rewards[r.FormValue("page")] = reward
	}
}

// Rewards returns the reward of each page that has ended, from -1 to 1, with no discount for time.
func (s *Server) Rewards() map[string]float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.rewards)
}

// Reset forgets the rewards.
func (s *Server) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.rewards)
}

// Close stops the server.
func (s *Server) Close() error { return s.server.Close() }
