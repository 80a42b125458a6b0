//go:build unix

package cli

import (
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A terminal is the command running on a pseudo-terminal, with the pet shop and a scripted model.
type terminal struct {
	*testing.T
	dir    string
	cmd    *exec.Cmd
	pty    *os.File
	screen string
	seen   int
}

const (
	planRemoval = `{"action":"next","text":"Remove Rex"}`
	findAndDrop = `{"calls":[{"op":"GET /pets","jq":".[0]","as":"pet"},{"op":"DELETE /pets/{id}","args":"{id: $pet.id}","as":"gone"}]}`
	answerDone  = `{"action":"answer","text":"Rex is gone."}`
)

func openTerminal(t *testing.T, env, replies []string, args ...string) *terminal {
	t.Parallel()
	term := &terminal{T: t, dir: t.TempDir()}
	pets, model := httptest.NewServer(servePets(term.dir)), httptest.NewServer(serveModel(term.dir))
	t.Cleanup(pets.Close)
	t.Cleanup(model.Close)
	appendLine(filepath.Join(term.dir, "replies"), strings.Join(replies, "\n"))
	term.cmd = exec.CommandContext(t.Context(), "restgpt", append(args, "--spec", pets.URL+"/openapi.yaml", "--model", "openai:m", "--model-url", model.URL+"/v1")...)
	term.cmd.Dir, term.cmd.Env = term.dir, append([]string{"TERM=xterm", "HOME=" + term.dir}, env...)
	var err error
	if term.pty, err = pty.StartWithSize(term.cmd, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		t.Skip("there is no pseudo-terminal here:", err)
	}
	stuck := time.AfterFunc(time.Minute, func() { _ = term.cmd.Process.Kill() })
	t.Cleanup(func() {
		stuck.Stop()
		term.pty.Close()
	})
	return term
}

// expect waits for the text, and then types the keys.
func (t *terminal) expect(text, keys string) {
	t.Helper()
	for !strings.Contains(t.screen[t.seen:], text) {
		chunk := make([]byte, 4096)
		n, err := t.pty.Read(chunk)
		if t.screen += string(chunk[:n]); err != nil {
			t.Fatalf("never saw %q in:\n%s", text, t.screen)
		}
	}
	t.seen += strings.Index(t.screen[t.seen:], text) + len(text)
	if keys != "" {
		fmt.Fprint(t.pty, keys)
	}
}

func (t *terminal) exits(status, writes int) {
	t.Helper()
	_ = t.cmd.Wait() // its status is checked below
	requests, _ := os.ReadFile(filepath.Join(t.dir, "requests"))
	if got, sent := t.cmd.ProcessState.ExitCode(), strings.Count(string(requests), "DELETE"); got != status || sent != writes {
		t.Errorf("exit %d after %d writes, want %d after %d:\n%s", got, sent, status, writes, t.screen)
	}
}

func TestApprovalOnATerminal(t *testing.T) {
	term := openTerminal(t, nil, []string{planRemoval, findAndDrop, answerDone}, "ask", "remove Rex")
	term.expect(`- "Rex"`, "")
	term.expect("Send it?", "y\r")
	term.expect("\x1b[1mChanges made", "")
	term.expect("Rex is gone.", "")
	term.exits(exitDone, 1)
}

func TestCtrlCAtApprovalWithNoColour(t *testing.T) {
	term := openTerminal(t, []string{"NO_COLOR=1"}, []string{planRemoval, findAndDrop}, "ask", "remove Rex")
	term.expect("Send it?", "\x03")
	term.expect("No changes were made.", "")
	term.exits(exitInterrupted, 0)
	if strings.Contains(term.screen, "\x1b") {
		t.Errorf("escape codes despite NO_COLOR: %q", term.screen)
	}
}

func TestChatGoesOnAfterCtrlCAndRecallsTheLine(t *testing.T) {
	question := `{"action":"ask","text":"Which Rex?"}`
	term := openTerminal(t, nil, []string{planRemoval, findAndDrop, question, planRemoval, findAndDrop, answerDone}, "chat")
	term.expect("> ", "remove Rex\r")
	term.expect("Send it?", "\x03")
	term.expect("Stopped.", "")
	term.expect("> ", "\x1b[A\r")
	term.expect("remove Rex", "")
	term.expect("Which Rex?", "")
	term.expect("> ", "the dog\r")
	term.expect("Send it?", "y\r")
	term.expect("Rex is gone.", "")
	term.expect("> ", "\x04")
	term.exits(exitDone, 1)
}
