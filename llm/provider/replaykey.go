package provider

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/plan"
)

// A key is what a reply rested on, apart from the wording of its prompt.
// Its texts and values are digests, which hold no secret, or else are as a keyless prompt showed them.
type key struct {
	Request string `json:"request"`
	// Earlier are the requests that came before in the conversation, or the last of them.
	Earlier []string `json:"earlier,omitempty"`
	Rules   string   `json:"rules,omitempty"`
	// Steps counts the steps, with any that is under way, and Failed numbers those that went wrong.
	Steps  int   `json:"steps"`
	Failed []int `json:"failed,omitempty"`
	// Said is what the user replied to questions.
	Said  []string  `json:"said,omitempty"`
	Facts []keyFact `json:"facts,omitempty"`
	// Task is the sub-task, or the arguments or program to mend.
	Task string `json:"task,omitempty"`

	// unseen counts the first steps, which a keyless prompt left out.
	unseen int
}

type keyFact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// receipt marks what a write gave, in which a later release may keep more fields.
	receipt bool
}

func digest(value any) string {
	text, _ := json.Marshal(value) // facts are JSON data
	return fmt.Sprintf("#%.8x", sha256.Sum256(text))
}

func newKey(stage string, s *situation.Situation) *key {
	if s == nil {
		return nil
	}
	k := &key{Request: digest(s.State.Request), Rules: digest(rules(s.State)), Steps: len(s.State.Steps), Failed: failedSteps(stage, s.State), Task: digest(task(stage, s))}
	for _, turn := range s.State.Turns {
		k.Earlier = append(k.Earlier, digest(turn.Request))
	}
	for _, reply := range userReplies(s.State) {
		k.Said = append(k.Said, digest(reply))
	}
	for _, fact := range s.State.Facts() {
		k.Facts = append(k.Facts, keyFact{Name: fact.Name, Value: digest(fact.Value)})
	}
	return k
}

func rules(state *plan.State) []string {
	all := []string{state.Instructions}
	for _, api := range state.APIs {
		all = append(all, strings.TrimSuffix(api.Instructions, situation.FilesInJSON))
	}
	return slices.DeleteFunc(all, func(rule string) bool { return rule == "" })
}

func failedSteps(stage string, state *plan.State) (numbers []int) {
	for i, step := range state.Steps {
		underWay := stage != "planner" && i == len(state.Steps)-1
		if !underWay && (step.Problem != "" || slices.ContainsFunc(step.Results, func(r plan.Result) bool { return r.Fact == nil })) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func userReplies(state *plan.State) (replies []string) {
	for _, step := range state.Steps {
		if step.Question != "" {
			replies = append(replies, step.Reply)
		}
	}
	return replies
}

func task(stage string, s *situation.Situation) string {
	switch steps := s.State.Steps; {
	case s.Slip != nil && stage == "parser":
		return s.Slip.Call.Program
	case s.Slip != nil:
		return s.Slip.Call.Args
	case stage == "selector" && len(steps) > 0:
		return steps[len(steps)-1].Subtask
	}
	return ""
}

// A mismatch says why a recorded reply does not serve. The higher its rank, the nearer the reply came.
type mismatch struct {
	rank   int
	reason string
}

// compare returns nil if the reply to e serves in a situation, whose own key is live.
func (e *exchange) compare(s *situation.Situation, live *key) *mismatch {
	k, state, stage := e.Key, s.State, e.Request.Stage
	var earlier []string
	for _, turn := range state.Turns {
		earlier = append(earlier, turn.Request)
	}
	failed := slices.DeleteFunc(slices.Clone(live.Failed), func(step int) bool { return step <= k.unseen })
	isUnseen := func(rule string) bool { return !strings.Contains(e.Request.System, strings.TrimSpace(rule)) }
	switch {
	case !sameText(k.Request, state.Request):
		return &mismatch{1, "the request is not one of those recorded"}
	case !endsWith(earlier, k.Earlier) || len(k.Earlier) == 0 && len(earlier) > 0:
		return &mismatch{2, "the conversation before the request differs"}
	case k.Rules != "" && k.Rules != live.Rules, k.Rules == "" && stage == "planner" && slices.ContainsFunc(rules(state), isUnseen):
		return &mismatch{3, "the house rules differ"}
	case k.Steps != live.Steps:
		return &mismatch{4, fmt.Sprintf("the recorded run did not ask it at step %d", live.Steps)}
	case !slices.Equal(k.Failed, failed):
		return &mismatch{5, fmt.Sprintf("the steps that failed were %v, and now are %v", k.Failed, failed)}
	case !endsWith(userReplies(state), k.Said):
		return &mismatch{6, "the user's reply to a question differs"}
	}
	facts := state.Facts()
	at := len(facts)
	for _, was := range slices.Backward(k.Facts) { // a name may be used again, and a later release may add facts
		for at--; at >= 0 && facts[at].Name != was.Name; {
			at--
		}
		if at < 0 || live.Facts[at] != was && !was.shows(facts[at].Value) {
			return &mismatch{7, "$" + was.Name + " is not what it was, so the API's data may have changed"}
		}
	}
	// The sub-task only tells runs apart, but a repair is of no use for another call.
	if s.Slip != nil && !sameText(k.Task, task(stage, s)) {
		return &mismatch{8, "another call was mended"}
	}
	return nil
}

func endsWith(live, recorded []string) bool {
	return len(live) >= len(recorded) && slices.EqualFunc(recorded, live[len(live)-len(recorded):], sameText)
}

func sameText(recorded, live string) bool {
	return recorded == digest(live) || showsText(recorded, live)
}
