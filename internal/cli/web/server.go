// Package web serves the page of restgpt serve, and the few routes behind it. docs/web.md describes them.
package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"html/template"
	"io"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

//go:embed page.html page.css script/*.js
var files embed.FS

// Options say what the page shows beside the runs.
type Options struct {
	Model             string
	Notices, Examples []string
	// FollowUps says that a request can build on the one before it.
	FollowUps bool
	// Recipes are shown as forms, and tried first for each request. It may be nil.
	Recipes *recipe.Book
	// Keep, if set, stores a new recipe, and returns where.
	Keep func(*recipe.Recipe) (path string, err error)
	// Owns, if set, reports whether a journal is of the configured APIs and account. The page offers no other.
	Owns func(journal.Summary) bool
	// OnFinish is told of each run that ends.
	OnFinish func(*trace.Run)
}

// A Server is the page's HTTP handler.
type Server struct {
	// Token must come with every request.
	Token string

	agent       *restgpt.Agent
	opts        Options
	preapproved bool
	journals    journal.Dir
	// stateful says that an API, such as a site, takes one run at a time, which cannot be resumed.
	stateful bool
	page     *template.Template
	routes   *http.ServeMux
	runs     runs
	// ctx is that of the runs that outlive their requests.
	ctx     context.Context
	running sync.WaitGroup
	keeping sync.Mutex
}

// New returns a server for the configured APIs. Unless the configuration has an approver, writes are approved on the page.
// Its runs stop when ctx ends.
func New(ctx context.Context, config restgpt.Config, opts *Options) (*Server, error) {
	config.Preview = false // each run chooses, since a client may expect exact requests
	agent, err := restgpt.New(config)
	if err != nil {
		return nil, err
	}
	s := &Server{Token: rand.Text(), agent: agent, opts: *opts, preapproved: config.Approver != nil, routes: http.NewServeMux()}
	if s.page, err = template.ParseFS(files, "page.html"); err != nil {
		return nil, err
	}
	if s.opts.Recipes == nil {
		s.opts.Recipes = &recipe.Book{}
	}
	s.journals, _ = config.Journal.(journal.Dir)
	s.stateful = slices.ContainsFunc(config.APIs, func(api restgpt.API) bool { return api.Stateful })
	s.ctx = ctx
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /{$}":                           s.showPage,
		"GET /api/recipes":                   s.listRecipes,
		"GET /api/runs":                      s.listRuns,
		"POST /api/runs":                     s.startRun,
		"GET /api/runs/{id}/events":          s.withRun(s.stream),
		"POST /api/runs/{id}/reply":          s.withRun(reply),
		"POST /api/runs/{id}/stop":           s.withRun(stop),
		"GET /api/runs/{id}/attachments/{n}": s.withRun(sendAttachment),
		"GET /api/runs/{id}/trace":           s.withTrace(sendTrace),
		"GET /api/runs/{id}/result":          s.withTrace(sendResult),
		"GET /api/runs/{id}/files/{n}":       s.withTrace(sendFile),
		"POST /api/runs/{id}/recipe":         s.withRun(s.keepRecipe),
	} {
		s.routes.HandleFunc(pattern, handler)
	}
	return s, nil
}

// Wait returns once each run has ended, and said what it changed.
func (s *Server) Wait() { s.running.Wait() }

// IsLoopback reports whether the host names this machine alone.
func IsLoopback(host string) bool {
	return host == "localhost" || net.ParseIP(strings.Trim(host, "[]")).IsLoopback()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	token, inHeader := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if !inHeader {
		token = r.URL.Query().Get("token")
	}
	switch origin := r.Header.Get("Origin"); {
	case !IsLoopback(host):
		// Another site can point its own name at 127.0.0.1, and would then count as the same origin.
		http.Error(w, "This server answers only to a loopback address.", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host:
		http.Error(w, "Other sites may not use this server.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(s.Token)) != 1:
		http.Error(w, "The token is missing or out of date. Open the URL that restgpt serve printed.", http.StatusForbidden)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func (s *Server) showPage(w http.ResponseWriter, _ *http.Request) {
	style, _ := files.ReadFile("page.css")
	names, _ := fs.Glob(files, "script/*.js")
	var scripts []template.JS
	for _, name := range names {
		script, _ := files.ReadFile(name)
		scripts = append(scripts, template.JS(script))
	}
	nonce := rand.Text()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "+
		"frame-ancestors 'none'; style-src 'nonce-"+nonce+"'; script-src 'nonce-"+nonce+"'")
	_ = s.page.Execute(w, map[string]any{ // it fails only if the browser has gone
		"Nonce": nonce, "Style": template.CSS(style), "Scripts": scripts,
		"APIs": s.agent.APIs(), "Options": s.opts, "Preapproved": s.preapproved, "Journals": s.journals != "", "Stateful": s.stateful,
	})
}

const maxBodyBytes = 1 << 20

func decode(w http.ResponseWriter, r *http.Request, into any) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}

func sendJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // it fails only if the browser has gone
}
