package console

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/plan"
)

// Approve is a [plan.Approver]. It shows the writes, as a preview if the run has made one, and reads a line:
// "y", "a" for these and all later writes of the run, "r" to see the exact requests, or "n".
// Whatever follows the "n" is a reason, which the planner hears.
// An empty line or the end of the input refuses.
func (c *Console) Approve(ctx context.Context, writes []plan.Write) (plan.Verdict, error) {
	help := "y: yes · n: no · n REASON: no, and why · a: yes to the rest of this run"
	if slices.ContainsFunc(writes, isPreviewed) {
		c.Preview(writes)
		help = "y: yes · n: no · n REASON: no, and why · a: yes to all later · r: requests"
	} else {
		c.Requests(writes)
	}
	question := "Send it? [y/N/a] "
	if len(writes) > 1 {
		question = "Send these " + clip.Count(len(writes), "request") + "? [y/N/a] "
	}
	for {
		c.Note(help)
		answer, err := c.readLine(ctx, question)
		if errors.Is(err, io.EOF) {
			c.Note("The input ended with no answer, which counts as no.")
			return plan.Verdict{}, nil
		}
		if err != nil {
			return plan.Verdict{}, err
		}
		if strings.EqualFold(answer, "r") {
			c.Requests(writes)
		}
		if verdict, understood := parseVerdict(answer); understood {
			return verdict, nil
		}
	}
}

// parseVerdict does not take "yes, but…" for a yes.
func parseVerdict(answer string) (verdict plan.Verdict, understood bool) {
	rest := strings.TrimLeftFunc(answer, unicode.IsLetter)
	word := strings.ToLower(strings.TrimSuffix(answer, rest))
	rest = strings.TrimLeft(rest, " \t,.:;!-")
	switch word {
	case "y", "yes":
		return plan.Verdict{Approved: true}, rest == ""
	case "a", "all":
		return plan.Verdict{Approved: true, Rest: true}, rest == ""
	case "n", "no":
		return plan.Verdict{Reason: rest}, true
	}
	return plan.Verdict{}, answer == ""
}

// Requests shows each write in full.
func (c *Console) Requests(writes []plan.Write) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.settle()
	for i, write := range writes {
		c.println("")
		if i == 0 || write.Operation != writes[i-1].Operation {
			heading := "Approval needed"
			if write.Summary != "" {
				heading += ": " + write.Summary
			}
			c.paragraph(indent, yellow, heading)
			if write.Warning != "" {
				c.paragraph(indent, yellow, write.Warning)
			}
		}
		c.quote(bold, write.Method+" "+cmp.Or(write.URL, "(not known yet)"))
		for _, name := range slices.Sorted(maps.Keys(write.Header)) {
			for _, value := range write.Header[name] {
				c.quote(dim, name+": "+value)
			}
		}
		for line := range strings.Lines(write.Body) {
			c.quote(plain, strings.TrimSuffix(line, "\n"))
		}
		for _, touch := range write.Touches {
			c.paragraph(indent+"touches ", cyan, `"`+fit(oneLine(touch.Name), 200)+`" (`+touch.ID+")")
		}
	}
	c.println("")
}

// quote prints one line of a request, whole, behind a bar that keeps it from passing for our words.
func (c *Console) quote(s style, line string) {
	const bar = indent + "│ "
	for line = reveal(line); ; {
		head, tail := line, ""
		if c.outFd != notTerminal {
			head, tail = split(line, c.columns()-width(bar))
		}
		c.println(c.paint(yellow, bar) + c.paint(s, head))
		if line = tail; line == "" {
			return
		}
	}
}
