package athand

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAdviceNamesWhatIsAtHandAndNothingElse(t *testing.T) {
	for _, key := range keys {
		t.Setenv(key.variable, "")
	}
	store := t.TempDir()
	t.Setenv("PATH", "")
	t.Setenv("OLLAMA_HOST", "")
	t.Setenv("OLLAMA_MODELS", store)
	if got := Advice(); !strings.Contains(got, "--model or RESTGPT_MODEL") {
		t.Errorf("with nothing at hand: %s", got)
	}

	t.Setenv("GEMINI_API_KEY", "hush")
	for _, model := range []string{"qwen3/4b", "nomic-embed-text/latest"} {
		if err := os.MkdirAll(filepath.Join(store, "manifests", "host", "library", model), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	const want = "Choose a model with --model gemini:gemini-3.8-flash (GEMINI_API_KEY is set), or --model ollama:qwen3:4b (Ollama has it)."
	if got := Advice(); got != want {
		t.Errorf("got %s", got)
	}
}
