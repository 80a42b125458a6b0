package mailpit

import (
	"net"
	"net/http"
	"net/http/httputil"
	"path"
	"regexp"
	"sync"
	"time"
)

// A front is a server's address on loopback. It notes which mails are opened, since Mailpit then marks them as read.
type front struct {
	url    string
	server *http.Server
	// opened has the ids as its keys.
	opened sync.Map
}

var oneMail = regexp.MustCompile(`^/(?:api/v1/message|view)/(\w+)`)

func listen(mailpit http.RoundTripper) (*front, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	proxy := &httputil.ReverseProxy{
		Transport: mailpit,
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", listener.Addr().String() },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	}
	f := &front{url: "http://" + listener.Addr().String()}
	f.server = &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "link-check" {
			http.Error(w, "checking links would reach the network, and is turned off", http.StatusForbidden)
			return
		}
		if mail := oneMail.FindStringSubmatch(r.URL.Path); mail != nil {
			f.opened.Store(mail[1], true)
		}
		proxy.ServeHTTP(w, r)
	})}
	go f.server.Serve(listener) //nolint:errcheck // it ends when the server is closed
	return f, nil
}

func (f *front) wasOpened(id string) bool {
	_, opened := f.opened.Load(id)
	return opened
}
