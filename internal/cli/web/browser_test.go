package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// A browser is headless Chromium, driven over its debugging pipe. The tests need four commands of that protocol,
// and a client library for it would take longer to compile than the rest of the module.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
}

func openBrowser(t *testing.T, url string) *browser {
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
	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	target := b.send("Target.createTarget", map[string]any{"url": "about:blank"})["targetId"]
	b.session, _ = b.send("Target.attachToTarget", map[string]any{"targetId": target, "flatten": true})["sessionId"].(string)
	b.send("Page.navigate", map[string]any{"url": url})
	b.await(`document.readyState == "complete" && document.activeElement.id == "request"`)
	return b
}

func (b *browser) send(method string, params map[string]any) map[string]any {
	b.t.Helper()
	b.lastID++
	command := map[string]any{"id": b.lastID, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	encoded, _ := json.Marshal(command)
	_, _ = b.commands.Write(append(encoded, 0))
	for {
		line, err := b.replies.ReadBytes(0)
		var reply struct {
			ID            int
			Result, Error map[string]any
		}
		if err != nil || json.Unmarshal(line[:len(line)-1], &reply) != nil || reply.Error != nil {
			b.t.Fatalf("%s: %s %v", method, line, err)
		}
		if reply.ID == b.lastID {
			return reply.Result
		}
	}
}

// await waits until the JavaScript condition holds.
func (b *browser) await(condition string) {
	b.t.Helper()
	result := b.send("Runtime.evaluate", map[string]any{"awaitPromise": true, "expression": fmt.Sprintf(`(async () => {
		for (let tries = 0; !(%s); tries++) {
			if (tries == 3000) throw new Error(document.body.innerText);
			await new Promise((wake) => setTimeout(wake, 20));
		}})()`, condition)})
	if failure := result["exceptionDetails"]; failure != nil {
		b.t.Fatalf("never came true: %s\n%v", condition, failure)
	}
}

func (b *browser) awaitText(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// press types each key that it has a code for, and any other argument as text.
func (b *browser) press(keys ...string) {
	for _, key := range keys {
		code, isKey := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27}[key]
		if !isKey {
			b.send("Input.insertText", map[string]any{"text": key})
			continue
		}
		b.send("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": map[string]string{"Enter": "\r"}[key]})
		b.send("Input.dispatchKeyEvent", map[string]any{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code})
	}
}
