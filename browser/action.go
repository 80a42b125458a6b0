package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/restgpt-go/restgpt/browser/internal/outline"
)

// A command is an operation of openapi.yaml with its arguments.
type command struct {
	verb string
	outline.Target
	URL, Text, Option, Key, Direction, Do, Answer string
	Enter, Dismiss                                bool
	Index                                         *int
	Wait                                          float64
	Fields                                        []formField
	Submit                                        outline.Target
	FromLine                                      int    `json:"from_line"`
	NextControl                                   string `json:"next_control"`
	StopAfter                                     int    `json:"stop_after"`
}

// An action is a command being carried out.
type action struct {
	command
	site *Site
	// caller is the context that the action was given. ctx also ends when the action runs out of time.
	caller, ctx context.Context
	clock       *clock
	hold        holder
	// began is when the page was last acted on.
	began time.Time
	// revisits is set while going to a page of the history, which may have been the reply to a form.
	revisits atomic.Bool
	// listing is the result of the verb "rows".
	listing *listing

	// The gate's. lastWrite is closed when the latest write is over.
	writes    int
	lastWrite chan struct{}
	refusals  map[string]error
}

// A result is the state in which an action left the browser.
type result struct {
	page    Page
	outline *outline.Node
	listing *listing
	// problem says why the action could not be made, or not all of it.
	problem error
}

var errSlow = errors.New("the page did not respond in time")

// perform carries out a command. An error means that there is no page to show.
func (s *Site) perform(caller context.Context, c command, hold holder) (*result, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-caller.Done():
		return nil, caller.Err()
	}
	if s.life.Err() != nil {
		return nil, errors.New("the site is closed")
	}
	caller, release := context.WithCancel(caller)
	defer release()
	defer context.AfterFunc(s.life, release)()
	if err := s.start(caller); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithCancelCause(caller)
	defer cancel(nil)
	a := &action{command: c, site: s, caller: caller, ctx: ctx, hold: hold, began: time.Now(), lastWrite: make(chan struct{}), refusals: map[string]error{}}
	close(a.lastWrite)
	a.clock = &clock{limit: s.opts.Timeout, alarm: time.AfterFunc(s.opts.Timeout, func() { cancel(errSlow) })}
	defer a.clock.alarm.Stop()
	s.gate.begin(a)
	r, err := a.run()
	s.gate.end(a)
	switch {
	case caller.Err() != nil:
		return nil, caller.Err()
	case ctx.Err() != nil:
		s.interrupt(caller)
		r = &result{problem: fmt.Errorf("%w (%v)", errSlow, s.opts.Timeout)}
	case err != nil && s.chromium.root.Err() != nil:
		return nil, errors.New("the browser ended unexpectedly")
	case err != nil:
		r = &result{problem: fmt.Errorf("the page cannot be read: %w", err)}
	}
	s.gate.report(&r.page)
	return r, nil
}

// start launches the browser, unless it is running.
func (s *Site) start(ctx context.Context) (err error) {
	if s.chromium != nil {
		if s.chromium.root.Err() == nil {
			return nil
		}
		s.chromium.stop()
		s.chromium = nil
		s.gate.note("The browser had ended, and was started again.")
	}
	ctx, cancel := context.WithTimeout(ctx, max(s.opts.Timeout, time.Minute))
	defer cancel()
	c, err := launch(ctx, s.opts.Program, s.gate, s.cookies)
	if err != nil {
		return err
	}
	s.chromium = c
	return c.syncTabs(ctx)
}

// interrupt frees a tab that is stuck on a server or in a script, so that the next action can be made.
func (s *Site) interrupt(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if t := s.chromium.current; t != nil {
		_ = t.call(ctx, "Page.stopLoading", nil, nil) // at worst, the next action fails in the same way
		_ = t.call(ctx, "Runtime.terminateExecution", nil, nil)
	}
}

func (a *action) tab() *tab { return a.site.chromium.current }

func (a *action) run() (*result, error) {
	c := a.site.chromium
	if err := c.syncTabs(a.ctx); err != nil {
		return nil, err
	}
	if !c.visited && a.verb != "goto" {
		if err := a.navigate(a.site.home.String()); err != nil {
			return &result{problem: err}, nil //nolint:nilerr // the browser is well
		}
		if err := a.settle(); err != nil {
			return nil, err
		}
	}
	first, document, before := a.tab(), a.tab().document, a.tab().outline
	r := &result{problem: a.do()}
	r.listing = a.listing
	if err := a.look(); err != nil {
		return nil, err
	}
	if a.tab() != first && a.verb != "tabs" && len(c.tabs) > 1 && !strings.HasPrefix(a.tab().outline.URL, "http") && len(a.tab().outline.Children) == 0 {
		c.closeTab(a.tab()) // it was opened for a request that was blocked
		if err := a.look(); err != nil {
			return nil, err
		}
	}
	t := a.tab()
	r.outline = t.outline
	if err := t.evaluate(a.ctx, `({url: location.href, title: document.title, status: performance.getEntriesByType("navigation")[0]?.responseStatus})`, &r.page); err != nil {
		return nil, err
	}
	redact := a.site.secrets.redact
	r.page.URL, r.page.Title, r.page.Tree = redact(r.page.URL), redact(r.page.Title), strings.Join(t.outline.Lines(), "\n")
	if t == first && t.document == document && before != nil {
		r.page.Changed = firstChanges(outline.Changes(before, t.outline))
	}
	for i, other := range c.tabs {
		line := fmt.Sprintf("%d: %s", i, redact(other.title))
		if other == t {
			line += " (current)"
		}
		if len(c.tabs) > 1 {
			r.page.Tabs = append(r.page.Tabs, line)
		}
	}
	return r, errors.Join(a.site.rememberCookies(a.ctx), a.screenshot())
}

// look reads the page once it has settled, and again if it wrote or moved on meanwhile.
func (a *action) look() (err error) {
	for range 3 {
		if err := a.settle(); err != nil {
			return err
		}
		last := a.site.gate.await(a)
		if err = a.read(); err == nil && a.site.gate.await(a) == last {
			break
		}
	}
	return err
}

func (a *action) read() error { return a.tab().read(a.ctx, &a.site.lastNumber) }

func firstChanges(lines []string) []string {
	const most = 12
	if len(lines) > most {
		return append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return lines
}

func (a *action) screenshot() error {
	if a.site.opts.OnScreenshot == nil {
		return nil
	}
	var shot struct{ Data []byte }
	if err := errors.Join(a.tab().call(a.ctx, "Page.bringToFront", nil, nil), a.tab().call(a.ctx, "Page.captureScreenshot", nil, &shot)); err != nil {
		return err
	}
	defer a.clock.pause()()
	a.site.opts.OnScreenshot(a.caller, shot.Data)
	return nil
}
