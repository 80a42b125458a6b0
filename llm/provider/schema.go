package provider

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/llm"
)

// withSchemaShown returns a copy of req that ends with the schema. There, a schema that changes spoils no cached prefix.
func withSchemaShown(req *llm.Request) *llm.Request {
	shown, words := *req, "Reply with one JSON value that fits this schema, and nothing else:\n"+string(req.Schema)
	shown.Messages = slices.Clone(req.Messages)
	if last := len(shown.Messages) - 1; last >= 0 && shown.Messages[last].Role == llm.User {
		shown.Messages[last].Text += "\n\n" + words
	} else {
		shown.Messages = append(shown.Messages, llm.Message{Role: llm.User, Text: words})
	}
	return &shown
}

// describesReply reports whether the prompt names every field of the schema.
// Local servers enforce a schema without showing it, so a model would fill in fields that it was never told of.
func describesReply(req *llm.Request) bool {
	var schema schemaFields
	return json.Unmarshal(req.Schema, &schema) == nil && schema.namedIn(promptText(req))
}

type schemaFields struct {
	Properties map[string]*schemaFields `json:"properties"`
	Items      *schemaFields            `json:"items"`
}

func (s *schemaFields) namedIn(prompt string) bool {
	if s == nil {
		return true
	}
	for name, field := range s.Properties {
		if !strings.Contains(prompt, name) || !field.namedIn(prompt) {
			return false
		}
	}
	return s.Items.namedIn(prompt)
}

func promptText(req *llm.Request) string {
	parts := []string{req.System}
	for _, turn := range req.Messages {
		parts = append(parts, turn.Text)
	}
	return strings.Join(parts, "\n")
}
