// Package catalog writes API documents for prompts: a few lines for the planner, one line an operation
// for the selector, and one operation in full for the caller.
package catalog

import (
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// Budgets, in bytes. Together with the facts' they keep every prompt within an 8k-token context.
const (
	wholeBytes       = 4500 // a small API is shown whole
	indexBytes       = 3400 // a medium one has every path listed,
	indexDetailBytes = 2100 // and the likeliest operations in detail
	largeDetailBytes = 4800 // a large one has only those,
	largeBriefBytes  = 3300 // and the runners-up in brief
)

// summarised is how many runners-up have a summary. A path alone takes half the room.
const summarised = 8

const legend = "(* is required, → is the reply)"

// A Topic is what the selector is looking for.
type Topic struct {
	Subtask, Request string
	// Search holds the words that the selector asked for, if it did.
	Search string
}

// A Listing is the selector's catalogue.
type Listing struct {
	// Fixed is the same for every topic, so that a provider can cache it. Ranked depends on the topic.
	Fixed, Ranked string
	// Complete says that every operation is listed.
	Complete bool
}

// An entry is an operation with the name of its API, which is empty when there is only one.
type entry struct {
	api  string
	spec *openapi.Spec
	op   *openapi.Operation
}

func (e entry) String() string { return strings.TrimSpace(e.api + " " + e.op.String()) }

func entryOf(apis []plan.API, api plan.API, op *openapi.Operation) entry {
	if len(apis) == 1 {
		api.Name = ""
	}
	return entry{api.Name, api.Spec, op}
}

// For lists the APIs' operations in as much detail as their number allows, the most for those that suit the topic.
func For(apis []plan.API, topic Topic) Listing {
	all, index := indexOf(apis)
	if index == "" {
		detail, rest := detailed(rank(apis, topic, hubs(apis)), topic.about(), largeDetailBytes)
		return Listing{Ranked: "Likely operations " + legend + ":\n" + detail + "\n\nOthers:\n" + brief(rest, largeBriefBytes)}
	}
	// No operation takes under 150 bytes in detail, so a longer list need not be tried.
	if len(all) <= wholeBytes/150 {
		if whole, rest := detailed(all, "", wholeBytes); len(rest) == 0 {
			return Listing{Fixed: "Operations " + legend + ":\n" + whole, Complete: true}
		}
	}
	detail, _ := detailed(rank(apis, topic, nil), topic.about(), indexDetailBytes*len(apis))
	return Listing{Fixed: "Operations:\n" + index, Ranked: "In detail " + legend + ":\n" + detail, Complete: true}
}

func (t Topic) about() string { return t.Search + " " + t.Subtask }

// indexOf lists every callable operation by its path, or nothing if that would pass the budget.
func indexOf(apis []plan.API) (all []entry, index string) {
	var lines []string
	size := 0
	for _, api := range apis {
		for _, op := range api.Spec.Operations() {
			if op.Unsupported() != "" {
				continue
			}
			e := entryOf(apis, api, op)
			line := e.String() + deprecation(op)
			if size += len(line) + 1; size > indexBytes*min(len(apis), 2) {
				return nil, ""
			}
			all, lines = append(all, e), append(lines, line)
		}
	}
	return all, strings.Join(lines, "\n")
}

// detailed describes the first entries, as many as fit, and returns the rest.
func detailed(entries []entry, about string, budget int) (text string, rest []entry) {
	d := newDescriber(about)
	var lines []string
	size, types := 0, 0
	for i, e := range entries {
		line := d.line(e, i < explained || about == "")
		size += len(line) + 1
		for _, named := range d.types[types:] {
			size += len(named.name) + len(named.definition) + 2
		}
		if size > budget && i > 0 {
			rest = entries[i:]
			break
		}
		lines, types = append(lines, clip.Text(line, budget)), len(d.types)
	}
	for _, named := range d.types[:types] {
		lines = append(lines, named.name+"="+named.definition)
	}
	return strings.Join(lines, "\n"), rest
}

func brief(entries []entry, budget int) string {
	var lines []string
	for i, e := range entries {
		line := e.String() + deprecation(e.op)
		if i < summarised {
			line += summary(e.op, 60)
		}
		if budget -= len(line) + 1; budget < 0 {
			break
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func deprecation(op *openapi.Operation) string {
	if op.Deprecated {
		return " (deprecated: avoid)"
	}
	return ""
}
