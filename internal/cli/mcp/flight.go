package mcp

import (
	"context"
	"errors"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/tape"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// maxApprovals stays under the ten rounds after which hosts give up, and would never hear of the changes made.
const maxApprovals = 8

// A flight is a run that outlives the tool call that began it. To ask the user anything, a tool must return,
// and is called again with the reply; the run waits meanwhile, so that it repeats nothing.
type flight struct {
	cancel    context.CancelFunc
	events    chan trace.Event
	approvals chan approval
	verdicts  chan plan.Verdict
	done      chan struct{}
	run       *trace.Run // set when done

	open             approval
	progress, rounds int
}

// An approval is writes that wait, and the journal that they are in, if any.
type approval struct {
	writes  []plan.Write
	journal string
}

// flights holds the runs that wait for a verdict.
type flights struct {
	ctx      context.Context // the server's
	onFinish func(*trace.Run)
	running  sync.WaitGroup

	mu     sync.Mutex
	parked map[string]*parked
	// untold are the outcomes of runs whose calls the host gave up on.
	untold []string
}

func newFlights(ctx context.Context, onFinish func(*trace.Run)) *flights {
	return &flights{ctx: ctx, onFinish: onFinish, parked: map[string]*parked{}}
}

func (fs *flights) wait() { fs.running.Wait() }

type task func(context.Context, *restgpt.RunOptions) (*trace.Run, error)

func (fs *flights) start(do task, ask bool) *flight {
	ctx, cancel := context.WithCancel(fs.ctx)
	f := &flight{cancel: cancel, events: make(chan trace.Event), approvals: make(chan approval), verdicts: make(chan plan.Verdict, 1), done: make(chan struct{})}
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
	open := approval{writes: writes}
	if t := tape.From(ctx); t != nil && t.Heading.Final == "" {
		open.journal = t.ID
	}
	select {
	case f.approvals <- open:
	case <-ctx.Done():
	}
	select {
	case verdict := <-f.verdicts:
		return verdict, nil
	case <-ctx.Done():
		return plan.Verdict{}, ctx.Err()
	}
}

// land gives the open approval, and any later one, the verdict, and waits for the run's end.
func (f *flight) land(verdict plan.Verdict) {
	for f.verdicts <- verdict; ; {
		select {
		case <-f.events:
		case <-f.approvals:
			f.verdicts <- verdict
		case <-f.done:
			return
		}
	}
}

// fly starts the task, or resumes it if the request brings a verdict, and follows it until it ends or needs approval.
func (s *server) fly(ctx context.Context, request *sdk.CallToolRequest, do task) *sdk.CallToolResult {
	var (
		f    *flight
		hint string
	)
	if ticket := request.Params.RequestState; ticket == "" {
		f = s.flights.start(do, !s.preapproved)
	} else if f = s.takeUp(ticket, verdictIn(request, s.unanswered())); f == nil {
		return failure(errors.New("this approval was already used, or has expired. Nothing more was sent: check what has changed before you ask again"))
	}
	for {
		select {
		case event := <-f.events:
			f.report(ctx, request, event)
		case f.open = <-f.approvals:
			switch f.rounds++; {
			case !canBeAsked(request):
				hint = "This host cannot ask for approval. To allow writes, start restgpt mcp with --yes."
			case f.rounds > maxApprovals:
				hint = "One request cannot ask for approval this often: ask for what is left, or approve the rest at once."
			default:
				return &sdk.CallToolResult{InputRequests: s.formFor(f.open), RequestState: s.park(ctx, f)}
			}
			f.verdicts <- s.unanswered()
		case <-ctx.Done():
			f.cancel()
			<-f.done
			return s.deliver(ctx, f.run, "")
		case <-f.done:
			return s.deliver(ctx, f.run, hint)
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
