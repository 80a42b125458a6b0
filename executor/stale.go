package executor

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/effect"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/tape"
	"github.com/restgpt-go/restgpt/plan"
)

// A staleError lists what has changed since a preview.
type staleError []string

func (e staleError) Error() string {
	const mostNamed = 5
	text := strings.Join(e[:min(len(e), mostNamed)], "; ")
	if len(e) > mostNamed {
		text += fmt.Sprintf("; and %d more", len(e)-mostNamed)
	}
	return "the preview is stale, so none of its waiting writes was sent: " + text + ". Make the request again, for a fresh one"
}

func (staleError) Unwrap() error { return ErrRefused }

func (e staleError) orNil() error {
	if len(e) == 0 {
		return nil
	}
	return e
}

// recheck stops a resumed run whose writes rest on what is no longer so. Earlier is the preview on record, if any.
//
// The reads since the run's last write are made afresh, and must lead to the same writes. Older ones cannot be judged,
// since the run itself may have changed what they give.
func (j *job) recheck(ctx context.Context, earlier *tape.Preview, own, shown []*intent, whole bool) error {
	s := j.step
	if earlier != nil && earlier.Begun {
		return drifted(earlier.Writes, slices.DeleteFunc(slices.Clone(own), func(one *intent) bool { return s.written[one.target.key] })).orNil()
	}
	r, stale, err := j.reread(ctx)
	if err != nil {
		return err
	}
	jobs := s.jobs[j.index():]
	if !whole {
		jobs = jobs[:1]
	}
	fresh, err := r.play(ctx, jobs)
	if err != nil {
		return err
	}
	then := onRecord(shown)
	if earlier != nil {
		stale = append(stale, drifted(earlier.Writes, shown)...)
		then = earlier.Writes
	}
	// Writes that the ledger leaves out as repeats are no news.
	expected := map[string]bool{}
	for _, p := range j.parts {
		if p.target != nil && p.intent == nil {
			expected[tape.Hash(p.target.Key())] = true
		}
	}
	made := map[string]bool{}
	for _, one := range fresh {
		made[one.key] = true
	}
	for _, old := range then {
		if expected[old.Key] = true; !made[old.Key] {
			stale = append(stale, old.Name+" would no longer be sent as it was shown")
		}
	}
	for _, one := range fresh {
		if !expected[one.key] && (earlier == nil || earlier.Whole || one.job == j) {
			stale = append(stale, one.write.String()+" would be sent, and was not shown")
		}
	}
	return stale.orNil()
}

// reread returns a rehearsal with fresh facts, and those changes that no comparison of writes would show.
func (j *job) reread(ctx context.Context) (_ *rehearsal, stale staleError, _ error) {
	s, r := j.step, j.rehearsal()
	results := s.results()
	var calls []plan.Call
	for _, result := range results {
		calls = append(calls, result.Call)
	}
	unseen := len(results) - len(s.state.Steps[s.number-1].Results)
	for _, later := range s.jobs[j.index():] {
		calls = append(calls, later.Call)
	}
	for i, result := range results {
		if i < s.lastWrite || result.Fact == nil || result.Write || !isRepeatable(result.Call) {
			r.keep(result)
			continue
		}
		fact, err := r.redo(ctx, result.Call)
		if err != nil {
			return nil, nil, err
		}
		// A model's choices rest on all that it saw, and its judgements on their items.
		name := result.Fact.Name
		users := slices.DeleteFunc(slices.Clone(calls[i+1:]), func(call plan.Call) bool {
			return !slices.ContainsFunc([]string{call.When, call.Each, call.Args, call.Program}, func(source string) bool { return usage.Of(source).Uses(name) })
		})
		weighed := !s.opts.Exact && i < unseen && len(users) == 0 || slices.ContainsFunc(users, func(call plan.Call) bool { return !isRepeatable(call) })
		switch {
		case fact == nil && (weighed || len(users) > 0):
			stale = append(stale, "$"+name+" can no longer be read")
		case weighed && !reflect.DeepEqual(fact.Value, result.Fact.Value):
			stale = append(stale, effect.Describe(effect.Change{Keys: []string{"$" + name}, From: result.Fact.Value, To: fact.Value}))
		}
	}
	return r, stale, nil
}

// drifted names the writes that would now change something other than they would have.
func drifted(then []tape.Foreseen, now []*intent) (stale staleError) {
	changes := map[string][]effect.Change{}
	for _, old := range then {
		changes[old.Key] = old.Changes
	}
	for _, one := range now {
		switch was, is := changes[one.key], one.outcome.Changes; {
		case was == nil:
		case is == nil:
			stale = append(stale, one.write.String()+": it can no longer be read")
		case !effect.Same(was, is):
			stale = append(stale, one.write.String()+": "+effect.Drift(was, is))
		}
	}
	return stale
}

// lookAgain stops writes whose targets have changed since they were last looked at.
func (j *job) lookAgain(ctx context.Context, intents []*intent) error {
	then := onRecord(intents)
	clear(j.step.looks)
	if err := j.foresee(ctx, intents); err != nil {
		return err
	}
	return drifted(then, intents).orNil()
}
