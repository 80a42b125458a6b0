package jq

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/decode"
	"github.com/restgpt-go/restgpt/internal/memory"
)

const (
	idleTime = 30 * time.Second
	// A child keeps its own time. One that is silent for this much longer is beyond that.
	grace = time.Minute
)

// maxChildren bounds both the busy children and the idle ones.
var maxChildren = min(max(runtime.GOMAXPROCS(0), 4), 16)

// busy holds a token for each child at work.
var busy = make(chan struct{}, maxChildren)

// idle holds the warm children.
var idle struct {
	sync.Mutex
	children []*child
}

// A child is a running copy of this program that serves jobs.
type child struct {
	maxMemory int64
	cmd       *exec.Cmd
	in        io.WriteCloser
	out       *bufio.Reader
	isReady   bool
	stderr    bytes.Buffer
	expiry    *time.Timer
}

// runInChild returns the outputs so far, and the error that stopped the rest.
func runInChild(ctx context.Context, j job, cases []Case, maxMemory int64) ([]Output, error) {
	select {
	case busy <- struct{}{}:
		defer func() { <-busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for {
		c := takeIdle(maxMemory)
		warm := c != nil
		if !warm {
			var err error
			if c, err = startChild(maxMemory); err != nil {
				return nil, fmt.Errorf("starting a process for jq: %w", err)
			}
		}
		spare := context.AfterFunc(ctx, c.kill)
		outputs, err := c.ask(j, cases)
		spared := spare()
		if err == nil && spared {
			c.release()
			return outputs, nil
		}
		c.stop()
		switch {
		case !spared:
			return nil, ctx.Err()
		case c.cmd.ProcessState.ExitCode() == exitTooSlow:
			return outputs, j.tooSlow()
		case !warm || len(outputs) > 0 || c.stderr.Len() > 0:
			return outputs, c.causeOfDeath(err)
		}
		// A signal, such as Ctrl-C, ended it while it was idle.
	}
}

func startChild(maxMemory int64) (*child, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	c := &child{maxMemory: maxMemory}
	c.cmd = &exec.Cmd{
		Path: path,
		Args: []string{childName, strconv.FormatInt(maxMemory, 10)},
		// Few threads, since their stacks count against the memory limit.
		Env:    []string{"GOMAXPROCS=2", "GOTRACEBACK=none", "MALLOC_ARENA_MAX=1"},
		Stderr: &c.stderr,
	}
	if zone, ok := os.LookupEnv("TZ"); ok {
		c.cmd.Env = append(c.cmd.Env, "TZ="+zone)
	}
	if c.in, err = c.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.out = bufio.NewReader(out)
	return c, c.cmd.Start()
}

// ask returns the outputs that the child gave. After an error the child is of no more use.
func (c *child) ask(j job, cases []Case) (outputs []Output, err error) {
	patience := max(j.Timeout, j.Timeout+grace) // the sum can overflow
	watchdog := time.AfterFunc(patience, c.kill)
	defer watchdog.Stop()
	if !c.isReady {
		if _, err := c.out.ReadBytes(ready); err != nil {
			return nil, err
		}
		c.isReady = true
	}
	sent := make(chan error, 1)
	go func() {
		err := c.send(j, cases)
		if err != nil {
			c.kill()
		}
		sent <- err
	}()
	for range cases {
		var line []byte
		if line, err = c.out.ReadBytes('\n'); err != nil {
			break
		}
		values, err := readAnswer(line)
		outputs = append(outputs, Output{values, err})
		watchdog.Reset(patience)
	}
	return outputs, cmp.Or(<-sent, err)
}

func (c *child) send(j job, cases []Case) error {
	buffered := bufio.NewWriterSize(c.in, 64<<10)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(j); err != nil {
		return err
	}
	for _, next := range cases {
		if err := encoder.Encode(next); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func readAnswer(line []byte) ([]any, error) {
	if err := memory.Check(decode.Cost("", line)); err != nil {
		return nil, fmt.Errorf("the jq program's output is too large: %w; select less", err)
	}
	var a answer
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&a); err != nil {
		return nil, err
	}
	if a.Error != "" {
		return nil, errors.New(a.Error)
	}
	return a.Outputs, nil
}

func (c *child) kill() { _ = c.cmd.Process.Kill() }

// stop ends the child and reaps it. Neither can fail in a way that matters.
func (c *child) stop() {
	c.kill()
	_ = c.cmd.Wait()
}

// The Go runtime has many ways to die of a refused allocation, a bare fault among them.
var outOfMemory = regexp.MustCompile(`(?i)memory|allocate|stack overflow|stack exceeds|pthread_create|SIGSEGV`)

// causeOfDeath explains a stopped child in one line.
func (c *child) causeOfDeath(err error) error {
	if outOfMemory.Match(c.stderr.Bytes()) {
		return fmt.Errorf("the jq program passed its memory limit of %s; build smaller values", clip.Size(c.maxMemory))
	}
	said, _, _ := bytes.Cut(c.stderr.Bytes(), []byte("\n"))
	if len(said) == 0 {
		said = fmt.Append(nil, err)
	}
	return fmt.Errorf("the jq process stopped (%v): %s", c.cmd.ProcessState, clip.Line(string(said), 200))
}

func takeIdle(maxMemory int64) *child {
	idle.Lock()
	defer idle.Unlock()
	for i, c := range idle.children {
		// A child whose timer has fired is on its way out.
		if c.maxMemory == maxMemory && c.expiry.Stop() {
			idle.children = slices.Delete(idle.children, i, i+1)
			return c
		}
	}
	return nil
}

// release keeps the child warm for a while, in the place of the oldest if need be.
func (c *child) release() {
	idle.Lock()
	defer idle.Unlock()
	if len(idle.children) >= maxChildren {
		idle.children[0].expiry.Stop()
		idle.children[0].stop()
		idle.children = idle.children[1:]
	}
	idle.children = append(idle.children, c)
	c.expiry = time.AfterFunc(idleTime, func() {
		idle.Lock()
		idle.children = slices.DeleteFunc(idle.children, func(other *child) bool { return other == c })
		idle.Unlock()
		c.stop()
	})
}
