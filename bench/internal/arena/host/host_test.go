//go:build unix

package host

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func newDir(t *testing.T) Dir {
	t.Helper()
	dir, err := NewDir("test")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := dir.Remove(); err != nil {
			t.Error(err)
		}
	})
	return dir
}

func TestMissingProgramSaysHowToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := Find("brew it", "teapot", "kettle")
	if !errors.Is(err, ErrMissing) || err.Error() != "teapot is not on PATH: brew it" {
		t.Errorf("got %v", err)
	}
}

func TestProgramsGetNeitherRootNorSecrets(t *testing.T) {
	t.Setenv("SOME_TOKEN", "secret")
	t.Setenv("TMPDIR", t.TempDir()) // under root, only root can enter it
	dir := newDir(t)
	if err := dir.Write("note", []byte("hello ")); err != nil {
		t.Fatal(err)
	}
	got, err := dir.Run(t.Context(), nil, "/bin/sh", "-c", `echo "$SOME_TOKEN$(id -u)" >>"$HOME/note"; cat note`)
	want := os.Geteuid()
	if want == 0 {
		want = nobody
	}
	if err != nil || got != "hello "+strconv.Itoa(want) {
		t.Errorf("got %q, %v; want the user %d", got, err, want)
	}
}

func TestServerThatFailsShowsItsLog(t *testing.T) {
	never := func(context.Context, string) bool { return false }
	_, err := newDir(t).Serve(t.Context(), never, "/bin/sh", "-c", "echo no such table; exit 3")
	if err == nil || !strings.Contains(err.Error(), "exit status 3\nno such table") {
		t.Errorf("got %v", err)
	}
}

func TestServerIsAlwaysStopped(t *testing.T) {
	for _, how := range []string{"stopped", "cancelled", "cancelled while starting"} {
		t.Run(how, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var pid int
			server, err := newDir(t).Serve(ctx, func(_ context.Context, log string) bool {
				if pid, _ = strconv.Atoi(strings.TrimSpace(log)); pid != 0 && how == "cancelled while starting" {
					cancel()
					return false
				}
				return pid != 0
			}, "/bin/sh", "-c", "echo $$; exec sleep 600")
			if !errors.Is(err, ctx.Err()) {
				t.Fatalf("got %v, want %v", err, ctx.Err())
			}
			switch how {
			case "stopped":
				server.Stop()
			case "cancelled":
				cancel()
				<-server.ended
			}
			if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
				t.Errorf("the process is still there: %v", err)
			}
		})
	}
}

func TestStopWaitsForChildrenInOtherGroups(t *testing.T) {
	bash, err := Find("the test needs its job control", "bash")
	if err != nil {
		t.Skip(err)
	}
	dir := newDir(t)
	started := func(_ context.Context, log string) bool { return strings.Contains(log, "started") }
	server, err := dir.Serve(t.Context(), started, bash, "-c", "set -m; (echo started; sleep 0.3; touch late) & exec sleep 600")
	if err != nil {
		t.Fatal(err)
	}
	server.Stop()
	if _, err := os.Stat(dir.Join("late")); err != nil {
		t.Errorf("Stop returned while a child was still at work: %v", err)
	}
}
