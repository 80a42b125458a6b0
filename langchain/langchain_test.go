package langchain_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tmc/langchaingo/agents"
	"github.com/tmc/langchaingo/chains"
	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/llms/openai"
	"github.com/tmc/langchaingo/tools"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/inprocess"
	"github.com/restgpt-go/restgpt/langchain"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
)

// scripted serves Chat Completions to langchaingo's own client. It plays both our stages and langchaingo's agent.
func scripted() (llms.Model, func()) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		prompt, reply, stop := string(body), "", "stop"
		switch {
		case strings.Contains(prompt, "be new") && strings.Contains(prompt, `"temperature":0`):
			http.Error(w, `{"error":{"message":"temperature is not supported"}}`, http.StatusBadRequest)
			return
		case strings.Contains(prompt, `be new\n\nplease`):
			reply = "new"
		case strings.Contains(prompt, "go on for ever"):
			reply, stop = "and on", "length"
		case strings.Contains(prompt, "Observation: Rex is 9."):
			reply = "Final Answer: He is nine."
		case strings.Contains(prompt, "rest_api: Fulfils"):
			reply = "Action: rest_api\nAction Input: How old is Rex?"
		case strings.Contains(prompt, "$age = 9"):
			reply = `{"action":"answer","text":"Rex is 9."}`
		case strings.Contains(prompt, `\"required\":[\"calls\"`):
			reply = `{"calls":[{"op":"GET /pets","jq":".results[0].age","as":"age"}]}`
		default:
			reply = `{"action":"next","text":"Find Rex"}`
		}
		_ = json.NewEncoder(w).Encode(map[string]any{
			"choices": []any{map[string]any{"finish_reason": stop, "message": map[string]string{"role": "assistant", "content": reply}}},
			"usage":   map[string]int{"prompt_tokens": 11, "completion_tokens": 3},
		})
	}))
	model, err := openai.New(openai.WithBaseURL(server.URL), openai.WithToken("none"))
	if err != nil {
		log.Fatal(err)
	}
	return model, server.Close
}

func shelter() restgpt.API {
	spec, err := openapi.Load(context.Background(), "../testdata/shelter.yaml", nil)
	if err != nil {
		log.Fatal(err)
	}
	return restgpt.API{Spec: spec, HTTPClient: inprocess.Client(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"results":[{"name":"Rex","age":9}]}`)
	}))}
}

func Example() {
	model, stop := scripted()
	defer stop()

	agent, err := restgpt.New(restgpt.Config{Model: langchain.Model(model), APIs: []restgpt.API{shelter()}})
	if err != nil {
		log.Fatal(err)
	}
	outer := agents.NewExecutor(agents.NewOneShotAgent(model, []tools.Tool{langchain.Tool(agent, nil)}))
	answer, err := chains.Run(context.Background(), outer, "What is the age of our dog?")
	fmt.Println(strings.TrimSpace(answer), err)
	// Output: He is nine. <nil>
}

func TestModelReportsUsageAndCutOff(t *testing.T) {
	model, stop := scripted()
	defer stop()
	got, err := langchain.Model(model).Generate(t.Context(), &llm.Request{Messages: []llm.Message{{Role: llm.User, Text: "go on for ever"}}})
	want := llm.Response{Text: "and on", Stop: llm.CutOff, Usage: llm.Usage{PromptTokens: 11, CompletionTokens: 3}}
	if err != nil || *got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestModelThatRejectsATemperature(t *testing.T) {
	model, stop := scripted()
	defer stop()
	request := &llm.Request{Messages: []llm.Message{{Role: llm.User, Text: "be new"}, {Role: llm.User, Text: "please"}}}
	if got, err := langchain.Model(model).Generate(t.Context(), request); err != nil || got.Text != "new" {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := langchain.Model(model, llms.WithTemperature(0)).Generate(t.Context(), request); err == nil {
		t.Error("the user's own temperature was replaced")
	}
}
