package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/restgpt-go/restgpt"
	"github.com/restgpt-go/restgpt/openapi"
)

func setLimits(values map[string]string, run *restgpt.Limits, document *openapi.LoadOptions) error {
	limits := map[string]any{
		"steps": &run.Steps, "model_calls": &run.ModelCalls, "tokens": &run.Tokens, "requests": &run.Requests,
		"repairs": &run.Repairs, "pages": &run.Pages, "fan_out": &run.FanOut, "parallel": &run.Parallel,
		"reply_size": &run.ReplyBytes, "wait": &run.Wait, "program_time": &run.ProgramTime,
		"program_memory": &run.ProgramMemory, "program_output": &run.ProgramOutput,
		"document_size": &document.MaxBytes, "document_depth": &document.MaxDepth,
		"document_values": &document.MaxValues, "document_files": &document.MaxFiles,
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		limit, known := limits[strings.ReplaceAll(name, "-", "_")]
		if !known {
			return unknown("limit", name, slices.Sorted(maps.Keys(limits)))
		}
		if err := parseAmount(values[name], limit); err != nil {
			return fmt.Errorf("the limit %s %w", name, err)
		}
	}
	return nil
}

var sizeForm = regexp.MustCompile(`^(\d+(?:\.\d+)?) *(?:([KMG])I?)?B?$`)

// parseAmount reads a positive count into an *int, size into an *int64, or time into a *time.Duration.
func parseAmount(text string, into any) error {
	text = strings.TrimSpace(text)
	var valid bool
	var form string
	switch into := into.(type) {
	case *int:
		count, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
		*into, valid, form = count, err == nil && count > 0, "a whole number above zero"
	case *time.Duration:
		*into, _ = time.ParseDuration(text)
		valid, form = *into > 0, "a time with its unit, such as 30s or 5m"
	case *int64:
		form = "a size, such as 512KB or 64MB"
		if match := sizeForm.FindStringSubmatch(strings.ToUpper(text)); match != nil {
			size, _ := strconv.ParseFloat(match[1], 64)
			size *= map[string]float64{"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}[match[2]]
			*into, valid = int64(size), size >= 1 && size <= 1<<50
		}
	}
	if !valid {
		return fmt.Errorf("must be %s, not %q", form, text)
	}
	return nil
}
