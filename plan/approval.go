package plan

import "context"

// An Approver decides on writes before any of them is sent. The writes of a fan-out come
// together, as one list. An error ends the run.
type Approver func(ctx context.Context, writes []Write) (Verdict, error)

// A Write is a request that waits for approval, exactly as it would be sent, less its secrets.
// No part of it is a model's prose.
type Write struct {
	API       string `json:"api,omitempty"`
	Operation string `json:"operation"`
	// Summary is the document's description of the operation.
	Summary string `json:"summary,omitempty"`
	// Warning is what more the document says of it, such as what an empty list does.
	Warning string              `json:"warning,omitempty"`
	Method  string              `json:"method"`
	URL     string              `json:"url"`
	Header  map[string][]string `json:"header,omitempty"`
	Body    string              `json:"body,omitempty"`
	// Touches names the things whose ids are in the request, as the API's replies name them.
	Touches []Touch `json:"touches,omitempty"`
}

// A Touch is an id in a [Write], with the name that a reply gave it.
type Touch struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// A Verdict is an [Approver]'s decision. The zero value refuses.
type Verdict struct {
	Approved bool
	// Rest, with Approved, approves the later writes of this run too.
	Rest bool
	// Reason tells the planner why the writes were refused. With none, the run ends at once.
	Reason string
}
