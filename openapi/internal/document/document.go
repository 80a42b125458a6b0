// Package document reads an API description, and the files that it refers to, into one linked tree.
// It owns the encodings, the limits, and the policy on where references may lead.
package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// Options say how a document is read. The limits must be set.
type Options struct {
	Client    *http.Client
	Header    http.Header
	AllowRefs []string
	MaxBytes  int64
	MaxFiles  int
	Limits    tree.Limits
	Edit      func(document []byte) (edited []byte, warnings []string, err error)
}

// A Document is an OpenAPI or Swagger description. It never changes.
type Document struct {
	Root *tree.Node
	// URL is where it was served, without credentials or query, or nil.
	URL *url.URL
	// Warnings name the references that could not be followed.
	Warnings []string

	links map[*tree.Node]link
}

// Open reads the document in a file or at an HTTP URL.
func Open(ctx context.Context, location string, opts Options) (*Document, error) {
	address, err := parseLocation(location)
	if err != nil {
		return nil, err
	}
	r := &reader{opts: opts, given: address}
	doc, err := r.open(ctx)
	if err != nil {
		if isHTTP(address) {
			location = display(address)
		}
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	return doc, nil
}

// Parse reads a document that has no location.
func Parse(ctx context.Context, data []byte, opts Options) (*Document, error) {
	r := &reader{opts: opts, given: &url.URL{}}
	data, err := r.unpack(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return r.assemble(ctx, data, r.given)
}

func (r *reader) open(ctx context.Context) (*Document, error) {
	data, address, err := r.read(ctx, r.given, nil)
	if err != nil {
		return nil, err
	}
	doc, err := r.assemble(ctx, data, address)
	if err != nil || !isHTTP(address) {
		return doc, err
	}
	// Relative servers, and so credentials, stay with the host that the user named.
	if address.Hostname() != r.given.Hostname() {
		address = r.given
	}
	doc.URL = &url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}
	return doc, nil
}

func (r *reader) assemble(ctx context.Context, data []byte, address *url.URL) (*Document, error) {
	if isTar(data) {
		var err error
		if data, address, err = r.openArchive(data); err != nil {
			return nil, err
		}
	}
	root, err := r.decode(data)
	if err = identify(data, root, err); err != nil {
		return nil, err
	}
	doc := &Document{Root: root, links: map[*tree.Node]link{}}
	if r.opts.Edit != nil {
		if data, doc.Warnings, err = r.opts.Edit(root.JSON()); err != nil {
			return nil, err
		}
		r.values.Store(0) // the file is not counted twice
		doc.Root, err = r.decode(data)
		if err = identify(data, doc.Root, err); err != nil {
			return nil, fmt.Errorf("after its edits: %w", err)
		}
	}
	if err := linkReferences(ctx, doc, r, address); err != nil {
		return nil, err
	}
	return doc, nil
}

// parseLocation gives a file, like a URL, as an absolute URL.
func parseLocation(location string) (*url.URL, error) {
	if location == "" {
		return nil, errors.New("no document is named: give the path or URL of an OpenAPI document")
	}
	if !strings.Contains(location, "://") {
		path, err := filepath.Abs(location)
		if err != nil {
			return nil, err
		}
		return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}, nil
	}
	address, err := url.Parse(strings.TrimSpace(location))
	if err != nil {
		return nil, fmt.Errorf("the document's URL is malformed: %w", withoutURL(err))
	}
	if !isHTTP(address) && address.Scheme != "file" {
		return nil, fmt.Errorf("%s: a document must be a file, or at an http or https URL", display(address))
	}
	address.Fragment = ""
	return address, nil
}

func isHTTP(address *url.URL) bool { return address.Scheme == "http" || address.Scheme == "https" }

func filePath(address *url.URL) string {
	if path := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(path) != "" {
		return filepath.FromSlash(path)
	}
	return filepath.FromSlash(address.Path)
}

// display leaves out the parts of a URL that may hold a secret.
func display(address *url.URL) string {
	if !isHTTP(address) {
		return filePath(address)
	}
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}
