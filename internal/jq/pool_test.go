package jq

import (
	"runtime"
	"testing"
	"time"
)

func TestChildIsKilledInsideABuiltIn(t *testing.T) {
	wantError(t, Runner{Isolate: true, Timeout: 200 * time.Millisecond}, "reduce range(60) as $i (0; [., .]) | . == .", "time limit")
}

func TestChildMemoryIsBounded(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the bound is hard on Linux only")
	}
	r := Runner{Isolate: true, MaxMemory: 64 << 20, Timeout: time.Minute}
	for _, program := range []string{`"x" * 1e9 | length`, `"x" | until(false; . + .)`, "def f: 1 + f; f"} {
		wantError(t, r, program, "memory limit of 64 MiB")
	}
}

// warmChild runs a program under a limit that no other test uses, and returns the child that is left.
func warmChild(t *testing.T, maxMemory int64) *child {
	t.Helper()
	if _, err := (Runner{Isolate: true, MaxMemory: maxMemory}).Run(t.Context(), ".", nil, nil); err != nil {
		t.Fatal(err)
	}
	c := takeIdle(maxMemory)
	if c == nil {
		t.Fatal("no child was kept")
	}
	return c
}

func TestWarmChildIsReused(t *testing.T) {
	first := warmChild(t, DefaultMaxMemory+1)
	first.release()
	second := warmChild(t, DefaultMaxMemory+1)
	defer second.stop()
	if first != second {
		t.Error("a second child was started")
	}
}

func TestChildThatDiedWhileIdleIsReplaced(t *testing.T) {
	dead := warmChild(t, DefaultMaxMemory+2)
	dead.stop()
	dead.release()
	warmChild(t, DefaultMaxMemory+2).stop()
}

func TestBusyChildEndsWithItsParent(t *testing.T) {
	c := warmChild(t, DefaultMaxMemory+3)
	if err := c.send(job{Program: "until(false; .)", Cases: 1, Timeout: time.Hour}, []Case{{}}); err != nil {
		t.Fatal(err)
	}
	c.in.Close() // as the parent's death would
	if err := c.cmd.Wait(); !c.cmd.ProcessState.Exited() {
		t.Errorf("the child did not exit by itself: %v", err)
	}
}

func TestWaitingForAChildIsNotTimed(t *testing.T) {
	for range maxChildren {
		busy <- struct{}{}
	}
	const limit = 500 * time.Millisecond
	done := make(chan error, 1)
	go func() {
		_, err := Runner{Isolate: true, Timeout: limit}.Run(t.Context(), ".", nil, nil)
		done <- err
	}()
	time.Sleep(limit + limit/5)
	if len(done) > 0 {
		t.Error("the program did not wait for a free child")
	}
	for range maxChildren {
		<-busy
	}
	if err := <-done; err != nil {
		t.Error(err)
	}
}
