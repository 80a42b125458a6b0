package recipe

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/itchyny/gojq"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/schema"
	"github.com/restgpt-go/restgpt/internal/tree"
)

// ErrInput reports an input that is missing, unknown or of the wrong type. Nothing was sent.
var ErrInput = errors.New("wrong input")

// An Input is a value that a recipe takes, and that its jq sees as $name.
type Input struct {
	Name string
	// Schema is a JSON Schema. If it has no default, the input is required.
	Schema json.RawMessage
}

// Inputs are stored as one object, in order.
type Inputs []Input

// MarshalJSON implements [json.Marshaler].
func (inputs Inputs) MarshalJSON() ([]byte, error) {
	fields := make([]string, len(inputs))
	for i, input := range inputs {
		fields[i] = quote(input.Name) + ":" + cmp.Or(string(input.Schema), "{}")
	}
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (inputs *Inputs) UnmarshalJSON(text []byte) error {
	root, _, err := tree.Decode(text, fileLimits)
	for name, value := range root.Members() {
		*inputs = append(*inputs, Input{name, value.JSON()})
	}
	return err
}

// Schema returns the JSON Schema of an object that holds the inputs.
func (inputs Inputs) Schema() json.RawMessage {
	required := []any{}
	for _, input := range inputs {
		if _, has := input.fallback(); !has {
			required = append(required, input.Name)
		}
	}
	properties, _ := inputs.MarshalJSON() // it never fails
	return fmt.Appendf(nil, `{"type":"object","properties":%s,"required":%s,"additionalProperties":false}`, properties, quote(required))
}

// Parse reads values that a person typed, each by its input's type. A list may be JSON, or items between commas.
func (inputs Inputs) Parse(texts map[string]string) (map[string]any, error) {
	values := map[string]any{}
	for name, text := range texts {
		values[name] = text
		if input, known := inputs.named(name); known {
			values[name] = input.read(text)
		}
	}
	return values, inputs.checkGiven(values)
}

func (inputs Inputs) named(name string) (Input, bool) {
	i := slices.IndexFunc(inputs, func(input Input) bool { return input.Name == name })
	if i < 0 {
		return Input{}, false
	}
	return inputs[i], true
}

func (inputs Inputs) checkGiven(values map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		input, known := inputs.named(name)
		if !known {
			var names []string
			for _, input := range inputs {
				names = append(names, input.Name)
			}
			return fmt.Errorf("%w: the recipe takes no %s: %s", ErrInput, name, offer(name, names))
		}
		if err := input.check(values[name]); err != nil {
			return fmt.Errorf("%w: %s cannot be %s: %w", ErrInput, name, clip.Line(quote(values[name]), 80), err)
		}
	}
	return nil
}

// complete returns the value of every input, as JSON data.
func (inputs Inputs) complete(given map[string]any) (map[string]any, error) {
	values := map[string]any{}
	for name, value := range given {
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, fmt.Errorf("%w: %s: %w", ErrInput, name, err)
		}
		values[name], _ = decode(string(encoded))
	}
	if err := inputs.checkGiven(values); err != nil {
		return nil, err
	}
	for _, input := range inputs {
		if _, has := values[input.Name]; has {
			continue
		}
		var has bool
		if values[input.Name], has = input.fallback(); !has {
			return nil, fmt.Errorf("%w: the recipe needs %s, as in --input %[2]s=VALUE", ErrInput, input.Name)
		}
	}
	return values, nil
}

var jsonTypes = []string{"string", "integer", "number", "boolean", "array", "object", "null"}

// keywords are the parts of a schema that say how a text is to be read.
type keywords struct {
	Type, Format, Pattern string
	Enum                  []any
	Default, Items        json.RawMessage
}

func (in Input) keywords() (k keywords) {
	_ = json.Unmarshal(in.Schema, &k) // a keyword of another form, such as a list of types, stays unset
	return k
}

func (in Input) fallback() (value any, has bool) { return decode(string(in.keywords().Default)) }

func (in Input) check(value any) error {
	rule, err := schema.Parse([]byte(cmp.Or(string(in.Schema), "{}")))
	if err != nil {
		return err
	}
	if err := rule.Check(value); err != nil {
		return err
	}
	// JSON Schema leaves formats unchecked, but a date in another form would be compared as text.
	layout := map[string]string{"date": time.DateOnly, "date-time": time.RFC3339}[in.keywords().Format]
	if text, isText := value.(string); isText && layout != "" {
		if _, err := time.Parse(layout, text); err != nil {
			return fmt.Errorf("write it as in %s", time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC).Format(layout))
		}
	}
	return nil
}

// read returns the first meaning of a text that fits the input, or else the likeliest.
func (in Input) read(text string) any {
	k := in.keywords()
	meanings := []any{text}
	for _, choice := range k.Enum {
		if name, isText := choice.(string); isText && strings.EqualFold(name, strings.TrimSpace(text)) {
			meanings = append(meanings, name)
		}
	}
	value, isJSON := decode(text)
	if truth, _ := decode(strings.ToLower(text)); truth == true || truth == false {
		value, isJSON = truth, true
	}
	usual, _ := in.fallback()
	switch {
	case isJSON && (k.Type == "" && gojq.TypeOf(usual) == gojq.TypeOf(value) || k.Type != "" && k.Type != "string"):
		meanings = slices.Insert(meanings, 0, value)
	case isJSON && k.Type == "":
		meanings = append(meanings, value)
	}
	if k.Type == "array" && !strings.HasPrefix(strings.TrimSpace(text), "[") { // that is JSON, or a slip in it
		list := []any{}
		for item := range strings.SplitSeq(text, ",") {
			if item = strings.TrimSpace(item); item != "" {
				list = append(list, Input{Schema: k.Items}.read(item))
			}
		}
		meanings = append(meanings, list)
	}
	return meanings[max(slices.IndexFunc(meanings, func(meaning any) bool { return in.check(meaning) == nil }), 0)]
}

// decode reads JSON as data.
func decode(text string) (value any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	ok = json.Valid([]byte(text)) && decoder.Decode(&value) == nil
	return value, ok
}

var placeholder = regexp.MustCompile(`\{([A-Za-z_]\w*)\}`)

// fill returns a request with the values in place of its inputs.
func fill(request string, values map[string]any) string {
	return placeholder.ReplaceAllStringFunc(request, func(written string) string {
		if value, has := values[written[1:len(written)-1]]; has {
			return cmp.Or(data.Text(value), clip.Line(quote(value), 200))
		}
		return written
	})
}
