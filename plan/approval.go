package plan

import (
	"bytes"
	"context"
	"encoding/json"
)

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

	// The rest is known only in a run with a preview or a journal.

	// Changes is the difference from what is there now. It is nil if that cannot be read, and empty if there is none.
	Changes []Change `json:"changes,omitzero"`
	// Undoable says that the document offers a way back. If there is none, Lasting says why.
	Undoable bool   `json:"undoable"`
	Lasting  string `json:"lasting,omitempty"`
	// Holes name the values that an earlier write has yet to give. Each stands in URL or Body as it does here.
	// A write with holes and no URL cannot be foreseen at all, and is put to the approver again once it is known.
	Holes []string `json:"holes,omitempty"`
}

// A Change is one value that a [Write] replaces. From and To are JSON data, and nil for a field that is not there.
type Change struct {
	// Path is like "limits.routes[2].name".
	Path string `json:"path"`
	From any    `json:"from"`
	To   any    `json:"to"`
}

// UnmarshalJSON keeps every digit of the numbers, which may be ids.
func (c *Change) UnmarshalJSON(data []byte) error {
	type fields Change
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*fields)(c))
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
	// Later, without Approved, ends the run as pending. With a journal it can be resumed, in this process or another.
	Later bool
}
