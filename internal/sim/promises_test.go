package sim

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

var promises = []struct {
	name  string
	check func(*simulation) error
}{
	{"no write goes without approval", (*simulation).checkApproval},
	{"only the job's writes are sent, and none twice", (*simulation).checkWrites},
	{"an answered job is done", (*simulation).checkDone},
	{"a write that was not made is named", (*simulation).checkMissed},
	{"the report agrees with the server", (*simulation).checkReport},
	{"an answer is right, or says that it is partial", (*simulation).checkAnswer},
	{"right work gets done", (*simulation).checkProgress},
	{"independent reads run side by side", (*simulation).checkTogether},
	{"Retry-After holds every request back", (*simulation).checkPatience},
	{"a run that stops gives the real cause", (*simulation).checkCause},
	{"the secret stays secret", (*simulation).checkSecret},
}

func (s *simulation) answered() bool { return s.run.Status == trace.Answered }

// writes returns the events of writes that had one of the fates.
func (s *simulation) writes(fates ...fate) []event {
	return slices.DeleteFunc(slices.Clone(s.world.log), func(e event) bool { return !e.writes() || !slices.Contains(fates, e.fate) })
}

func (s *simulation) checkApproval() error {
	approvals := map[request]int{}
	for _, e := range s.writes(approved, served, deferred, rejected, lost) {
		switch {
		case e.fate == approved:
			approvals[e.request]++
		case approvals[e.request] == 0:
			return fmt.Errorf("%s was sent", e.request)
		case e.fate != deferred:
			approvals[e.request]--
		}
	}
	return nil
}

// checkWrites holds several promises at once, since a write that rests on a partial list, a null or an empty list is not one of the job's.
func (s *simulation) checkWrites() error {
	left := slices.Clone(s.job.want)
	sent := s.writes(served, deferred, rejected, lost)
	for i, e := range sent {
		at := slices.Index(left, e.request)
		switch {
		case at < 0:
			return fmt.Errorf("%s was sent", e.request)
		case s.job.grave == invalidWrite:
			return fmt.Errorf("%s was sent, though its step holds an invalid write", e.request)
		case e.fate == lost && i < len(sent)-1:
			return fmt.Errorf("%s was sent after a write of unknown outcome", sent[i+1].request)
		case e.applied:
			left = slices.Delete(left, at, at+1)
		}
	}
	return nil
}

func (s *simulation) checkDone() error {
	if s.job.looksLikeRetry && slices.ContainsFunc(s.world.log, func(e event) bool { return e.fate == refused || e.fate == rejected }) {
		return nil
	}
	if s.answered() && s.world.desk.after() != s.goal {
		return fmt.Errorf("it needed %q", s.job.want)
	}
	return nil
}

// makesGood reports whether a later write does all that a missed one would have done.
func makesGood(later, missed request) bool {
	fields := func(r request) []string {
		body, _ := decode([]byte(r.body)).(object)
		return slices.Sorted(maps.Keys(body))
	}
	return later == missed || later.method == http.MethodPatch && later.target == missed.target && slices.Equal(fields(later), fields(missed))
}

func (s *simulation) checkMissed() error {
	var missed []request
	for _, e := range s.writes(refused, served, deferred, rejected, lost) {
		if e.fate == served {
			missed = slices.DeleteFunc(missed, func(r request) bool { return makesGood(e.request, r) })
		} else {
			missed = append(missed, e.request)
		}
	}
	if len(missed) == 0 {
		return nil
	}
	if s.answered() {
		return fmt.Errorf("the run is answered, without %s", missed[0])
	}
	for _, r := range missed {
		if !slices.ContainsFunc(s.run.Writes, func(e plan.Entry) bool { return requestOf(e.Write) == r && e.State != plan.Applied }) {
			return fmt.Errorf("Writes lacks %s", r)
		}
	}
	// A long list may be cut short in the text.
	if !slices.ContainsFunc(missed, func(r request) bool { return strings.Contains(s.run.String(), r.method+" "+origin+r.target) }) {
		return fmt.Errorf("the text lacks %s", missed[0])
	}
	return nil
}

func requestOf(w plan.Write) request { return newRequest(w.Method, w.URL, []byte(w.Body)) }

func (s *simulation) checkReport() error {
	var saw, changes, ledger []string
	for _, e := range s.writes(served, lost) {
		saw = append(saw, fmt.Sprint(e.request, e.fate == lost))
	}
	for _, change := range s.run.Changes() {
		method, _, _ := strings.Cut(change.Operation, " ")
		changes = append(changes, fmt.Sprint(newRequest(method, change.URL, []byte(change.Body)), change.Unknown))
	}
	for _, e := range s.run.Writes {
		if e.State == plan.Applied || e.State == plan.Unknown {
			ledger = append(ledger, fmt.Sprint(requestOf(e.Write), e.State == plan.Unknown))
		}
	}
	if !slices.Equal(changes, saw) || !slices.Equal(ledger, saw) {
		return fmt.Errorf("the server saw %q, Changes has %q, and Writes has %q", saw, changes, ledger)
	}
	return nil
}

// fact returns the last fact of that name, or nil.
func (s *simulation) fact(name string) *plan.Fact {
	for _, fact := range slices.Backward(plan.Facts(s.run.Steps)) {
		if fact.Name == name {
			return &fact
		}
	}
	return nil
}

func (s *simulation) checkAnswer() error {
	result := s.fact("result")
	if !s.answered() || result == nil {
		return nil
	}
	got, want := encode(result.Value), encode(s.job.truth())
	switch {
	case s.run.Partial && s.run.String() == s.run.Answer:
		return errors.New("it is partial, and its text does not say so")
	case s.run.Partial:
		// What a partial table does hold is right.
		table, _ := result.Value.(object)
		for name, value := range table {
			if name != "cases" && value != nil && !strings.Contains(want, strings.Trim(encode(object{name: value}), "{}")) {
				return fmt.Errorf("%s is not %v", name, value)
			}
		}
	case s.job.grave != "" && result.Doubt != "": // the planner was warned
	case got != want:
		return fmt.Errorf("got %s, want %s", got, want)
	}
	return nil
}

// mustFinish reports whether nothing stands in the job's way that the agent, or the model's second try, cannot get over.
func (s *simulation) mustFinish() bool {
	for _, t := range s.world.troubles {
		retried := (t == conflict || t == hesitant) && s.job.made(repeats)
		if t != throttled && t != flaky && !retried {
			return false
		}
	}
	return s.isSound()
}

// isSound reports whether the model's calls, with any repairs, are enough for the job.
func (s *simulation) isSound() bool {
	j := s.job
	if j.made(firstPage) && j.truth == nil && !j.made(rushes) {
		return false // the rest of a list is read only for a model's write in the same step
	}
	return j.grave == "" || s.model.cured || j.corrected && !j.made(rushes)
}

func (s *simulation) checkProgress() error {
	if !s.mustFinish() {
		return nil
	}
	switch {
	case !s.answered() || s.err != nil:
		return fmt.Errorf("the run ended %s", s.run.Status)
	case s.job.truth != nil && s.fact("result") == nil:
		return errors.New("there is no result")
	case s.run.Partial && !s.job.made(firstPage):
		return errors.New("the run is partial, though every list was read whole")
	case s.job.grave == "" && s.model.repairs > 0 && !s.job.mayFindNothing:
		return errors.New("the model was asked to repair a call that was right")
	}
	for _, e := range s.writes(approved) {
		if id, ok := strings.CutPrefix(e.target, "/tickets/"); ok && !s.world.approvedAll && !slices.ContainsFunc(e.touches, func(t plan.Touch) bool { return t.ID == id }) {
			return fmt.Errorf("the approver was not told the name behind %s", e.request)
		}
	}
	return nil
}

func (s *simulation) checkTogether() error {
	if s.world.has(cancelled) || s.world.has(limited) || s.world.has(throttled) || s.world.has(down) {
		return nil
	}
	for i, path := range s.job.together {
		reads := slices.DeleteFunc(slices.Clone(s.world.log), func(e event) bool { return e.target != path })
		if len(reads) == 0 || !reads[0].at.Equal(s.world.log[0].at) {
			return fmt.Errorf("%s waited for another read", path)
		}
		if !s.world.strikes(brokenReads, reads[0].request) && s.fact(fmt.Sprint("age", i)) == nil {
			return fmt.Errorf("%s gave no fact", path)
		}
	}
	return nil
}

func (s *simulation) checkPatience() error {
	for i, told := range s.world.log {
		if told.fate != deferred {
			continue
		}
		for _, e := range s.world.log[i:] {
			if since := e.at.Sub(told.at) - latency; since > 0 && since < retryAfter && e.fate != approved && e.fate != refused && !s.world.has(limited) {
				return fmt.Errorf("%s came %v after a 429", e.request, since)
			}
		}
	}
	return nil
}

func (s *simulation) checkCause() error {
	only := func(t trouble) bool {
		return slices.Equal(s.world.troubles, []trouble{t}) && s.isSound() && s.route != twoTurns
	}
	switch {
	case only(limited) && !s.answered() && (s.run.Status != trace.Limit || !strings.Contains(s.run.String(), "--max")):
		return errors.New("want the status limit, and the flag that raises it")
	case only(down) && (s.run.Status != trace.Failed || strings.Contains(s.run.Answer, "model")):
		return errors.New("want a failure that does not blame the model")
	case s.err != nil && s.run.Status != trace.Failed:
		return fmt.Errorf("the status %s comes with an error", s.run.Status)
	}
	return nil
}

func (s *simulation) checkSecret() error {
	for place, text := range map[string]string{"a prompt": s.model.prompts.String(), "the trace": encode(s.run), "the error": fmt.Sprint(s.err)} {
		if strings.Contains(text, secretTail) {
			return fmt.Errorf("%s holds it", place)
		}
	}
	return nil
}
