package gitea

import (
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
	"time"
)

// A front is a server's address on loopback. It passes every request on as it is, and notes the writes.
type front struct {
	url    string
	server *http.Server

	mu  sync.Mutex
	log writes
}

func listen(gitea http.RoundTripper) (*front, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	f := &front{url: "http://" + listener.Addr().String()}
	f.server = &http.Server{ReadHeaderTimeout: time.Minute, Handler: &httputil.ReverseProxy{
		Transport: gitea,
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", listener.Addr().String()
			f.note(r.In, false) // even a write whose reply is lost may change something
		},
		ModifyResponse: func(resp *http.Response) error {
			f.note(resp.Request, resp.StatusCode < http.StatusBadRequest)
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	}}
	go f.server.Serve(listener) //nolint:errcheck // it ends when the server is closed
	return f, nil
}

func (f *front) note(req *http.Request, accepted bool) {
	if req.Method == http.MethodGet || req.Method == http.MethodHead {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.log = append(f.log, write{method: req.Method, path: strings.ToLower(strings.TrimPrefix(req.URL.Path, BasePath)), accepted: accepted})
}

func (f *front) writes() writes {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.log)
}

func (f *front) forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.log = nil
}
