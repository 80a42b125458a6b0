package spotify

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

//go:embed document.yaml
var documentFile []byte

//go:embed vocabulary.yaml
var vocabulary string

// Vocabulary returns the built-in engine's words for this API. [Document] holds them already: this is for another document of the API.
func Vocabulary() string { return vocabulary }

// Document returns an OpenAPI 3 document, in JSON, of the live service's music operations that a newly registered
// app can call. It is this project's own description, not Spotify's.
func Document() []byte {
	data, err := json.Marshal(document("https://api.spotify.com/v1", false))
	if err != nil {
		panic(fmt.Sprintf("spotify: document.yaml: %v", err))
	}
	return data
}

// document expands the shorthand that the head of document.yaml describes.
func document(serverURL string, withRetired bool) object {
	var source, words object
	if err := errors.Join(yaml.Unmarshal(documentFile, &source), yaml.Unmarshal([]byte(vocabulary), &words)); err != nil {
		panic(fmt.Sprintf("spotify: document.yaml: %v", err))
	}
	delete(source, "shared")
	doc := expand(source, withRetired).(object)
	doc["x-restgpt-vocabulary"] = words
	doc["servers"] = []object{{"url": serverURL}}
	for _, item := range doc["paths"].(object) {
		for _, op := range item.(object) {
			expandOperation(op.(object))
		}
	}
	return doc
}

// expand returns a copy of value with references written out and the "retired" keys applied, or nil if none of it is left.
func expand(value any, withRetired bool) any {
	switch value := value.(type) {
	case string:
		if name, ok := strings.CutPrefix(value, "$"); ok {
			return object{"$ref": "#/components/schemas/" + name}
		}
	case []any:
		return mapped(value, func(v any) any { return expand(v, withRetired) })
	case object:
		if value["retired"] == true && !withRetired {
			return nil
		}
		out := object{}
		for key, v := range value {
			if v = expand(v, withRetired); v != nil && key != "retired" {
				out[key] = v
			}
		}
		if more, ok := value["retired"].(object); ok && withRetired {
			with(out, expand(more, true).(object))
		}
		return out
	}
	return value
}

func expandOperation(op object) {
	take := func(key string, fallback any) any {
		defer delete(op, key)
		if value, ok := op[key]; ok {
			return value
		}
		return fallback
	}
	content := func(schema any) object { return object{"application/json": object{"schema": schema}} }

	op["security"] = []object{{"oauth_2_0": take("scopes", []any{})}}
	if schema, ok := take("body", nil).(object); ok {
		op["requestBody"] = object{"required": schema["required"] != nil, "content": content(schema)}
	}
	success := object{"description": "Done"}
	if schema := take("reply", nil); schema != nil {
		success["content"] = content(schema)
	}
	responses := take("responses", object{}).(object)
	op["responses"] = with(responses, object{
		fmt.Sprint(take("status", 200)): success,
		"default":                       object{"description": "Refused", "content": content(expand("$Error", false))},
	})
}
