package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// An Operation is one method on one path.
type Operation struct {
	// Method is in upper case.
	Method string
	// Path is as the document gives it, with {placeholders}.
	Path        string
	ID          string
	Summary     string
	Description string
	Tags        []string
	Deprecated  bool

	source     *source
	item, node *tree.Node // the path item, and the operation in it
	inputs     func() inputs
	reply      func() *Schema
	writes     func() bool
}

// inputs are what an operation takes, or as much as could be read.
type inputs struct {
	parameters []Parameter
	body       *Body
	patch      func() *Body // the body as JSON Patch, if that is offered
	err        error
}

var (
	placeholder = regexp.MustCompile(`\{([^{}/]+)\}`)
	methodToken = regexp.MustCompile(`^[A-Z][A-Z_-]*$`)
)

func newOperation(src *source, method, path string, item, node *tree.Node) *Operation {
	node, err := src.Resolve(node)
	switch {
	case err != nil:
	case !node.Is(tree.Object) && !node.Is(tree.Null):
		err = errors.New("its definition is not an object")
	case !methodToken.MatchString(method):
		err = fmt.Errorf("%q is not an HTTP method", method)
	}
	o := &Operation{
		Method: method, Path: path, ID: prose(node, "operationId"),
		Summary: prose(node, "summary"), Description: prose(node, "description"),
		Tags: node.Get("tags").Texts(), Deprecated: node.Get("deprecated").True(),
		source: src, item: item, node: node,
	}
	if o.Summary == "" && o.Description == "" {
		o.Summary, o.Description = prose(item, "summary"), prose(item, "description")
	}
	o.inputs = sync.OnceValue(func() inputs {
		if err != nil {
			return inputs{err: err}
		}
		return o.readInputs()
	})
	o.writes = sync.OnceValue(o.seemsToWrite)
	o.reply = sync.OnceValue(o.readReply)
	return o
}

func (o *Operation) readInputs() inputs {
	declared, err := o.declaredParameters()
	in := inputs{parameters: o.readParameters(declared), err: err}
	if o.source.isSwagger && o.node.Get("requestBody") == nil {
		in.body = o.readSwaggerBody(declared, bestMediaType)
		in.patch = func() *Body { return o.readSwaggerBody(declared, jsonPatchType) }
	} else {
		in.body, err = o.readBody(bestMediaType)
		in.patch = func() *Body { patch, _ := o.readBody(jsonPatchType); return patch }
		in.err = cmp.Or(in.err, err)
	}
	if in.err == nil && strings.ContainsAny(placeholder.ReplaceAllString(o.Path, ""), "{}") {
		in.err = errors.New("its path has unmatched braces")
	}
	return in
}

// String returns the operation's name, such as "GET /pets/{id}".
func (o *Operation) String() string { return o.Method + " " + o.Path }

// Unsupported says why the operation cannot be called, or is "" if it can.
func (o *Operation) Unsupported() string {
	if err := o.inputs().err; err != nil {
		return err.Error()
	}
	return ""
}

// Parameters returns the operation's parameters, with those of its path. Every placeholder has one.
func (o *Operation) Parameters() []Parameter { return o.inputs().parameters }

// Body returns the request body, in the media type that is best to send, or nil if there is none.
func (o *Operation) Body() *Body { return o.inputs().body }

// Extension returns the operation's field of that name, such as "x-restgpt-paging", as JSON data, or nil.
func (o *Operation) Extension(name string) any {
	if node := o.node.Get(name); node != nil {
		return node.Data()
	}
	return nil
}

// segments returns the parts of the path, without any query or fragment that the document wrote into it.
func segments(path string) []string {
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

func hasPlaceholder(segment string) bool { return strings.Contains(segment, "{") }

// literalText returns a path, or a part of one, without its placeholders.
func literalText(path string) string {
	if !hasPlaceholder(path) {
		return path
	}
	return placeholder.ReplaceAllString(path, " ")
}
