package browser

import (
	"sync"
	"time"
)

// A clock times an action. It stands still while a write waits, so that a person can take their time.
type clock struct {
	limit time.Duration
	alarm *time.Timer

	mu     sync.Mutex
	pauses int
	// paused is how long it has stood still in all.
	paused time.Duration
}

// pause stops the clock until resume is called, which also gives the action its full time again.
func (c *clock) pause() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pauses++
	c.alarm.Stop()
	began := time.Now()
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.paused += time.Since(began)
		if c.pauses--; c.pauses == 0 {
			c.alarm.Reset(c.limit)
		}
	}
}

// rewind gives the action its full time again.
func (c *clock) rewind() { c.pause()() }

func (c *clock) stood() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.paused
}
