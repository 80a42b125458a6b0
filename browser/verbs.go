package browser

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt/browser/internal/outline"
)

func (a *action) do() error {
	switch a.verb {
	case "page", "find":
		defer a.clock.pause()()
		return a.sleep(time.Duration(a.Wait * float64(time.Second)))
	case "goto":
		return a.navigate(a.URL)
	case "back":
		return a.travel(-1)
	case "forward":
		return a.travel(1)
	case "tabs":
		return a.useTabs()
	case "click":
		return a.on(a.Target, (*outline.Node).IsControl, a.click)
	case "hover":
		return a.on(a.Target, (*outline.Node).IsControl, func(n *outline.Node) error { return a.point(n, false) })
	case "type":
		return a.on(a.Target, (*outline.Node).IsField, func(n *outline.Node) error {
			if err := a.enter(n, []string{a.Text}); err != nil || !a.Enter {
				return err
			}
			return a.press("Enter")
		})
	case "select":
		return a.on(a.Target, (*outline.Node).IsField, func(n *outline.Node) error { return a.choose(n, []string{a.Option}) })
	case "fill":
		return a.fill()
	case "press":
		if a.IsZero() {
			return a.press(a.Key)
		}
		return a.on(a.Target, (*outline.Node).IsControl, func(n *outline.Node) error {
			if err := a.script(n, "focus", false, nil); err != nil {
				return err
			}
			return a.press(a.Key)
		})
	case "scroll":
		return a.on(orPage(a.Target), anyNode, func(n *outline.Node) error { return a.script(n, "scroll", a.Direction, nil) })
	case "rows":
		return a.on(orPage(a.Target), anyNode, a.readRows)
	}
	return fmt.Errorf("there is no action %q", a.verb)
}

func anyNode(*outline.Node) bool { return true }

func orPage(target outline.Target) outline.Target {
	if target.IsZero() {
		return outline.Target{Role: "page", Nth: 1}
	}
	return target
}

// on finds the target on the page as it is now, and acts on it.
func (a *action) on(target outline.Target, preferred func(*outline.Node) bool, act func(*outline.Node) error) error {
	if err := a.read(); err != nil {
		return err
	}
	n, err := a.tab().outline.Find(target, preferred)
	if err != nil {
		return err
	}
	a.began = time.Now()
	if err := act(n); err != nil {
		return fmt.Errorf("%v: %w", n, err)
	}
	return nil
}

func (a *action) script(n *outline.Node, verb string, argument, into any) error {
	return a.tab().run(a.ctx, elementScript, n, into, verb, argument)
}

// navigate opens an address, which may be relative to the current page.
func (a *action) navigate(address string) error {
	base := a.site.home
	var current string
	if a.tab().evaluate(a.ctx, "location.href", &current) == nil {
		if u, err := url.Parse(current); err == nil && a.site.gate.rules.allows(u) {
			base = u
		}
	}
	u, err := base.Parse(strings.TrimSpace(address))
	if err != nil || strings.TrimSpace(address) == "" {
		return fmt.Errorf("%q is not a URL or a path", address)
	}
	if !a.site.gate.rules.allows(u) {
		return fmt.Errorf("%s was not opened: %w, %s://%s", u.Redacted(), ErrOffSite, a.site.home.Scheme, a.site.home.Host)
	}
	var outcome struct {
		ErrorText  string
		IsDownload bool
	}
	if err := a.tab().call(a.ctx, "Page.navigate", params{"url": u.String()}, &outcome); err != nil {
		return err
	}
	switch outcome.ErrorText {
	case "", "net::ERR_HTTP_RESPONSE_CODE_FAILURE": // the page has the status
		a.site.chromium.visited = true
		return nil
	case "net::ERR_ABORTED":
		if outcome.IsDownload {
			return fmt.Errorf("%s is a file, and files are not downloaded", u)
		}
		return fmt.Errorf("%s gave no page to show", u)
	}
	return fmt.Errorf("%s cannot be reached (%s): check the address, and that the site is up", u, outcome.ErrorText)
}

func (a *action) travel(steps int) error {
	var history struct {
		CurrentIndex int
		Entries      []struct {
			ID  int
			URL string
		}
	}
	if err := a.tab().call(a.ctx, "Page.getNavigationHistory", nil, &history); err != nil {
		return err
	}
	to := history.CurrentIndex + steps
	if to < 0 || to >= len(history.Entries) || history.Entries[to].URL == "about:blank" {
		return fmt.Errorf("there is no page to go %s to", a.verb)
	}
	a.revisits.Store(true)
	return a.tab().call(a.ctx, "Page.navigateToHistoryEntry", params{"entryId": history.Entries[to].ID}, nil)
}

func (a *action) useTabs() error {
	c := a.site.chromium
	switch {
	case a.Do == "open":
		if err := c.openTab(a.ctx); err != nil {
			return err
		}
		return a.navigate(a.site.home.String())
	case a.Index == nil && a.Do == "switch":
		return errors.New("give the index of the tab to switch to")
	case a.Index != nil && *a.Index >= len(c.tabs):
		return fmt.Errorf("there is no tab %d: the last is %d", *a.Index, len(c.tabs)-1)
	case a.Do == "switch":
		c.current = c.tabs[*a.Index]
	case len(c.tabs) == 1:
		return errors.New("the only tab cannot be closed")
	case a.Index != nil:
		c.closeTab(c.tabs[*a.Index])
	default:
		c.closeTab(c.current)
	}
	return a.tab().call(a.ctx, "Page.bringToFront", nil, nil)
}
