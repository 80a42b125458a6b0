// Package tmdb is a local stand-in for version 3 of The Movie Database's API:
//
//	server := httptest.NewServer(tmdb.New(nil))
//	defer server.Close()
//	http.Get(server.URL + "/search/movie?query=titanic&api_key=anything")
//
// It serves 56 read operations over one fixed world, and its own OpenAPI
// document at /openapi.json. Well-known names and who made what are facts; all
// text and figures are invented, and so are most films, shows and people. It
// holds no data from TMDB.
package tmdb

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

const today = "2026-12-01"

// Today returns the sandbox's fixed present, which decides what is in theatres, upcoming and on the air.
func Today() time.Time {
	date, _ := time.Parse(time.DateOnly, today) // a constant
	return date
}

// Options configures a [Server]. There is nothing to set yet.
type Options struct{}

// Server is the sandbox. Its routes sit at its root, as in /search/movie. It
// accepts any bearer token or api_key that is not empty, and is safe for
// concurrent use.
type Server struct {
	mux *http.ServeMux
}

// New returns a sandbox. The options may be nil.
func New(_ *Options) *Server {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /openapi.json", serveDocument)
	for pattern := range routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { serve(w, r, pattern) })
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { serve(w, r, "") })
	return &Server{mux: mux}
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

func serve(w http.ResponseWriter, r *http.Request, pattern string) {
	switch {
	case !hasCredential(r):
		errBadKey.write(w)
	case routes[pattern] == nil:
		errNotFound.write(w)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		errMethod.write(w)
	default:
		q := &request{Request: r, world: theWorld(), query: r.URL.Query()}
		reply := routes[pattern](q)
		if q.fault == nil {
			appendToResponse(q, pattern, reply)
		}
		if q.fault != nil {
			q.fault.write(w)
			return
		}
		writeJSON(w, http.StatusOK, reply)
	}
}

func hasCredential(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && strings.TrimSpace(token) != "" || r.URL.Query().Get("api_key") != ""
}

// appendToResponse adds the replies of the sub-routes that the request names.
// Like the live service, it ignores names that it does not know.
func appendToResponse(q *request, pattern string, reply object) {
	names := strings.Split(q.query.Get("append_to_response"), ",")
	if len(names) > 20 {
		q.fail(errTooManyAppends)
		return
	}
	for _, name := range names {
		name = strings.TrimSpace(name)
		if route := routes[pattern+"/"+name]; route != nil {
			part := route(q)
			delete(part, "id")
			reply[name] = part
		}
	}
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json;charset=utf-8")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(body) // fails only when the client has gone
}
