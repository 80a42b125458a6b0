package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

const (
	// patience is how long a run waits for the host to come back with a verdict.
	patience = 30 * time.Minute
	// maxApprovals stays under the ten rounds after which hosts give up, and would never hear of the changes made.
	maxApprovals = 8
)

// A flight is a run that outlives the tool call that began it. To ask the user anything, a tool must return,
// and is called again with the reply; the run waits meanwhile, so that it repeats nothing.
type flight struct {
	cancel   context.CancelFunc
	events   chan trace.Event
	writes   chan []plan.Write
	verdicts chan plan.Verdict
	done     chan struct{}
	run      *trace.Run // set when done

	progress, approvals int
	expiry              *time.Timer
}

// flights holds the runs that wait for a verdict.
type flights struct {
	ctx      context.Context // the server's
	onFinish func(*trace.Run)
	running  sync.WaitGroup

	mu     sync.Mutex
	parked map[string]*flight
}

func newFlights(ctx context.Context, onFinish func(*trace.Run)) *flights {
	return &flights{ctx: ctx, onFinish: onFinish, parked: map[string]*flight{}}
}

func (fs *flights) wait() { fs.running.Wait() }

type task func(context.Context, *restgpt.RunOptions) (*trace.Run, error)

func (fs *flights) start(do task, ask bool) *flight {
	ctx, cancel := context.WithCancel(fs.ctx)
	f := &flight{cancel: cancel, events: make(chan trace.Event), writes: make(chan []plan.Write), verdicts: make(chan plan.Verdict, 1), done: make(chan struct{})}
	opts := &restgpt.RunOptions{OnEvent: func(event trace.Event) {
		select {
		case f.events <- event:
		case <-ctx.Done():
		}
	}}
	if ask {
		opts.Approver = f.approve
	}
	fs.running.Go(func() {
		f.run, _ = do(ctx, opts) // the run tells of any error
		cancel()
		close(f.done)
		if fs.onFinish != nil {
			fs.onFinish(f.run)
		}
	})
	return f
}

func (f *flight) approve(ctx context.Context, writes []plan.Write) (plan.Verdict, error) {
	select {
	case f.writes <- writes:
	case <-ctx.Done():
	}
	select {
	case verdict := <-f.verdicts:
		return verdict, nil
	case <-ctx.Done():
		return plan.Verdict{}, ctx.Err()
	}
}

// park sets the flight aside, and returns a ticket that serves once.
func (fs *flights) park(f *flight) string {
	ticket := rand.Text()
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.parked[ticket] = f
	f.expiry = time.AfterFunc(patience, func() {
		if fs.claim(ticket) != nil {
			f.cancel()
		}
	})
	return ticket
}

func (fs *flights) claim(ticket string) *flight {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.parked[ticket]
	if f != nil {
		f.expiry.Stop()
		delete(fs.parked, ticket)
	}
	return f
}

// fly starts the task, or resumes it if the request brings a verdict, and follows it until it ends or needs approval.
func (s *server) fly(ctx context.Context, request *sdk.CallToolRequest, do task) *sdk.CallToolResult {
	var f *flight
	ask := !s.preapproved && canBeAsked(request)
	if ticket := request.Params.RequestState; ticket == "" {
		f = s.flights.start(do, ask)
	} else if f = s.flights.claim(ticket); f != nil {
		f.verdicts <- verdictIn(request)
	} else {
		return failure(errors.New("this approval was already used, or has expired. Nothing more was sent: check what has changed before you ask again"))
	}
	var hint string
	if !ask && !s.preapproved {
		hint = "This host cannot ask for approval. To allow writes, start restgpt mcp with --yes."
	}
	for {
		select {
		case event := <-f.events:
			f.report(ctx, request, event)
		case writes := <-f.writes:
			if f.approvals++; f.approvals <= maxApprovals {
				ticket := s.flights.park(f)
				if latest, ok := ctx.Value(latestTicket{}).(*string); ok {
					*latest = ticket
				}
				return &sdk.CallToolResult{InputRequests: approvalOf(writes), RequestState: ticket}
			}
			hint = "One request cannot ask for approval this often: ask for what is left, or approve the rest at once."
			f.verdicts <- plan.Verdict{}
		case <-ctx.Done():
			f.cancel()
			<-f.done
			return s.outcome(f.run, "")
		case <-f.done:
			return s.outcome(f.run, hint)
		}
	}
}

type latestTicket struct{}

// landStranded ends a run whose user could not be asked, and tells the host what it had changed.
// For older hosts the SDK does the asking, and would give them a bare error.
func (s *server) landStranded(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		var ticket string
		result, err := next(context.WithValue(ctx, latestTicket{}, &ticket), method, request)
		if err == nil {
			return result, nil
		}
		f := s.flights.claim(ticket)
		if f == nil {
			return result, err
		}
		f.verdicts <- plan.Verdict{}
		for {
			select {
			case <-f.events:
			case <-f.writes:
				f.verdicts <- plan.Verdict{}
			case <-f.done:
				return s.outcome(f.run, "The host failed to ask for approval: "+err.Error()), nil
			}
		}
	}
}

func (f *flight) report(ctx context.Context, request *sdk.CallToolRequest, event trace.Event) {
	message := event.Text
	if event.Kind == trace.Selected {
		message = event.Call.Operation
	}
	if token := request.Params.GetProgressToken(); token != nil && message != "" {
		f.progress++
		// Progress is a courtesy: the run goes on if it cannot be sent.
		_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(f.progress), Message: message})
	}
}
