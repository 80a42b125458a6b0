package plan

import (
	"bytes"
	"encoding/json"
)

// A Step is one sub-task and what came of it, or one question to the user and the reply.
type Step struct {
	Subtask string `json:"subtask,omitempty"`
	// Continued marks a step that goes on with the sub-task before it.
	Continued bool     `json:"continued,omitempty"`
	Results   []Result `json:"results,omitempty"`
	// Problem says why the selector chose no call.
	Problem  string `json:"problem,omitempty"`
	Question string `json:"question,omitempty"`
	Reply    string `json:"reply,omitempty"`
}

// A Result is what came of one [Call]. A call that fails ends its step.
type Result struct {
	// Call is the call as it ran, after any repair.
	Call Call `json:"call"`
	// Write says whether the operation changes something.
	Write bool `json:"write,omitempty"`
	// Exchanges are the requests that were really sent, with pages, fan-out and retries.
	Exchanges []Exchange `json:"exchanges,omitempty"`
	// Fact is nil if the call failed.
	Fact *Fact `json:"fact,omitempty"`
	// Repairs are the slips that were mended on the way.
	Repairs []string `json:"repairs,omitempty"`
	// Error says why the call failed.
	Error string `json:"error,omitempty"`
	// Refused marks a write that was not approved. Error holds the reason.
	Refused bool `json:"refused,omitempty"`
}

// A Fact is a named value that was read from a reply.
type Fact struct {
	Name string `json:"name"`
	// Value is JSON data: nil, bool, string, json.Number, []any or map[string]any.
	Value any `json:"value"`
	// Partial, if set, says how a limit cut short the list behind Value.
	Partial string `json:"partial,omitempty"`
	// Notes say what else a reader must know: that there are more pages, that nothing
	// matched and what came near, that the server ignored a field.
	Notes []string `json:"notes,omitempty"`
	// Names gives the ids in Value the names that they had in the reply, for an [Approver] to show.
	Names []Touch `json:"-"`
}

// UnmarshalJSON keeps every digit of the numbers in Value, which may be ids.
func (f *Fact) UnmarshalJSON(data []byte) error {
	type fields Fact
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*fields)(f))
}

// An Exchange is one HTTP request that was sent, and its reply. It holds no secret.
type Exchange struct {
	API       string `json:"api,omitempty"`
	Operation string `json:"operation"`
	URL       string `json:"url"`
	// Status is 0 when no reply came.
	Status int    `json:"status"`
	Write  bool   `json:"write,omitempty"`
	Body   string `json:"body,omitempty"`
	// Reply is the start of the reply's body, and ReplyBytes its whole size.
	Reply      string `json:"reply,omitempty"`
	ReplyBytes int    `json:"reply_bytes,omitempty"`
	// Repeat marks a further page or a retry of the exchange before it, rather than a new call.
	Repeat bool `json:"repeat,omitempty"`
	// Unknown marks a write that may or may not have been applied.
	Unknown bool   `json:"unknown,omitempty"`
	Error   string `json:"error,omitempty"`
	// Failed marks a 2xx reply whose body reports an error. Error then quotes it.
	Failed bool `json:"failed,omitempty"`
	// Header holds the reply's headers that matter, such as Location, ETag and those of rate limits
	// and paging, each on a line as "Name: value".
	Header string `json:"header,omitempty"`
}

// OK reports whether the server answered with a 2xx status, and with no error inside it.
func (e Exchange) OK() bool { return e.Status >= 200 && e.Status < 300 && !e.Failed }
