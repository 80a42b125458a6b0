// Package llm says what a language model is: one method, from a request to a response.
// Package provider has clients for real models; [Func] makes a model from a function.
package llm

import (
	"context"
	"encoding/json"
)

// A Model answers prompts. It must be safe for concurrent use.
//
// An error means that the model could not be asked, and ends the run.
// A reply that was cut off or refused is a [Response] whose Stop says so.
type Model interface {
	Generate(ctx context.Context, req *Request) (*Response, error)
}

// Func adapts a function to [Model].
type Func func(ctx context.Context, req *Request) (*Response, error)

// Generate calls f.
func (f Func) Generate(ctx context.Context, req *Request) (*Response, error) { return f(ctx, req) }

// A Request is one prompt.
type Request struct {
	// Stage names who asks: "planner", "selector", "caller", "parser" or "judge".
	Stage string `json:"stage,omitempty"`
	// System is the part that stays the same from call to call, and so is worth caching.
	System string `json:"system,omitempty"`
	// Messages may hold several of one role in a row. All but the last are worth caching too.
	Messages []Message `json:"messages"`
	// Schema, if set, is the JSON Schema of the reply. A model may ignore it:
	// the prompt describes the reply too, and the stage checks what comes back.
	Schema json.RawMessage `json:"schema,omitempty"`
}

// A Message is one turn of a prompt.
type Message struct {
	Role Role   `json:"role"`
	Text string `json:"text"`
}

// A Role says whose turn a [Message] is.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// A Response is a model's reply.
type Response struct {
	Text  string `json:"text"`
	Stop  Stop   `json:"stop,omitempty"`
	Usage Usage  `json:"usage,omitzero"`
}

// Stop says why a reply ended early. It is empty for a complete reply.
type Stop string

// The ways in which a reply ends early.
const (
	CutOff  Stop = "cut_off"
	Refused Stop = "refused"
)

// Usage counts tokens, as the provider reports them.
type Usage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
	// CachedTokens is the part of PromptTokens that was read from the provider's cache.
	CachedTokens int `json:"cached_tokens,omitempty"`
	// Cost is the money that the tokens cost, in the currency of the prices that the user gave. It is 0 without them.
	Cost float64 `json:"cost,omitempty"`
}
