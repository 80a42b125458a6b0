package restgpt_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/restgpt-go/restgpt"

// layers lists the public packages and the front ends from the top down. A package may depend only on lower layers.
var layers = [][]string{
	{"cmd", "examples"},
	{"internal/cli"},
	{"internal/cli/mcp", "internal/cli/web"},
	{"bench", "langchain"},
	{"config", "console", "recipe"},
	{"", "builtin"},
	{"executor"},
	{"planner", "selector", "caller", "parser"},
	{"llm/provider", "sandbox"},
	{"trace"},
	{"plan"},
	{"openapi", "llm"},
}

// placeOf returns the layer of a package and the entry that it falls under, or -1 for a helper or an outside package.
func placeOf(path string) (layer int, entry string) {
	if path != module && !strings.HasPrefix(path, module+"/") {
		return -1, ""
	}
	name := strings.TrimPrefix(strings.TrimPrefix(path, module), "/")
	for i, entries := range layers {
		for _, entry := range entries {
			if name == entry || strings.HasPrefix(name, entry+"/") {
				return i, entry
			}
		}
	}
	return -1, ""
}

func TestImportsPointDown(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports ","}}, {{join .Deps " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		path, imports, deps := fields[0], fields[1], fields[2:]
		layer, entry := placeOf(path)
		if layer < 0 && !strings.Contains(path, "/internal/") {
			t.Errorf("%s is public, and has no layer", path)
		}
		if entry == "examples" && strings.Contains(imports, module+"/internal/") {
			t.Errorf("%s imports an internal package, so users could not copy it", path)
		}
		for _, dep := range deps {
			if depLayer, depEntry := placeOf(dep); layer >= 0 && depLayer >= 0 && depLayer <= layer && depEntry != entry {
				t.Errorf("%s depends on %s, which is not below it", path, dep)
			}
			heavy := slices.ContainsFunc([]string{"cobra", "modelcontextprotocol", "langchaingo", "/sandbox/"}, func(word string) bool { return strings.Contains(dep, word) })
			if path == module && heavy || strings.Contains(dep, "langchaingo") && entry != "langchain" && entry != "examples" {
				t.Errorf("%s links %s", path, dep)
			}
		}
	}
}
