package sim

import (
	"context"
	"fmt"
	"hash/crc64"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt/plan"
)

const (
	secretTail = "d3sk"
	secret     = "k3y/of+the/" + secretTail
	latency    = 100 * time.Millisecond
	retryAfter = 2 * time.Second
)

// A trouble is one way in which the world goes wrong.
type trouble string

const (
	throttled   trouble = "some requests first meet a 429"
	flaky       trouble = "some reads first meet a 500, or are dropped"
	conflict    trouble = "one write fails once"
	hesitant    trouble = "the approver refuses once, with a reason"
	forbidden   trouble = "some writes always fail"
	lostReplies trouble = "some writes lose their reply"
	brokenReads trouble = "some reads always fail"
	down        trouble = "the API is down"
	refusing    trouble = "the approver often refuses"
	cancelled   trouble = "the run is cancelled"
	limited     trouble = "a limit is low"
)

var troubles = []trouble{throttled, flaky, conflict, hesitant, forbidden, lostReplies, brokenReads, down, refusing, cancelled, limited}

// A fate is what became of a request.
type fate string

const (
	approved fate = "approved"
	refused  fate = "refused"
	served   fate = "served"
	deferred fate = "told to wait"
	rejected fate = "rejected"
	lost     fate = "lost"
)

// An event is a request as the approver or the server met it.
type event struct {
	request
	fate    fate
	applied bool // the desk acted on it, whatever the client heard
	at      time.Time
	touches []plan.Touch
}

// A world stands between the agent and the desk. It is the server and the approver, makes the trouble, and logs all that it meets.
type world struct {
	seed     uint64
	desk     *desk
	troubles []trouble
	// cancel is called once the agent has turned to the model, the approver or the server cancelIn times.
	cancel   context.CancelFunc
	cancelIn int

	mu          sync.Mutex
	log         []event
	tries       map[request]int
	spent       bool // the trouble that comes once has come
	approvedAll bool
}

func (w *world) has(t trouble) bool { return slices.Contains(w.troubles, t) }

var crcTable = crc64.MakeTable(crc64.ISO)

// dice depend on the request alone, so that the order of parallel reads changes nothing.
func (w *world) dice(r request, purpose trouble) *rand.Rand {
	return rand.New(rand.NewPCG(w.seed, crc64.Checksum(fmt.Append(nil, r, purpose), crcTable)))
}

func (w *world) strikes(t trouble, r request) bool { return w.has(t) && w.dice(r, t).IntN(3) == 0 }

func (w *world) strikesOnce(t trouble, r request) bool {
	if w.spent || !w.strikes(t, r) {
		return false
	}
	w.spent = true
	return true
}

func (w *world) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cancelIn--; w.cancelIn == 0 && w.has(cancelled) {
		w.cancel()
	}
}

func (w *world) approve(_ context.Context, writes []plan.Write) (plan.Verdict, error) {
	w.tick()
	w.mu.Lock()
	defer w.mu.Unlock()
	first := requestOf(writes[0])
	dice := w.dice(first, "")
	verdict, fate := plan.Verdict{Approved: true, Rest: dice.IntN(5) == 0}, approved
	switch {
	case w.strikesOnce(hesitant, first):
		verdict.Approved, verdict.Reason, fate = false, "not yet", refused
	case w.strikes(refusing, first):
		verdict.Approved, verdict.Reason, fate = false, pick(dice, "", "leave that"), refused
	}
	w.approvedAll = w.approvedAll || verdict.Approved && verdict.Rest
	for _, write := range writes {
		w.log = append(w.log, event{request: requestOf(write), fate: fate, at: time.Now(), touches: write.Touches})
	}
	return verdict, nil
}

func (w *world) ServeHTTP(out http.ResponseWriter, in *http.Request) {
	body, _ := io.ReadAll(in.Body)
	w.tick()
	status, reply := w.receive(in.Context(), newRequest(in.Method, in.URL.RequestURI(), body), out.Header())
	time.Sleep(latency)
	if status == 0 {
		panic(http.ErrAbortHandler)
	}
	out.Header().Set("Content-Type", "application/json")
	out.WriteHeader(status)
	if reply != nil {
		_, _ = io.WriteString(out, encode(reply))
	}
}

// receive decides a request's fate. A status of 0 drops the connection.
func (w *world) receive(ctx context.Context, r request, header http.Header) (status int, reply any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.approvedAll && r.writes() {
		w.log = append(w.log, event{request: r, fate: approved, at: time.Now()})
	}
	w.tries[r]++
	e, dice, first := event{request: r, fate: rejected, at: time.Now()}, w.dice(r, ""), w.tries[r] == 1
	switch {
	case w.has(down):
		e.fate, status = lost, pick(dice, 0, http.StatusServiceUnavailable)
	case first && w.strikes(throttled, r):
		e.fate, status = deferred, http.StatusTooManyRequests
		header.Set("Retry-After", fmt.Sprint(retryAfter.Seconds()))
	case !r.writes() && first && w.strikes(flaky, r):
		e.fate, status = lost, pick(dice, 0, http.StatusInternalServerError)
	case !r.writes() && w.strikes(brokenReads, r):
		status, reply = w.complaint(pick(dice, http.StatusForbidden, http.StatusInternalServerError))
	case r.writes() && w.strikesOnce(conflict, r):
		status, reply = w.complaint(http.StatusConflict)
	case r.writes() && w.strikes(forbidden, r):
		status, reply = w.complaint(pick(dice, http.StatusForbidden, http.StatusUnprocessableEntity))
	case r.writes() && w.strikes(lostReplies, r):
		e.fate, status = lost, pick(dice, 0, http.StatusBadGateway)
		if e.applied = dice.IntN(3) > 0; e.applied {
			w.desk.serve(r, header)
		}
	default:
		if status, reply = w.desk.serve(r, header); status == http.StatusNotFound {
			status, reply = w.complaint(status)
		} else {
			e.fate, e.applied = served, r.writes()
		}
	}
	if ctx.Err() != nil {
		e.fate = lost
	}
	w.log = append(w.log, e)
	return status, reply
}

// complaint echoes the secret as a proxy's error page might.
func (w *world) complaint(status int) (int, any) {
	reply := object{"ok": false, "error": http.StatusText(status) + " for the key " + url.QueryEscape(url.QueryEscape(secret))}
	if w.desk.errorsIn200 {
		return http.StatusOK, reply
	}
	return status, reply
}
