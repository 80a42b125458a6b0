package signin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/restgpt-go/restgpt/internal/clip"
)

// DefaultRedirectURL is the one to register with an app. If its port is taken, another is used,
// which servers allow on loopback.
const DefaultRedirectURL = "http://127.0.0.1:8765/callback"

const consentTimeout = 10 * time.Minute

// A User is whoever gives consent.
type User struct {
	// Browse opens a page. If it is nil or fails, the user opens the page anywhere and pastes the result.
	Browse func(address string) error
	// In, if not nil, is read for that paste. If the browser comes back first, one read stays pending.
	In  io.Reader
	Out io.Writer
	// Query is added to the page's address.
	Query url.Values
}

// An answer is what the authorization server sent back with the browser.
type answer struct {
	code string
	err  error
}

// SignIn gets the user's consent, by authorization code with PKCE, and stores the tokens.
func (a *Account) SignIn(ctx context.Context, user User) error {
	ctx, cancel := context.WithTimeoutCause(ctx, consentTimeout, fmt.Errorf("nobody signed in within %s: run `%s` again", consentTimeout, a.Command))
	defer cancel()
	state, verifier := rand.Text(), oauth2.GenerateVerifier()
	answers := make(chan answer, 2)

	config := a.oauthConfig(a.App.ClientID)
	redirect, listener, err := listen(a.App.RedirectURL)
	if err != nil {
		return err
	}
	config.RedirectURL = redirect
	if listener != nil {
		defer serveCallback(listener, state, answers)()
	} else if user.In == nil {
		return fmt.Errorf("cannot listen at %s, and there is no input to paste from: use the redirect URL %s", redirect, DefaultRedirectURL)
	}

	options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(verifier)}
	for name := range user.Query {
		options = append(options, oauth2.SetAuthURLParam(name, user.Query.Get(name)))
	}
	page := config.AuthCodeURL(state, options...)
	fmt.Fprintf(user.Out, "Open this page to sign in:\n\n  %s\n\n", page)
	opened := user.Browse != nil && user.Browse(page) == nil
	if user.In != nil && (!opened || listener == nil) {
		fmt.Fprintln(user.Out, "Afterwards the browser may show an error. Paste the address that it ends on, or the code:")
		go func() {
			if line := readLine(user.In); line != "" || listener == nil {
				answers <- pasted(line, state)
			}
		}()
	}

	var got answer
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case got = <-answers:
	}
	if got.err != nil {
		return got.err
	}
	token, err := config.Exchange(a.withClient(ctx), got.code, oauth2.VerifierOption(verifier))
	if err != nil {
		return fmt.Errorf("signing in: %w", explain(err))
	}
	return a.store(newGrant(config.ClientID, token))
}

// listen returns the redirect URL to send, and no listener if that URL cannot be served from here.
func listen(configured string) (string, net.Listener, error) {
	text := cmp.Or(configured, DefaultRedirectURL)
	redirect, err := url.Parse(text)
	if err != nil || redirect.Scheme == "" {
		return "", nil, fmt.Errorf("the redirect URL %q is not a full address, such as %s", text, DefaultRedirectURL)
	}
	if redirect.Scheme != "http" || !isLoopback(redirect) {
		return text, nil, nil
	}
	port := cmp.Or(redirect.Port(), "80")
	listener, err := net.Listen("tcp", net.JoinHostPort(redirect.Hostname(), port))
	if err != nil && configured == "" {
		port = "0"
		listener, err = net.Listen("tcp", net.JoinHostPort(redirect.Hostname(), port))
	}
	if err == nil && port == "0" {
		redirect.Host = net.JoinHostPort(redirect.Hostname(), strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
		text = redirect.String()
	}
	return text, listener, nil
}

func serveCallback(listener net.Listener, state string, answers chan<- answer) (stop func()) {
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Any page can send the browser here; only ours knows the state.
		if r.URL.Query().Get("state") != state {
			http.Error(w, "This is not the sign-in that restgpt is waiting for.", http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fmt.Fprintln(w, "You can close this page and go back to the terminal.")
		select {
		case answers <- fromQuery(r.URL.Query()):
		default:
		}
	})}
	go func() { _ = server.Serve(listener) }() // it ends with ErrServerClosed
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			server.Close()
		}
	}
}

func fromQuery(query url.Values) answer {
	if code := query.Get("code"); code != "" {
		return answer{code: code}
	}
	reason := strings.TrimSpace(query.Get("error") + " " + query.Get("error_description"))
	return answer{err: fmt.Errorf("the sign-in was not granted: %q", clip.Line(cmp.Or(reason, "no code came back"), 200))}
}

func pasted(line, state string) answer {
	if line == "" {
		return answer{err: errors.New("nothing was pasted, so the sign-in did not finish")}
	}
	_, rawQuery, isAddress := strings.Cut(line, "?")
	if !isAddress {
		return answer{code: line}
	}
	rawQuery, _, _ = strings.Cut(rawQuery, "#")
	query, err := url.ParseQuery(rawQuery)
	if err != nil || query.Get("state") != state {
		return answer{err: errors.New("that address belongs to another sign-in, or is cut short: start again, and paste all of the new one")}
	}
	return fromQuery(query)
}

// readLine returns the first line with text. It reads no further, since later prompts share the input.
func readLine(in io.Reader) string {
	var line []byte
	for b := make([]byte, 1); ; {
		_, err := io.ReadFull(in, b)
		if err == nil && b[0] != '\n' {
			line = append(line, b[0])
		} else if text := strings.Trim(string(line), " \t\r\"'"); text != "" || err != nil {
			return text
		}
	}
}
