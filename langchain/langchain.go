// Package langchain connects restgpt and langchaingo: any of langchaingo's models can drive an agent,
// and an agent can be one tool of a langchaingo agent.
package langchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tmc/langchaingo/llms"
	"github.com/tmc/langchaingo/tools"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/llm"
)

// Model adapts a langchaingo model. The options go with every call.
// langchaingo has no reply schema for a single call, so the schema goes at the end of the prompt.
// To have prompts fit a small context, wrap the result with [llm.WithContextSize].
func Model(model llms.Model, options ...llms.CallOption) llm.Model {
	// langchaingo's clients send a temperature of 0 where none is set, and cannot leave it out.
	// Some models take only their default, which is 1.
	var rejectsZero atomic.Bool
	withDefaultTemperature := append([]llms.CallOption{llms.WithTemperature(1)}, options...)
	generate := func(ctx context.Context, messages []llms.MessageContent) (*llms.ContentResponse, error) {
		if !rejectsZero.Load() {
			reply, err := model.GenerateContent(ctx, messages, options...)
			if err == nil || !strings.Contains(err.Error(), "temperature") {
				return reply, err
			}
			rejectsZero.Store(true)
		}
		return model.GenerateContent(ctx, messages, withDefaultTemperature...)
	}
	return llm.Func(func(ctx context.Context, request *llm.Request) (*llm.Response, error) {
		reply, err := generate(ctx, messages(request))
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

// messages joins the turns of one role in a row, since some models insist that the roles alternate.
func messages(request *llm.Request) []llms.MessageContent {
	turns := request.Messages
	if len(request.Schema) > 0 {
		turns = append(slices.Clip(turns), llm.Message{Role: llm.User, Text: "Reply with one JSON object of this schema: " + string(request.Schema)})
	}
	all := []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeSystem, request.System)}
	var texts []string
	for i, turn := range turns {
		if texts = append(texts, turn.Text); i+1 < len(turns) && turns[i+1].Role == turn.Role {
			continue
		}
		role := llms.ChatMessageTypeHuman
		if turn.Role == llm.Assistant {
			role = llms.ChatMessageTypeAI
		}
		all, texts = append(all, llms.TextParts(role, strings.Join(texts, "\n\n"))), nil
	}
	return all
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
