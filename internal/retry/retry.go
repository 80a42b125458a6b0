// Package retry decides whether and when a failed HTTP request is made again.
package retry

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	// DefaultMaxWait is the default of [Policy.MaxWait].
	DefaultMaxWait = 30 * time.Second
	longest        = 365 * 24 * time.Hour
)

// A Policy bounds the tries of one request. A zero field means its default.
type Policy struct {
	// Tries counts the first try too. The default is 4.
	Tries int
	// Backoff is the first wait, which then doubles. The default is 300 ms.
	Backoff time.Duration
	// MaxWait is the longest single wait. A server that asks for more is not tried again.
	// The default is 30 s.
	MaxWait time.Duration
	// Budget is the time after which no new try starts. Waits that the server asked for do not
	// count against it. The default is 10 s.
	Budget time.Duration
}

// An Outcome says what should follow a try. The zero value ends the loop.
type Outcome struct {
	Again bool
	// After is the wait that the server asked for, if it did.
	After time.Duration
}

// Do calls try, with n counting from 0, until it asks for no more or the policy is used up.
// The result is whatever the last try left behind. The only error is that of ctx, when it ends a wait.
func (p Policy) Do(ctx context.Context, try func(n int) Outcome) error {
	var (
		tries    = cmp.Or(p.Tries, 4)
		backoff  = cmp.Or(p.Backoff, 300*time.Millisecond)
		maxWait  = cmp.Or(p.MaxWait, DefaultMaxWait)
		deadline = time.Now().Add(cmp.Or(p.Budget, 10*time.Second))
	)
	for n := 0; ; n++ {
		outcome := try(n)
		if !outcome.Again || n+1 >= tries || outcome.After > maxWait {
			return nil
		}
		// The jitter keeps parallel requests from coming back together.
		wait := max(outcome.After, min(backoff+rand.N(backoff/4+1), maxWait))
		backoff = min(2*backoff, maxWait)
		deadline = deadline.Add(outcome.After)
		if time.Now().Add(wait).After(deadline) {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

// Transient reports whether a status says that the same request may succeed later.
func Transient(status int) bool {
	switch status {
	case http.StatusRequestTimeout, http.StatusTooManyRequests:
		return true
	case http.StatusNotImplemented, http.StatusHTTPVersionNotSupported:
		return false
	}
	return status >= 500
}

// After returns the wait that a reply's Retry-After header asks for, in seconds or as a date.
// It is 0 if there is none.
func After(h http.Header) time.Duration {
	value := strings.TrimSpace(h.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		if math.IsNaN(seconds) || seconds < 0 {
			return 0
		}
		return time.Duration(min(seconds, longest.Seconds()) * float64(time.Second))
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	return min(max(until.Sub(serverTime(h)), 0), longest)
}

// serverTime reads the server's own clock, where it tells it, which cancels any skew.
func serverTime(h http.Header) time.Time {
	if now, err := http.ParseTime(h.Get("Date")); err == nil {
		return now
	}
	return time.Now()
}
