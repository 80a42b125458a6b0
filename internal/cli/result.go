package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/caller"
	"github.com/restgpt-go/restgpt/config"
	"github.com/restgpt-go/restgpt/console"
	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/internal/schema"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// dataOptions are the flags for data that goes into a run, and comes out of it.
type dataOptions struct {
	format, schemaPath, saveDir string
	given                       []string
	// schema is the text of the file at schemaPath.
	schema string
}

func (o *dataOptions) addFlags(f *pflag.FlagSet) {
	f.StringVar(&o.format, "output", "", "print the result alone, in this `FORMAT`: json, csv or table")
	f.StringVar(&o.schemaPath, "schema", "", "answer only with a result that fits the JSON Schema in `FILE`, and print it as JSON")
	f.StringArrayVar(&o.given, "given", nil, "start with the CSV or JSON in `[NAME=]FILE` as a fact; may be repeated")
	f.StringVar(&o.saveDir, "save-dir", "", "let replies be saved as files in `DIR`")
}

// check reads the schema, and finds a bad format before any request.
func (o *dataOptions) check(asJSON bool) error {
	if !slices.Contains([]string{"", "json", "csv", "table"}, o.format) {
		return usagef("--output takes json, csv or table")
	}
	if asJSON && o.format != "" && o.format != "json" {
		return usagef("--json and --output %s both claim standard output: drop one, or keep the run with --trace", o.format)
	}
	if o.schemaPath != "" {
		text, err := file.ReadText(o.schemaPath)
		if err == nil {
			_, err = schema.Parse(text)
		}
		if err != nil {
			return usagef("--schema needs a JSON Schema, in JSON: %w", err)
		}
		var compact bytes.Buffer
		_ = json.Compact(&compact, text) // it has been parsed
		o.schema, o.format = compact.String(), cmp.Or(o.format, "json")
	}
	return nil
}

// addTo gives the setup the folder and the facts.
func (o *dataOptions) addTo(setup *config.Setup) error {
	if o.saveDir != "" {
		if err := os.MkdirAll(o.saveDir, 0o700); err != nil {
			return usagef("--save-dir needs a folder: %w", err)
		}
		setup.Config.SaveDir = o.saveDir
	}
	for _, given := range o.given {
		name, location, isNamed := strings.Cut(given, "=")
		if _, err := os.Stat(given); err == nil || !isNamed {
			name, location = "", given
		}
		fact, err := restgpt.ReadFact(name, location)
		if err != nil {
			return usagef("--given: %w", err)
		}
		if slices.ContainsFunc(setup.Config.Given, func(other plan.Fact) bool { return other.Name == fact.Name }) {
			return usagef("--given: two files would both be $%s: name one, as in --given NAME=%s", fact.Name, location)
		}
		setup.Config.Given = append(setup.Config.Given, fact)
	}
	return nil
}

// resultOptions has a run give the result that --output and --schema ask for.
func (a *app) resultOptions(opts *restgpt.RunOptions) *restgpt.RunOptions {
	if a.data.format != "" {
		opts.ResultSchema = cmp.Or(a.data.schema, "{}")
	}
	return opts
}

// printOutcome prints the answer with the rows that go with it, or under --output the result alone.
func (a *app) printOutcome(run *trace.Run) error {
	columns := a.stdout.columns()
	switch format := a.data.format; {
	case run.Status == trace.Pending && format == "":
		a.printPending(run)
		return nil
	case format != "" && run.Status != trace.Answered:
		a.ui.Note(run.Answer)
		return nil
	case format != "" && run.Result == nil:
		return errors.New("the run has no result to print")
	case format == "json":
		return a.printJSON(run.Result)
	case format == "csv" && columns == 0:
		return run.WriteCSV(a.stdout)
	case format == "csv":
		var text strings.Builder
		_ = run.WriteCSV(&text) // to memory
		return a.printText(strings.TrimSuffix(text.String(), "\n"))
	case format == "table":
		_, err := io.WriteString(a.stdout, console.Table(run, columns))
		return err
	}
	err := a.printText(run.Answer)
	// The built-in engine's answer lists the rows itself, so a table is only for the eye.
	isBuiltin := run.Usage.ModelCalls == 0 && run.Recipe == ""
	if err == nil && (run.HasRows() || isBuiltin && columns > 0 && hasSeveralRows(run)) {
		_, err = fmt.Fprint(a.stdout, "\n", console.Table(run, columns))
	}
	return err
}

func hasSeveralRows(run *trace.Run) bool {
	_, rows := run.Table()
	return len(rows) > 1
}

// saveReply keeps a reply under the name that its server suggests, or else the last part of its address.
func (c *directCall) saveReply(request *caller.Request, reply *caller.Reply) error {
	_, disposition, _ := mime.ParseMediaType(reply.Header.Get("Content-Disposition"))
	name := disposition["filename"]
	if address, err := url.Parse(request.URL); err == nil && name == "" {
		name = path.Base(address.Path)
	}
	saved, err := file.NewFolder(c.data.saveDir).Add(name, reply.Body)
	if err != nil {
		return fmt.Errorf("saving the reply: %w", err)
	}
	if c.run.Files = []string{saved}; c.json || c.program != "" {
		c.ui.Note("Saved " + saved)
		return nil
	}
	return c.printText(saved)
}
