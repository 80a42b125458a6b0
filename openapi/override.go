package openapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// An Override corrects what a document says of some operations. A zero field changes nothing.
type Override struct {
	// Operations are patterns, as in a [Filter]. With none, the override is for every operation.
	Operations []string
	// Auth is the kind of credential: "basic", "bearer", "header:NAME", "query:NAME", "cookie:NAME",
	// or the name of one of the document's security schemes.
	Auth string
	// FixedHeaders go with each request. They are shown wherever a request is, so they must hold no secret.
	FixedHeaders map[string]string
	// Parameters are added. One with the name and place of a declared parameter replaces it.
	Parameters []ExtraParameter
	// OtherQuery lets the operation take query parameters of any name. It describes them to the model.
	OtherQuery string
	// Paging is the value of the extension x-restgpt-paging: "none", or a map such as
	// {"next": "header.Next-Page"}. docs/requests.md lists the keys.
	Paging any
}

// An ExtraParameter is one that a document fails to declare.
type ExtraParameter struct {
	Name string
	// In is query, header or cookie. The default is query.
	In string
	// Type is string, integer, number or boolean. The default is string.
	Type        string
	Description string
	Required    bool
}

// The extensions that overrides write. A document or an overlay may write them too.
const (
	pagingKey       = "x-restgpt-paging"
	fixedHeadersKey = "x-restgpt-headers"
	catchAllKey     = "x-restgpt-catch-all"
)

// Override returns a Spec whose document is edited by each override in turn.
// A pattern that matches no operation is an error.
func (s *Spec) Override(overrides ...Override) (_ *Spec, err error) {
	for _, override := range overrides {
		if s, err = s.override(override); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Spec) override(override Override) (*Spec, error) {
	matched, err := s.matchAny(override.Operations)
	if err != nil {
		return nil, err
	}
	everywhere := len(override.Operations) == 0
	src := &source{Document: s.source.Document, isSwagger: s.source.isSwagger, operations: s.source.operations, warnings: s.source.warnings, schemes: s.source.schemes}
	change, err := src.newEdit(override, everywhere)
	if err != nil {
		return nil, err
	}
	operations := make([]*Operation, len(s.operations))
	for i, op := range s.operations {
		if operations[i] = op; op.node.Is(tree.Object) || op.node.Is(tree.Null) {
			node := op.node
			if everywhere || matched[op] {
				node = change.apply(op)
			}
			operations[i] = newOperation(src, op.Method, op.Path, op.item, node)
			operations[i].writes = op.writes // a Filter may have classed it
		}
	}
	edited := s.with(operations)
	edited.source = src
	return edited, nil
}

// An edit is an Override in the document's own terms.
type edit struct {
	replaced   []tree.Member
	headers    []tree.Member
	parameters []*tree.Node
}

func (s *source) newEdit(override Override, everywhere bool) (*edit, error) {
	e := &edit{}
	if override.Auth != "" {
		name, err := s.adoptScheme(strings.TrimSpace(override.Auth), everywhere)
		if err != nil {
			return nil, err
		}
		e.replaced = append(e.replaced, tree.Member{Key: "security", Value: tree.NewArray(tree.NewObject(tree.Member{Key: name, Value: tree.NewArray()}))})
	}
	if override.Paging != nil {
		paging, err := nodeOf(override.Paging)
		if err != nil {
			return nil, fmt.Errorf("paging: %w", err)
		}
		e.replaced = append(e.replaced, tree.Member{Key: pagingKey, Value: paging})
	}
	for _, name := range slices.Sorted(maps.Keys(override.FixedHeaders)) {
		value := override.FixedHeaders[name]
		if err := checkFixedHeader(name, value); err != nil {
			return nil, err
		}
		e.headers = append(e.headers, tree.Member{Key: http.CanonicalHeaderKey(name), Value: tree.NewString(value)})
	}
	var declarations []map[string]any
	for _, p := range override.Parameters {
		declaration, err := p.declaration()
		if err != nil {
			return nil, err
		}
		declarations = append(declarations, declaration)
	}
	if override.OtherQuery != "" {
		declarations = append(declarations, map[string]any{
			"name": "other_query", "in": "query", "description": override.OtherQuery, catchAllKey: true,
			"schema": map[string]any{"type": "object", "additionalProperties": true},
		})
	}
	parameters, err := nodeOf(declarations)
	e.parameters = slices.Collect(parameters.Items())
	return e, err
}

// apply returns an edited copy of an operation's node. What is below it is shared, so references stay linked.
func (e *edit) apply(op *Operation) *tree.Node {
	node := op.node.With(e.replaced...)
	if e.headers != nil {
		node = node.With(tree.Member{Key: fixedHeadersKey, Value: op.inherited(fixedHeadersKey).With(e.headers...)})
	}
	// A list that cannot be read stays, so that the operation is still known to be broken.
	if declared, err := op.source.Resolve(node.Get("parameters")); err == nil && e.parameters != nil {
		all := append(slices.Collect(declared.Items()), e.parameters...)
		node = node.With(tree.Member{Key: "parameters", Value: tree.NewArray(all...)})
	}
	return node
}

func nodeOf(value any) (*tree.Node, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	node, _, err := tree.Decode(text, (*LoadOptions)(nil).withDefaults().Limits)
	return node, err
}

var httpToken = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")

// adoptScheme returns the name of the scheme for a kind of credential, which it defines if need be.
func (s *source) adoptScheme(kind string, alone bool) (string, error) {
	var scheme SecurityScheme
	place, name, _ := strings.Cut(kind, ":")
	place, name = strings.ToLower(strings.TrimSpace(place)), strings.TrimSpace(name)
	switch own := slices.IndexFunc(s.schemes, func(defined SecurityScheme) bool { return defined.Name == kind }); {
	case name == "" && (place == "basic" || place == "bearer"):
		scheme = SecurityScheme{Name: place, Type: "http", Scheme: place}
	case own >= 0:
		scheme = s.schemes[own]
	case slices.Contains(places[1:], place) && httpToken.MatchString(name):
		scheme = SecurityScheme{Name: name, Type: "apiKey", In: place, Parameter: name}
	default:
		kinds := []string{"basic", "bearer", "header:NAME", "query:NAME", "cookie:NAME"}
		for _, defined := range s.schemes {
			kinds = append(kinds, defined.Name)
		}
		// The value is not quoted, since it may be the secret itself.
		return "", fmt.Errorf("auth is the kind of credential, not the secret: use one of %s", listSome(kinds, 15))
	}
	s.schemes = slices.DeleteFunc(slices.Clone(s.schemes), func(defined SecurityScheme) bool { return alone || defined.Name == scheme.Name })
	s.schemes = append(s.schemes, scheme)
	return scheme.Name, nil
}

// managedHeaders hold secrets, or say where a request goes and how long it is.
var managedHeaders = []string{"Authorization", "Proxy-Authorization", "Cookie", "Host", "Content-Length", "Transfer-Encoding"}

func checkFixedHeader(name, value string) error {
	switch {
	case !httpToken.MatchString(name):
		return fmt.Errorf("%q is not the name of a header", name)
	case slices.Contains(managedHeaders, http.CanonicalHeaderKey(name)):
		return fmt.Errorf("%s cannot be a fixed header: give it with --header NAME=ENVVAR (Header in Go), which keeps it secret", name)
	case value == "" || strings.ContainsFunc(value, unicode.IsControl):
		return fmt.Errorf("the fixed header %s needs a value of one line", name)
	}
	return nil
}

// FixedHeader returns the headers that go with each request, from an [Override] or the extension x-restgpt-headers.
func (o *Operation) FixedHeader() http.Header {
	header := http.Header{}
	for name, value := range o.inherited(fixedHeadersKey).Members() {
		if checkFixedHeader(name, value.Text()) == nil {
			header.Set(name, value.Text())
		}
	}
	return header
}

func (p ExtraParameter) declaration() (map[string]any, error) {
	place, kind := strings.ToLower(cmp.Or(p.In, "query")), strings.ToLower(cmp.Or(p.Type, "string"))
	switch {
	case p.Name == "":
		return nil, errors.New("an added parameter has no name")
	case !slices.Contains(places[1:], place):
		return nil, fmt.Errorf("the parameter %s is in %q: use query, header or cookie", p.Name, p.In)
	case !slices.Contains([]string{"string", "integer", "number", "boolean"}, kind):
		return nil, fmt.Errorf("the parameter %s has the type %q: use string, integer, number or boolean", p.Name, p.Type)
	}
	return map[string]any{"name": p.Name, "in": place, "description": p.Description, "required": p.Required, "schema": map[string]any{"type": kind}}, nil
}
