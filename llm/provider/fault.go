package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
	"time"

	"github.com/restgpt-go/restgpt/llm"
)

// A fault is the error that a server's reply describes. It is the zero value if the reply has none.
type fault struct {
	Message string
	// Code is a status or a word.
	Code             any
	FailedGeneration string `json:"failed_generation"`
	Details          []struct{ RetryDelay string }
}

// readFault knows where each server puts its error. A body fits few of the shapes, so errors of decoding mean nothing.
func readFault(body []byte) fault {
	var list []json.RawMessage // Gemini
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	var nested struct {
		Error   fault
		Choices []struct{ Error fault } // OpenRouter, once the model has begun
	}
	_ = json.Unmarshal(body, &nested)
	if len(nested.Choices) > 0 && nested.Error.Message == "" {
		return nested.Choices[0].Error
	}
	var flat struct{ Error, Message, Detail string }
	_ = json.Unmarshal(body, &flat)
	nested.Error.Message = cmp.Or(nested.Error.Message, flat.Error, flat.Message, flat.Detail)
	return nested.Error
}

// status is the real status of an error that came inside a 200, or 0 if it is no error of a model's server.
func (f fault) status() int {
	switch code, _ := f.Code.(float64); {
	case code >= 400 && code < 600:
		return int(code)
	case f.Code != nil:
		return http.StatusBadGateway
	}
	return 0
}

// wait is how long Gemini asks us to wait.
func (f fault) wait() (longest time.Duration) {
	for _, detail := range f.Details {
		delay, _ := time.ParseDuration(detail.RetryDelay)
		longest = max(longest, delay)
	}
	return longest
}

// response is set for an error that is really the model's reply, which the stage can deal with.
func (f fault) response() *llm.Response {
	switch code, _ := f.Code.(string); code {
	case "json_validate_failed": // Groq
		return &llm.Response{Text: f.FailedGeneration}
	case "content_filter": // Azure
		return &llm.Response{Text: f.Message, Stop: llm.Refused}
	}
	return nil
}
