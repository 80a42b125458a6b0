// Package web serves the page of restgpt serve, and the few routes behind it. docs/web.md describes them.
package web

import (
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"html/template"
	"net"
	"net/http"
	"strings"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/trace"
)

//go:embed page.html page.css page.js
var files embed.FS

// Options say what the page shows beside the runs.
type Options struct {
	Model             string
	Notices, Examples []string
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
	page        *template.Template
	routes      *http.ServeMux
	runs        runs
}

// New returns a server for the configured APIs. Unless the configuration has an approver, writes are approved on the page.
func New(config restgpt.Config, opts *Options) (*Server, error) {
	agent, err := restgpt.New(config)
	if err != nil {
		return nil, err
	}
	s := &Server{Token: rand.Text(), agent: agent, opts: *opts, preapproved: config.Approver != nil, routes: http.NewServeMux()}
	if s.page, err = template.ParseFS(files, "page.html"); err != nil {
		return nil, err
	}
	s.routes.HandleFunc("GET /{$}", s.showPage)
	s.routes.HandleFunc("POST /api/runs", s.startRun)
	s.routes.HandleFunc("POST /api/runs/{id}/reply", s.withRun(reply))
	s.routes.HandleFunc("POST /api/runs/{id}/stop", s.withRun(stop))
	s.routes.HandleFunc("GET /api/runs/{id}/trace", s.withRun(download))
	return s, nil
}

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
	script, _ := files.ReadFile("page.js")
	nonce := rand.Text()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "+
		"frame-ancestors 'none'; style-src 'nonce-"+nonce+"'; script-src 'nonce-"+nonce+"'")
	_ = s.page.Execute(w, map[string]any{ // it fails only if the browser has gone
		"Nonce": nonce, "Style": template.CSS(style), "Script": template.JS(script),
		"APIs": s.agent.APIs(), "Options": s.opts, "Preapproved": s.preapproved,
	})
}
