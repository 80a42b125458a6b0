// Package schema checks JSON data against a JSON Schema.
package schema

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/restgpt-go/restgpt/internal/clip"
)

// A Schema is ready to check values.
type Schema struct{ resolved *jsonschema.Resolved }

// Parse reads a schema. It follows no reference to another document.
func Parse(text []byte) (*Schema, error) {
	var parsed jsonschema.Schema
	if err := json.Unmarshal(text, &parsed); err != nil {
		return nil, err
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		return nil, err
	}
	return &Schema{resolved}, nil
}

// Check says in one line how the value does not fit.
func (s *Schema) Check(value any) error {
	err := s.resolved.Validate(withPlainNumbers(value))
	if err == nil {
		return nil
	}
	// The error names each schema on the way down. The last of them and the cause are enough.
	for inner := errors.Unwrap(err); errors.Unwrap(inner) != nil; inner = errors.Unwrap(inner) {
		err = inner
	}
	return errors.New(clip.Line(strings.TrimPrefix(err.Error(), "validating root: "), 400))
}

// withPlainNumbers is needed since the validator takes a json.Number for a string.
func withPlainNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		number, _ := value.Float64()
		return number
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = withPlainNumbers(item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, field := range value {
			object[key] = withPlainNumbers(field)
		}
		return object
	}
	return value
}
