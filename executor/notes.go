package executor

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/naming"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
)

// notes says what a reader of the fact could not tell from its value.
func notes(job *job, value any) []string {
	var notes []string
	add := func(note string) {
		if note != "" && !slices.Contains(notes, note) && len(notes) < 3 {
			notes = append(notes, note)
		}
	}
	picksByName := strings.Contains(job.Call.Program, "best(")
	for _, part := range job.parts {
		reply := part.reply
		switch {
		case job.Write:
			add(ignoredFields(part.request.Args.Body, reply.Value))
		case reply.More && !job.Call.AllPages && (!picksByName || isEmpty(value)):
			if reply.Total > 0 && job.Call.Each == "" {
				add(fmt.Sprintf("read from the first %d of %d items", len(reply.Items), reply.Total))
			} else {
				add("read from the first page only")
			}
		}
	}
	if job.Write || job.Call.Each != "" {
		return notes
	}
	if reply := job.parts[0].reply.Value; isEmpty(value) {
		add(nearMisses(reply))
	} else if picksByName {
		add(namesakes(value, reply))
	}
	return notes
}

func nearMisses(reply any) string {
	if reply == nil {
		return "the reply was empty"
	}
	var labels []any
	list := mainList(reply)
	for _, item := range list {
		if object, ok := item.(map[string]any); ok && naming.Label(object) != "" {
			labels = append(labels, naming.Label(object))
		}
	}
	if labels == nil {
		return "nothing matched in " + recap.Value(reply, 250)
	}
	return fmt.Sprintf("nothing matched among %d: %s", len(list), recap.Value(labels, 300))
}

// namesakes lists the other items that have the name of the one that was picked.
func namesakes(value, reply any) string {
	picked, _ := value.(map[string]any)
	label := naming.Label(picked)
	var rivals []any
	for _, item := range mainList(reply) {
		object, _ := item.(map[string]any)
		if label == "" || !strings.EqualFold(naming.Label(object), label) {
			continue
		}
		rival, differs := map[string]any{}, false
		for key, field := range object {
			switch mine, has := picked[key]; field.(type) {
			case []any, map[string]any:
			default:
				differs = differs || has && naming.IsKey(key) && mine != field
				if has && field != label || strings.HasSuffix(key, "date") {
					rival[key] = field
				}
			}
		}
		if differs {
			rivals = append(rivals, rival)
		}
	}
	if rivals == nil {
		return ""
	}
	return "ranked after it, of the same name: " + recap.Value(rivals, 200)
}

// ignoredFields compares a write's body with the thing that came back, since a server may answer 201 and yet drop a field.
func ignoredFields(body, reply any) string {
	sent, _ := body.(map[string]any)
	got, _ := reply.(map[string]any)
	var ignored []string
	for _, key := range slices.Sorted(maps.Keys(sent)) {
		if actual, echoed := got[key]; echoed && !isReflected(sent[key], actual) {
			ignored = append(ignored, fmt.Sprintf("%s is %s", key, recap.Value(actual, 80)))
		}
	}
	if ignored == nil {
		return ""
	}
	return "NOT APPLIED as sent: " + strings.Join(ignored, ", ")
}

// isReflected is lenient, since servers expand ids into objects and reformat dates and text.
func isReflected(sent, actual any) bool {
	_, expanded := actual.(map[string]any)
	switch sent := sent.(type) {
	case []any:
		list, _ := actual.([]any)
		return len(list) >= len(sent) || expanded
	case bool:
		flag, isBool := actual.(bool)
		return !isBool || flag == sent
	case string:
		return sent == "" || actual != nil && actual != ""
	case json.Number:
		return sent == "0" || actual != nil
	}
	return true
}
