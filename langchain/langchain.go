// Package langchain connects restgpt and langchaingo: any of langchaingo's models can drive an agent,
// and an agent can be one tool of a langchaingo agent.
package langchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/tools"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/llm"
)

// Model adapts a langchaingo model. The options go with every call.
// langchaingo has no reply schema for a single call, so the schema goes in the prompt.
func Model(model llms.Model, options ...llms.CallOption) llm.Model {
	return llm.Func(func(ctx context.Context, request *llm.Request) (*llm.Response, error) {
		system := request.System
		if len(request.Schema) > 0 {
			system += "\n\nReply with one JSON object of this schema: " + string(request.Schema)
		}
		messages := []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeSystem, system)}
		for _, message := range request.Messages {
			role := llms.ChatMessageTypeHuman
			if message.Role == llm.Assistant {
				role = llms.ChatMessageTypeAI
			}
			messages = append(messages, llms.TextParts(role, message.Text))
		}
		reply, err := model.GenerateContent(ctx, messages, options...)
		switch {
		case err != nil && ctx.Err() != nil:
			return nil, ctx.Err() // langchaingo's errors do not wrap it
		case err != nil:
			return nil, err
		case reply == nil || len(reply.Choices) == 0:
			return nil, errors.New("the langchaingo model returned no choice")
		}
		return response(reply.Choices), nil
	})
}

// response reads the first choice that has text. Some providers put their thinking in a choice of its own, and each choice repeats the usage.
func response(choices []*llms.ContentChoice) *llm.Response {
	choice := choices[0]
	for _, next := range choices {
		if choice.Content == "" {
			choice = next
		}
	}
	count := func(keys ...string) (found int) {
		for _, key := range keys {
			switch n := choice.GenerationInfo[key].(type) {
			case int:
				found = max(found, n)
			case int32:
				found = max(found, int(n))
			}
		}
		return found
	}
	out := &llm.Response{Text: choice.Content, Usage: llm.Usage{
		PromptTokens:     count("PromptTokens", "InputTokens"),
		CompletionTokens: count("CompletionTokens", "OutputTokens"),
		CachedTokens:     count("PromptCachedTokens", "CacheReadInputTokens", "CachedTokens"),
	}}
	switch strings.ToLower(choice.StopReason) {
	case "length", "max_tokens":
		out.Stop = llm.CutOff
	case "refusal", "content_filter":
		out.Stop = llm.Refused
	}
	return out
}

// ToolOptions describe a tool to the agent that uses it.
type ToolOptions struct {
	// Name is "rest_api" by default.
	Name string
	// Description by default says what the agent's APIs hold.
	Description string
}

// Tool makes the agent a tool that takes a plain-language request. Writes go to the agent's own approver.
// A request that cannot be met is an observation; a run that breaks off is an error.
func Tool(agent *restgpt.Agent, opts *ToolOptions) tools.Tool {
	opts = cmp.Or(opts, new(ToolOptions))
	return &tool{
		agent: agent, name: cmp.Or(opts.Name, "rest_api"),
		description: cmp.Or(opts.Description, "Fulfils a plain-language request that stands on its own. "+strings.ReplaceAll(catalog.Overview(agent.APIs()), "\n", ". ")),
	}
}

type tool struct {
	agent             *restgpt.Agent
	name, description string
}

func (t *tool) Name() string        { return t.name }
func (t *tool) Description() string { return t.description }

func (t *tool) Call(ctx context.Context, request string) (string, error) {
	run, err := t.agent.Run(ctx, request, nil)
	if changes := len(run.Changes()); err != nil && changes > 0 {
		err = fmt.Errorf("%w (after %d writes)", err, changes)
	}
	return run.String(), err
}
