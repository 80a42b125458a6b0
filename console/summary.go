package console

import (
	"fmt"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
	"github.com/restgpt-go/restgpt/trace"
)

// Summary ends a run's display with the changes that it made, its notices, its status and its cost.
// Call it however the run ended: one that failed or was interrupted may have changed things too.
// The answer is left for you to print.
func (c *Console) Summary(run *trace.Run) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.settle()
	c.progress = progress{}
	if run == nil {
		return
	}
	if len(run.Steps) > 0 {
		c.println("")
	}
	c.showChanges(run)
	c.showFiles(run.Files)
	for _, notice := range run.Notices {
		c.paragraph("! ", yellow, notice)
	}
	tone := yellow
	switch run.Status {
	case trace.Answered:
		tone = green
	case trace.Failed:
		tone = red
	}
	status := string(run.Status)
	if run.Reason != "" {
		status += " (" + strings.ReplaceAll(string(run.Reason), "_", " ") + ")"
	}
	c.println(c.paint(tone, oneLine(status)) + c.paint(dim, " · "+cost(run)))
}

func (c *Console) showChanges(run *trace.Run) {
	var made, unknown []plan.Exchange
	for _, change := range run.Changes() {
		if change.Unknown {
			unknown = append(unknown, change)
		} else {
			made = append(made, change)
		}
	}
	// A journal has them all.
	const mostListed = 20
	if more := len(made) - mostListed; more > 0 && run.ID != "" && c.outFd != notTerminal {
		c.listChanges("Changes made:", "✓", green, made[:mostListed])
		c.println(c.paint(dim, fmt.Sprintf("%s… and %d more", indent, more)))
	} else {
		c.listChanges("Changes made:", "✓", green, made)
	}
	c.listChanges("Sent, but the outcome is unknown. Check before you try again:", "?", yellow, unknown)
	if len(made)+len(unknown) == 0 && triedToWrite(run) {
		c.println("No changes were made.")
	}
}

func (c *Console) listChanges(heading, mark string, tone style, changes []plan.Exchange) {
	if len(changes) == 0 {
		return
	}
	c.paragraph("", bold, heading)
	defer c.showRest(len(changes))
	for _, change := range changes[:min(len(changes), mostListed)] {
		request := method(&change) + " " + readable(change.URL)
		body := ""
		if room := c.columns() - width(indent+mark+" "+request+" "); change.Body != "" && room > 10 {
			body = " " + fit(oneLine(change.Body), room)
		}
		c.println(indent + c.paint(tone, mark) + " " + request + c.paint(dim, body))
	}
}

// mostListed bounds a list in the summary. The trace has it whole.
const mostListed = 20

func (c *Console) showFiles(paths []string) {
	for _, path := range paths[:min(len(paths), mostListed)] {
		c.println("Saved " + oneLine(path))
	}
	c.showRest(len(paths))
}

func (c *Console) showRest(count int) {
	if count > mostListed {
		c.paragraph(indent, dim, fmt.Sprintf("… and %d more, which --json and --trace list", count-mostListed))
	}
}

func triedToWrite(run *trace.Run) bool {
	for _, step := range run.Steps {
		for _, result := range step.Results {
			if result.Write {
				return true
			}
		}
	}
	return false
}

func cost(run *trace.Run) string {
	parts := []string{clip.Count(len(run.Calls), "request")}
	if run.Usage.ModelCalls > 0 {
		parts = append(parts, clip.Count(run.Usage.ModelCalls, "model call"))
	}
	if tokens := run.Usage.PromptTokens + run.Usage.CompletionTokens; tokens > 0 {
		parts = append(parts, clip.Count(tokens, "token"))
	}
	if run.Usage.CachedTokens > 0 {
		parts[len(parts)-1] += " (" + clip.Count(run.Usage.CachedTokens, "cached token") + ")"
	}
	if run.Usage.Cost > 0 {
		parts = append(parts, fmt.Sprintf("cost %.4f", run.Usage.Cost))
	}
	if run.Seconds < 1 {
		parts = append(parts, fmt.Sprintf("%.0f ms", run.Seconds*1000))
	} else {
		parts = append(parts, fmt.Sprintf("%.1f s", run.Seconds))
	}
	return strings.Join(parts, " · ")
}
