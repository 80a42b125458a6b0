package executor

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/restgpt-go/restgpt/executor/internal/bind"
	"github.com/restgpt-go/restgpt/executor/internal/ledger"
	"github.com/restgpt-go/restgpt/internal/tape"
	"github.com/restgpt-go/restgpt/plan"
)

// approve puts the entries to the approver as they are. It settles them as approved, or else returns why not.
func (j *job) approve(ctx context.Context, entries []*ledger.Entry) error {
	writes := make([]plan.Write, len(entries))
	for i, entry := range entries {
		writes[i] = entry.Write
	}
	verdict, err := j.step.verdict(ctx, writes)
	return j.heed(verdict, err, entries)
}

func (e *Executor) verdict(ctx context.Context, writes []plan.Write) (plan.Verdict, error) {
	e.approving.Lock()
	defer e.approving.Unlock()
	if e.approvedRest || e.opts.Approver == nil {
		return plan.Verdict{Approved: e.approvedRest}, nil
	}
	for i := range writes {
		writes[i].Header = http.Header(writes[i].Header).Clone()
	}
	verdict, err := e.opts.Approver(ctx, writes)
	e.approvedRest = err == nil && verdict.Approved && verdict.Rest
	return verdict, err
}

func (j *job) heed(verdict plan.Verdict, err error, entries []*ledger.Entry) error {
	state, problem := plan.Approved, ""
	switch {
	case err != nil:
		state, problem = plan.Dropped, j.step.Redact(err.Error())
	case verdict.Approved:
	case verdict.Later:
		return ErrPending
	case verdict.Reason != "":
		state, problem, err = plan.Refused, verdict.Reason, bind.Hopeless("%s", verdict.Reason)
	default:
		state, err = plan.Refused, fmt.Errorf("%w: %s", ErrRefused, entries[0].Operation)
	}
	j.Refused = j.Refused || state == plan.Refused
	for _, entry := range entries {
		j.step.ledger.Settle(entry, state, problem)
	}
	return err
}

// longThought is the time at approval after which the targets are read again.
const longThought = 5 * time.Second

// review is approve for a run with a preview or a journal: it first finds out what the writes would change.
func (j *job) review(ctx context.Context, due []*part, entries []*ledger.Entry) error {
	s, t := j.step, tape.From(ctx)
	own := make([]*intent, len(due))
	for i, p := range due {
		own[i] = &intent{job: j, request: p.request, key: tape.Hash(p.target.Key()), write: entries[i].Write}
		p.intent = own[i]
	}
	earlier, granted := t.Preview(s.number, j.index()), s.approvedRest || s.granted.take(own)
	whole := s.opts.Preview && !granted || earlier != nil && earlier.Whole && !earlier.Begun
	shown, err := j.foreseeStep(ctx, own, whole)
	for i, entry := range entries {
		entry.Write = own[i].write
	}
	if err == nil && t.Resumed() && !s.rechecked {
		s.rechecked, err = true, j.recheck(ctx, earlier, own, shown, whole)
	}
	if err == nil {
		err = t.AddPreview(&tape.Preview{Step: s.number, Call: j.index(), Whole: whole, Writes: onRecord(shown)})
	}
	if err != nil || granted {
		return j.heed(plan.Verdict{Approved: true}, err, entries)
	}

	if !s.opts.Preview {
		shown = own
	}
	writes := make([]plan.Write, len(shown))
	for i, one := range shown {
		writes[i] = one.write
	}
	began := time.Now()
	verdict, err := s.verdict(ctx, writes)
	switch {
	case err != nil:
	case verdict.Approved:
		if s.granted = grantOf(shown[len(own):]); time.Since(began) > longThought {
			err = j.lookAgain(ctx, shown)
		}
	case verdict.Later:
		for _, later := range s.jobs[j.index():] {
			later.entered = true
		}
		for _, later := range shown[len(own):] {
			later.job.add(later.write, nil)
		}
	case verdict.Reason != "":
		t.Say(j.refusalKind(entries), verdict.Reason)
	}
	return j.heed(verdict, err, entries)
}

// refusalKind names the journal's record of a refusal that the planner has heard.
func (j *job) refusalKind(entries []*ledger.Entry) string {
	return "refusal " + tape.Hash(j.step.number, j.index(), entries[0].Target.Key())
}

// permit gets approval for the job's writes that have yet to be sent.
func (j *job) permit(ctx context.Context, due []*part, entries []*ledger.Entry) error {
	if j.binder == nil || j.api.Stateful || !j.step.opts.Preview && tape.From(ctx) == nil {
		return j.approve(ctx, entries)
	}
	return j.review(ctx, due, entries)
}

func (j *job) index() int { return len(j.earlier) }

// A grant holds the approved writes of a step's later calls. Each covers one request.
type grant struct {
	exact map[string]int
	holed []*intent
}

func grantOf(intents []*intent) grant {
	g := grant{exact: map[string]int{}}
	for _, one := range intents {
		if one.write.Holes == nil {
			g.exact[one.key]++
		} else if one.write.URL != "" {
			g.holed = append(g.holed, one)
		}
	}
	return g
}

// take uses up the approval of the writes, and reports whether there was one for each.
func (g *grant) take(intents []*intent) bool {
	for _, one := range intents {
		if g.exact[one.key] > 0 {
			g.exact[one.key]--
		} else if i := slices.IndexFunc(g.holed, func(sketch *intent) bool { return fills(one.write, sketch.write) }); i >= 0 {
			g.holed = slices.Delete(g.holed, i, i+1)
		} else {
			return false
		}
	}
	return true
}
