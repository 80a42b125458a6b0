package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"

	"github.com/restgpt-go/restgpt/plan"
)

// isDown reports whether a request failed through no fault of its own: it got no reply, or a gateway's in the API's place.
func isDown(req *http.Request, status int, err error) bool {
	if err == nil {
		return status == http.StatusBadGateway || status == http.StatusServiceUnavailable || status == http.StatusGatewayTimeout
	}
	_, network := errors.AsType[net.Error](err)
	return (network || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)) && !errors.Is(req.Context().Err(), context.Canceled)
}

// outage returns an error if the API was down at the last try of some request, or met every request with a 5xx.
// A 500 among other replies may be the request's own fault.
func (t *tap) outage() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	broken := !slices.ContainsFunc(t.exchanges, func(e plan.Exchange) bool { return e.Status < http.StatusInternalServerError })
	for _, e := range slices.Backward(t.exchanges) {
		switch down := t.down[e.Operation+e.URL]; {
		case down && e.Status == 0:
			return fmt.Errorf("the API was down: %s got no reply", e.Operation)
		case down || broken:
			return fmt.Errorf("the API was down: %s got status %d", e.Operation, e.Status)
		}
	}
	return nil
}
