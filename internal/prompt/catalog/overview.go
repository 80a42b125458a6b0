package catalog

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/prompt/recap"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

const (
	overviewBytes = 4000 // for all services
	// A service's list of reads, or of changes, gets this much for each operation, within these bounds.
	listBytesEach, leastListBytes, mostListBytes = 4, 330, 1200
	// With more APIs than this, their titles and descriptions are left out.
	maxIntroduced = 6
)

// HasWrites reports whether any operation changes something, as one of a stateful API may.
func HasWrites(apis []plan.API) bool {
	return slices.ContainsFunc(apis, func(api plan.API) bool {
		return api.Stateful || slices.ContainsFunc(api.Spec.Operations(), (*openapi.Operation).Writes)
	})
}

// Overview names each service, the things that it holds, and what can be done to them.
func Overview(apis []plan.API) string { return newDirectory(apis).summary() }

func (d *directory) summarise() string {
	outlines := make([]outline, len(d.services))
	for i, s := range d.services {
		outlines[i] = outlineOf(s)
	}
	for limit := mostListBytes; ; limit = limit * 9 / 10 {
		if text := d.overview(outlines, limit); len(text) <= overviewBytes || limit == 0 {
			return text
		}
	}
}

func (d *directory) overview(outlines []outline, limit int) string {
	var lines []string
	isIntroduced := len(d.apis) <= maxIntroduced
	for i, s := range d.services {
		if api := s.entries[0].api; isIntroduced && (i == 0 || api != d.services[i-1].entries[0].api) {
			title := strings.TrimSpace("API "+api) + ": " + recap.Line(s.spec.Title, 60)
			if about := firstSentence(s.spec.Description, 80); about != "" {
				title += ". " + about
			}
			lines = append(lines, title)
		}
		o, room := outlines[i], min(limit, max(leastListBytes, listBytesEach*len(s.entries)))
		reads, changes := o.reads.within(room), o.changes.within(room)
		switch {
		case slices.ContainsFunc(d.apis, func(api plan.API) bool { return api.Stateful && api.Spec == s.spec }):
			lines = append(lines, strings.TrimSpace(s.name+" actions, which read and change: "+reads+" "+changes))
		case s.mount == "" && isIntroduced:
			lines = append(lines, "Reads: "+reads, "Changes: "+cmp.Or(changes, "none are possible"))
		case reads == "":
			lines = append(lines, s.name+": "+changes)
		default:
			lines = append(lines, strings.TrimSuffix(s.name+": read "+reads+"; "+changes, "; "))
		}
	}
	return strings.Join(lines, "\n")
}

// An outline holds the things that a service lets one read and change.
type outline struct{ reads, changes things }

type things []*thing

type thing struct {
	name  string
	verbs []string
	uses  int
}

func (t *things) add(name, verb string) {
	i := slices.IndexFunc(*t, func(known *thing) bool { return known.name == name })
	if i < 0 {
		i, *t = len(*t), append(*t, &thing{name: name})
	}
	known := (*t)[i]
	if known.uses++; !slices.Contains(known.verbs, verb) {
		known.verbs = append(known.verbs, verb)
		slices.Sort(known.verbs)
	}
}

// String puts together the things that have the same verbs: "create/delete labels drafts; send messages".
func (t things) String() string {
	var order []string
	names := map[string]string{}
	for _, known := range t {
		verbs := strings.Join(known.verbs, "/")
		if names[verbs] == "" {
			order = append(order, verbs)
		}
		names[verbs] += " " + known.name
	}
	for i, verbs := range order {
		order[i] = strings.TrimSpace(verbs + names[verbs])
	}
	return strings.Join(order, "; ")
}

// within writes the things or, if there are too many, the commonest.
func (t things) within(limit int) string {
	if text := t.String(); len(text) <= limit || len(t) == 1 {
		return text
	}
	t = slices.SortedStableFunc(slices.Values(t), func(a, b *thing) int { return b.uses - a.uses })
	count := 1
	for count < len(t)-1 && len(t[:count+1].String()) <= limit {
		count++
	}
	return fmt.Sprint(t[:count], " and more")
}

func outlineOf(s *service) outline {
	paths, uses, ends := make([][]string, len(s.entries)), map[string]int{}, words.Set{}
	verbs := make([]string, len(s.entries))
	for i, e := range s.entries {
		paths[i], verbs[i] = nounsAndVerb(e.op)
		for j, noun := range paths[i] {
			uses[noun]++
			ends[noun] = ends[noun] || j == len(paths[i])-1
		}
	}
	var o outline
	seen := words.Set{}
	for i, e := range s.entries {
		// A thing is no commoner for being in several versions.
		key := fmt.Sprint(e.op.Method, paths[i], verbs[i], strings.Count(e.op.Path, "{"))
		if seen[key] {
			continue
		}
		seen[key] = true
		// What every path passes through names no thing.
		nouns := slices.DeleteFunc(paths[i], func(noun string) bool { return noun == s.mount || uses[noun] >= len(paths) && !ends[noun] })
		if len(nouns) == 0 {
			nouns = []string{"items"}
		}
		if e.op.Writes() {
			o.changes.add(nouns[len(nouns)-1], verbs[i])
			continue
		}
		for _, noun := range nouns {
			o.reads.add(noun, "")
		}
	}
	return o
}

// actions are the verbs that say more than an operation's method does.
var actions = words.NewSet(`accept activate add append approve archive assign attach cancel capture clear close complete confirm convert copy deactivate
	decline detach disable download enable export find follow import invite join kick launch leave like lock log mark merge move pause pay publish query
	refund reject rename reopen reply rerun reset restart restore resume retry revoke run save schedule search seek send set share skip start stop submit
	subscribe sync transfer trash unarchive unfollow unlock unsubscribe untrash upload upsert verify void`)

var plainVerbs = map[string]string{
	"create": "create", "update": "update", "edit": "update", "modify": "update", "change": "update", "replace": "update",
	"delete": "delete", "remove": "delete", "get": "read", "list": "read", "retrieve": "read",
}

func verbIn(word string) string {
	if actions[word] {
		return word
	}
	return plainVerbs[word]
}

// nounsAndVerb returns the names in an operation's path, and what it does to the last.
// The verb comes from the path's end, as in /jobs/{id}:cancel, or else from the summary or the method.
func nounsAndVerb(op *openapi.Operation) (nouns []string, verb string) {
	path, _, _ := strings.Cut(op.Path, "?")
	var suffix string
	if at := strings.LastIndexAny(path, ".:"); at > strings.LastIndexAny(path, "/}") {
		path, suffix = path[:at], path[at+1:]
	}
	for noun := range strings.SplitSeq(path, "/") {
		if noun != "" && !strings.Contains(noun, "{") && !versionSegment.MatchString(noun) {
			nouns = append(nouns, noun)
		}
	}
	if !op.Writes() {
		return nouns, ""
	}
	if verb = verbIn(firstWord(suffix)); verb != "" {
		return nouns, verb
	}
	if last := len(nouns) - 1; last > 0 && verbIn(nouns[last]) != "" {
		return nouns[:last], verbIn(nouns[last])
	}
	byMethod := map[string]string{http.MethodPost: "create", http.MethodDelete: "delete"}[op.Method]
	return nouns, cmp.Or(verbIn(words.Singular(firstWord(cmp.Or(op.Summary, op.Description)))), byMethod, "update")
}

func firstWord(text string) string {
	if all := words.Split(text[:min(len(text), 40)]); len(all) > 0 {
		return all[0]
	}
	return ""
}
