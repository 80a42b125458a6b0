package catalog

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

const (
	maxRanked = 100
	// maxSupplied is how many of the best hits are followed at once by the operations that supply their ids.
	maxSupplied = 8
	// maxLenders is how many of the best hits pass a share of their votes to their suppliers.
	maxLenders    = 30
	neededShare   = 0.3
	optionalShare = 0.15

	maxHubs   = 12
	hubSample = 200
)

// rank orders operations for the topic: those that match it, their suppliers, and the given hubs.
// The searches are fused by reciprocal rank.
func rank(apis []plan.API, topic Topic, hubs []vote) []entry {
	var votes ballot
	for _, api := range apis {
		for _, query := range topic.queries() {
			for place, op := range api.Spec.Search(query.text, maxRanked) {
				votes.add(entryOf(apis, api, op), query.weight/(float64(place)+1.5))
			}
		}
	}
	hits := votes.standing()

	var ranked []entry
	seen := map[entry]bool{}
	add := func(e entry) {
		if !seen[e] && e.op.Unsupported() == "" {
			seen[e], ranked = true, append(ranked, e)
		}
	}
	for i, hit := range hits[:min(len(hits), maxLenders)] {
		if i < maxSupplied {
			add(hit.entry)
		}
		for supplier, isNeeded := range hit.suppliers {
			switch {
			case !isNeeded:
				votes.add(supplier, optionalShare*hit.score)
			case i < maxSupplied:
				add(supplier)
			default:
				votes.add(supplier, neededShare*hit.score)
			}
		}
	}
	for _, hub := range hubs {
		votes.add(hub.entry, hub.score)
	}
	for _, vote := range votes.standing() {
		add(vote.entry)
	}
	return ranked
}

// hubs returns votes for the reads that supply the most operations, judged from a sample. They list what an API is
// about, which a request often gives only by name: "invite Ann" does not say "user".
func hubs(apis []plan.API) []vote {
	var all []vote
	for _, api := range apis {
		var votes ballot
		operations := api.Spec.Operations()
		for i := 0; i < len(operations); i += 1 + len(operations)/hubSample {
			for supplier := range entryOf(apis, api, operations[i]).suppliers {
				votes.add(supplier, 1)
			}
		}
		for place, hub := range votes.standing()[:min(len(votes.votes), maxHubs)] {
			all = append(all, vote{hub.entry, 3 / float64(place+8)}) // as much as a sub-task's 15th to 40th hit
		}
	}
	return all
}

type query struct {
	text   string
	weight float64
}

var clauseBreak = regexp.MustCompile(`(?i)[,;:(]\s*|\.\s+|\s(?:and|then)\s`)

// queries returns what to search for. A sub-task often chains several look-ups, so each of its clauses is searched too.
func (t Topic) queries() []query {
	all := []query{{t.Search, 8}, {t.Subtask, 3}, {t.Request, 1}}
	if t.Request == t.Subtask {
		all = []query{{t.Search, 8}, {t.Subtask, 6}}
	}
	if clauses := clauseBreak.Split(t.Subtask, 12); len(clauses) > 1 {
		for _, clause := range clauses {
			all = append(all, query{clause, 1})
		}
	}
	return slices.DeleteFunc(all, func(q query) bool { return q.text == "" })
}

// A ballot adds up votes for operations.
type ballot struct {
	votes    []vote
	position map[entry]int
}

type vote struct {
	entry
	score float64
}

func (b *ballot) add(e entry, score float64) {
	if i, ok := b.position[e]; ok {
		b.votes[i].score += score
		return
	}
	if b.position == nil {
		b.position = map[entry]int{}
	}
	b.position[e], b.votes = len(b.votes), append(b.votes, vote{e, score})
}

func (b *ballot) standing() []vote {
	return slices.SortedStableFunc(slices.Values(b.votes), func(a, b vote) int { return cmp.Compare(b.score, a.score) })
}

// suppliers yields the best supplier of each input, and whether a call is likely to need that input: any but an optional parameter.
func (e entry) suppliers(yield func(entry, bool) bool) {
	last := ""
	for _, supply := range e.spec.Suppliers(e.op) {
		if supply.Parameter == last {
			continue
		}
		last = supply.Parameter
		isOptional := slices.ContainsFunc(e.op.Parameters(), func(p openapi.Parameter) bool { return p.Name == last && !p.Required })
		if !yield(entry{e.api, e.spec, supply.Operation}, !isOptional) {
			return
		}
	}
}
