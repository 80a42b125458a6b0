package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/restgpt-go/restgpt/browser/internal/outline"
	"github.com/restgpt-go/restgpt/internal/clip"
)

var (
	//go:embed watch.js
	watchScript string
	//go:embed element.js
	elementScript string
	//go:embed rows.js
	rowsScript string
)

const (
	// replyPatience is how long a page's read is awaited. One that takes longer may be a long poll.
	replyPatience = 5 * time.Second
	// bodyPatience is how long the next piece of a reply is awaited. A stream has no last piece.
	bodyPatience = 500 * time.Millisecond
)

type tab struct {
	// laterPage marks where reading left a list that turns its pages in place.
	laterPage string

	id, title string
	// life ends when the tab is closed.
	life  context.Context
	close context.CancelFunc
	gate  *gate

	// The latest outline, the document that it is of, and the numbers of that document's nodes.
	outline  *outline.Node
	document string
	numbers  map[string]int

	mu       sync.Mutex
	loading  bool
	loadedAt time.Time
	fetches  map[network.RequestID]fetch
}

// A fetch is a request in flight.
type fetch struct{ began, giveUp time.Time }

func attach(ctx context.Context, c *chromium, id string) (*tab, error) {
	t := &tab{id: id, gate: c.gate, fetches: map[network.RequestID]fetch{}}
	t.life, t.close = chromedp.NewContext(c.root, chromedp.WithTargetID(target.ID(id)), chromedp.WithListener(t.hear))
	defer context.AfterFunc(ctx, t.close)()
	c.gate.attaching.Store(id)
	defer c.gate.attaching.Store("none")
	_, err := chromedp.Call(t.life, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watchScript, RunImmediately: new(true)})
	if err == nil {
		err = t.call(ctx, "Emulation.setFocusEmulationEnabled", params{"enabled": true}, nil)
	}
	if first, found := c.gate.postponed.LoadAndDelete(id); found && err == nil {
		c.gate.attaching.Store("none")
		request := first.(*pausedRequest).Request
		err = t.call(ctx, "Page.navigate", params{"url": request.URL, "referrer": request.Headers["Referer"]}, nil)
	}
	if err != nil {
		t.close()
	}
	return t, err
}

func (t *tab) call(ctx context.Context, method string, with params, result any) error {
	return call(ctx, chromedp.FromContext(t.life).Target, method, with, result)
}

// hear is told of the tab's events in order, and must not block.
func (t *tab) hear(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	progress := func(id network.RequestID) {
		if f, known := t.fetches[id]; known {
			t.fetches[id] = fetch{f.began, now.Add(bodyPatience)}
		}
	}
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		// A worker's script has no loader, and its end is told to the worker alone.
		if e.LoaderID != "" && e.Type != network.ResourceTypeEventSource && e.Type != network.ResourceTypeMedia {
			t.fetches[e.RequestID] = fetch{now, now.Add(replyPatience)}
		}
	case *network.EventResponseReceived:
		progress(e.RequestID)
	case *network.EventLoadingFinished:
		delete(t.fetches, e.RequestID)
	case *network.EventLoadingFailed:
		delete(t.fetches, e.RequestID)
	case *network.EventWebSocketHandshakeResponseReceived:
		t.gate.noteOnce("The page opened a WebSocket. What it sends there is not held for approval.")
	case *page.EventFrameStartedLoading:
		t.loading = t.loading || string(e.FrameID) == t.id
	case *page.EventFrameStoppedLoading:
		t.loading = t.loading && string(e.FrameID) != t.id
	case *page.EventFrameNavigated:
		if e.Frame.ParentID == "" {
			clear(t.fetches)
		}
	case *page.EventDomContentEventFired:
		t.loading, t.loadedAt = false, now
	case *page.EventJavascriptDialogOpening:
		go t.answerDialog(string(e.Type), e.Message, e.DefaultPrompt)
	}
}

// answerDialog says yes during an action, since what follows from that is held in its turn.
func (t *tab) answerDialog(kind, message, text string) {
	accept, verb := false, "dismissed"
	if a := t.gate.acting(); a != nil && !a.Dismiss {
		accept, verb = true, "accepted"
		if a.Answer != "" {
			text = a.Answer
		}
	}
	t.gate.note(fmt.Sprintf("A dialog (%s) was %s: %s", kind, verb, clip.Line(t.gate.secrets.redact(message), 500)))
	_ = t.call(t.life, "Page.handleJavaScriptDialog", params{"accept": accept, "promptText": text}, nil) // the tab may have closed
}

type scriptResult struct {
	Result           struct{ Value json.RawMessage }
	ExceptionDetails *struct {
		Exception struct{ Value, Description any }
	}
}

// decode takes a thrown string for a script's own complaint about the action.
func (r *scriptResult) decode(into any) error {
	if thrown := r.ExceptionDetails; thrown != nil {
		if complaint, ok := thrown.Exception.Value.(string); ok {
			return errors.New(complaint)
		}
		return fmt.Errorf("a script failed on this page: %v", thrown.Exception.Description)
	}
	if into == nil || r.Result.Value == nil {
		return nil
	}
	return json.Unmarshal(r.Result.Value, into)
}

func (t *tab) evaluate(ctx context.Context, expression string, into any) error {
	var result scriptResult
	if err := t.call(ctx, "Runtime.evaluate", params{"expression": expression, "returnByValue": true}, &result); err != nil {
		return err
	}
	return result.decode(into)
}

// run calls a script's function with the node and the arguments.
func (t *tab) run(ctx context.Context, script string, n *outline.Node, into any, args ...any) error {
	var resolved struct{ Object struct{ ObjectID string } }
	if err := t.call(ctx, "DOM.resolveNode", params{"backendNodeId": n.DOM}, &resolved); err != nil {
		return fmt.Errorf("it has left the page: %w", err)
	}
	arguments := []params{{"objectId": resolved.Object.ObjectID}}
	for _, arg := range args {
		arguments = append(arguments, params{"value": arg})
	}
	var result scriptResult
	if err := t.call(ctx, "Runtime.callFunctionOn", params{
		"objectId": resolved.Object.ObjectID, "functionDeclaration": script, "arguments": arguments, "returnByValue": true, "userGesture": true,
	}, &result); err != nil {
		return err
	}
	return result.decode(into)
}

// read brings the outline up to date. lastNumber is the highest number that any tab has given.
func (t *tab) read(ctx context.Context, lastNumber *int) error {
	var frames struct {
		FrameTree struct{ Frame struct{ LoaderID string } }
	}
	source := outline.Source{Trees: map[string][]outline.AXNode{}, Redact: t.gate.secrets.redact}
	if err := errors.Join(
		t.call(ctx, "Page.getFrameTree", nil, &frames),
		t.call(ctx, "DOMSnapshot.captureSnapshot", params{"computedStyles": outline.Styles}, &source.Snapshot),
	); err != nil {
		return err
	}
	for i, frame := range source.Snapshot.Frames() {
		var tree struct{ Nodes []outline.AXNode }
		// An inner frame may have gone since the snapshot.
		if err := t.call(ctx, "Accessibility.getFullAXTree", params{"frameId": frame}, &tree); err != nil && i == 0 {
			return err
		}
		source.Trees[frame] = tree.Nodes
	}
	if document := frames.FrameTree.Frame.LoaderID; document != t.document || t.numbers == nil {
		t.document, t.numbers = document, map[string]int{}
	}
	t.outline = outline.Build(source)
	sharing := map[int64]int{} // text that a style sheet adds has no DOM node of its own
	for _, n := range t.outline.All() {
		key := fmt.Sprint(n.DOM, sharing[n.DOM])
		sharing[n.DOM]++
		if t.numbers[key] == 0 {
			*lastNumber++
			t.numbers[key] = *lastNumber
		}
		n.Number = t.numbers[key]
	}
	return nil
}
