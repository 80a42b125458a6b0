package provider

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/llm"
)

// Replay returns a model that answers from a file that [Record] wrote.
//
// Replies are found by their prompt, so runs may come in any order, or at once. A prompt that was recorded several
// times gets its replies in turn. Where a stage's wording has changed since, the reply is found by the request, the step
// and the facts, which must be as recorded. Any other prompt is an error that says what differs.
func Replay(path string) (*Replayer, error) {
	data, err := file.ReadText(path)
	if err != nil {
		return nil, fmt.Errorf("reading the recording: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	var head heading
	if err := decoder.Decode(&head); err != nil || head.Version < 1 || head.Now.IsZero() {
		return nil, fmt.Errorf("%s is not a recording of a model: make one with restgpt ask --record FILE", path)
	}
	if head.Version > recordingVersion {
		return nil, fmt.Errorf("%s is a recording of version %d, and this restgpt reads up to version %d: upgrade restgpt", path, head.Version, recordingVersion)
	}

	r := &Replayer{path: path, now: bareZone(head.Now), contextSize: head.ContextSize, byWording: map[string]*recorded{}}
	for line := 2; ; line++ {
		var next exchange
		err := decoder.Decode(&next)
		if errors.Is(err, io.EOF) {
			return r, nil
		}
		if err != nil || next.Request == nil || next.Response == nil {
			return nil, fmt.Errorf("%s is damaged at line %d: remove that line, or record it again", path, line)
		}
		r.add(next)
	}
}

// A Replayer is the model that [Replay] returns.
type Replayer struct {
	path      string
	now       time.Time
	byWording map[string]*recorded
	inOrder   []*recorded

	contextSize int

	mu    sync.Mutex
	keyed []*keyedReply
}

// recorded is one prompt with all the replies that it got.
type recorded struct {
	request *llm.Request
	replies []llm.Response
	served  atomic.Uint64
}

// Now returns the moment of the recording. Prompts hold the date, so use this as the agent's clock.
func (r *Replayer) Now() time.Time { return r.now }

// ContextSize returns that of the recorded model, so that prompts are made to the same size.
func (r *Replayer) ContextSize() int { return r.contextSize }

func (r *Replayer) add(e exchange) {
	r.addKeyed(e)
	k := wording(e.Request)
	if r.byWording[k] == nil {
		r.byWording[k] = &recorded{request: e.Request}
		r.inOrder = append(r.inOrder, r.byWording[k])
	}
	r.byWording[k].replies = append(r.byWording[k].replies, *e.Response)
}

// Generate returns the recorded reply.
func (r *Replayer) Generate(ctx context.Context, req *llm.Request) (*llm.Response, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	found := r.byWording[wording(req)]
	if s := situation.From(ctx); found == nil && s != nil {
		return r.bySituation(req.Stage, s)
	}
	if found == nil {
		return nil, fmt.Errorf("%s holds no reply to this %s prompt (%s): record it again", r.path, cmp.Or(req.Stage, "model"), r.difference(req))
	}
	reply := found.replies[(found.served.Add(1)-1)%uint64(len(found.replies))]
	return &reply, nil
}

// wording is the same for a request before and after its trip through JSON.
func wording(req *llm.Request) string {
	var schema bytes.Buffer
	_ = json.Compact(&schema, req.Schema) // no schema leaves it empty
	parts := []string{req.Stage, schema.String(), req.System}
	for _, turn := range req.Messages {
		parts = append(parts, string(turn.Role), turn.Text)
	}
	// JSON replaces each byte that is not UTF-8, as the trip through runes does.
	return string([]rune(strings.Join(parts, "\x00")))
}

// difference says where req parts from the recorded prompt that it follows the longest.
func (r *Replayer) difference(req *llm.Request) string {
	const before, shown = 30, 80
	asked := []rune(promptText(req))
	var nearest []rune
	shared := -1
	for _, candidate := range r.inOrder {
		if candidate.request.Stage != req.Stage {
			continue
		}
		text := []rune(promptText(candidate.request))
		n := 0
		for n < len(text) && n < len(asked) && text[n] == asked[n] {
			n++
		}
		if n > shared {
			nearest, shared = text, n
		}
	}
	switch {
	case shared < 0:
		return "none of its kind was recorded"
	case shared == len(asked) && shared == len(nearest):
		return "the reply's schema has changed"
	}
	from := max(0, shared-before)
	return fmt.Sprintf("it has %q where the nearest has %q", clip.Text(string(asked[from:]), shown), clip.Text(string(nearest[from:]), shown))
}
