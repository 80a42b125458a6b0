// Package browsertest drives headless Chromium for the tests of the project's own pages.
//
// It speaks the few commands that they need over the debugging pipe, since a client library would take longer to link than they take to run.
package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

// A Browser serves a test and its subtests, one at a time.
type Browser struct {
	commands *os.File
	replies  *bufio.Reader
	lastID   int
}

// Start starts a browser that reaches only 127.0.0.1, or skips the test if there is none.
func Start(t *testing.T) *Browser {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	profile, err := os.MkdirTemp("", "chromium") //nolint:usetesting // a child of the browser may still write to it at the end
	if err != nil {
		t.Fatal(err)
	}
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-pipe", "--user-data-dir=" + profile}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	theirCommands, commands, _ := os.Pipe()
	replies, theirReplies, _ := os.Pipe()
	chromium := exec.CommandContext(t.Context(), program, args...)
	chromium.ExtraFiles = []*os.File{theirCommands, theirReplies}
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		commands.Close()
		_ = chromium.Wait()
		replies.Close()
		os.RemoveAll(profile)
	})
	return &Browser{commands: commands, replies: bufio.NewReader(replies)}
}

// Object is a JSON object of the protocol.
type Object = map[string]any

func (b *Browser) send(session, method string, params Object) (Object, error) {
	b.lastID++
	command := Object{"id": b.lastID, "method": method, "params": params}
	if session != "" {
		command["sessionId"] = session
	}
	encoded, _ := json.Marshal(command)
	_, _ = b.commands.Write(append(encoded, 0))
	for {
		line, err := b.replies.ReadBytes(0)
		var reply struct {
			ID            int
			Result, Error Object
		}
		if err != nil || json.Unmarshal(line[:len(line)-1], &reply) != nil || reply.Error != nil {
			return nil, fmt.Errorf("%s gave %q (%w)", method, line, err)
		}
		if reply.ID == b.lastID {
			return reply.Result, nil
		}
	}
}

// A Tab is one page. It closes with its test.
type Tab struct {
	t       *testing.T
	browser *Browser
	session string
}

// Open opens a URL in a window of the size.
func (b *Browser) Open(t *testing.T, url string, width, height int) *Tab {
	tab := &Tab{t: t, browser: b}
	target := tab.Send("Target.createTarget", Object{"url": "about:blank"})["targetId"]
	t.Cleanup(func() { _, _ = b.send("", "Target.closeTarget", Object{"targetId": target}) })
	tab.session, _ = tab.Send("Target.attachToTarget", Object{"targetId": target, "flatten": true})["sessionId"].(string)
	tab.Send("Emulation.setDeviceMetricsOverride", Object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height})
	tab.Send("Page.navigate", Object{"url": url})
	tab.Await(`location.href != "about:blank" && document.readyState == "complete"`)
	return tab
}

// Send sends a command of the DevTools protocol.
func (tab *Tab) Send(method string, params Object) Object {
	tab.t.Helper()
	result, err := tab.browser.send(tab.session, method, params)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

func (tab *Tab) evaluate(script string) (any, error) {
	reply, err := tab.browser.send(tab.session, "Runtime.evaluate", Object{"expression": script, "replMode": true, "returnByValue": true})
	if failure := reply["exceptionDetails"]; failure != nil {
		err = fmt.Errorf("%v", failure)
	}
	result, _ := reply["result"].(Object)
	return result["value"], err
}

// Run runs JavaScript, which may await, and returns its last value.
func (tab *Tab) Run(script string) any {
	tab.t.Helper()
	value, err := tab.evaluate(script)
	if err != nil {
		tab.t.Fatalf("%s: %v", script, err)
	}
	return value
}

// Await waits until a JavaScript condition holds. Until then it may also throw, or the page may be between documents.
func (tab *Tab) Await(condition string) {
	tab.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(15 * time.Millisecond) {
		holds, err := tab.evaluate("Boolean(" + condition + ")")
		if holds == true {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("never came true: %s (%v)\n%s", condition, err, tab.Run("document.body.innerText"))
		}
	}
}

// AwaitText waits until each text is to be seen.
func (tab *Tab) AwaitText(texts ...string) {
	tab.t.Helper()
	for _, text := range texts {
		tab.Await(fmt.Sprintf(`document.body.innerText.replace(/\s+/g, " ").includes(%q)`, text))
	}
}

// Leave runs JavaScript that goes to another document, and waits until that has loaded.
func (tab *Tab) Leave(script string) {
	tab.t.Helper()
	before := tab.Run("performance.timeOrigin")
	tab.Run("setTimeout(() => {" + script + "})")
	tab.Await(fmt.Sprintf(`performance.timeOrigin != %v && document.readyState == "complete"`, before))
}

// Press types each key that it has a code for, and any other argument as text.
func (tab *Tab) Press(keys ...string) {
	for _, key := range keys {
		code, isKey := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27}[key]
		if !isKey {
			tab.Send("Input.insertText", Object{"text": key})
			continue
		}
		tab.Send("Input.dispatchKeyEvent", Object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": map[string]string{"Enter": "\r"}[key]})
		tab.Send("Input.dispatchKeyEvent", Object{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code})
	}
}

// A Point is a place in the window.
type Point struct{ X, Y any }

// Find waits for a control whose text starts with the label, and brings the last such into sight.
func (tab *Tab) Find(label string) Point {
	tab.t.Helper()
	tab.Await(fmt.Sprintf(`window.found = [...document.querySelectorAll("button, summary, a")].filter((control) => control.checkVisibility())
		.sort((a, b) => (a.innerText == %[1]q) - (b.innerText == %[1]q)).findLast((control) => control.innerText.startsWith(%[1]q))`, label))
	box, _ := tab.Run(`found.scrollIntoView({block: "nearest"}); (({x, y, width, height}) => ({x: x + width / 2, y: y + height / 2}))(found.getBoundingClientRect())`).(Object)
	return Point{box["x"], box["y"]}
}

// Mouse sends "mousePressed" or "mouseReleased". The count is 2 in the second half of a double-click.
func (tab *Tab) Mouse(kind string, at Point, count int) {
	tab.Send("Input.dispatchMouseEvent", Object{"type": kind, "x": at.X, "y": at.Y, "button": "left", "clickCount": count})
}

// ClickAt presses and releases the mouse's button.
func (tab *Tab) ClickAt(at Point, count int) {
	tab.Mouse("mousePressed", at, count)
	tab.Mouse("mouseReleased", at, count)
}

// Click clicks what [Tab.Find] finds.
func (tab *Tab) Click(label string) {
	tab.t.Helper()
	tab.ClickAt(tab.Find(label), 1)
}
