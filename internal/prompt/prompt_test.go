package prompt

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"text/template"

	"github.com/restgpt-go/restgpt/llm"
)

type colour struct{ Name string }

func askColour(ctx context.Context, responses ...llm.Response) (got *colour, asked []*llm.Request, err error) {
	model := llm.Func(func(_ context.Context, request *llm.Request) (*llm.Response, error) {
		asked = append(asked, request)
		return &responses[min(len(asked), len(responses))-1], nil
	})
	prompt := Question{Stage: "painter", Template: template.Must(template.New("").Parse(`{{define "system"}}s{{end}}{{define "user"}}u{{end}}`))}
	got, err = Ask(ctx, model, prompt, func(c *colour) error {
		if c.Name == "" {
			return errors.New("name is empty")
		}
		return nil
	})
	return got, asked, err
}

func TestAskFindsTheObject(t *testing.T) {
	for _, text := range []string{
		`{"name":"red"}`,
		"```json\n{\"NAME\": \"red\"}\n```",
		`With {braces} and {} first: {"name":"red"} and {"name":"blue"}`,
		`<think>perhaps {"name":"blue"}</think>{"name":"red"}`,
		`{"reply": {"name":"red"}`,
	} {
		if got, asked, err := askColour(t.Context(), llm.Response{Text: text}); err != nil || got.Name != "red" || len(asked) != 1 {
			t.Errorf("%s gave %v, %v in %d calls", text, got, err, len(asked))
		}
	}
}

func TestAskShowsTheModelItsSlip(t *testing.T) {
	got, asked, err := askColour(t.Context(), llm.Response{Text: `{"name":"r"}`, Stop: llm.CutOff}, llm.Response{Text: `{}`}, llm.Response{Text: `{"name":"red"}`})
	if err != nil || got.Name != "red" {
		t.Fatal(got, err)
	}
	for i, want := range []string{"cut off", "name is empty"} {
		if messages := asked[i+1].Messages; len(messages) != 3 || !strings.Contains(messages[2].Text, want) {
			t.Errorf("try %d was %v, want only the last slip: %s", i+2, messages, want)
		}
	}
	if _, asked, err := askColour(t.Context(), llm.Response{Text: "la la"}); !errors.Is(err, ErrUnusable) || len(asked) != tries {
		t.Errorf("nonsense gave %v after %d calls", err, len(asked))
	}
}

func TestExpression(t *testing.T) {
	for sent, want := range map[string]Expression{
		`"{id:$pet.id}"`:       `{id:$pet.id}`,
		`{"id":"$pets[0].id"}`: `{"id":$pets[0].id}`,
		`{"price":"$5"}`:       `{"price":"$5"}`,
		"\"`.name`\"":          `.name`,
		`null`:                 ``,
	} {
		var got Expression
		if err := json.Unmarshal([]byte(sent), &got); err != nil || got != want {
			t.Errorf("%s gave %s, %v; want %s", sent, got, err, want)
		}
	}
}
