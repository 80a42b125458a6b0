package judge

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/restgpt-go/restgpt/internal/schema"
)

// A Form is what one answer must be like.
type Form struct {
	text   string
	schema *schema.Schema
	// tokens is a guess at the length of one entry of a reply.
	tokens int
}

// NewForm takes a JSON Schema, a list of labels, or nothing for a string.
func NewForm(value any) (*Form, error) {
	object, isObject := value.(map[string]any)
	labels, _ := value.([]any)
	switch {
	case value == nil || isObject && len(object) == 0:
		object = map[string]any{"type": "string"}
	case len(labels) > 0:
		object = map[string]any{"enum": labels}
		if !slices.ContainsFunc(labels, func(label any) bool { _, isText := label.(string); return !isText }) {
			object["type"] = "string"
		}
	case object["type"] == nil && object["enum"] == nil && object["anyOf"] == nil && object["properties"] == nil:
		return nil, errors.New(`give a list of labels, or a JSON Schema such as {type: "boolean"}`)
	}
	text, err := json.Marshal(closed(object))
	if err != nil {
		return nil, err
	}
	parsed, err := schema.Parse(text)
	return &Form{text: string(text), schema: parsed, tokens: 10 + tokensOf(object)}, err
}

// closed makes an object's fields required unless the schema says which are, so that none is left out in silence.
func closed(object map[string]any) map[string]any {
	fields, _ := object["properties"].(map[string]any)
	if len(fields) == 0 {
		return object
	}
	whole := map[string]any{"type": "object", "required": slices.Sorted(maps.Keys(fields)), "additionalProperties": false}
	maps.Copy(whole, object)
	return whole
}

func tokensOf(object map[string]any) int {
	const word, sentence = 5, 60
	if fields, _ := object["properties"].(map[string]any); len(fields) > 0 {
		sum := 0
		for _, field := range fields {
			inner, _ := field.(map[string]any)
			sum += word + tokensOf(inner)
		}
		return sum
	}
	if kind, _ := object["type"].(string); object["enum"] != nil || kind == "boolean" || kind == "number" || kind == "integer" {
		return word
	}
	return sentence
}

func (f *Form) read(text json.RawMessage) (answer any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&answer); err != nil {
		return nil, errors.New("it is missing")
	}
	return answer, f.schema.Check(answer)
}
