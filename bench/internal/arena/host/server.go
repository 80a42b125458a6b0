package host

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"time"
)

// startTimeout is long because many servers may start at once on few cores.
const startTimeout = 3 * time.Minute

// A Server is a running program.
type Server struct {
	cancel context.CancelFunc
	ended  chan struct{}
	err    error
}

// Serve starts a server, and polls ready, with the server's output so far, until it says yes.
// The server is killed when ctx ends.
func (d Dir) Serve(ctx context.Context, ready func(ctx context.Context, log string) bool, program string, args ...string) (*Server, error) {
	logFile, err := os.CreateTemp(string(d), "*.log")
	if err != nil {
		return nil, err
	}
	life, cancel := context.WithCancel(ctx)
	s := &Server{cancel: cancel, ended: make(chan struct{})}
	cmd := d.command(life, program, args)
	cmd.Stdout, cmd.Stderr = logFile, logFile
	go func() {
		// Linux ties the child's life to the thread that started it.
		runtime.LockOSThread()
		defer close(s.ended)
		defer logFile.Close()
		s.err = runToLastChild(cmd)
	}()

	log := func() string {
		text, _ := os.ReadFile(logFile.Name()) // a log that cannot be read is as good as empty
		return string(text)
	}
	starting, stopWaiting := context.WithTimeout(ctx, startTimeout)
	defer stopWaiting()
	for !ready(starting, log()) {
		select {
		case <-time.After(20 * time.Millisecond):
		case <-s.ended:
			cancel()
			return nil, cmp.Or(ctx.Err(), failure(program, cmp.Or(s.err, errors.New("it ended at once")), log()))
		case <-starting.Done():
			s.Stop()
			return nil, cmp.Or(ctx.Err(), failure(program, errors.New("it was not ready after "+startTimeout.String()), log()))
		}
	}
	return s, nil
}

// Stop kills the server, and waits until nothing that it started can touch its folder. A nil Server is stopped already.
func (s *Server) Stop() {
	if s != nil {
		s.cancel()
		<-s.ended
	}
}
