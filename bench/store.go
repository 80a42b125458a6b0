package bench

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/judge"
	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// formatVersion is the version of every file that the stages write.
const formatVersion = 1

const (
	metricsFile = "metrics.json"
	reportFile  = "report.json"
)

func dataFile(task *Task) string { return "data/" + fileName(task.ID) + ".json" }

func runFile(task *Task, trial int) string {
	return fmt.Sprintf("runs/%s.%d.json", fileName(task.ID), trial)
}

// fileName keeps an id readable, and apart from every other id on any file system.
func fileName(id string) string {
	const longest = 80
	name := strings.ToLower(url.QueryEscape(id))
	if name == id && len(name) <= longest {
		return name
	}
	return fmt.Sprintf("%.*s-%.8s", longest, name, hash(id))
}

type storedData struct {
	Version  int       `json:"version"`
	Key      string    `json:"key"`
	Task     *Task     `json:"task"`
	Standard *standard `json:"standard"`
}

// A storedRun is a trace with one more field, so that whatever reads traces reads it.
type storedRun struct {
	*trace.Run
	Bench runStamp `json:"bench"`
}

type runStamp struct {
	// Key says whose trial of which task it is, and Versions what else shaped it.
	Key      string            `json:"key"`
	Versions string            `json:"versions"`
	Error    string            `json:"error,omitempty"`
	Now      time.Time         `json:"now"`
	Before   any               `json:"before,omitempty"`
	After    any               `json:"after,omitempty"`
	Saved    map[string]string `json:"saved,omitempty"`
}

func newStoredRun(stamp runStamp, task *Task, a judge.Attempt, err error) *storedRun {
	stamp.Now, stamp.Before, stamp.After, stamp.Saved = a.Now, a.Before, a.After, a.Saved
	if err != nil {
		stamp.Error = err.Error()
	}
	if a.Run == nil {
		a.Run = &trace.Run{Version: trace.Version, Request: task.Request, Status: trace.Failed, Answer: stamp.Error, Calls: []plan.Exchange{}}
	}
	return &storedRun{Run: a.Run, Bench: stamp}
}

func (r *storedRun) attempt() judge.Attempt {
	return judge.Attempt{Run: r.Run, Now: r.Bench.Now, Before: r.Bench.Before, After: r.Bench.After, Saved: r.Bench.Saved}
}

type storedMetrics struct {
	Version int      `json:"version"`
	Key     string   `json:"key"`
	Results []Result `json:"results"`
}

// A store is the folder of a run's files. The empty store keeps nothing.
type store string

// prepare finds out before any work is done that it could not be kept.
func (s store) prepare() error {
	if s == "" {
		return nil
	}
	if err := os.MkdirAll(string(s), 0o700); err != nil {
		return fmt.Errorf("cannot keep the results in %s: %w", s, err)
	}
	return cmp.Or(s.read(metricsFile, new(struct{})), s.read(reportFile, new(struct{})))
}

// read leaves into as it is if the file is missing or damaged, since its work can be done again.
func (s store) read(name string, into any) error {
	if s == "" {
		return nil
	}
	path := filepath.Join(string(s), name)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !json.Valid(data) {
		return nil
	}
	if err == nil {
		err = decodeVersioned(data, into)
	}
	if err != nil {
		return fmt.Errorf("cannot use the results folder: %s: %w", path, err)
	}
	return nil
}

func decodeVersioned(data []byte, into any) error {
	var header struct{ Version int }
	if err := json.Unmarshal(data, &header); err != nil || header.Version < 1 {
		return errors.New("it is not a file that restgpt bench wrote")
	}
	if header.Version > formatVersion {
		return fmt.Errorf("it has version %d, and this restgpt reads version %d: upgrade restgpt", header.Version, formatVersion)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func (s store) write(name string, value any) error {
	if s == "" {
		return nil
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return s.writeBytes(name, data.Bytes())
}

func (s store) writeBytes(name string, data []byte) error {
	return file.Store(filepath.Join(string(s), name), data)
}

func hash(inputs ...any) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(inputs) // all of them are stored as JSON too, which reports any fault
	return fmt.Sprintf("%.16x", sum.Sum(nil))
}
