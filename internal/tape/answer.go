package tape

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"unicode/utf8"

	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/plan"
)

// An Answer is a reply as the caller gave it, and so without secrets or hidden fields, or else why none came.
type Answer struct {
	Status int         `json:"status,omitempty"`
	Header http.Header `json:"header,omitempty"`
	Text   text        `json:"text,omitempty"`
	Binary []byte      `json:"binary,omitempty"`
	// Value is left out if it is Text as JSON, and Items if ItemsAt leads to them.
	IsJSON  bool     `json:"is_json,omitempty"`
	Value   any      `json:"value,omitempty"`
	Items   []any    `json:"items,omitzero"`
	ItemsAt []string `json:"items_at,omitzero"`
	More    bool     `json:"more,omitempty"`
	Total   int      `json:"total,omitempty"`
	Partial string   `json:"partial,omitempty"`
	Limit   string   `json:"limit,omitempty"`
	Notice  string   `json:"notice,omitempty"`
	Failed  bool     `json:"failed,omitempty"`

	Error string `json:"error,omitempty"`
	// Fault says that the error failed one call, and not the run.
	Fault     bool            `json:"fault,omitempty"`
	Exchanges []plan.Exchange `json:"exchanges,omitempty"`
}

// A text is stored as a string, and not in base64.
type text []byte

func (t text) MarshalText() ([]byte, error) { return t, nil }

func (t *text) UnmarshalText(stored []byte) error {
	*t = slices.Clone(stored)
	return nil
}

// AnswerOf keeps a reply. It holds on to the bytes alone where it can, since most runs never write.
func AnswerOf(r *caller.Reply) Answer {
	if r == nil {
		return Answer{}
	}
	a := Answer{
		Status: r.Status, Header: r.Header, More: r.More, Total: r.Total, Partial: r.Partial, Limit: r.Limit,
		Notice: r.Notice, Failed: r.Failed, Exchanges: slices.Clone(r.Exchanges),
	}
	for i := range a.Exchanges {
		if a.Exchanges[i].OK() {
			a.Exchanges[i].Reply = ""
		}
	}
	if a.Text = r.Body; !utf8.Valid(r.Body) {
		a.Text, a.Binary = nil, r.Body
	}
	switch r.Value.(type) {
	case map[string]any, []any:
		a.IsJSON = json.Valid(a.Text)
	}
	if !a.IsJSON {
		a.Value = r.Value
	}
	if a.ItemsAt = pathTo(r.Items, r.Value); a.ItemsAt == nil {
		a.Items = r.Items
	}
	return a
}

func pathTo(items []any, value any) []string {
	switch value := value.(type) {
	case []any:
		if len(items) > 0 && len(value) == len(items) && &value[0] == &items[0] {
			return []string{}
		}
	case map[string]any:
		for key := range maps.Keys(value) {
			if rest := pathTo(items, value[key]); rest != nil {
				return append([]string{key}, rest...)
			}
		}
	}
	return nil
}

// Reply returns the reply that was kept, or nil if none came.
func (a *Answer) Reply() *caller.Reply {
	if a.Status == 0 {
		return nil
	}
	r := &caller.Reply{
		Status: a.Status, Header: a.Header, Body: a.Text, Value: a.Value, Items: a.Items, More: a.More, Total: a.Total,
		Partial: a.Partial, Limit: a.Limit, Notice: a.Notice, Failed: a.Failed, Exchanges: a.Exchanges,
	}
	if a.Binary != nil {
		r.Body = a.Binary
	}
	if r.Header == nil {
		r.Header = http.Header{}
	}
	if a.IsJSON {
		_ = Decode(a.Text, &r.Value) // it was valid when it was kept
	}
	if a.ItemsAt != nil {
		list := r.Value
		for _, key := range a.ItemsAt {
			object, _ := list.(map[string]any)
			list = object[key]
		}
		r.Items, _ = list.([]any)
	}
	return r
}
