package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
)

// ErrNoBrowser says that no Chromium or Chrome is installed.
var ErrNoBrowser = errors.New("a site needs Chromium or Chrome, and neither is on PATH: install one, as with 'apt install chromium' or 'brew install --cask google-chrome'")

func findProgram(given string) (string, error) {
	if given != "" {
		return exec.LookPath(given)
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNoBrowser
}

// A chromium is a running browser.
type chromium struct {
	// root is the library's context for the browser. It ends when the browser does.
	root    context.Context
	browser *chromedp.Browser
	stop    func()
	gate    *gate
	tabs    []*tab
	current *tab
	// visited is false until a page has been opened.
	visited bool
}

func launchOptions(program string, r rules) []chromedp.ExecAllocatorOption {
	opts := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(program),
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("host-resolver-rules", r.resolverRules()),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-features", strings.Join([]string{
			// These would send requests that pass no gate.
			"Reporting", "NetworkErrorLogging", "Prerender2", "AutofillServerCommunication", "OptimizationHints", "MediaRouter",
			"NetworkTimeServiceQuerying", "Translate", "DnsOverHttps", "WebRtcHideLocalIpsWithMdns",
			// A page that answers a write has no address of its own, and would be kept from a local site.
			"LocalNetworkAccessChecks",
			// Each tab must be one process with one live document, for one tree to hold all its frames.
			"BackForwardCache", "IsolateSandboxedIframes",
		}, ",")),
	)
	for _, name := range []string{
		"disable-site-isolation-trials", "no-proxy-server", "disable-component-update", "disable-domain-reliability",
		"disable-component-extensions-with-background-pages", "disable-field-trial-config", "no-pings", "disable-quic",
		"disable-gpu", "disable-smooth-scrolling", "force-prefers-reduced-motion", "deny-permission-prompts",
	} {
		opts = append(opts, chromedp.Flag(name, true))
	}
	return opts
}

// launch starts a browser whose every request waits at the gate. ctx bounds only the start.
func launch(ctx context.Context, program string, g *gate, cookies []cookie) (_ *chromium, err error) {
	allocator, release := chromedp.NewExecAllocator(context.Background(), launchOptions(program, g.rules)...)
	root, _ := chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	c := &chromium{root: root, gate: g, stop: release}
	defer context.AfterFunc(ctx, release)()
	defer func() {
		if err != nil {
			c.stop()
			err = fmt.Errorf("starting %s: %w", program, err)
		}
	}()
	if _, err := chromedp.Targets(root); err != nil {
		return nil, err
	}
	c.browser = chromedp.FromContext(root).Browser
	socket := singletonSocket(ctx, c.browser)
	c.stop = func() {
		// A browser that closed in good order would let its pages send their last requests, with no gate.
		_ = c.browser.Process().Kill() // it may have ended already
		release()
		if socket != "" { // a killed browser leaves these behind, outside its profile
			folder := filepath.Dir(socket)
			_ = errors.Join(os.Remove(socket), os.Remove(filepath.Join(folder, "SingletonCookie")), os.Remove(folder))
		}
	}
	// On the browser itself, this covers each tab, frame and worker from its first request.
	paused, _ := c.browser.Subscribe("Fetch.requestPaused")
	go g.watch(root, c.browser, paused)
	return c, errors.Join(
		call(ctx, c.browser, "Fetch.enable", nil, nil),
		call(ctx, c.browser, "Browser.setDownloadBehavior", params{"behavior": "deny"}, nil),
		call(ctx, c.browser, "Storage.setCookies", params{"cookies": append([]cookie{}, cookies...)}, nil),
	)
}

// singletonSocket returns the path of the socket by which the browser claims its profile, or "" if it has none.
func singletonSocket(ctx context.Context, browser endpoint) string {
	var started struct{ Arguments []string }
	_ = call(ctx, browser, "Browser.getBrowserCommandLine", nil, &started)
	for _, argument := range started.Arguments {
		if profile, found := strings.CutPrefix(argument, "--user-data-dir="); found {
			socket, _ := os.Readlink(filepath.Join(profile, "SingletonSocket"))
			return socket
		}
	}
	return ""
}

// An endpoint takes commands of the DevTools protocol: the browser, or one tab.
type endpoint interface {
	Call(ctx context.Context, method string, params, result any) error
}

type params = map[string]any

// call decodes into result, if there is one, only the fields that it has, so that it suits any version of the browser.
func call(ctx context.Context, to endpoint, method string, with params, result any) error {
	var raw json.RawMessage
	if err := to.Call(ctx, method, with, &raw); err != nil || result == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

// syncTabs follows the tabs that pages have opened and closed. A new one comes to the front.
func (c *chromium) syncTabs(ctx context.Context) error {
	var listed struct {
		TargetInfos []struct{ TargetID, Type, Title string }
	}
	if err := call(ctx, c.browser, "Target.getTargets", nil, &listed); err != nil {
		return err
	}
	open := map[string]bool{}
	for _, info := range listed.TargetInfos {
		if info.Type != "page" {
			continue
		}
		i := slices.IndexFunc(c.tabs, func(t *tab) bool { return t.id == info.TargetID })
		if i < 0 {
			t, err := attach(ctx, c, info.TargetID)
			if ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				continue // it has closed already
			}
			i, c.tabs, c.current = len(c.tabs), append(c.tabs, t), t
		}
		open[info.TargetID], c.tabs[i].title = true, info.Title
	}
	for _, t := range slices.Clone(c.tabs) {
		if !open[t.id] {
			c.closeTab(t)
		}
	}
	if c.current == nil {
		return c.openTab(ctx)
	}
	return nil
}

func (c *chromium) openTab(ctx context.Context) error {
	var created struct{ TargetID string }
	if err := call(ctx, c.browser, "Target.createTarget", params{"url": "about:blank"}, &created); err != nil {
		return err
	}
	t, err := attach(ctx, c, created.TargetID)
	if err == nil {
		c.tabs, c.current = append(c.tabs, t), t
	}
	return err
}

func (c *chromium) closeTab(t *tab) {
	t.close()
	c.tabs = slices.DeleteFunc(c.tabs, func(other *tab) bool { return other == t })
	if c.current == t {
		c.current = nil
		if len(c.tabs) > 0 {
			c.current = c.tabs[len(c.tabs)-1]
		}
	}
}
