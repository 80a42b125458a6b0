package caller

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/restgpt-go/restgpt/caller/internal/encode"
	"github.com/restgpt-go/restgpt/caller/internal/paging"
	"github.com/restgpt-go/restgpt/internal/clip"
)

// SendAll is [Client.Send] for every page of a list. The reply is the first page, with all the
// items in its list. If a limit, a failed page, a loop or a link to another origin cuts the list
// short, Partial says so.
//
// Unless the request sets a page size, SendAll asks for the largest that the document allows, and
// does without if the server rejects it. A write is sent once, as it is, and never paged.
func (c *Client) SendAll(ctx context.Context, req *Request) (*Reply, error) {
	call := c.newCall(req.Operation)
	tries := []*Request{req}
	if args, ok := paging.Enlarge(call.op, req.Args); ok && !call.op.Writes() {
		if larger, err := c.encode(call.op, args); err == nil {
			tries = []*Request{larger, req}
		}
	}
	req, first, err := call.firstAccepted(ctx, tries)
	if err != nil {
		return nil, err
	}
	list, next := call.startList(req, first)
	first, partial, err := call.walk(ctx, req, first, list, next)
	if err != nil {
		return nil, err
	}
	reply := call.listReply(first, list)
	if partial != "" {
		reply.More = true
		reply.Partial = c.Redact(fmt.Sprintf("only %s were read: %s", extent(list), partial))
	}
	return reply, nil
}

// firstAccepted sends each request in turn, until the server does not reject its arguments.
func (c *call) firstAccepted(ctx context.Context, tries []*Request) (req *Request, r *response, err error) {
	for _, req = range tries {
		if r, err = c.fetch(ctx, req); err != nil || !rejectsArguments(r.status) {
			break
		}
	}
	return req, r, err
}

func rejectsArguments(status int) bool {
	return status == http.StatusBadRequest || status == http.StatusUnprocessableEntity || status == http.StatusRequestEntityTooLarge
}

func (c *call) startList(req *Request, r *response) (*paging.Walker, *paging.Next) {
	list := paging.NewWalker(c.op)
	if !r.ok() {
		return list, nil
	}
	return list, list.Read(pageOf(req, r))
}

func pageOf(req *Request, r *response) paging.Page {
	return paging.Page{URL: r.url, Args: req.Args, Header: r.rawHeader, Value: r.rawValue}
}

// walk reads the pages after the first into list. It returns the first page that holds a list, and
// why the list is incomplete, if it is.
func (c *call) walk(ctx context.Context, req *Request, first *response, list *paging.Walker, next *paging.Next) (_ *response, partial string, _ error) {
	last, size := first, int64(first.size)
	asked := map[string]bool{req.URL + string(req.Body): true}
	for pages := 1; next != nil; pages++ {
		switch {
		case c.op.Writes() && !next.Likely:
			return first, "", nil
		case c.op.Writes():
			return first, "the operation is a write, so it was sent only once", nil
		case pages >= c.opts.MaxPages:
			return first, fmt.Sprintf("the limit of %d pages was reached", c.opts.MaxPages), nil
		case size > c.opts.MaxReplyBytes:
			return first, fmt.Sprintf("the pages passed the limit of %s", clip.Size(c.opts.MaxReplyBytes)), nil
		}
		tries, err := c.nextRequests(req, last, next)
		if err != nil {
			return first, fmt.Sprintf("the next page was not asked for: %v", err), nil
		}
		key := tries[0].URL + string(tries[0].Body)
		if asked[key] {
			return first, "the server's pages go round in a loop", nil
		}
		asked[key] = true

		req, last, err = c.firstAccepted(ctx, tries)
		switch {
		case err != nil && (c.halted || ctx.Err() != nil):
			return nil, "", err
		case err != nil:
			return first, fmt.Sprintf("page %d failed: %v", pages+1, err), nil
		case next.Guess && isPastTheEnd(last.status, next):
			return first, list.Partial, nil
		case !last.ok():
			return first, clip.Line(fmt.Sprintf("page %d failed with status %d %s %s", pages+1, last.status, last.notice, last.excerpt()), 300), nil
		}
		if list.Items == nil {
			first = last
		}
		size += int64(last.size)
		next = list.Read(pageOf(req, last))
	}
	return first, list.Partial, nil
}

// isPastTheEnd reports whether a status is a server's way to say that a page does not exist.
func isPastTheEnd(status int, next *paging.Next) bool {
	return status == http.StatusNotFound || status == http.StatusRequestedRangeNotSatisfiable || rejectsArguments(status) && !next.Likely
}

// nextRequests returns the ways to ask for the next page, the best first.
func (c *call) nextRequests(req *Request, last *response, next *paging.Next) ([]*Request, error) {
	if next.Link == nil {
		following, err := c.encode(c.op, next.Args)
		return []*Request{following}, err
	}
	if err := c.mayFollow(req.Method, last.url, next.Link); err != nil {
		return nil, err
	}
	// Some servers drop the filters from a link, and some refuse them beside a cursor.
	filtered, bare := *req, *req
	filtered.URL, bare.URL = next.Link.String(), next.BareLink.String()
	return slices.CompactFunc([]*Request{&filtered, &bare}, func(a, b *Request) bool { return a.URL == b.URL }), nil
}

// listReply returns the first page as a reply, with all the items of list in it.
func (c *call) listReply(first *response, list *paging.Walker) *Reply {
	reply := c.newReply(first, c.exchanges)
	if list.Items == nil {
		return reply
	}
	if own, _ := list.Path.In(first.rawValue); len(list.Items) > len(own) {
		reply.Value, _ = c.secrets.Value(list.Path.Replace(first.rawValue, list.Items), c.opts.HiddenFields)
		reply.Body, _ = encode.JSON(reply.Value) // it came from a decoder
	}
	reply.Items, _ = list.Path.In(reply.Value)
	reply.Total = max(list.Total, 0)
	return reply
}

func extent(list *paging.Walker) string {
	if list.Total > len(list.Items) {
		return fmt.Sprintf("%d of %d items", len(list.Items), list.Total)
	}
	return fmt.Sprintf("%d items", len(list.Items))
}
