package mcp

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestPythonClient(t *testing.T) {
	python := os.Getenv("RESTGPT_TEST_PYTHON")
	if python == "" {
		t.Skip("set RESTGPT_TEST_PYTHON to a Python that has the mcp package")
	}
	command := filepath.Join(t.TempDir(), "restgpt")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", command, "../../../cmd/restgpt").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var stderr strings.Builder
	client := exec.CommandContext(t.Context(), python, "testdata/client.py", command, t.TempDir())
	client.Stderr = &stderr
	got, err := client.Output()
	want := `tools: ['ask', 'call', 'run_calls', 'search_operations']
asked: POST
ask: answered
asked: PUT
call: ['PUT /me/player/volume']
volume: 17
unasked: pending
`
	if err != nil || string(got) != want {
		t.Errorf("got\n%s\nwant\n%s\n%v\n%s", got, want, err, &stderr)
	}
}
