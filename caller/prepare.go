package caller

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/caller/internal/encode"
	"github.com/restgpt-go/restgpt/openapi"
)

// A Request is ready to be approved and sent. It holds no secret.
type Request struct {
	Operation *openapi.Operation
	// Args are the arguments as they were checked and mended.
	Args   openapi.Args
	Method string
	URL    string
	Header http.Header
	Body   []byte
}

// BodyText returns the body for people to read, with files and other binary data summarised.
func (r *Request) BodyText() string { return encode.Describe(r.Header.Get("Content-Type"), r.Body) }

// Prepare checks args against the operation, and encodes them. It sends nothing.
func (c *Client) Prepare(op *openapi.Operation, args openapi.Args) (*Request, error) {
	if reason := op.Unsupported(); reason != "" {
		return nil, fmt.Errorf("%s cannot be called: %s", op, reason)
	}
	// A header that the user sends with each request meets a parameter of the same name.
	var supplied []string
	args.Header = maps.Clone(args.Header)
	for _, p := range op.Parameters() {
		if value := c.opts.Header.Get(p.Name); p.In == "header" && value != "" {
			supplied = append(supplied, p.Name)
			put(&args.Header, p.Name, value)
		}
	}
	var err error
	if args.Body, err = c.files.Inline(args.Body); err != nil {
		return nil, err
	}
	args, err = op.Check(args)
	if err != nil {
		return nil, errors.New(c.Redact(err.Error()))
	}
	for _, name := range supplied {
		delete(args.Header, name)
	}
	return c.encode(op, op.Parameters(), args)
}

func (c *Client) encode(op *openapi.Operation, params []openapi.Parameter, args openapi.Args) (*Request, error) {
	base, err := c.server(op)
	if err != nil {
		return nil, err
	}
	target, err := encode.Target(op.Path, params, args)
	if err != nil {
		return nil, err
	}
	req := &Request{Operation: op, Args: args, Method: op.Method, URL: strings.TrimRight(base.String(), "/") + target}
	if req.Header, err = encode.Header(params, args); err != nil {
		return nil, err
	}
	if req.Header.Get("Accept") == "" {
		req.Header.Set("Accept", accept(op.Accept()))
	}
	if body := op.BodyFor(args.Body); body != nil && args.Body != nil {
		var contentType string
		if req.Body, contentType, err = encode.Body(body, args.Body, c.files); err != nil {
			return nil, err
		}
		req.Header.Set("Content-Type", contentType)
	}
	maps.Copy(req.Header, op.FixedHeader())
	return req, nil
}

// accept asks for JSON where the operation has it.
func accept(offered []string) string {
	if len(offered) == 0 || slices.Contains(offered, "*/*") {
		return "application/json, */*;q=0.8"
	}
	if slices.Contains(offered, "application/json") {
		return "application/json"
	}
	if i := slices.IndexFunc(offered, func(media string) bool { return strings.Contains(media, "json") }); i >= 0 {
		return offered[i]
	}
	return strings.Join(offered, ", ")
}

func put(fields *map[string]any, name string, value any) {
	if *fields == nil {
		*fields = map[string]any{}
	}
	(*fields)[name] = value
}
