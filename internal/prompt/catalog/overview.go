package catalog

import (
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

const overviewListBytes = 330

// HasWrites reports whether any operation changes something.
func HasWrites(apis []plan.API) bool {
	return slices.ContainsFunc(apis, func(api plan.API) bool {
		return slices.ContainsFunc(api.Spec.Operations(), (*openapi.Operation).Writes)
	})
}

// Overview says in a few lines what each API holds and lets one change.
func Overview(apis []plan.API) string {
	var lines []string
	for _, api := range apis {
		title := "API: " + recap.Line(api.Spec.Title, 60)
		if len(apis) > 1 {
			title = "API " + api.Name + ": " + recap.Line(api.Spec.Title, 60)
		}
		if about := firstSentence(api.Spec.Description, 120); about != "" {
			title += ". " + about
		}
		lines = append(lines, title, "Reads: "+subjects(api.Spec, false), "Changes: "+subjects(api.Spec, true))
	}
	return strings.Join(lines, "\n")
}

// subjects lists the words in the paths of the reads or the writes. If there are too many, the commonest stay.
func subjects(spec *openapi.Spec, writes bool) string {
	var found []string
	count := map[string]int{}
	for _, op := range spec.Operations() {
		if op.Writes() != writes {
			continue
		}
		for segment := range strings.SplitSeq(op.Path, "/") {
			if segment == "" || strings.Contains(segment, "{") {
				continue
			}
			if count[segment]++; count[segment] == 1 {
				found = append(found, segment)
			}
		}
	}
	if len(found) == 0 && writes {
		return "none are possible"
	}
	if text := strings.Join(found, " "); len(text) <= overviewListBytes {
		return text
	}
	slices.SortStableFunc(found, func(a, b string) int { return count[b] - count[a] })
	text := clip.Text(strings.Join(found, " "), overviewListBytes)
	return text[:strings.LastIndexByte(text, ' ')+1] + "and more"
}
