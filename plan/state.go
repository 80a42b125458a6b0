package plan

import (
	"context"
	"slices"
	"time"

	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
)

// State is all that a stage may know. Stages keep none of their own, and must not change it.
type State struct {
	Request string
	Now     time.Time
	APIs    []API
	// Instructions are the user's house rules.
	Instructions string
	Turns        []Turn
	// Steps are the steps so far. For every stage but the planner, the last is the one under way.
	Steps []Step
	// CanAsk says whether someone is there to answer a question.
	CanAsk bool
	// CanSave says whether the user has named a folder for files.
	CanSave bool
	// Given are facts that the user supplied, such as the rows of a file.
	Given []Fact
	// ResultSchema, if set, is the JSON Schema that the result must fit.
	ResultSchema string
	// Model is the run's model, or nil. Calls through it are counted, limited and cleared of secrets.
	Model llm.Model
}

// An API is a document, narrowed to the operations that the run may use.
type API struct {
	Name         string
	Spec         *openapi.Spec
	Instructions string
	// Stateful says that each call may change what the next one sees, so that they run one at a time.
	Stateful bool
}

// Stages are the parts of the loop that take judgement. A nil stage means the usual one, which asks the model.
// An error from a stage ends the run.
type Stages struct {
	// Planner decides what comes next.
	Planner func(ctx context.Context, state *State) (Decision, error)
	// Selector drafts the calls for the last step's sub-task.
	Selector func(ctx context.Context, state *State) (Selection, error)
	// Caller gives new arguments for a call that was invalid or rejected, or "" to give up.
	Caller func(ctx context.Context, state *State, slip *Slip) (args string, err error)
	// Parser gives a new program for a call whose program failed, matched nothing or does not fit the reply, or "" to give up.
	// A call with no program comes to it only if the reply is too large to keep whole; one that writes never does.
	Parser func(ctx context.Context, state *State, slip *Slip) (program string, err error)
}

// A Selection is the selector's choice: calls to make in order, or else why there are none.
type Selection struct {
	Calls []Call
	// Problem may also come with calls, to say what they leave undone.
	Problem string
	// Docs goes in the [Step].
	Docs *Docs
}

// A Slip is a call that needs mending.
type Slip struct {
	Call      Call
	Operation *openapi.Operation
	// Problem says what went wrong.
	Problem string
	// Reply is the decoded reply, for the parser.
	Reply any
}

// Facts returns the facts that a call can use: the user's, those of earlier turns, then this run's.
// Of two with one name, the later counts.
func (s *State) Facts() []Fact {
	facts := slices.Clone(s.Given)
	for _, turn := range s.Turns {
		facts = append(facts, turn.Facts...)
	}
	return append(facts, Facts(s.Steps)...)
}

// Grounded reports whether there is anything to answer from: a call that succeeded, an earlier turn, or a given fact.
func (s *State) Grounded() bool {
	for _, step := range s.Steps {
		for _, result := range step.Results {
			if result.Fact != nil && result.Call.Operation != "" {
				return true
			}
		}
	}
	return len(s.Turns)+len(s.Given) > 0
}
