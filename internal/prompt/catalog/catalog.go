// Package catalog writes API documents for prompts: a few lines for the planner, the operations that suit a sub-task
// for the selector, and named operations in full.
package catalog

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// Budgets, in bytes.
const (
	wholeBytes       = 4500 // a small API is shown whole
	indexBytes       = 3400 // a medium one has every path listed,
	indexDetailBytes = 2100 // and the likeliest operations in detail
	defaultBytes     = 10_000
	usefulBytes      = 16_000 // more would only be noise
)

// Of a large API, the best hits are documented in full, the next have a line each, and the runners-up only their names.
const (
	bytesAPage  = 1600 // of the budget, for each operation in full
	maxInDetail = 10
	maxInBrief  = 45 // lines
	// summarised is how many runners-up have a summary. A path alone takes half the room.
	summarised = 8
)

const legend = "(* is required, → is the reply)"

// A Topic is what the selector is looking for. Operations are named as the catalogue lists them:
// "GET /pets", after the API's name if there are several.
type Topic struct {
	Subtask, Request string
	// Search holds the words that the selector asked for, if it did.
	Search string
	// Without names services (see [ServiceOf]) and operations to leave out.
	Without []string
	// Keep names operations that the run has used, oldest first. They stay listed, and their services rank higher.
	Keep []string
	// Show names operations to document in full. They come on top of Bytes.
	Show []string
	// Bytes bounds the listing; 0 means 10,000. A small API takes less, whatever the bound.
	Bytes int
}

func (t Topic) about() string { return t.Search + " " + t.Subtask }

// A Listing is the selector's catalogue.
type Listing struct {
	// Fixed changes only with a topic's Without and Bytes, so that a provider can cache it. Ranked depends on the topic.
	Fixed, Ranked string
	// Complete says that every operation is listed, but for those left out.
	Complete bool
	// Documented names the operations of which the listing tells all that matters.
	Documented []string
}

// For lists the APIs' operations in as much detail as their number allows, the most for those that suit the topic.
func For(apis []plan.API, topic Topic) Listing {
	d := newDirectory(apis)
	d.leaveOut(topic.Without)
	listing := d.list(topic, min(cmp.Or(topic.Bytes, defaultBytes), usefulBytes))
	listing.Ranked = strings.TrimSpace(section("As asked for", Document(apis, topic.Show, topic.about())) + listing.Ranked)
	listing.Documented = append(listing.Documented, names(d.findAll(topic.Show))...)
	return listing
}

// Search answers a few words: the best operation in full, and a line for each near one of its service.
func Search(apis []plan.API, words string, without []string) Listing {
	const nearBytes, near = 500, 4
	d := newDirectory(apis)
	d.leaveOut(without)
	ranked := d.rank(Topic{Subtask: words, Search: words}, true)
	if len(ranked) == 0 {
		return Listing{Ranked: "No operation matches: " + recap.Line(words, 200)}
	}
	best := ranked[0]
	page := manual{about: words}
	page.add(best, documentationBytes/2, math.MaxInt)
	others := slices.DeleteFunc(ranked[1:], func(e entry) bool { return e.service != best.service })
	return Listing{Ranked: page.pages[0] + "\n\n" + d.brief(others, []entry{best}, near, nearBytes), Documented: []string{best.String()}}
}

func names(entries []entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.String())
	}
	return names
}

// shortPage is the size of documentation up to which an operation's one line says as much.
const shortPage = 450

func (d *directory) list(topic Topic, budget int) Listing {
	all := slices.DeleteFunc(slices.Clone(d.entries), func(e entry) bool { return !d.offers(e) })
	var index strings.Builder
	for _, e := range all {
		index.WriteString("\n" + e.String() + deprecation(e.op))
	}
	scale := min(len(d.apis), 2)
	if index.Len() > min(indexBytes*scale, budget*7/10) {
		return d.shortlist(topic, budget)
	}
	// No operation takes under 150 bytes in detail, so a longer list need not be tried.
	if len(all) <= wholeBytes/150 {
		if whole, rest := detailed(all, "", min(wholeBytes, budget-headingBytes)); len(rest) == 0 {
			return Listing{Fixed: "Operations " + legend + ":\n" + whole, Complete: true, Documented: names(all)}
		}
	}
	ranked := d.rank(topic, false)
	detail, rest := detailed(ranked, topic.about(), min(indexDetailBytes*scale, budget-index.Len()-headingBytes))
	return Listing{Fixed: "Operations:" + index.String(), Ranked: section("In detail "+legend, detail), Complete: true, Documented: names(ranked[:len(ranked)-len(rest)])}
}

// headingBytes is room for all the headings of a listing.
const headingBytes = 140

// shortlist writes the operations of a large API that suit the topic.
func (d *directory) shortlist(topic Topic, budget int) Listing {
	budget -= headingBytes
	shown, kept := d.findAll(topic.Show), d.findAll(topic.Keep)
	ranked := except(d.rank(topic, true), shown)

	var documented []string
	full := manual{about: topic.about()}
	for len(ranked) > 0 && len(full.pages) <= budget/bytesAPage && full.add(ranked[0], budget/3, budget*9/20) {
		// A page that had to be cut does not tell all.
		if len(Documentation(ranked[0].op, topic.about())) <= budget/3 {
			documented = append(documented, ranked[0].String())
		}
		shown, ranked = append(shown, ranked[0]), ranked[1:]
	}
	next := ranked[:min(len(ranked), maxInDetail)]
	detail, rest := detailed(next, topic.about(), budget*7/10-full.size)
	for _, e := range next[:len(next)-len(rest)] {
		if shown = append(shown, e); len(Documentation(e.op, "")) <= shortPage {
			documented = append(documented, e.String())
		}
	}

	slices.Reverse(kept)
	others := d.brief(append(kept, ranked...), shown, maxInBrief+len(kept), budget-full.size-len(detail))
	text := section("Likely operations (→ is the reply)", strings.Join(full.pages, "\n\n")) + section("Also likely (* is required)", detail) + section("Others (… is the path before it)", others)
	return Listing{Ranked: cmp.Or(text, "No operation matches those words."), Documented: documented}
}

func section(heading, text string) string {
	if text == "" {
		return ""
	}
	return heading + ":\n" + text + "\n\n"
}

func except(entries, others []entry) []entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return slices.Contains(others, e) })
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
		lines, types = append(lines, line), len(d.types)
	}
	for _, named := range d.types[:types] {
		lines = append(lines, named.name+"="+named.definition)
	}
	return clip.Text(strings.Join(lines, "\n"), max(budget, 0)), rest
}

func deprecation(op *openapi.Operation) string {
	if op.Deprecated {
		return " (deprecated: avoid)"
	}
	return ""
}
