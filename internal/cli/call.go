package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

var errLimit = errors.New("stopped at a limit")

// A directCall is one use of restgpt call.
type directCall struct {
	*app
	args, program    string
	allPages, dryRun bool

	setup  *config.Setup
	client *caller.Client
	run    *trace.Run
}

func (a *app) callCommand() *cobra.Command {
	c := &directCall{app: a}
	cmd := &cobra.Command{
		Use:   `call [flags] "METHOD /path"`,
		Short: "Send one request, with no model",
		Long: `Send one request through the same caller as the agent, and print the reply's body.
A write needs approval, as in ask. A reply outside 2xx exits with status 1.`,
		Example: `  restgpt call --sandbox tmdb "GET /search/movie" --args '{"query": {"query": "Inception"}}' --jq '.results[].title'
  restgpt call --sandbox spotify "GET /me/tracks" --all-pages --jq length
  restgpt call --spec openapi.yaml "POST /pets" --args '{"body": {"name": "Rex"}}' --dry-run`,
		Annotations:       showFlags(apiFlags, writeFlags, outputFlags),
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, words []string) error {
			if len(words) == 0 || len(words) > 2 {
				return usagef(`call takes one operation, such as "GET /pets/{id}"; restgpt ops lists them`)
			}
			return c.call(cmd.Context(), strings.Join(words, " "))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.args, "args", "", "raw values, as `JSON`: {\"path\": {}, \"query\": {}, \"header\": {}, \"cookie\": {}, \"body\": ...}; or @FILE, or @- for standard input")
	flags.BoolVar(&c.allPages, "all-pages", false, "read every page, and print one array of all the items")
	flags.StringVar(&c.program, "jq", "", "print each result of this jq `PROGRAM` as JSON")
	flags.BoolVar(&c.dryRun, "dry-run", false, "print the request, without its secrets, and send nothing")
	return cmd
}

func (c *directCall) call(ctx context.Context, name string) error {
	c.run = newRun(name, trace.Answered, "")
	readOnly := c.options.Filter.ReadOnly
	c.options.Filter.ReadOnly = false // so that a write is refused as one, not reported as unknown
	request, err := c.prepare(ctx, name)
	if err != nil {
		return err
	}
	switch {
	case readOnly && request.Operation.Writes() && request.Method == http.MethodPost:
		err = c.refuse(fmt.Sprintf("%s is a write, and --read-only forbids it; if it only reads, add --reads '%[1]s'", request.Operation))
	case readOnly && request.Operation.Writes():
		err = c.refuse(request.Operation.String() + " is a write, and --read-only forbids it")
	case c.dryRun:
		return c.printRequest(request)
	default:
		err = c.send(ctx, request)
	}

	if _, told := errors.AsType[exitStatus](err); err != nil && !told {
		c.run.Status, c.run.Answer = trace.Failed, err.Error()
		if ctx.Err() != nil {
			c.run.Answer = "interrupted"
		}
	}
	c.run.Seconds = time.Since(c.run.Started).Seconds()
	if len(c.run.Changes()) > 0 {
		c.ui.Summary(c.run)
	}
	if c.json && !c.stdout.used {
		err = errors.Join(err, c.printJSON(c.run))
	}
	return cmp.Or(c.saveTrace(c.run), err)
}

func (c *directCall) prepare(ctx context.Context, name string) (*caller.Request, error) {
	args, err := readArgs(c.args, c.stdin)
	if err != nil {
		return nil, usagef("--args: %w", err)
	}
	if c.program != "" {
		if err := jq.Check(c.program, nil); err != nil {
			return nil, usagef("--jq: %w", err)
		}
	}
	if err := checkWritable("--trace", c.tracePath); err != nil {
		return nil, err
	}
	c.options.NoModel = true
	if c.setup, err = c.load(ctx); err != nil {
		return nil, err
	}
	api, op, err := findOperation(c.setup.Config.APIs, name, &args)
	if err != nil {
		return nil, usageError{err}
	}
	options := callerOptions(c.setup.Config, api)
	options.AfterSend = func(exchange plan.Exchange) { c.run.Calls = append(c.run.Calls, exchange) }
	options.BeforeSend = func() error {
		if limit := c.setup.Config.Limits.Requests; limit > 0 && len(c.run.Calls) >= limit {
			return fmt.Errorf("%w (requests=%d): raise it with --max", errLimit, limit)
		}
		return nil
	}
	if c.client, err = caller.New(api.Spec, options); err != nil {
		return nil, err
	}
	request, err := c.client.Prepare(op, args)
	if err != nil {
		return nil, usageError{err}
	}
	return request, nil
}

// callerOptions are those that an agent with this configuration would use.
func callerOptions(agent restgpt.Config, api restgpt.API) *caller.Options {
	return &caller.Options{
		Name: api.Name, BaseURL: api.BaseURL, ServerVariables: api.ServerVariables, HTTPClient: api.HTTPClient,
		Credentials: api.Credentials, Header: api.Header, Files: api.Files, HiddenFields: api.HiddenFields,
		MaxReplyBytes: agent.Limits.ReplyBytes, MaxPages: agent.Limits.Pages, Logger: agent.Logger,
	}
}

func (c *directCall) send(ctx context.Context, request *caller.Request) error {
	op := request.Operation
	if op.Writes() {
		verdict, err := c.approver(c.setup)(ctx, []plan.Write{{
			Operation: op.String(), Summary: op.Summary,
			Method: request.Method, URL: request.URL, Header: request.Header, Body: request.BodyText(),
		}})
		if err != nil {
			return err
		}
		if !verdict.Approved {
			return c.refuse("the write was not approved: " + op.String())
		}
	}
	send := c.client.Send
	if c.allPages {
		send = c.client.SendAll
	}
	reply, err := send(ctx, request)
	if errors.Is(err, errLimit) {
		return c.stopAtLimit(err.Error())
	}
	if err != nil {
		return err
	}
	if reply.Status/100 != 2 {
		return errors.Join(rejected(op.String(), reply), c.printBody(reply))
	}
	if err := c.printResult(ctx, reply); err != nil {
		return err
	}
	if reply.Partial != "" {
		return c.stopAtLimit("The list is partial: " + reply.Partial + ".")
	}
	return nil
}

func (c *directCall) stopAtLimit(why string) error {
	c.run.Status, c.run.Answer = trace.Limit, why
	c.ui.Note(why)
	return exitFor(c.run)
}

func (c *directCall) refuse(why string) error {
	c.run.Status, c.run.Answer = trace.Refused, why
	c.ui.Note("Refused: " + why + ".")
	return exitFor(c.run)
}

func rejected(operation string, reply *caller.Reply) error {
	message := strings.TrimSpace(fmt.Sprintf("%s answered %d %s", operation, reply.Status, http.StatusText(reply.Status)))
	if reply.Notice != "" {
		message += ": " + reply.Notice
	}
	return errors.New(message)
}
