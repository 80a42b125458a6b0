package catalog

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

const (
	maxRanked = 100
	// maxSupplied is how many of the best hits are followed at once by the operations that supply their ids.
	maxSupplied = 8
	// maxLenders is how many of the best hits pass a share of their votes to their suppliers.
	maxLenders    = 30
	neededShare   = 0.3
	optionalShare = 0.15
	itemShare     = 0.3

	maxHubs   = 12
	hubSample = 200

	// backgroundShare is the weight of a service that the run is about, beside one that the sub-task names.
	backgroundShare = 0.25
	// strayShare is what a query that names some services leaves to the others.
	strayShare = 0.2
	// Of the services out of focus, few operations are listed, and none with less than this share of the best one's votes.
	maxStrays, leastStrayShare = 14, 0.04
)

// rank orders operations for the topic: those that match it, their suppliers and, of a large API, the hubs and the reads of lists' items.
// The searches are fused by reciprocal rank.
func (d *directory) rank(topic Topic, isLarge bool) []entry {
	focus := d.focus(topic)
	votes := d.search(topic, focus)
	hits := votes.standing()

	var ranked []entry
	seen := map[entry]bool{}
	add := func(e entry) {
		if !seen[e] && d.offers(e) {
			seen[e], ranked = true, append(ranked, e)
		}
	}
	for i, hit := range hits[:min(len(hits), maxLenders)] {
		if i < maxSupplied {
			add(hit.entry)
		}
		if item, ok := itemRead(hit.entry); ok && isLarge {
			votes.add(item, itemShare*hit.score)
		}
		for supplier, isNeeded := range d.suppliers(hit.entry) {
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
	for _, s := range d.services {
		if isLarge && (len(d.services) == 1 || focus[s] > 0) {
			for place, hub := range d.hubs(s) {
				votes.add(hub.entry, cmp.Or(focus[s], 1)*3/float64(place+8)) // as much as a sub-task's 15th to 40th hit
			}
		}
	}
	// The rest of a service that was named comes last, so that a poor choice of words needs no further search.
	for _, e := range d.entries {
		if focus[e.service] == 1 {
			votes.add(e, 0)
		}
	}
	strays := 0
	for _, vote := range votes.standing() {
		if len(focus) > 0 && focus[vote.service] == 0 {
			if strays++; strays > maxStrays || len(hits) > 0 && vote.score < leastStrayShare*hits[0].score {
				continue
			}
		}
		add(vote.entry)
	}
	return ranked
}

// itemRead returns the read of one item of a list, which often tells what the list leaves out.
func itemRead(list entry) (entry, bool) {
	for _, e := range list.service.entries {
		rest, isBeneath := strings.CutPrefix(e.op.Path, list.op.Path)
		if isBeneath && strings.HasPrefix(rest, "/{") && strings.Count(rest, "/") == 1 && !e.op.Writes() && !list.op.Writes() {
			return e, true
		}
	}
	return entry{}, false
}

// search runs the topic's queries. Each service in focus also holds a contest of its own, so that it gets its turn.
// That counts most for a query that names the service.
func (d *directory) search(topic Topic, focus map[*service]float64) ballot {
	var votes ballot
	for _, query := range topic.queries(len(d.services) > 1) {
		openShare, shares := 1.0, map[*service]float64{}
		for s := range focus {
			shares[s] = backgroundShare
		}
		for _, s := range d.named(query.text) {
			openShare, shares[s], query.text = strayShare, 1, s.unsaid(query.text)
		}
		place, placeWithin := 0, map[*service]int{}
		for _, op := range openapi.SearchAll(d.specs, query.text, 0) {
			for _, e := range d.byOperation[op] {
				if !d.offers(e) {
					continue
				}
				if place < maxRanked {
					votes.add(e, openShare*query.weight/(float64(place)+1.5))
				}
				if share := shares[e.service]; share > 0 && placeWithin[e.service] < maxRanked {
					votes.add(e, share*query.weight/(float64(placeWithin[e.service])+1.5))
				}
				place++
				placeWithin[e.service]++
			}
		}
	}
	return votes
}

// focus weighs the services that the topic names or the run has used. It is empty if there is only one.
func (d *directory) focus(topic Topic) map[*service]float64 {
	focus := map[*service]float64{}
	if len(d.services) == 1 {
		return focus
	}
	for _, e := range d.findAll(topic.Keep) {
		focus[e.service] = backgroundShare
	}
	for _, s := range d.named(topic.Request) {
		focus[s] = backgroundShare
	}
	for _, s := range d.named(topic.about()) {
		focus[s] = 1
	}
	return focus
}

// hubs returns the reads that supply the most operations, judged from a sample. They list what a service is
// about, which a request often gives only by name: "invite Ann" does not say "user".
func (d *directory) hubs(s *service) []vote {
	var votes ballot
	for i := 0; i < len(s.entries); i += 1 + len(s.entries)/hubSample {
		for supplier := range d.suppliers(s.entries[i]) {
			votes.add(supplier, 1)
		}
	}
	return votes.standing()[:min(len(votes.votes), maxHubs)]
}

type query struct {
	text   string
	weight float64
}

var clauseBreak = regexp.MustCompile(`(?i)[,;:(]\s*|\.\s+|\s(?:and|then)\s`)

// queries returns what to search for. A sub-task or a search often chains several look-ups, so each clause is searched too.
// Among several services a clause counts for more, since it may be the only one to speak of its service.
func (t Topic) queries(amongServices bool) []query {
	clauseWeight := 1.0
	if amongServices {
		clauseWeight = 4
	}
	all := []query{{t.Search, 8}, {t.Subtask, 3}, {t.Request, 1}}
	if t.Request == t.Subtask {
		all = []query{{t.Search, 8}, {t.Subtask, 6}}
	}
	if clauses := clauseBreak.Split(t.Subtask, 12); len(clauses) > 1 {
		for _, clause := range clauses {
			all = append(all, query{clause, clauseWeight})
		}
	}
	if clauses := clauseBreak.Split(t.Search, 6); len(clauses) > 1 {
		for _, clause := range clauses {
			all = append(all, query{clause, 4})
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

// suppliers yields the best supplier of each input within the operation's own service,
// and whether a call is likely to need that input: any but an optional parameter.
func (d *directory) suppliers(e entry) iter.Seq2[entry, bool] {
	return func(yield func(entry, bool) bool) {
		last := ""
		for _, supply := range e.service.spec.Suppliers(e.op) {
			supplier := entry{e.api, e.service, supply.Operation}
			if supply.Parameter == last || !slices.Contains(d.byOperation[supplier.op], supplier) {
				continue
			}
			last = supply.Parameter
			isOptional := slices.ContainsFunc(e.op.Parameters(), func(p openapi.Parameter) bool { return p.Name == last && !p.Required })
			if !yield(supplier, !isOptional) {
				return
			}
		}
	}
}
