package executor

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/internal/effect"
	"github.com/restgpt-go/restgpt/internal/tape"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// An intent is a write with what it would change.
type intent struct {
	job *job
	// request is nil for a write that cannot be foreseen.
	request *caller.Request
	key     string
	write   plan.Write
	target  target
	outcome effect.Outcome
	holes   *holes
}

// hasTarget reports a write whose target can be read before the earlier writes are made.
func (one *intent) hasTarget() bool {
	return one.write.Holes == nil || one.request != nil && one.target.IsConditional() && !hasHole(one.write.URL, one.write.Holes)
}

// foreseeStep returns the job's own writes and, with whole, those of the step's later calls.
func (j *job) foreseeStep(ctx context.Context, own []*intent, whole bool) ([]*intent, error) {
	all := slices.Clip(own)
	if later := j.step.jobs[j.index()+1:]; whole && slices.ContainsFunc(later, func(j *job) bool { return j.Write }) {
		r := j.rehearsal()
		for _, result := range j.step.results() {
			r.keep(result)
		}
		intents, err := r.play(ctx, j.step.jobs[j.index():])
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(intents, func(one *intent) bool { return one.job == j })...)
	}
	return all, j.foresee(ctx, all)
}

// foresee reads the writes' targets, and compares.
func (j *job) foresee(ctx context.Context, intents []*intent) error {
	var targets []target
	for _, one := range intents {
		if one.request != nil {
			if one.target = j.step.targetOf(one.job.api, one.request); one.hasTarget() {
				targets = append(targets, one.target)
			}
		}
	}
	if err := j.lookAtAll(ctx, targets); err != nil {
		return err
	}
	// What is written to a new thing goes with it.
	madeForGood := false
	for _, one := range intents {
		switch {
		case one.hasTarget():
			one.compare(j.step.looks[one.target.key].Sight)
			madeForGood = madeForGood || one.target.Creates() && !one.write.Undoable
		case one.request != nil && one.target.Creates():
			one.compare(effect.Sight{})
		case one.request != nil && one.target.read != nil && one.write.Method != http.MethodDelete && !madeForGood && hasHole(one.write.URL, one.write.Holes):
			one.write.Undoable = true
		default:
			one.write.Lasting = "that is not known until the earlier writes are made"
		}
	}
	j.showInTurn(intents)
	return nil
}

// showInTurn shows each write to one target as it follows from those before it. Its outcome stays a difference from
// what is there now, by which a stale preview is known.
func (j *job) showInTurn(intents []*intent) {
	earlier, ahead, unclear := map[string][]*intent{}, map[string][]effect.Change{}, map[string]bool{}
	for _, one := range intents {
		key := one.target.key
		if key == "" || !one.hasTarget() || one.target.Creates() {
			continue
		}
		outcome := one.outcome
		if earlier[key] != nil {
			outcome = one.show(j.step.looks[key].Sight, ahead[key])
		}
		if unclear[key] {
			one.write.Changes = nil
		}
		if one.write.Method == http.MethodDelete && outcome.Lasting != "" && outcome.Changes != nil {
			for _, edit := range earlier[key] {
				edit.write.Undoable, edit.write.Lasting = false, "a later write deletes it"
			}
		}
		earlier[key], ahead[key] = append(earlier[key], one), append(ahead[key], outcome.Changes...)
		unclear[key] = unclear[key] || outcome.Changes == nil
	}
}

func (one *intent) compare(before effect.Sight) { one.outcome = one.show(before, nil) }

// show describes the write as a difference from the sight, once the changes ahead have been made.
func (one *intent) show(before effect.Sight, ahead []effect.Change) effect.Outcome {
	outcome := one.target.Foresee(before, ahead...)
	if body := string(one.request.Body); one.job.step.Redact(body) != body {
		outcome = effect.Outcome{Lasting: "it holds a secret, which is not kept"}
	}
	w := &one.write
	w.Changes = effect.Shown(outcome.Changes)
	if one.holes != nil && len(one.holes.names) > 0 {
		for i := range w.Changes {
			w.Changes[i].From, w.Changes[i].To = one.holes.nameIn(w.Changes[i].From), one.holes.nameIn(w.Changes[i].To)
		}
	}
	w.Undoable, w.Lasting = outcome.Promise()
	if name := effect.Label(before); name != "" && len(w.Touches) == 0 && one.target.IsConditional() {
		w.Touches = []plan.Touch{{ID: effect.IDOf(before.Value), Name: name}}
	}
	return outcome
}

func onRecord(intents []*intent) []tape.Foreseen {
	writes := make([]tape.Foreseen, len(intents))
	for i, one := range intents {
		writes[i] = tape.Foreseen{Key: one.key, Name: one.write.String(), Changes: one.outcome.Changes}
	}
	return writes
}

func (e *Executor) results() (results []plan.Result) {
	for _, step := range e.state.Steps {
		results = append(results, step.Results...)
	}
	return results
}

// A rehearsal makes calls aside from the run. It sends their reads, as checks, and only imagines the replies to their writes.
type rehearsal struct {
	*Executor
	holes holes
	// imagined holds the names of the facts that rest on such a reply, or that are missing.
	imagined map[string]bool
}

func (j *job) rehearsal() *rehearsal {
	e, state := j.step.Executor, *j.step.state
	state.Steps = slices.Clone(state.Steps)
	for i := range state.Steps {
		state.Steps[i].Results = nil
	}
	opts := e.opts
	opts.Stages, opts.OnEvent = plan.Stages{}, func(event trace.Event) {
		if event.Kind == trace.Sent {
			event.Exchange.Check = true
			j.listen(*event.Exchange)
		}
	}
	aside := &Executor{state: &state, began: e.began, opts: opts, jq: e.jq, clients: e.clients, slots: e.slots, sources: maps.Clone(e.sources)}
	return &rehearsal{Executor: aside, imagined: map[string]bool{}}
}

func (r *rehearsal) keep(result plan.Result) {
	last := &r.state.Steps[len(r.state.Steps)-1]
	last.Results = append(last.Results, result)
}

// redo makes a call that is not a write, and returns its fact, which is nil if it failed.
func (r *rehearsal) redo(ctx context.Context, call plan.Call) (*plan.Fact, error) {
	j := r.newStep([]plan.Call{call}).jobs[0]
	j.goLive()
	err := j.err
	if err == nil {
		err = j.run(tape.With(ctx, nil))
	}
	if err != nil && !isFault(err) {
		return nil, err
	}
	r.keep(j.Result)
	return j.Fact, j.outage
}

// isRepeatable reports a call that can be made once more, with no cost but a read.
func isRepeatable(call plan.Call) bool {
	return call.Until == "" && call.Judge == "" && call.Save == ""
}

// play returns the writes of the jobs.
func (r *rehearsal) play(ctx context.Context, jobs []*job) (intents []*intent, err error) {
	needed := map[*job]bool{}
	for _, j := range slices.Backward(jobs) {
		for _, input := range j.inputs {
			needed[input] = needed[input] || j.Write || needed[j]
		}
	}
	for _, j := range jobs {
		var unknown []string
		for _, input := range j.inputs {
			if r.imagined[input.Call.Name] {
				unknown = append(unknown, "$"+input.Call.Name)
			}
		}
		isNeeded := needed[j]
		r.imagined[j.Call.Name] = true
		switch {
		case j.Write:
			intents = append(intents, r.imagine(ctx, j, unknown, isNeeded)...)
		case j.Call.Judge != "" && j.Fact != nil:
			r.keep(j.Result)
			r.imagined[j.Call.Name] = false
		case isNeeded && isRepeatable(j.Call) && !j.api.Stateful && (unknown == nil || j.op == nil):
			fact, err := r.redo(ctx, j.Call)
			if err != nil {
				return nil, err
			}
			r.imagined[j.Call.Name] = fact == nil || unknown != nil
			if last := &r.state.Steps[len(r.state.Steps)-1]; wouldShow(last.Results[len(last.Results)-1], intents) {
				last.Results, r.imagined[j.Call.Name] = last.Results[:len(last.Results)-1], true
			}
		}
	}
	return intents, ctx.Err()
}

// wouldShow reports a read of what one of the writes changes, or of its list, which says nothing until that write is made.
func wouldShow(read plan.Result, writes []*intent) bool {
	addresses := map[string]bool{}
	for _, exchange := range read.Exchanges {
		addresses[addressOf(exchange.URL)] = true
	}
	return slices.ContainsFunc(writes, func(one *intent) bool {
		if one.request == nil {
			return false
		}
		address := addressOf(one.write.URL)
		isItem := strings.HasSuffix(strings.TrimSuffix(one.request.Operation.Path, "/"), "}")
		return addresses[address] || isItem && addresses[address[:max(strings.LastIndexByte(address, '/'), 0)]]
	})
}

// imagine binds a write and, if a later one needs it, makes up its fact.
func (r *rehearsal) imagine(ctx context.Context, actual *job, unknown []string, isNeeded bool) (intents []*intent) {
	j := r.newStep([]plan.Call{actual.Call}).jobs[0]
	if j.err != nil || j.bind(ctx) != nil || j.Skipped && unknown != nil {
		write := plan.Write{API: actual.Call.API, Operation: actual.op.String(), Summary: actual.op.Summary, Method: actual.op.Method, Holes: append([]string{}, unknown...)}
		return []*intent{{job: actual, key: tape.Hash(write.Operation), write: write}}
	}
	names := j.names()
	for i, p := range j.parts {
		if p.request == nil {
			continue
		}
		if isNeeded {
			p.reply = r.holes.reply(j, i)
		}
		if actual.Call.Again || r.opts.Exact || actual.step.ledger.Made(p.target, actual.step.number) == nil || len(actual.entries) > 0 {
			one := &intent{job: actual, request: p.request, key: tape.Hash(p.target.Key()), write: r.holes.name(j.describe(p.request, names)), holes: &r.holes}
			intents = append(intents, one)
		}
	}
	if j.Skipped {
		j.Fact, r.imagined[j.Call.Name] = &plan.Fact{Name: j.Call.Name}, false
	} else if isNeeded {
		fact, _ := j.parse(ctx) // with none, the writes that need it cannot be foreseen
		j.Fact = j.marked(fact)
	}
	r.keep(j.Result)
	return intents
}
