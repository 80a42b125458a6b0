// Package forked serves copies of a Python server that is slow to start. It starts and is seeded once, and each copy is a fork of it.
package forked

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"runtime"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/bench/internal/arena/host"
)

//go:embed forked.py
var module []byte

// Serve runs a program that ends by calling serve_copies of forked.py. ctx may interrupt the start, but does not bound its life.
func Serve(ctx context.Context, dir host.Dir, program string, args ...string) (*host.Server, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("this suite forks its server, which Windows cannot do: run it under WSL")
	}
	if err := dir.Write("forked.py", module); err != nil {
		return nil, err
	}
	life, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, interrupt)()
	return dir.Serve(life, func(_ context.Context, log string) bool { return strings.Contains(log, "ready to copy\n") }, program, args...)
}

// A Copy is one server, for one goroutine at a time to reset and read.
type Copy struct {
	// URL is on loopback, and changes with each reset.
	URL string

	dir host.Dir
	// The process lives as long as this connection.
	control net.Conn
	replies *json.Decoder
}

// Start returns a copy of the program that [Serve] runs in dir. It lives until it is closed, or that program is stopped.
func Start(ctx context.Context, dir host.Dir) (*Copy, error) {
	c := &Copy{dir: dir}
	if err := c.Reset(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Reset replaces the process by a fresh copy of the seeded one.
func (c *Copy) Reset(ctx context.Context) (err error) {
	if err := c.Close(); err != nil {
		return err
	}
	if c.control, err = new(net.Dialer).DialContext(ctx, "unix", c.dir.Join("copies.sock")); err != nil {
		return err
	}
	c.replies = json.NewDecoder(c.control)
	var port int
	err = c.receive(ctx, &port)
	c.URL = fmt.Sprintf("http://127.0.0.1:%d", port)
	return err
}

// ReadState decodes the server's whole state.
func (c *Copy) ReadState(ctx context.Context, into any) error {
	if _, err := c.control.Write([]byte("\n")); err != nil {
		return err
	}
	return c.receive(ctx, into)
}

func (c *Copy) receive(ctx context.Context, reply any) error {
	control := c.control
	defer context.AfterFunc(ctx, func() { _ = control.SetDeadline(time.Now()) })() // it fails only once closed
	if err := c.replies.Decode(reply); err != nil {
		return fmt.Errorf("no word from the server: %w", err)
	}
	return nil
}

// Close stops the server.
func (c *Copy) Close() error {
	control := c.control
	if c.control = nil; control == nil {
		return nil
	}
	return control.Close()
}
