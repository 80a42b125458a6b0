package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/tree"
	"github.com/restgpt-go/restgpt/internal/words"
)

// A Parameter is a value that an operation takes outside its body.
type Parameter struct {
	Name string
	// In is path, query, header or cookie.
	In          string
	Description string
	Required    bool
	Deprecated  bool
	// Schema is never nil.
	Schema *Schema
	// Style and Explode say how a list or an object is written, with defaults applied.
	// Besides OpenAPI 3's styles, there is tabDelimited, for Swagger's tsv.
	Style   string
	Explode bool
	// AllowReserved leaves characters such as "/" unescaped. In a path, it keeps only slashes.
	AllowReserved bool
	// MediaType is set when the value is sent in that encoding, and not by style.
	MediaType string
	// CatchAll marks the object whose fields are sent as query parameters that the document does not name.
	CatchAll bool
}

// declaredParameters returns the path's parameters and the operation's, which replace those of the same name and place.
func (o *Operation) declaredParameters() ([]*tree.Node, error) {
	var declared []*tree.Node
	var problem error
	position := map[[2]string]int{}
	for _, owner := range []*tree.Node{o.item, o.node} {
		list, err := o.source.Resolve(owner.Get("parameters"))
		problem = cmp.Or(problem, err)
		for node := range list.Items() {
			if node.Is(tree.Object) && node.Len() == 0 {
				continue
			}
			node, err := o.source.Resolve(node)
			if err == nil {
				err = checkDeclaration(node)
			}
			if err != nil {
				problem = cmp.Or(problem, err)
				continue
			}
			key := [2]string{placeOf(node), prose(node, "name")}
			if key[0] == "header" {
				key[1] = strings.ToLower(key[1])
			}
			if i, seen := position[key]; seen {
				declared[i] = node
			} else {
				position[key] = len(declared)
				declared = append(declared, node)
			}
		}
	}
	return declared, problem
}

func placeOf(parameter *tree.Node) string { return strings.ToLower(prose(parameter, "in")) }

func checkDeclaration(parameter *tree.Node) error {
	name, place := prose(parameter, "name"), placeOf(parameter)
	if name == "" && place != "body" && place != "querystring" {
		return errors.New("one of its parameters has no name")
	}
	if !slices.Contains([]string{"path", "query", "header", "cookie", "body", "formdata", "querystring"}, place) {
		return fmt.Errorf("its parameter %q is in %q, which is not path, query, header or cookie", name, place)
	}
	if place == "querystring" && parameter.Get("content").Get(mediaForm) == nil {
		return fmt.Errorf("its whole query string is in an encoding other than %s", mediaForm)
	}
	return nil
}

func (o *Operation) readParameters(declared []*tree.Node) []Parameter {
	var placeholders []string
	for _, match := range placeholder.FindAllStringSubmatch(o.Path, -1) {
		placeholders = append(placeholders, match[1])
	}
	var parameters []Parameter
	for _, node := range declared {
		switch p := o.readParameter(node); {
		case p.In == "querystring":
			for _, field := range p.Schema.Properties() {
				parameters = append(parameters, Parameter{
					Name: field.Name, In: "query", Description: field.Schema.Description, Required: field.Required,
					Schema: field.Schema, Style: "form", Explode: true,
				})
			}
		case p.In == "body" || p.In == "formdata" || o.isSetByClient(p):
		case p.In != "path" || slices.Contains(placeholders, p.Name):
			parameters = append(parameters, p)
		}
	}
	for _, name := range placeholders {
		if !slices.ContainsFunc(parameters, func(p Parameter) bool { return p.In == "path" && p.Name == name }) {
			parameters = append(parameters, Parameter{Name: name, In: "path", Required: true, Schema: &Schema{}, Style: "simple"})
		}
	}
	return parameters
}

// onlySometimesRequired matches descriptions that take back a "required: true".
var onlySometimesRequired = regexp.MustCompile(`(?i)only required (if|when)|required (only )?(if|unless|when)\b|in any combination of`)

func (o *Operation) readParameter(node *tree.Node) Parameter {
	p := Parameter{
		Name: prose(node, "name"), In: placeOf(node), Description: prose(node, "description"),
		Required: node.Get("required").True(), Deprecated: node.Get("deprecated").True(),
		AllowReserved: node.Get("allowReserved").True(),
	}
	if p.In == "path" && (node.Get("x-ms-skip-url-encoding").True() || node.Get("x-multi-segment").True()) {
		p.AllowReserved = true
	}
	schema := node.Get("schema")
	for mediaType, content := range node.Get("content").Members() {
		p.MediaType, schema = mediaType, o.source.resolved(content).Get("schema")
		break
	}
	// Swagger puts a schema's keywords on the parameter itself.
	p.Schema = o.source.schema(cmp.Or(schema, node))
	p.Description = cmp.Or(p.Description, p.Schema.Description)
	p.Style, p.Explode = o.source.styleOf(node, p.In)
	if p.In == "query" && node.Get(catchAllKey).True() {
		p.CatchAll, p.Style, p.Explode = true, "form", true
	}
	if p.Required && (o.isCredential(p.Name) || onlySometimesRequired.MatchString(p.Description)) {
		p.Required = false
	}
	p.Required = p.Required || p.In == "path"
	return p
}

var collectionStyles = map[string]string{"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}

// styleOf reads how a parameter, or a field of a form, is written.
func (s *source) styleOf(node *tree.Node, place string) (style string, explode bool) {
	usual := "form"
	if place == "path" || place == "header" {
		usual = "simple"
	}
	if format := prose(node, "collectionFormat"); format != "" || s.isSwagger {
		return cmp.Or(collectionStyles[format], usual), format == "multi"
	}
	style = cmp.Or(prose(node, "style"), usual)
	if stated := node.Get("explode"); stated.True() || stated.False() {
		return style, stated.True()
	}
	return style, style == "form" || style == "cookie" || style == "deepObject"
}

// isSetByClient reports whether a parameter is one that no argument may fill: a credential, a fixed header, or one that HTTP itself needs.
func (o *Operation) isSetByClient(p Parameter) bool {
	if p.In == "header" && slices.Contains([]string{"accept", "content-type", "content-length", "authorization", "host"}, strings.ToLower(p.Name)) {
		return true
	}
	if p.In == "header" && o.FixedHeader().Get(p.Name) != "" {
		return true
	}
	return slices.ContainsFunc(slices.Concat(o.Security()...), func(scheme SecurityScheme) bool {
		return scheme.In == p.In && strings.EqualFold(scheme.Parameter, p.Name)
	})
}

var credentialNames = words.NewSet("token accesstoken apikey authtoken")

// isCredential reports whether an input repeats the bearer token that the operation is sent with anyway.
func (o *Operation) isCredential(name string) bool {
	if !credentialNames[squash(name)] {
		return false
	}
	for node := range o.node.Get("parameters").Items() {
		if node = o.source.resolved(node); prose(node, "name") == name {
			return len(o.Security()) > 0 && strings.HasPrefix(strings.ToLower(prose(node, "description")), "auth")
		}
	}
	return false
}

// squash returns a name without its letter case and separators.
func squash(name string) string { return strings.Join(words.Split(name), "") }
