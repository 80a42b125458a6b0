package executor

import (
	"context"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/executor/internal/ledger"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/effect"
	"github.com/restgpt-go/restgpt/internal/tape"
)

// A thing is one that the run has made.
type thing struct {
	write *tape.Write
	at    target
}

// settle records what an applied write has changed, which is what an undo goes by.
func (j *job) settle(ctx context.Context, w *tape.Write, at target, p *part, entry *ledger.Entry) {
	s, t := j.step, tape.From(ctx)
	s.wrote(at)
	isNew := !w.Settled
	if outcome := w.Outcome; isNew && outcome.Lasting == "" {
		switch reply := sightOf(p.reply); {
		case at.Creates():
			address := at.Address(p.reply.Value, p.reply.Header.Get("Location"))
			var made look
			if address != nil {
				made = j.look(ctx, s.aim(at.api, at.Made(address)))
			}
			earlier := w.Earlier
			if list := s.looks[at.key]; list != nil {
				earlier = effect.IDs(list.Sight)
			}
			outcome = at.Confirm(address, p.reply.Value, earlier, made.Sight)
			outcome.Scope = w.Outcome.Scope
		case len(outcome.Changes)+len(outcome.Unsaid) == 0:
		case at.Shows(outcome, reply):
			outcome = at.Settle(outcome, reply)
		default:
			after := j.look(ctx, at)
			s.looks[at.key], outcome = &after, at.Settle(outcome, after.Sight)
		}
		if ctx.Err() != nil {
			return
		}
		if erased := len(w.Outcome.Unsaid) - len(outcome.Unsaid); erased > 0 {
			for _, c := range outcome.Changes[len(outcome.Changes)-erased:] {
				j.note("it also erased " + strings.Join(c.Keys, ".") + ", which the document does not mention")
			}
		}
		t.Settle(w, outcome)
		if entry.Undoable, entry.Lasting = w.Shown.Undoable, w.Shown.Lasting; outcome.Lasting != "" {
			j.note("it cannot be undone after all: " + entry.Lasting)
		}
	}
	if isNew {
		for name := range mentioned(p) {
			j.touched = append(j.touched, s.things[name]...)
		}
	}
	if isMade(w) {
		if at.Creates() {
			at = s.aim(at.api, at.Made(w.Outcome.Address))
		}
		if at.read != nil {
			made := &thing{w, at}
			for _, name := range slices.Compact([]string{path.Base(addressOf(at.read.URL)), effect.IDOf(w.Outcome.Changes[0].To)}) {
				j.made[name] = append(j.made[name], made)
			}
		}
	}
}

func isMade(w *tape.Write) bool {
	changes := w.Outcome.Changes
	return w.Outcome.Lasting == "" && len(changes) == 1 && len(changes[0].Keys) == 0 && changes[0].Added
}

func addressOf(url string) string {
	address, _, _ := strings.Cut(url, "?")
	return strings.TrimSuffix(address, "/")
}

// mentioned yields the values by which a write may name another thing.
func mentioned(p *part) iter.Seq[string] {
	names := map[string]bool{}
	for segment := range strings.SplitSeq(addressOf(p.request.URL), "/") {
		names[segment] = true
	}
	data.Leaves("", []any{p.request.Args.Query, p.request.Args.Body}, func(_ string, leaf any) { names[data.Text(leaf)] = true })
	delete(names, "")
	return maps.Keys(names)
}

// renew reads again the things that the run has made and this job has changed, so that an undo does not take
// the run's own changes for someone else's.
func (j *job) renew(ctx context.Context) {
	s := j.step
	clear(s.looks)
	var targets []target
	for _, made := range j.touched {
		targets = append(targets, made.at)
	}
	if j.lookAtAll(ctx, targets) == nil {
		seen := map[*thing]bool{}
		for _, made := range j.touched {
			if now := s.looks[made.at.key]; now.Found && !seen[made] {
				seen[made] = true
				tape.From(ctx).Settle(made.write, effect.Outcome{Address: made.write.Outcome.Address, Scope: made.write.Outcome.Scope, Changes: []effect.Change{{To: now.Value, Added: true}}})
			}
		}
	}
	for name, things := range j.made {
		s.things[name] = append(s.things[name], things...)
	}
	j.touched, j.made = nil, nil
}
