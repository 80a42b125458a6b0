package document

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/http"
	"net/url"
	"os"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/restgpt-go/restgpt/internal/clip"
	textfile "github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/internal/memory"
	"github.com/restgpt-go/restgpt/internal/tree"
)

const (
	fetchTimeout = time.Minute
	maxRedirects = 10
)

// A limitError ends the whole load, whereas any other fault in a referenced file spoils only what uses it.
type limitError struct{ error }

// A reader gets the files of one document. It is safe for concurrent use.
type reader struct {
	opts    Options
	given   *url.URL // as the user named it
	archive map[string][]byte
	bytes   atomic.Int64 // read so far, in all files
	values  atomic.Int64 // likewise
}

// read returns a file's bytes, and its address after redirects, each of which permit, if not nil, may refuse.
func (r *reader) read(ctx context.Context, address *url.URL, permit func(*url.URL) error) ([]byte, *url.URL, error) {
	if isHTTP(address) {
		return r.fetch(ctx, address, permit)
	}
	if address.Scheme == archiveScheme {
		if data, ok := r.archive[address.Path]; ok {
			return data, address, nil
		}
		return nil, nil, errors.New("no such file in the archive")
	}
	source, err := os.Open(filePath(address))
	if err != nil {
		return nil, nil, errors.Unwrap(err)
	}
	defer source.Close()
	if info, err := source.Stat(); err == nil && info.IsDir() {
		return nil, nil, errors.New("this is a folder: name the OpenAPI document in it")
	}
	data, err := r.unpack(source)
	return data, address, err
}

func (r *reader) fetch(ctx context.Context, address *url.URL, permit func(*url.URL) error) ([]byte, *url.URL, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, nil, withoutURL(err)
	}
	r.setHeader(request)
	client := *cmp.Or(r.opts.Client, &http.Client{Timeout: fetchTimeout})
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if len(via) >= maxRedirects {
			return errors.New("too many redirects")
		}
		r.setHeader(next)
		if permit == nil {
			return nil
		}
		return permit(next.URL)
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, withoutURL(err)
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return nil, nil, fmt.Errorf("the server answered %d %s: send a credential for the document (--spec-header NAME=ENVVAR, or Header in Go), or download it and give the file", status, http.StatusText(status))
	case status/100 != 2:
		return nil, nil, fmt.Errorf("the server answered %d %s: check the document's URL", status, http.StatusText(status))
	}
	if response.Request != nil {
		address = response.Request.URL
	}
	data, err := r.unpack(response.Body)
	return data, address, err
}

// setHeader replaces a request's header, so that the user's own goes only to the origin that they named.
func (r *reader) setHeader(request *http.Request) {
	request.Header = http.Header{"Accept": {"application/json, application/yaml, */*;q=0.8"}}
	if sameOrigin(request.URL, r.given) {
		for name, values := range r.opts.Header {
			request.Header[http.CanonicalHeaderKey(name)] = values
		}
	}
}

// withoutURL drops the URL, query and all, that net/http puts in its errors.
func withoutURL(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return wrapper.Err
	}
	return err
}

// unpack reads all of source, gzipped or not, within what is left of the limit on size.
func (r *reader) unpack(source io.Reader) ([]byte, error) {
	buffered := bufio.NewReader(source)
	source = buffered
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, fmt.Errorf("damaged gzip data: %w", err)
		}
		source = unzipped
	}
	left := min(r.opts.MaxBytes-r.bytes.Load(), math.MaxInt64-1)
	data, err := io.ReadAll(io.LimitReader(source, left+1))
	if r.bytes.Add(int64(len(data))) > r.opts.MaxBytes {
		return nil, limitError{fmt.Errorf("the document is too large: it passes the size limit of %s; if it is meant to, raise --max document_size (MaxBytes in Go)", clip.Size(r.opts.MaxBytes))}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("the document is cut short or damaged: %w", err)
	}
	return data, nil
}

func (r *reader) decode(data []byte) (*tree.Node, error) {
	left := r.opts.Limits
	left.Values -= int(r.values.Load())
	root, values, err := tree.Decode(toUTF8(data), left)
	r.values.Add(int64(values))
	switch {
	case errors.Is(err, tree.ErrTooDeep):
		err = limitError{fmt.Errorf("the document is nested too deeply: it passes the limit of %d levels; if it is meant to, raise --max document_depth (MaxDepth in Go)", r.opts.Limits.Depth)}
	case errors.Is(err, tree.ErrTooManyValues):
		err = limitError{fmt.Errorf("the document is too large: it passes the limit of %d values, with each YAML alias expanded; if it is meant to, raise --max document_values (MaxValues in Go)", r.opts.Limits.Values)}
	case errors.Is(err, memory.ErrNoRoom):
		err = limitError{fmt.Errorf("the document is too large: %w", err)}
	}
	return root, err
}

// toUTF8 keeps documents in Windows-1252 loading, which no mark announces.
func toUTF8(data []byte) []byte {
	text := textfile.Text(data)
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a meaning
	}
	return text
}
