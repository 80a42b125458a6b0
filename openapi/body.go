package openapi

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// A Body is what an operation takes as its request body.
type Body struct {
	// MediaType is never a range such as */*.
	MediaType   string
	Description string
	Required    bool
	// Schema is never nil.
	Schema *Schema
	// Encoding says how the fields of a form are written, for those that the document speaks of.
	Encoding map[string]Encoding
}

// An Encoding says how one field of a form or a multipart body is written.
type Encoding struct {
	ContentType string
	// Style and Explode have their defaults applied.
	Style   string
	Explode bool
}

const (
	mediaJSON      = "application/json"
	mediaForm      = "application/x-www-form-urlencoded"
	mediaMultipart = "multipart/form-data"
)

func essence(mediaType string) string {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// bestMediaType returns the one that is easiest to write and read rightly, or "" if there is none.
func bestMediaType(mediaTypes []string) string {
	if len(mediaTypes) == 0 {
		return ""
	}
	rank := func(mediaType string) int {
		switch mediaType = essence(mediaType); {
		case mediaType == mediaJSON:
			return 0
		case strings.HasSuffix(mediaType, "/merge-patch+json"):
			return 1
		case strings.HasSuffix(mediaType, "json-patch+json"):
			return 3
		case strings.HasSuffix(mediaType, "json"):
			return 2
		case mediaType == mediaForm:
			return 4
		case mediaType == mediaMultipart:
			return 5
		case strings.HasSuffix(mediaType, "/*"):
			return 6
		case mediaType == "text/plain":
			return 7
		}
		return 8
	}
	return slices.MinFunc(mediaTypes, func(a, b string) int { return rank(a) - rank(b) })
}

// concrete picks a media type from a range.
func concrete(mediaType string, schema *Schema) string {
	switch {
	case mediaType != "" && !strings.Contains(mediaType, "*"):
		return mediaType
	case schema.Format == "binary":
		return "application/octet-stream"
	case strings.HasPrefix(mediaType, "text/"):
		return "text/plain"
	}
	return mediaJSON
}

func keys(object *tree.Node) []string {
	var all []string
	for key := range object.Members() {
		all = append(all, key)
	}
	return all
}

// BodyFor is [Operation.Body] for a given value: a list of patch operations goes as JSON Patch, if that is offered.
func (o *Operation) BodyFor(value any) *Body {
	in := o.inputs()
	list, isList := asData(value).([]any)
	if !isList || in.body == nil {
		return in.body
	}
	// Some generators offer JSON Patch for every body, so the offer alone means little.
	if o.Method == http.MethodPatch && in.body.Schema.Type != "array" || len(list) > 0 && isPatchOperation(list[0]) {
		return in.patch()
	}
	return in.body
}

func isPatchOperation(item any) bool {
	fields, _ := asData(item).(map[string]any)
	return fields["op"] != nil && fields["path"] != nil
}

// jsonPatchType returns the media type that is JSON Patch or, failing that, the best.
func jsonPatchType(mediaTypes []string) string {
	if i := slices.IndexFunc(mediaTypes, func(media string) bool { return strings.HasSuffix(essence(media), "json-patch+json") }); i >= 0 {
		return mediaTypes[i]
	}
	return bestMediaType(mediaTypes)
}

func (o *Operation) readBody(choose func(mediaTypes []string) string) (*Body, error) {
	node, err := o.source.Resolve(o.node.Get("requestBody"))
	if node.Len() == 0 {
		return nil, err
	}
	mediaType := choose(keys(node.Get("content")))
	content := o.source.resolved(node.Get("content").Get(mediaType))
	body := &Body{
		Description: prose(node, "description"), Required: node.Get("required").True(),
		Schema: cmp.Or(o.source.schema(content.Get("schema")), &Schema{}),
	}
	// Some generators give every GET an empty form.
	if o.Method == http.MethodGet && !body.Required && body.Schema.isClosed() && len(body.Schema.Properties()) == 0 {
		return nil, nil
	}
	body.MediaType = concrete(mediaType, body.Schema)
	body.Encoding = map[string]Encoding{}
	for name, encoding := range content.Get("encoding").Members() {
		style, explode := o.source.styleOf(encoding, "query")
		body.Encoding[name] = Encoding{ContentType: prose(encoding, "contentType"), Style: style, Explode: explode}
	}
	return body, nil
}

// readSwaggerBody makes a body of Swagger's body or formData parameters.
func (o *Operation) readSwaggerBody(declared []*tree.Node, choose func(mediaTypes []string) string) *Body {
	consumes := o.inherited("consumes").Texts()
	var fields []*tree.Node
	for _, node := range declared {
		switch placeOf(node) {
		case "body":
			schema := o.source.schema(cmp.Or(node.Get("schema"), node))
			return &Body{
				MediaType: concrete(choose(consumes), schema), Description: prose(node, "description"),
				Required: node.Get("required").True(), Schema: schema,
			}
		case "formdata":
			fields = append(fields, node)
		}
	}
	if fields == nil {
		return nil
	}
	return o.readSwaggerForm(fields, consumes)
}

func (o *Operation) readSwaggerForm(fields []*tree.Node, consumes []string) *Body {
	body := &Body{MediaType: mediaForm, Encoding: map[string]Encoding{}}
	takes := func(mediaType string) bool {
		return slices.ContainsFunc(consumes, func(listed string) bool { return essence(listed) == mediaType })
	}
	if takes(mediaMultipart) && !takes(mediaForm) {
		body.MediaType = mediaMultipart
	}
	var properties []tree.Member
	var required []*tree.Node
	for _, node := range fields {
		field := o.readParameter(node)
		properties = append(properties, tree.Member{Key: field.Name, Value: cmp.Or(node.Get("schema"), node)})
		if field.Required {
			body.Required = true
			required = append(required, tree.NewString(field.Name))
		}
		if field.Schema.Type == "array" {
			body.Encoding[field.Name] = Encoding{Style: field.Style, Explode: field.Explode}
		}
		if field.Schema.Format == "binary" || field.Schema.Items() != nil && field.Schema.Items().Format == "binary" {
			body.MediaType = mediaMultipart
		}
	}
	body.Schema = o.source.schema(tree.NewObject(
		tree.Member{Key: "properties", Value: tree.NewObject(properties...)},
		tree.Member{Key: "required", Value: tree.NewArray(required...)},
	))
	return body
}

// inherited returns a key of the operation or, failing that, of the document.
func (o *Operation) inherited(key string) *tree.Node {
	if own := o.node.Get(key); own != nil && !own.Is(tree.Null) {
		return own
	}
	return o.source.Root.Get(key)
}
