package executor

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/restgpt-go/restgpt/executor/internal/bind"
	"github.com/restgpt-go/restgpt/internal/data"
	"github.com/restgpt-go/restgpt/internal/file"
	"github.com/restgpt-go/restgpt/internal/jq"
	"github.com/restgpt-go/restgpt/internal/jq/usage"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/plan"
)

func (j *job) checkSave() error {
	switch {
	case j.Call.Save == "":
		return nil
	case j.Call.Operation == "":
		return bind.Hopeless("only a reply can be saved, and this call has no operation")
	case j.step.opts.SaveDir == "":
		return bind.Hopeless("no reply can be saved, since the user has named no folder with --save-dir (Config.SaveDir in Go)")
	}
	return nil
}

// save keeps each reply in a file. With no program, the fact says where.
func (j *job) save(ctx context.Context) (fact *plan.Fact, err error) {
	names, err := j.fileNames(ctx)
	if err != nil {
		return nil, bind.Hopeless("save: %v", err)
	}
	if j.Call.Program != "" {
		if fact, err = j.parse(ctx); err != nil || j.shouldReadOn(fact) {
			return fact, err
		}
	}
	sizes := map[int]bool{}
	for _, exchange := range j.Exchanges {
		sizes[exchange.ReplyBytes] = true
	}
	folder := file.NewFolder(j.step.opts.SaveDir)
	receipts := make([]any, len(j.parts))
	for i, p := range j.parts {
		if p.reply == nil {
			continue
		}
		path, err := folder.Add(names[i], p.reply.Body)
		if err != nil {
			return nil, fmt.Errorf("saving the reply to %s: %w", j.op, err)
		}
		j.Files = append(j.Files, path)
		receipts[i] = map[string]any{"file": filepath.Base(path), "bytes": data.Number(len(p.reply.Body))}
		if p.reply.More && !j.Call.FirstPage && j.marks.Partial == "" {
			j.marks.Partial = "only the first page was saved"
		}
		if !sizes[len(p.reply.Body)] && !j.Call.AllPages {
			j.note("the file is not the reply byte for byte, since a secret or a hidden field was removed")
		}
	}
	switch {
	case fact != nil:
		j.note("saved as " + recap.Value(receipts, 200))
		return fact, nil
	case j.Call.Each == "":
		return &plan.Fact{Name: j.Call.Name, Value: receipts[0]}, nil
	}
	return &plan.Fact{Name: j.Call.Name, Value: receipts}, nil
}

// fileNames evaluates Save for every reply, before any file is made.
func (j *job) fileNames(ctx context.Context) ([]string, error) {
	use := usage.Of(j.Call.Save)
	cases := make([]jq.Case, len(j.parts))
	for i, p := range j.parts {
		cases[i] = j.caseOf(p, use)
		if p.reply == nil && use.Uses("headers") {
			cases[i].Vars["headers"] = nil
		}
	}
	outputs, err := j.step.jq.RunEach(ctx, j.Call.Save, j.binder.Scope.Variables(use), cases)
	if err != nil {
		return nil, fmt.Errorf("%w. It is jq, so a plain name needs quotes", err)
	}
	names := make([]string, len(j.parts))
	for i, output := range outputs {
		switch {
		case j.parts[i].reply == nil:
		case output.Err != nil:
			return nil, output.Err
		case len(output.Values) != 1 || data.Text(output.Values[0]) == "":
			return nil, fmt.Errorf("it gave %s, and must give one name", recap.Value(output.Values, 100))
		default:
			names[i] = data.Text(output.Values[0])
		}
	}
	return names, nil
}
