package trace

import "github.com/restgpt-go/restgpt/plan"

// An Event is one thing that has just happened in a run. Events come one at a time, in order.
// Later versions may add kinds: ignore those that you do not know.
type Event struct {
	Kind Kind `json:"kind"`
	// Step counts from 1. It is 0 before the first sub-task.
	Step     int            `json:"step"`
	Stage    string         `json:"stage,omitempty"`
	Text     string         `json:"text,omitempty"`
	Call     *plan.Call     `json:"call,omitempty"`
	Exchange *plan.Exchange `json:"exchange,omitempty"`
	Fact     *plan.Fact     `json:"fact,omitempty"`
}

// A Kind says what an [Event] reports, and so which of its fields are set.
type Kind string

// The kinds of event.
const (
	Thinking Kind = "thinking" // Stage waits for the model
	Planned  Kind = "planned"  // Text is the new sub-task
	Selected Kind = "selected" // Call is about to run
	Sent     Kind = "sent"     // Exchange was sent, and answered or lost
	Parsed   Kind = "parsed"   // Call, as it ran, gave Fact
	Repaired Kind = "repaired" // Stage tries again because of Text
	Stumbled Kind = "stumbled" // the step, or Call, stopped early because of Text
	Progress Kind = "progress" // Text says how far the long work on Call has come
)
