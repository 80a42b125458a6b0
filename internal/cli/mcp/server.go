// Package mcp serves an agent to hosts that speak the Model Context Protocol.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt/catalog"
	"github.com/restgpt-go/restgpt/journal"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/recipe"
	"github.com/restgpt-go/restgpt/trace"
)

type server struct {
	agent *restgpt.Agent
	apis  []plan.API
	book  *recipe.Book
	// preapproved says that the configuration has an approver of its own, so that nobody need be asked.
	preapproved  bool
	notices      []string
	flights      *flights
	previews     bool
	journals     journal.Dir
	approvalWait time.Duration
}

// Options configure [Serve].
type Options struct {
	Transport sdk.Transport
	Version   string
	// Notices go with every answer. They say that a sandbox or the built-in engine is in use.
	Notices []string
	// Recipes become tools, and ask tries them first. It may be nil.
	Recipes *recipe.Book
	// ApprovalWait, if set, is the time into a call at which a run that waits for approval is left pending in its journal.
	ApprovalWait time.Duration
	// OnFinish, if not nil, is given each run however it ends, before Serve returns. Runs may end at once.
	OnFinish func(*trace.Run)
}

// Serve serves the configured APIs until the host hangs up or ctx ends.
// Unless the configuration has an approver, each write is put to the host's user.
func Serve(ctx context.Context, config restgpt.Config, opts *Options) error {
	agent, err := restgpt.New(config)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	s := &server{agent: agent, apis: agent.APIs(), book: opts.Recipes, preapproved: config.Approver != nil, notices: opts.Notices, flights: newFlights(ctx, opts.OnFinish)}
	s.journals, _ = config.Journal.(journal.Dir)
	s.previews, s.approvalWait = config.Preview, opts.ApprovalWait
	defer s.flights.wait()
	defer cancel()

	overview := catalog.Overview(s.apis)
	readOnly := &sdk.ToolAnnotations{ReadOnlyHint: !catalog.HasWrites(s.apis)}
	host := sdk.NewServer(&sdk.Implementation{Name: "restgpt", Version: opts.Version}, nil)
	host.AddReceivingMiddleware(s.landStranded)
	host.AddTool(&sdk.Tool{
		Name: "ask", Annotations: readOnly,
		Description: "Fulfil a plain-language request with as many API calls as it takes, and return the answer.\n" + overview,
		InputSchema: json.RawMessage(`{"type":"object","required":["request"],"properties":{
			"request":{"type":"string","description":"A question or an order that stands on its own."},
			"schema":{"type":"object","description":"A JSON Schema that the result must fit."}}}`),
	}, s.ask)
	host.AddTool(&sdk.Tool{
		Name: "search_operations", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
		Description: "Find the operations that suit a purpose, with their parameters and reply fields, for use with call.",
		InputSchema: json.RawMessage(`{"type":"object","required":["query"],"properties":{
			"query":{"type":"string","description":"What you want to do, in a few words."}}}`),
	}, s.search)
	host.AddTool(&sdk.Tool{
		Name: "call", Annotations: readOnly,
		Description: "Make one exact API call and return its reply.",
		InputSchema: json.RawMessage(`{"type":"object","required":["operation"],"properties":{
			"operation":{"type":"string","description":"Method and path, such as GET /pets/{id}."},
			"api":{"type":"string","description":"The API's name, if there are several."},
			"args":{"type":"object","description":"Parameters by name, and any body under body."},
			"all_pages":{"type":"boolean","description":"Read every page of a list."},
			"jq":{"type":"string","description":"A jq program that cuts the reply down."},
			"until":{"type":"string","description":"A jq condition on the reply. A read is sent again until it holds."},
			"save_as":{"type":"string","description":"A name to save the reply under, if the user has named a folder."}}}`),
	}, s.call)
	s.addRecipes(host, readOnly)
	return host.Run(ctx, opts.Transport)
}

func readArguments(request *sdk.CallToolRequest, in any) bool {
	return json.Unmarshal(request.Params.Arguments, in) == nil
}

func (s *server) ask(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	var in struct {
		Request string
		Schema  *json.RawMessage
	}
	if !readArguments(request, &in) || strings.TrimSpace(in.Request) == "" {
		return failure(errors.New(`give {"request": "what you want"}`)), nil
	}
	return s.fly(ctx, request, func(ctx context.Context, opts *restgpt.RunOptions) (*trace.Run, error) {
		if in.Schema != nil {
			opts.ResultSchema = string(*in.Schema)
		}
		return s.book.Ask(ctx, s.agent, in.Request, opts)
	}), nil
}

func (s *server) search(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	var in struct{ Query string }
	if !readArguments(request, &in) || strings.TrimSpace(in.Query) == "" {
		return failure(errors.New(`give {"query": "a few words"}`)), nil
	}
	listing := catalog.For(s.apis, catalog.Topic{Subtask: in.Query})
	return text(strings.TrimSpace(listing.Ranked + "\n\n" + listing.Fixed)), nil
}

func (s *server) call(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	var in struct {
		API, Operation, JQ, Until string
		SaveAs                    string `json:"save_as"`
		// JSON is jq too, and passing it on as text keeps its numbers exact.
		Args     json.RawMessage
		AllPages bool `json:"all_pages"`
	}
	if !readArguments(request, &in) || strings.TrimSpace(in.Operation) == "" {
		return failure(errors.New(`give {"operation": "GET /path", "args": {…}}, as search_operations lists it`)), nil
	}
	call := plan.Call{API: in.API, Operation: in.Operation, Args: string(in.Args), AllPages: in.AllPages, Program: in.JQ, Until: in.Until}
	if in.SaveAs != "" {
		name, _ := json.Marshal(in.SaveAs) // a string
		call.Save = string(name)
	}
	if name, rest, _ := strings.Cut(in.Operation, " "); slices.ContainsFunc(s.apis, func(api plan.API) bool { return api.Name == name }) {
		call.API, call.Operation = name, rest
	}
	if call.Args == "null" {
		call.Args = ""
	}
	return s.fly(ctx, request, func(ctx context.Context, opts *restgpt.RunOptions) (*trace.Run, error) {
		run, err := s.agent.Execute(ctx, []plan.Call{call}, opts)
		if facts := plan.Facts(run.Steps); len(facts) > 0 {
			run.Notices = slices.Compact(append(run.Notices, facts[0].Notes...))
		}
		if len(run.Answer) > maxReplyBytes {
			run.Notices = append(run.Notices, fmt.Sprintf("The reply has %d bytes and is cut here: call again with jq.", len(run.Answer)))
			run.Answer, run.Result = clip.Text(run.Answer, maxReplyBytes), nil
		}
		return run, err
	}), nil
}

// maxReplyBytes keeps one reply from filling the host's context.
const maxReplyBytes = 20_000
