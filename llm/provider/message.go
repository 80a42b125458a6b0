package provider

import (
	"strings"

	"github.com/restgpt-go/restgpt/llm"
)

// minCachedBytes is about 1,024 tokens. Claude caches no shorter prefix.
const minCachedBytes = 4096

// A message is a turn as the protocols take it. Its content is a string, or blocks.
type message[Content string | []block] struct {
	Role    string  `json:"role"`
	Content Content `json:"content"`
}

type block struct {
	Type         string            `json:"type"`
	Text         string            `json:"text"`
	CacheControl map[string]string `json:"cache_control,omitempty"`
}

// turns returns the system text, if there is one, and then the messages.
func turns(req *llm.Request) []llm.Message {
	if req.System == "" {
		return req.Messages
	}
	return append([]llm.Message{{Role: "system", Text: req.System}}, req.Messages...)
}

// plainMessages joins the messages of one role in a row, since many chat templates insist that the roles alternate.
func plainMessages(req *llm.Request) []message[string] {
	var all []message[string]
	for _, turn := range turns(req) {
		if last := len(all) - 1; last >= 0 && all[last].Role == string(turn.Role) {
			all[last].Content += "\n\n" + turn.Text
		} else {
			all = append(all, message[string]{string(turn.Role), turn.Text})
		}
	}
	return all
}

// markedMessages is the prompt for Claude, which caches only up to a mark, and finds an earlier prefix only where a block ends.
// The marks go on the system text and on the last message that the next call will repeat.
func markedMessages(req *llm.Request) []message[[]block] {
	var all []message[[]block]
	prompt, size := turns(req), 0
	for i, turn := range prompt {
		next := block{Type: "text", Text: turn.Text}
		// A model's empty reply comes back to it in a repair, and Anthropic rejects an empty block.
		if strings.TrimSpace(turn.Text) == "" {
			next.Text = "(empty)"
		}
		if size += len(turn.Text); size >= minCachedBytes && (turn.Role == "system" || i == len(prompt)-2) {
			next.CacheControl = map[string]string{"type": "ephemeral"}
		}
		if last := len(all) - 1; last >= 0 && all[last].Role == string(turn.Role) {
			all[last].Content = append(all[last].Content, next)
		} else {
			all = append(all, message[[]block]{string(turn.Role), []block{next}})
		}
	}
	return all
}
