package provider

import (
	"cmp"
	"fmt"
	"slices"
	"weak"

	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/plan"
)

// A keyedReply can be found by its situation.
type keyedReply struct {
	exchange
	// rejected marks a reply that its stage could not use, and asked for again.
	rejected bool
	// runs are those that it has been given to.
	runs map[weak.Pointer[plan.State]]bool
}

func (r *Replayer) addKeyed(e exchange) {
	if e.Key == nil {
		e.Key = keyFromPrompt(e.Request)
	}
	if e.Key == nil {
		return
	}
	// A stage that asks again quotes the reply, and then complains.
	if turns := e.Request.Messages; len(turns) >= 3 && turns[len(turns)-2].Role == llm.Assistant {
		for _, before := range slices.Backward(r.keyed) {
			if !before.rejected && before.Request.Stage == e.Request.Stage && digest(before.Key) == digest(e.Key) && showsText(turns[len(turns)-2].Text, before.Response.Text) {
				before.rejected = true
				break
			}
		}
	}
	r.keyed = append(r.keyed, &keyedReply{exchange: e, runs: map[weak.Pointer[plan.State]]bool{}})
}

// bySituation finds the reply for a prompt whose wording has changed since the recording.
func (r *Replayer) bySituation(stage string, s *situation.Situation) (*llm.Response, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	live, run := newKey(stage, s), weak.Make(s.State)
	nearest := &mismatch{reason: "none of its kind was recorded"}
	var fitting []*keyedReply
	for _, candidate := range r.keyed {
		if candidate.rejected || candidate.Request.Stage != stage {
			continue
		}
		if miss := candidate.compare(s, live); miss != nil {
			nearest = slices.MaxFunc([]*mismatch{nearest, miss}, func(a, b *mismatch) int { return a.rank - b.rank })
		} else if s.Slip == nil || !candidate.runs[run] {
			fitting = append(fitting, candidate)
		}
	}
	if fitting == nil {
		return nil, fmt.Errorf("%s holds no reply to this %s prompt (%s): %w", r.path, stage, nearest.reason, situation.ErrUnrecorded)
	}
	// Replies that fit equally come in turn, as those of several runs of one request must.
	isOffTask := func(c *keyedReply) bool { return !sameText(c.Key.Task, task(stage, s)) }
	best := slices.MinFunc(fitting, func(a, b *keyedReply) int {
		return cmp.Or(falseFirst(isOffTask(a), isOffTask(b)), falseFirst(a.runs[run], b.runs[run]), len(a.runs)-len(b.runs))
	})
	best.runs[run] = true
	reply := *best.Response
	return &reply, nil
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
