package openapi

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// A Schema describes a value, with $ref followed, allOf merged, and null left out of a union.
// Schemas may contain themselves. The same $ref gives the same pointer, unless keywords stand beside it.
// The methods accept a nil Schema.
type Schema struct {
	// Name is the name of the component, or "" for an inline schema.
	Name string
	// Type is object, array, string, integer, number or boolean, or "" if it is unknown or mixed.
	Type string
	// Format is "binary" for a file, however the document says so.
	Format      string
	Description string
	Enum        []any
	Default     any
	Minimum     json.Number
	Maximum     json.Number
	ReadOnly    bool
	Deprecated  bool

	nullable bool
	source   *source
	parts    []*tree.Node // all apply; of two that disagree, the earlier counts
	unions   []*tree.Node // the alternatives of oneOf and anyOf, without null
	types    []string     // all that the parts allow; nil if they do not say
	// siblings says that unions were set aside in choosing an alternative of another, so not all fields are known.
	siblings bool

	properties *lazyProperties // a pointer, so that a Schema can be copied while it is in use
}

type lazyProperties struct {
	once sync.Once
	list []Property
}

func (s *source) newSchema(name string) *Schema {
	return &Schema{Name: name, source: s, properties: new(lazyProperties)}
}

// schema returns the view of a node, or nil for a missing one.
func (s *source) schema(node *tree.Node) *Schema {
	if node == nil {
		return nil
	}
	var name string
	for range maxSchemaDepth {
		target, targetName := s.Target(node)
		if target == nil || node.Len() > 1 {
			break
		}
		node, name = target, cmp.Or(targetName, name)
	}
	if known, ok := s.schemas.Load(node); ok {
		return known.(*Schema)
	}
	view := s.newSchema(name)
	view.gather(node, map[*tree.Node]bool{}, true)
	view.readKeywords()
	known, _ := s.schemas.LoadOrStore(node, view)
	return known.(*Schema)
}

// maxSchemaDepth bounds how far references and unions are followed without reaching a value.
const maxSchemaDepth = 32

// gather collects the nodes that make up the schema. While isAlias holds, the node stands for the whole, and lends it its name.
func (s *Schema) gather(node *tree.Node, seen map[*tree.Node]bool, isAlias bool) {
	if !node.Is(tree.Object) || seen[node] {
		return
	}
	seen[node] = true
	s.parts = append(s.parts, node)
	isAlias = isAlias && node.Get("properties").Len() == 0
	if target, name := s.source.Target(node); target != nil {
		if isAlias {
			s.Name = cmp.Or(s.Name, name)
		}
		s.gather(target, seen, isAlias)
	}
	for part := range node.Get("allOf").Items() {
		s.gather(part, seen, isAlias && node.Get("allOf").Len() == 1)
	}
	for _, union := range unionsOf(node) {
		var alternatives []*tree.Node
		for alternative := range union.Items() {
			if alternative.Get("type").Text() == "null" || alternative.Get("type").Is(tree.Null) {
				s.nullable = true
			} else {
				alternatives = append(alternatives, alternative)
			}
		}
		if len(alternatives) == 1 {
			s.gather(alternatives[0], seen, isAlias)
		} else {
			s.unions = append(s.unions, alternatives...)
		}
	}
}

// unionsOf returns a node's oneOf and anyOf, either of which may be nil.
func unionsOf(node *tree.Node) [2]*tree.Node {
	// Swagger has no unions, so some converters write one as a list of "items" with no type.
	if items := node.Get("items"); items.Is(tree.Array) && node.Get("type") == nil {
		return [2]*tree.Node{items}
	}
	return [2]*tree.Node{node.Get("oneOf"), node.Get("anyOf")}
}

// keyword returns the first part's value for a keyword.
func (s *Schema) keyword(name string) *tree.Node {
	for _, part := range s.parts {
		if value := part.Get(name); value != nil {
			return value
		}
	}
	return nil
}

func (s *Schema) readKeywords() {
	s.Format = s.keyword("format").Text()
	s.Description = strings.TrimSpace(s.keyword("description").Text())
	s.Minimum, s.Maximum = s.keyword("minimum").Number(), s.keyword("maximum").Number()
	s.nullable = s.nullable || s.keyword("nullable").True() || s.keyword("x-nullable").True()
	s.ReadOnly, s.Deprecated = s.keyword("readOnly").True(), s.keyword("deprecated").True()
	s.readTypes()
	if s.keyword("type").Text() == "file" || s.keyword("contentMediaType").Text() == "application/octet-stream" && s.keyword("contentEncoding") == nil {
		s.Format = "binary"
	}
	s.Default = s.literal(s.keyword("default"))
	choices := s.keyword("enum")
	if constant := s.keyword("const"); constant != nil {
		choices = tree.NewArray(constant)
	}
	for choice := range choices.Items() {
		if choice.Is(tree.Null) {
			s.nullable = true
		} else {
			s.Enum = append(s.Enum, s.literal(choice))
		}
	}
}

var typeNames = map[string]string{
	"object": "object", "array": "array", "string": "string", "integer": "integer", "number": "number", "boolean": "boolean",
	"file": "string", "int": "integer", "long": "integer", "float": "number", "double": "number", "bool": "boolean",
}

func (s *Schema) readTypes() {
	for name := range s.keyword("type").Items() {
		if known := typeNames[strings.ToLower(name.Text())]; known != "" {
			s.types = append(s.types, known)
		}
		s.nullable = s.nullable || name.Text() == "null" || name.Is(tree.Null)
	}
	if s.keyword("format").Text() == "int-or-string" {
		s.types = []string{"integer", "string"}
	}
	switch {
	case s.types != nil:
		s.Type = commonType(s.types)
	case s.keyword("properties") != nil:
		s.Type, s.types = "object", []string{"object"}
	case s.keyword("items").Is(tree.Object):
		s.Type, s.types = "array", []string{"array"}
	case s.unions != nil:
		s.Type = s.source.typeOfUnion(s.unions)
	}
}

// typeOfUnion looks only one level down, since a union may contain itself.
func (s *source) typeOfUnion(alternatives []*tree.Node) string {
	var types []string
	for _, node := range alternatives {
		alternative := s.newSchema("")
		alternative.gather(node, map[*tree.Node]bool{}, false)
		alternative.unions = nil
		alternative.readTypes()
		types = append(types, alternative.Type)
	}
	return commonType(types)
}

func commonType(types []string) string {
	types = slices.Compact(slices.Sorted(slices.Values(types)))
	if slices.Equal(types, []string{"integer", "number"}) {
		return "number"
	}
	if len(types) == 1 {
		return types[0]
	}
	return ""
}

// literal reads a default, an example or a choice as the schema's type, where the document wrote it as another.
func (s *Schema) literal(node *tree.Node) any {
	value := node.Data()
	if converted, ok := convertScalar(value, s.Type); ok {
		return converted
	}
	return value
}

// Items returns the schema of an array's items, or nil.
func (s *Schema) Items() *Schema {
	if s == nil || s.Type != "array" && !slices.Contains(s.types, "array") {
		return nil
	}
	items := s.keyword("items")
	if items.Is(tree.Array) {
		items = items.At(0)
	}
	if items == nil {
		for _, variant := range s.Variants() {
			items = cmp.Or(items, variant.keyword("items"))
		}
	}
	return s.source.schema(items)
}

// Variants returns the alternatives of oneOf and anyOf, or nil.
func (s *Schema) Variants() []*Schema {
	if s == nil {
		return nil
	}
	var variants []*Schema
	for _, node := range s.unions {
		variants = append(variants, s.source.schema(node))
	}
	return variants
}

// Nullable reports whether the document says that the value may be null.
func (s *Schema) Nullable() bool { return s != nil && s.nullable }

// isClosed reports whether the schema forbids fields that it does not list.
func (s *Schema) isClosed() bool { return s.keyword("additionalProperties").False() }
