package main

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/restgpt-go/restgpt/internal/testcorpus"
	"github.com/restgpt-go/restgpt/llm"
	"github.com/restgpt-go/restgpt/openapi"
)

// scripted plans one sub-task, selects the given call, and answers.
func scripted(op string, args map[string]any) llm.Model {
	var selected atomic.Bool
	return llm.Func(func(_ context.Context, req *llm.Request) (*llm.Response, error) {
		var reply any = map[string]string{"action": "next", "text": "Do it"}
		switch {
		case req.Stage == "selector" && !selected.Swap(true):
			text, _ := json.Marshal(args)
			reply = map[string]any{"calls": []any{map[string]string{"op": op, "args": string(text), "jq": "tojson|length", "as": "it"}}}
		case selected.Load():
			reply = map[string]string{"action": "answer", "text": "Done"}
		}
		text, err := json.Marshal(reply)
		return &llm.Response{Text: string(text)}, err
	})
}

func TestEverySoundGoldCanBeSent(t *testing.T) {
	tasks, err := loadSample(t.Context(), filepath.Dir(testcorpus.Path(t, "wapiibench")))
	if err != nil {
		t.Fatal(err)
	}
	var results []result
	for i, task := range tasks {
		name := task.gold.method + " " + task.gold.path
		if task.gold.op != nil {
			name = task.gold.op.String()
		}
		args := task.gold.values()
		for field, value := range args {
			if list, ok := value.([]any); ok && task.API == "slack" { // its document types every list as a string
				text, _ := json.Marshal(list)
				args[field] = string(text)
			}
		}
		r := solveAll(t.Context(), scripted(name, args), tasks[i:i+1], 1, io.Discard)[0]
		results = append(results, r)
	}
	var out strings.Builder
	report(&out, results)
	for _, want := range []string{"sound gold: right operation 74/74 (100.0%), right arguments 74/74", "all tasks:  right operation 78/80", "MISS slack 123", " 2 runs broke off"} {
		if !strings.Contains(out.String(), want) {
			t.Fatalf("the report lacks %q:\n%s", want, &out)
		}
	}
}

func TestScore(t *testing.T) {
	spec, err := openapi.Parse([]byte(`{"openapi":"3.0.0","paths":{"/pets/{id}":{"get":{},"put":{},"delete":{}}}}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	calls := func(text string) (all []call) {
		for part := range strings.SplitSeq(text, " ; ") {
			fields := strings.SplitN(part, " ", 3)
			c := newCall(spec, fields[0], fields[1])
			if err := decodeJSON([]byte(fields[2]), &c.Body); err != nil {
				t.Fatal(err)
			}
			all = append(all, c)
		}
		return all
	}
	const right = `PUT /pets/7 {"age":3,"tags":["a","b"]}`
	for sent, want := range map[string][2]bool{
		right:                       {true, true},
		`GET /pets/7 {} ; ` + right: {true, true},
		`PUT /pets/7 {"age":"3","tags":"a,b","sold":false}`: {true, true},
		`PUT /pets/7 {"age":3,"tags":"a,b","sold":true}`:    {true, false},
		`PUT /pets/7 {"age":4,"tags":"a,b"}`:                {true, false},
		`PUT /pets/7 {"age":3}`:                             {true, false},
		`PUT /pets/8 {"age":3,"tags":"a,b"}`:                {true, false},
		`GET /pets/7 {}`:                                    {},
		right + ` ; DELETE /pets/7 {}`:                      {},
		right + " ; " + right:                               {},
	} {
		r := score(task{gold: calls(right)[0]}, calls(sent))
		if got := [2]bool{r.rightOperation, r.rightArguments}; got != want {
			t.Errorf("%s: got %v, want %v", sent, got, want)
		}
	}
}
