package mcp

import (
	"encoding/json"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt/recipe"
)

func TestRecipesAndListsOfCallsAreTools(t *testing.T) {
	saved, err := recipe.Parse([]byte(`{version: 2, request: "name pet {id}", inputs: {id: {type: integer}},
  steps: [{call: {operation: "GET /pets/{id}", args: "{id: $id}", program: .name}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	saved.Name = "pet name"
	const find = `{"operation": "GET /pets/{id}", "args": {"id": 9007199254740993}, "name": "pet"}`
	for _, test := range []struct{ tool, arguments, want, requests string }{
		{"recipe_pet_name", `{"id": 9007199254740993}`, `"Rex"`, "GET /pets/9007199254740993"},
		{"recipe_pet_name", `{"id": "Rex"}`, "id cannot be", ""},
		{"ask", `{"request": "Name pet 7."}`, `"Rex"`, "GET /pets/7"},
		{"run_calls", `{"calls": [` + find + `, {"operation": "GET /pets/{id}", "args": "{id: $pet.id}"}], "result": "$pet.name"}`, `"Rex"`, "GET /pets/9007199254740993, GET /pets/7"},
		{"run_calls", `{"calls": [` + find + `, {"operation": "POST /bell"}]}`, "refused", "GET /pets/9007199254740993"},
		{"run_calls", `{"calls": [` + find + `, {"program": "$pets"}]}`, "step 2, program", ""},
	} {
		r := newRig(t)
		r.recipes = &recipe.Book{}
		r.recipes.Add(saved)
		result, err := r.connect(t, nil).CallTool(t.Context(), &sdk.CallToolParams{Name: test.tool, Arguments: json.RawMessage(test.arguments)})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Content[0].(*sdk.TextContent).Text; !strings.Contains(got, test.want) || r.seen() != test.requests {
			t.Errorf("%s %s: got %s after %q", test.tool, test.arguments, got, r.seen())
		}
	}
}
