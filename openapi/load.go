// Package openapi says what an API can do: it loads an OpenAPI 3.x or Swagger 2.0 document,
// and describes, searches and checks arguments for its operations.
//
//	spec, err := openapi.Load(ctx, "petstore.yaml", nil)
//	op, _, err := spec.Find("GET /pets/{id}")
//	args, err := op.Check(openapi.Args{Path: map[string]any{"id": "7"}})
//
// Loading forgives the mistakes that real documents hold. An operation that cannot be called is still listed, with its reason.
//
// JSON data here is nil, bool, string, json.Number, []any or map[string]any.
// All that a Spec returns is shared, and must not be changed.
package openapi

import (
	"cmp"
	"context"
	"net/http"

	"github.com/restgpt-go/restgpt/internal/tree"
	"github.com/restgpt-go/restgpt/openapi/internal/document"
)

// LoadOptions adjust Load and Parse. A zero field means its default.
type LoadOptions struct {
	// HTTPClient fetches documents. The default gives up after a minute.
	HTTPClient *http.Client
	// Header is sent to the document's own origin, and nowhere else.
	Header http.Header
	// AllowRefs lists the folders and URL prefixes that references may reach, besides the document's own folder tree or origin.
	AllowRefs []string
	// MaxBytes limits the size of all the document's files together, after decompression. The default is 64 MiB.
	MaxBytes int64
	// MaxDepth limits the nesting of values. The default is 1,000 levels.
	MaxDepth int
	// MaxValues limits the values in all its files, with each YAML alias counted as a copy. The default is 3 million.
	MaxValues int
	// MaxFiles limits how many files the document may be split over. The default is 50,000.
	MaxFiles int
	// Edit, if set, rewrites the main file, given as JSON, before its references are followed.
	// Its warnings join [Spec.Warnings]. Package overlay makes one from an OpenAPI Overlay.
	Edit func(document []byte) (edited []byte, warnings []string, err error)
}

// Load reads the document in a file or at an http or https URL, and the files that it refers to.
// It may be JSON or YAML, gzipped or not, or a tar archive of such files. The options may be nil.
func Load(ctx context.Context, location string, opts *LoadOptions) (*Spec, error) {
	doc, err := document.Open(ctx, location, opts.withDefaults())
	if err != nil {
		return nil, err
	}
	return newSpec(doc)
}

// Parse is like Load for a document in memory. Such a document has no folder or origin,
// so its references reach only itself and the absolute URLs under AllowRefs.
func Parse(data []byte, opts *LoadOptions) (*Spec, error) {
	doc, err := document.Parse(context.Background(), data, opts.withDefaults())
	if err != nil {
		return nil, err
	}
	return newSpec(doc)
}

func (o *LoadOptions) withDefaults() document.Options {
	o = cmp.Or(o, &LoadOptions{})
	return document.Options{
		Client:    o.HTTPClient,
		Header:    o.Header,
		AllowRefs: o.AllowRefs,
		Edit:      o.Edit,
		MaxBytes:  cmp.Or(o.MaxBytes, 64<<20),
		MaxFiles:  cmp.Or(o.MaxFiles, 50_000),
		Limits:    tree.Limits{Depth: cmp.Or(o.MaxDepth, 1000), Values: cmp.Or(o.MaxValues, 3_000_000)},
	}
}
