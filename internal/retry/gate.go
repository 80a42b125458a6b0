package retry

import (
	"context"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// A Gate makes all the requests to one server wait together. The zero value is open.
// It is safe for concurrent use.
type Gate struct {
	mu            sync.Mutex
	held, stopped time.Time
}

// Hold makes requests wait for d.
func (g *Gate) Hold(d time.Duration) { g.extend(&g.held, d) }

// Stop turns requests away for d.
func (g *Gate) Stop(d time.Duration) { g.extend(&g.stopped, d) }

func (g *Gate) extend(until *time.Time, d time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if t := time.Now().Add(d); t.After(*until) {
		*until = t
	}
}

// Pass waits until the gate is not held. If it is stopped, Pass returns for how much longer.
// The only error is that of ctx.
func (g *Gate) Pass(ctx context.Context) (stopped time.Duration, _ error) {
	for {
		g.mu.Lock()
		held, stopped := time.Until(g.held), time.Until(g.stopped)
		g.mu.Unlock()
		if stopped > 0 || held <= 0 {
			return max(stopped, 0), nil
		}
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-time.After(held):
		}
	}
}

// Reset returns the time until a quota is renewed, if the reply's headers say that it is spent.
// It is 0 otherwise.
func Reset(h http.Header) time.Duration {
	for _, prefix := range []string{"X-RateLimit-", "X-Rate-Limit-", "RateLimit-"} {
		reset, err := strconv.ParseFloat(h.Get(prefix+"Reset"), 64)
		if err != nil || !(reset >= 0) || h.Get(prefix+"Remaining") != "0" {
			continue
		}
		if reset > 1e11 { // a time in milliseconds
			reset /= 1000
		}
		if reset > 1e8 { // a time, and not a wait
			reset -= float64(serverTime(h).Unix())
		}
		return time.Duration(min(max(reset, 1), longest.Seconds()) * float64(time.Second))
	}
	return 0
}
