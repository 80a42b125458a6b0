// Package careless is a test model: it passes on another model's replies, and spoils some in the ways that small models do.
package careless

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/restgpt-go/restgpt/llm"
)

// A Model serves one run.
type Model struct {
	Correct llm.Model
	// Rate is the share of replies to spoil.
	Rate   float64
	Random *rand.Rand
	// Made lists the kinds of slip made so far, and Replies counts all replies.
	Made    []string
	Replies int

	lastSubtask string
}

type object = map[string]any

// A slip spoils a reply, or one call in it, if it can.
type slip struct {
	kind  string
	spoil func(m *Model, part object) bool
}

var slips = []slip{
	{"filled-in path", fillPath},
	{"letter case", recase("action", `.+`, strings.ToUpper)},
	{"letter case", recase("op", `^\w+`, strings.ToLower)},
	{"letter case", recase("args", `^\{ *\w+:`, strings.ToUpper)},
	{"letter case", recase("jq", `== "[A-Z]\w+"`, strings.ToLower)},
	{"misnamed argument", rewrite("args", `^\{ *(\w+)_(\w+):`, "{$1$2:")},
	{"misnamed argument", rewrite("args", `^\{ *(\w+):`, "{the_$1:")},
	{"misshapen argument", rewrite("args", `^\{ *(\w+): ([^,{}\[\]]+)([,}])`, "{$1: [$2]$3")},
	{"misshapen argument", rewrite("args", `body: \{([^{}]*)\}`, "$1")},
	{"misshapen argument", rewrite("args", `^(\{.*\})$`, "{params: $1}")},
	{"invented id", rewrite("args", `\$\w+\.id\b`, "424242")},
	{"jq error", rewrite("jq", `[\]})]$`, "")},
	{"jq error", rewrite("jq", `^(\[?)\.(\w+)`, "$1.data_$2")},
	{"repeated step", repeatStep},
}

// Generate returns the correct model's reply, or a spoilt one.
func (m *Model) Generate(ctx context.Context, request *llm.Request) (*llm.Response, error) {
	response, err := m.Correct.Generate(ctx, request)
	if err != nil {
		return nil, err
	}
	var reply object
	if err := json.Unmarshal([]byte(response.Text), &reply); err != nil {
		return nil, err
	}
	if reply["action"] == "next" {
		m.lastSubtask, _ = reply["text"].(string)
	}
	if m.Replies++; m.Random.Float64() >= m.Rate {
		return response, nil
	}
	part := reply
	if calls, _ := reply["calls"].([]any); len(calls) > 0 {
		part, _ = calls[m.Random.IntN(len(calls))].(object)
	}
	// The one index past the table stands for the slip that fits every reply.
	for _, i := range m.Random.Perm(len(slips) + 1) {
		if i == len(slips) {
			break
		}
		if slips[i].spoil(m, part) {
			m.Made = append(m.Made, slips[i].kind)
			text, err := json.Marshal(reply)
			return &llm.Response{Text: string(text)}, err
		}
	}
	m.Made = append(m.Made, "chatty JSON")
	return &llm.Response{Text: "Sure! Here is the {JSON}:\n```json\n" + response.Text + "\n```\nAnything else?"}, nil
}

func change(field string, edit func(string) string) func(*Model, object) bool {
	return func(_ *Model, part object) bool {
		before, _ := part[field].(string)
		after := edit(before)
		if after != before {
			part[field] = after
		}
		return after != before
	}
}

func rewrite(field, pattern, replacement string) func(*Model, object) bool {
	re := regexp.MustCompile(pattern)
	return change(field, func(text string) string { return re.ReplaceAllString(text, replacement) })
}

func recase(field, pattern string, to func(string) string) func(*Model, object) bool {
	re := regexp.MustCompile(pattern)
	return change(field, func(text string) string { return re.ReplaceAllStringFunc(text, to) })
}

var onlyArgument = regexp.MustCompile(`^\{ *(\w+): (\$[\w.]+) *\}$`)

func fillPath(_ *Model, call object) bool {
	op, _ := call["op"].(string)
	args, _ := call["args"].(string)
	match := onlyArgument.FindStringSubmatch(args)
	if match == nil || !strings.Contains(op, "{"+match[1]+"}") {
		return false
	}
	call["op"], call["args"] = strings.Replace(op, "{"+match[1]+"}", match[2], 1), ""
	return true
}

func repeatStep(m *Model, decision object) bool {
	if decision["action"] != "answer" {
		return false
	}
	decision["action"], decision["text"] = "next", m.lastSubtask
	return true
}
