package judge

import (
	"maps"
	"regexp"
	"slices"

	"github.com/restgpt-go/restgpt/bench/internal/judge/answer"
)

// A column is one field of one reply, across the elements of its lists.
type column struct {
	reply int
	path  string
}

func gather(columns map[column][]string, at column, value any) {
	switch value := value.(type) {
	case string:
		if ownStrings(value) != nil && value != "" {
			columns[at] = append(columns[at], value)
		}
	case []any:
		for _, element := range value {
			gather(columns, at, element)
		}
	case map[string]any:
		for key, field := range value {
			gather(columns, column{at.reply, at.path + "." + key}, field)
		}
	}
}

// inferRivals takes as rivals the values that stand in a column beside a right one. They are less
// sure to be wrong than rivals that a task names, so an answer may mention two, but not all.
func inferRivals(e *answer.Expectation, columns map[column][]string, question answer.Question) {
	right := slices.Concat(e.All, e.Some)
	isRight := map[string]bool{}
	for _, value := range right {
		aliases, _ := value.([]any)
		for _, alias := range append([]any{value}, aliases...) {
			if name, ok := alias.(string); ok {
				isRight[name] = true
			}
		}
	}
	beside := map[string]bool{}
	for _, values := range columns {
		if slices.ContainsFunc(values, func(value string) bool { return isRight[value] }) {
			for _, value := range values {
				beside[value] = !isRight[value]
			}
		}
	}
	for _, value := range slices.Sorted(maps.Keys(beside)) {
		if beside[value] {
			e.Rivals = append(e.Rivals, value)
		}
	}
	e.Spare = min(2, max(0, len(answer.Unfair(e.Rivals, right, question))-1))
}

// misleading matches a name of several words that could be read as a number, a yes or a no.
var misleading = regexp.MustCompile(`(?i)^\pL.* \d|^\d+ \pL{3}|\b(no|not|never|yes|one|two|three|four|five|six|seven|eight|nine|ten|twelve)\b.* | (no|not|one|two|three|four|five|six|seven|eight|nine|ten|twelve)$`)

func titles(columns map[column][]string) []string {
	found := map[string]bool{}
	for _, values := range columns {
		for _, value := range values {
			if misleading.MatchString(value) {
				found[value] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}
