package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// interrupts turns signals into cancelled contexts, so that a run can still say what it changed.
type interrupts struct {
	caught atomic.Pointer[context.CancelFunc]
}

// watch returns a context that a signal cancels. A second Ctrl-C or SIGTERM ends the process at once.
func (i *interrupts) watch(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	// These never end the process. A closing terminal hangs up twice. A closed pipe becomes an error of
	// the write that met it, and cannot cancel the run, since a dropped connection gives the same signal.
	hangups, pipes := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(pipes, syscall.SIGPIPE)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(hangups, syscall.SIGHUP)
	}
	go func() {
		defer signal.Stop(signals)
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-hangups:
				cancel()
			case received := <-signals:
				if caught := i.caught.Swap(nil); caught != nil && received == os.Interrupt {
					(*caught)()
				} else {
					cancel()
				}
			}
		}
	}()
	return ctx, func() {
		cancel()
		signal.Stop(hangups)
		signal.Stop(pipes)
	}
}

// catch has the next Ctrl-C cancel only the context that it returns, until release is called.
func (i *interrupts) catch(parent context.Context) (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(parent)
	i.caught.Store(&cancel)
	return ctx, func() {
		i.caught.Store(nil)
		cancel()
	}
}
