// Package athand finds the models that the user could choose, so that a message can name the exact flag.
// It looks at the environment and the disk. It uses none of them, and sends nothing.
package athand

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const maxOllamaModels = 3

var keys = []struct{ variable, model string }{
	{"ANTHROPIC_API_KEY", "anthropic:claude-sonnet-5-5"},
	{"OPENAI_API_KEY", "openai:gpt-5.6-terra"},
	{"GEMINI_API_KEY", "gemini:gemini-3.8-flash"},
	{"OPENROUTER_API_KEY", "openrouter:openrouter/auto"},
	{"AZURE_OPENAI_API_KEY", "azure:YOUR-DEPLOYMENT"},
}

// programs are run with their own tools off, or with none that writes: a prompt holds text from the API.
var programs = []struct{ name, model string }{
	{"claude", `'cmd:claude -p --strict-mcp-config --tools ""'`},
	{"codex", `'cmd:codex exec --sandbox read-only --skip-git-repo-check -'`},
}

// Advice says in a sentence how to choose a model.
func Advice() string {
	var found []string
	for _, key := range keys {
		if strings.TrimSpace(os.Getenv(key.variable)) != "" {
			found = append(found, "--model "+key.model+" ("+key.variable+" is set)")
		}
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program.name); err == nil {
			found = append(found, "--model "+program.model+" ("+program.name+" is installed)")
		}
	}
	found = append(found, ollamaModels()...)
	if found == nil {
		return "Choose a model with --model or RESTGPT_MODEL: openai:MODEL, anthropic:MODEL, gemini:MODEL, azure:DEPLOYMENT or openrouter:MODEL with a key, or ollama:MODEL or cmd:PROGRAM without one."
	}
	return "Choose a model with " + strings.Join(found, ", or ") + "."
}

func ollamaModels() (found []string) {
	home, _ := os.UserHomeDir()
	store := cmp.Or(os.Getenv("OLLAMA_MODELS"), filepath.Join(home, ".ollama", "models"))
	manifests, _ := filepath.Glob(filepath.Join(store, "manifests", "*", "library", "*", "*"))
	for _, manifest := range manifests {
		if name := filepath.Base(filepath.Dir(manifest)); !strings.Contains(name, "embed") && len(found) < maxOllamaModels {
			found = append(found, "--model ollama:"+name+":"+filepath.Base(manifest)+" (Ollama has it)")
		}
	}
	if _, err := exec.LookPath("ollama"); found == nil && (err == nil || os.Getenv("OLLAMA_HOST") != "") {
		return []string{"--model ollama:MODEL (with a name from `ollama list`)"}
	}
	return found
}
