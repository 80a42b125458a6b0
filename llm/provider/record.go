package provider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/internal/situation"
	"github.com/restgpt-go/restgpt/llm"
)

const recordingVersion = 1

// A recording is JSON Lines: a heading, then one exchange for each reply.
type heading struct {
	Version     int       `json:"version"`
	Now         time.Time `json:"now"`
	ContextSize int       `json:"context_size,omitempty"`
}

type exchange struct {
	Request  *llm.Request  `json:"request"`
	Response *llm.Response `json:"response"`
	Key      *key          `json:"key,omitempty"`
}

// Record returns a model that asks model, and saves each prompt and reply for [Replay].
// The first call replaces the file, which only its owner can read. There is nothing to close.
func Record(model llm.Model, path string) *Recorder {
	r := &Recorder{model: model, path: path, now: bareZone(time.Now().Truncate(time.Second))}
	r.start = sync.OnceValue(func() error {
		line, err := json.Marshal(heading{Version: recordingVersion, Now: r.now, ContextSize: r.ContextSize()})
		if err == nil {
			err = file.Write(path, append(line, '\n'))
		}
		if err != nil {
			return fmt.Errorf("recording the model: %w", err)
		}
		return nil
	})
	return r
}

// A Recorder is the model that [Record] returns.
type Recorder struct {
	model llm.Model
	path  string
	now   time.Time
	start func() error
	mu    sync.Mutex
}

// Now returns the moment of the recording. Prompts hold the date, so use this as the agent's clock.
func (r *Recorder) Now() time.Time { return r.now }

// ContextSize returns that of the model.
func (r *Recorder) ContextSize() int { return llm.ContextSize(r.model) }

// Generate asks the model, and saves the prompt and the reply.
func (r *Recorder) Generate(ctx context.Context, req *llm.Request) (*llm.Response, error) {
	if err := r.start(); err != nil {
		return nil, err
	}
	resp, err := r.model.Generate(ctx, req)
	if err != nil {
		return nil, err
	}
	if err := r.write(exchange{Request: req, Response: resp, Key: newKey(req.Stage, situation.From(ctx))}); err != nil {
		return nil, err
	}
	return resp, nil
}

func (r *Recorder) write(line exchange) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	out, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		err = errors.Join(encoder.Encode(line), out.Close())
	}
	if err != nil {
		return fmt.Errorf("recording the model: %w", err)
	}
	return nil
}

// bareZone drops the zone's name, which JSON does not keep, so that the time prints the same on any machine.
func bareZone(t time.Time) time.Time {
	if _, offset := t.Zone(); offset != 0 {
		return t.In(time.FixedZone("", offset))
	}
	return t.UTC()
}
