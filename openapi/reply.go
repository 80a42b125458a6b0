package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// Reply returns the schema of the first successful response that has one, or nil.
// Where the schema is missing, damaged or all but empty, the response's example fills in.
func (o *Operation) Reply() *Schema { return o.reply() }

// ReplyDescription returns what the document says in prose of the first successful response that has any.
func (o *Operation) ReplyDescription() string {
	for _, response := range o.successes() {
		if text := prose(response, "description"); text != "" {
			return text
		}
	}
	return ""
}

func (o *Operation) readReply() *Schema {
	for _, response := range o.successes() {
		content := response.Get("content")
		media := o.source.resolved(content.Get(bestMediaType(keys(content))))
		node := cmp.Or(media.Get("schema"), response.Get("schema"))
		schema := o.source.schema(node)
		example := cmp.Or(exampleOf(media), response.Get("examples").Get(mediaJSON))
		if example.Len() > 0 && example.Get("$ref") == nil && (schema == nil || schema.saysLessThan(example)) {
			return o.source.schema(inferSchema(example))
		}
		if schema != nil {
			return schema
		}
	}
	return nil
}

func (s *Schema) saysLessThan(example *tree.Node) bool {
	if s.Type != "object" || !example.Is(tree.Object) || s.otherFields() != nil {
		return false
	}
	return s.property("") != nil || len(s.Properties()) <= 1 && example.Len() > len(s.Properties())
}

var kindTypes = map[tree.Kind]string{tree.Bool: "boolean", tree.Number: "number", tree.String: "string", tree.Array: "array", tree.Object: "object"}

// inferSchema returns a schema that describes an example.
func inferSchema(example *tree.Node) *tree.Node {
	keywords := []tree.Member{{Key: "type", Value: tree.NewString(kindTypes[example.Kind])}}
	if first := example.At(0); first != nil {
		keywords = append(keywords, tree.Member{Key: "items", Value: inferSchema(first)})
	}
	var properties []tree.Member
	for name, value := range example.Members() {
		properties = append(properties, tree.Member{Key: name, Value: inferSchema(value)})
	}
	if properties != nil {
		keywords = append(keywords, tree.Member{Key: "properties", Value: tree.NewObject(properties...)})
	}
	return tree.NewObject(keywords...)
}

// Accept returns the media types of the successful responses.
func (o *Operation) Accept() []string {
	if o.source.isSwagger {
		return o.inherited("produces").Texts()
	}
	var mediaTypes []string
	for _, response := range o.successes() {
		for mediaType := range response.Get("content").Members() {
			if !slices.Contains(mediaTypes, mediaType) {
				mediaTypes = append(mediaTypes, mediaType)
			}
		}
	}
	return mediaTypes
}

// successes returns the 2xx responses by status or, if the only one is the default, that.
func (o *Operation) successes() []*tree.Node {
	responses := o.source.resolved(o.node.Get("responses"))
	var found []*tree.Node
	for _, status := range slices.Sorted(slices.Values(keys(responses))) {
		if strings.HasPrefix(status, "2") || status == "default" && responses.Len() == 1 {
			found = append(found, o.source.resolved(responses.Get(status)))
		}
	}
	return found
}

func exampleOf(media *tree.Node) *tree.Node {
	for _, example := range media.Get("examples").Members() {
		return example.Get("value")
	}
	return media.Get("example")
}
