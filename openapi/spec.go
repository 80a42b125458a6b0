package openapi

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/restgpt-go/restgpt/internal/memory"
	"github.com/restgpt-go/restgpt/internal/tree"
	"github.com/restgpt-go/restgpt/openapi/internal/document"
)

// A Spec is a loaded document. It never changes, and is safe for concurrent use.
// Parameters, schemas and indexes are worked out when first asked for.
type Spec struct {
	Title       string
	Description string
	// Vocabulary is the built-in engine's words for this API, as YAML or JSON: see docs/builtin.md.
	// It comes from the extension x-restgpt-vocabulary, and may be replaced before the Spec is used.
	Vocabulary string

	source       *source
	operations   []*Operation
	hiddenWrites []*Operation // dropped by Filter.ReadOnly
	index        func() *searchIndex
	graph        func() *supplyGraph
	joint        *atomic.Value // the *searchIndex of the last SearchAll that began with this Spec
}

// A source is what a Spec shares with those narrowed from it.
type source struct {
	*document.Document
	isSwagger  bool
	operations []*Operation // all of them
	warnings   []string
	schemes    []SecurityScheme
	schemas    sync.Map // to *Schema, from the node or nodes that it views
}

var methods = []string{"GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE", "QUERY"}

// bytesPerPath is about what a path's operations take of memory, once they are read and indexed.
const bytesPerPath = 12 << 10

func newSpec(doc *document.Document) (*Spec, error) {
	src := &source{Document: doc, isSwagger: doc.Root.Get("openapi") == nil, warnings: doc.Warnings}
	src.schemes = src.readSecuritySchemes()
	paths := src.resolved(doc.Root.Get("paths"))
	if err := memory.Check(int64(paths.Len()) * bytesPerPath); err != nil {
		return nil, fmt.Errorf("the document has too many paths: %w", err)
	}
	var operations []*Operation
	for path, item := range paths.Members() {
		if !strings.HasPrefix(path, "x-") {
			operations = append(operations, src.readPathItem(path, item)...)
		}
	}
	src.operations = operations
	info := doc.Root.Get("info")
	spec := &Spec{Title: prose(info, "title"), Description: prose(info, "description"), source: src}
	if words := doc.Root.Get("x-restgpt-vocabulary"); words != nil {
		text, _ := json.Marshal(words.Data()) // it is JSON data
		spec.Vocabulary = string(text)
	}
	return spec.with(operations), nil
}

// with returns a Spec of the same document that has the given operations.
func (s *Spec) with(operations []*Operation) *Spec {
	return &Spec{
		Title: s.Title, Description: s.Description, Vocabulary: s.Vocabulary, source: s.source, operations: operations, hiddenWrites: s.hiddenWrites,
		index: sync.OnceValue(func() *searchIndex { return newSearchIndex(operations) }),
		graph: sync.OnceValue(func() *supplyGraph { return newSupplyGraph(operations) }),
		joint: new(atomic.Value),
	}
}

// Operations returns the operations in document order, with those that cannot be called.
func (s *Spec) Operations() []*Operation { return slices.Clone(s.operations) }

// TagDescription returns what the document says of a tag, or "".
func (s *Spec) TagDescription(tag string) string {
	for node := range s.source.Root.Get("tags").Items() {
		if node.Get("name").Text() == tag {
			return prose(node, "description")
		}
	}
	return ""
}

// JSON returns the document's main file, after [LoadOptions.Edit]. Filters and overrides do not show in it.
func (s *Spec) JSON() []byte { return s.source.Root.JSON() }

// Warnings names the parts of the document that could not be read, such as a reference that leads nowhere.
func (s *Spec) Warnings() []string { return slices.Clone(s.source.warnings) }

func (s *source) readPathItem(path string, item *tree.Node) []*Operation {
	path = "/" + strings.TrimPrefix(strings.TrimSpace(path), "/")
	item, err := s.Resolve(item)
	if err != nil {
		s.warnings = append(s.warnings, "the path "+path+" is left out: "+err.Error())
	}
	var operations []*Operation
	for key, node := range item.Members() {
		if method := strings.ToUpper(key); slices.Contains(methods, method) {
			operations = append(operations, newOperation(s, method, path, item, node))
		}
	}
	for method, node := range item.Get("additionalOperations").Members() {
		operations = append(operations, newOperation(s, strings.ToUpper(method), path, item, node))
	}
	return operations
}

// resolved follows a reference where a broken one only means less detail.
func (s *source) resolved(node *tree.Node) *tree.Node {
	node, _ = s.Resolve(node)
	return node
}

func prose(node *tree.Node, key string) string { return strings.TrimSpace(node.Get(key).Text()) }
