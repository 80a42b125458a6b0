package document

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/restgpt-go/restgpt/internal/tree"
)

const (
	parallelReads = 8
	maxHops       = 64 // from one reference to the next; more is taken for a circle
	maxWarnings   = 20
)

// A link is where a reference leads.
type link struct {
	target *tree.Node
	name   string
	err    error
}

// Target returns what a node's $ref points at, and the name that it has there.
// The target is nil if the node is no reference, or a broken one.
func (d *Document) Target(node *tree.Node) (target *tree.Node, name string) {
	l := d.links[node]
	return l.target, l.name
}

// Resolve follows references to their end. Keys beside a $ref replace the target's.
func (d *Document) Resolve(node *tree.Node) (*tree.Node, error) {
	var overrides []tree.Member
	start := node
	for range maxHops {
		l, isReference := d.links[node]
		if l.err != nil {
			return nil, l.err
		}
		if !isReference && overrides == nil {
			return node, nil
		}
		var own []tree.Member
		for key, value := range node.Members() {
			if key != "$ref" {
				own = append(own, tree.Member{Key: key, Value: value})
			}
		}
		overrides = append(own, overrides...)
		if !isReference {
			return tree.NewObject(overrides...), nil
		}
		node = l.target
	}
	return nil, fmt.Errorf("the reference %q leads only back to itself", start.Get("$ref").Text())
}

type file struct {
	address *url.URL
	root    *tree.Node
	err     error
	links   map[string]link // by the reference's text
}

// A reference is a node with a $ref, and the files at its two ends.
type reference struct {
	node     *tree.Node
	from, to *file
}

// A linker finds the target of each reference that an operation can reach, a level of files at a time.
// Reading them all now keeps the network and the disk out of every later call.
type linker struct {
	doc     *Document
	reader  *reader
	policy  policy
	files   map[string]*file
	unread  []*file
	pending []reference
	visited map[*tree.Node]bool
}

func linkReferences(ctx context.Context, doc *Document, r *reader, address *url.URL) error {
	allowed, err := newPolicy(address, r.opts.AllowRefs)
	if err != nil {
		return err
	}
	main := &file{address: address, root: doc.Root, links: map[string]link{}}
	l := &linker{
		doc: doc, reader: r, policy: allowed,
		files: map[string]*file{address.String(): main}, visited: map[*tree.Node]bool{},
	}
	components := doc.Root.Get("components")
	l.collect(doc.Root.Get("paths"), main, true)
	l.collect(components.Get("securitySchemes"), main, true)
	if _, isReference := refText(components); isReference {
		l.collect(components, main, false)
	}
	for len(l.pending) > 0 {
		if err := l.readFiles(ctx); err != nil {
			return err
		}
		level := l.pending
		l.pending = nil
		for _, ref := range level {
			l.link(ref)
		}
	}
	return nil
}

func refText(node *tree.Node) (string, bool) {
	ref := node.Get("$ref")
	return ref.Text(), ref.Is(tree.String)
}

// collect queues the references under node. Extensions and examples are data, unless the keys are names.
func (l *linker) collect(node *tree.Node, from *file, keysAreNames bool) {
	if l.visited[node] {
		return
	}
	l.visited[node] = true
	if node.Is(tree.Array) {
		for item := range node.Items() {
			l.collect(item, from, false)
		}
		return
	}
	if text, ok := refText(node); ok {
		l.pending = append(l.pending, reference{node, from, l.fileOf(text, from)})
	}
	for key, value := range node.Members() {
		isData := key == "example" || key == "examples" || strings.HasPrefix(key, "x-")
		if value.Len() > 0 && (keysAreNames || !isData) {
			l.collect(value, from, !keysAreNames && key == "properties")
		}
	}
}

func (l *linker) fileOf(ref string, from *file) *file {
	location, _, _ := strings.Cut(ref, "#")
	if location = strings.TrimSpace(location); location == "" {
		return from
	}
	relative, err := url.Parse(strings.ReplaceAll(location, `\`, "/"))
	if err != nil {
		return &file{err: withoutURL(err)}
	}
	address := from.address.ResolveReference(relative)
	if address.Scheme == "file" && isHTTP(from.address) {
		return &file{err: errors.New("a document on the web may not read local files")}
	}
	known := l.files[address.String()]
	if known == nil {
		known = &file{address: address, links: map[string]link{}}
		l.files[address.String()] = known
		l.unread = append(l.unread, known)
	}
	return known
}

func (l *linker) readFiles(ctx context.Context) error {
	if len(l.files) > l.reader.opts.MaxFiles {
		return fmt.Errorf("the document passes the limit of %d files; if it is meant to, raise --max document_files (MaxFiles in Go)", l.reader.opts.MaxFiles)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for _, f := range l.unread {
		group.Go(func() error {
			if ctx.Err() == nil {
				f.err = l.readFile(ctx, f)
			}
			if _, isLimit := errors.AsType[limitError](f.err); isLimit {
				return f.err
			}
			return ctx.Err()
		})
	}
	l.unread = nil
	return group.Wait()
}

func (l *linker) readFile(ctx context.Context, f *file) error {
	if err := l.policy.permit(f.address); err != nil {
		return err
	}
	data, address, err := l.reader.read(ctx, f.address, l.policy.permit)
	if err != nil {
		return err
	}
	f.address = address
	f.root, err = l.reader.decode(data)
	return err
}

func (l *linker) link(ref reference) {
	text, _ := refText(ref.node)
	found, known := ref.from.links[text]
	if !known {
		found = follow(text, ref.to)
		ref.from.links[text] = found
	}
	l.doc.links[ref.node] = found
	if found.err == nil {
		l.collect(found.target, ref.to, false)
	} else if warning := found.err.Error(); len(l.doc.Warnings) < maxWarnings && !slices.Contains(l.doc.Warnings, warning) {
		l.doc.Warnings = append(l.doc.Warnings, warning)
	}
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// follow finds a reference's target in its file.
func follow(ref string, in *file) link {
	location, fragment, _ := strings.Cut(strings.TrimSpace(ref), "#")
	location, _, _ = strings.Cut(location, "?")
	if in.err != nil {
		return link{err: fmt.Errorf("the reference to %s cannot be followed: %w", location, in.err)}
	}
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	node, name := in.root, strings.TrimSuffix(path.Base(location), path.Ext(location))
	for step := range strings.FieldsFuncSeq(fragment, func(r rune) bool { return r == '/' }) {
		name = unescapePointer.Replace(step)
		if i, err := strconv.Atoi(name); err == nil && node.Is(tree.Array) {
			node = node.At(i)
		} else {
			node = node.Get(name)
		}
	}
	if node == nil && fragment != "" && !strings.Contains(fragment, "/") {
		node = findAnchor(in.root, fragment)
	}
	if node == nil {
		return link{err: fmt.Errorf("the reference %s#%s points at nothing", location, fragment)}
	}
	// A pointer into the middle of something ends in a keyword, which is no name.
	if steps := strings.Count(fragment, "/"); steps > 3 || location == "" && steps == 0 {
		name = ""
	}
	return link{target: node, name: name}
}

// findAnchor finds the component schema that has the given $anchor.
func findAnchor(root *tree.Node, anchor string) *tree.Node {
	for _, schema := range root.Get("components").Get("schemas").Members() {
		if schema.Get("$anchor").Text() == anchor {
			return schema
		}
	}
	return nil
}
