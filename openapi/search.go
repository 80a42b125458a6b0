package openapi

import (
	"cmp"
	"math"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/openapi/internal/rank"
)

// Search returns the operations that match a request or a few words, best first. A limit of 0 means all that match.
//
// It forgives typing slips, abbreviations and common synonyms. It prefers operations whose method suits the request's verbs,
// and those with short paths, and ranks deprecated ones down.
func (s *Spec) Search(text string, limit int) []*Operation {
	return s.index().search(text, limit)
}

// SearchAll is [Spec.Search] over several documents at once, so that their operations compete on one scale.
func SearchAll(specs []*Spec, text string, limit int) []*Operation {
	switch len(specs) {
	case 0:
		return nil
	case 1:
		return specs[0].Search(text, limit)
	}
	var operations []*Operation
	seen := map[*Operation]bool{}
	for _, spec := range specs {
		for _, op := range spec.operations {
			if !seen[op] {
				seen[op], operations = true, append(operations, op)
			}
		}
	}
	index, _ := specs[0].joint.Load().(*searchIndex)
	if index == nil || !slices.Equal(index.operations, operations) {
		index = newSearchIndex(operations)
		specs[0].joint.Store(index)
	}
	return index.search(text, limit)
}

func (x *searchIndex) search(text string, limit int) []*Operation {
	text = reword(text)
	wish := intentOf(text)
	entries := x.Search(text, limit, func(i int) float64 {
		return x.prominence[i] * wish.suits(x.operations[i].Method, x.operations[i].Writes())
	})
	found := make([]*Operation, len(entries))
	for i, entry := range entries {
		found[i] = x.operations[entry]
	}
	return found
}

// A searchIndex has an entry for each operation.
type searchIndex struct {
	*rank.Index
	operations []*Operation
	prominence []float64
}

func newSearchIndex(operations []*Operation) *searchIndex {
	beneath := map[string]int{}
	for _, op := range operations {
		path := segments(op.Path)
		for i := range path {
			beneath[pathShape(path[:i+1])]++
		}
	}
	index := &searchIndex{operations: operations}
	entries := make([]rank.Entry, len(operations))
	for i, op := range operations {
		entries[i] = op.searchEntry()
		index.prominence = append(index.prominence, op.prominence(beneath[pathShape(segments(op.Path))]))
	}
	index.Index = rank.NewIndex(entries)
	return index
}

var (
	selfNames     = words.NewSet("me myself self user whoami account userinfo")
	describesSelf = regexp.MustCompile(`(?i)^\w+ (the )?(current|currently|authenticated|logged.in|signed.in)( \w+)? (user|account)('s profile)?\.?$|\bidentity\.?$`)
)

// isWhoAmI reports whether the operation, whose path has the given literal parts, says who the caller is.
func (o *Operation) isWhoAmI(path []string) bool {
	if o.Method != http.MethodGet || hasPlaceholder(o.Path) || len(path) == 0 {
		return false
	}
	return len(path) <= 2 && selfNames[path[len(path)-1]] || describesSelf.MatchString(o.headline())
}

var methodVerbs = map[string]string{
	http.MethodGet: "get", http.MethodPost: "create", http.MethodPut: "update", http.MethodPatch: "update", http.MethodDelete: "delete",
}

func (o *Operation) searchEntry() rank.Entry {
	var path []string
	ownWords := words.Split(o.ID)
	for _, segment := range segments(o.Path) {
		if text := strings.TrimSpace(literalText(segment)); text != "" && !versionSegment.MatchString(text) {
			path = append(path, spacedLike(text, ownWords))
		}
	}
	entry := rank.Entry{Name: strings.Join(path[max(0, len(path)-2):], " ")}
	add := func(weight float64, text string) {
		entry.Fields = append(entry.Fields, rank.Field{Text: text, Weight: weight})
	}
	if o.isWhoAmI(path) {
		entry.Name, path = "me", nil
		add(1, "myself current authenticated user")
		add(0.9, o.Path)
	}
	add(1, entry.Name)
	add(0.7, strings.Join(path[:max(0, len(path)-2)], " "))
	add(0.9, clip.Text(o.headline(), 160))
	add(0.8, o.ID)
	add(0.6, strings.Join(o.Tags, " "))
	add(0.5, methodVerbs[o.Method])
	add(0.35, clip.Text(o.Description, 400))
	var inputs, choices, details []string
	describe := func(name, description string, s *Schema) {
		inputs, details = append(inputs, name), append(details, clip.Text(description, 100))
		for _, s := range []*Schema{s, s.Items()} {
			if s != nil && len(s.Enum) <= 30 {
				for _, choice := range s.Enum {
					text, _ := choice.(string)
					choices = append(choices, text)
				}
			}
		}
	}
	for _, p := range o.Parameters() {
		describe(p.Name, p.Description, p.Schema)
	}
	if body := o.Body(); body != nil {
		for _, field := range body.Schema.Properties() {
			describe(field.Name, field.Schema.Description, field.Schema)
		}
		if len(body.Schema.Properties()) == 0 {
			add(0.35, clip.Text(body.Description, 400))
		}
	}
	add(0.5, distinct(inputs))
	add(0.5, distinct(choices))
	for _, detail := range slices.Compact(slices.Sorted(slices.Values(details))) {
		add(0.2, detail)
	}
	if o.Writes() {
		add(0.25, distinct(fieldNames(o.Reply(), 2)))
	} else {
		add(0.35, distinct(fieldNames(o.Reply(), 2)))
	}
	add(0.3, clip.Text(subjectDescription(o.Reply()), 300))
	if len(fieldNames(o.Reply(), 1)) == 0 {
		add(0.25, clip.Text(o.ReplyDescription(), 300))
	}
	return entry
}

// spacedLike parts a name that is run together, such as "rolebindings", where a run of the given words spells it.
func spacedLike(name string, known []string) string {
	for start := range known {
		joined := ""
		for end := start; end < len(known) && len(joined) < len(name); end++ {
			if joined += known[end]; end > start && words.Singular(joined) == words.Singular(name) {
				return strings.Join(known[start:end+1], " ")
			}
		}
	}
	return name
}

// subjectDescription returns what the document says of the things in a reply, looking through a list or its envelope.
func subjectDescription(s *Schema) string {
	if fields := s.Properties(); len(fields) <= maxEnvelopeFields {
		for _, field := range fields {
			if field.Schema.Items() != nil && envelopeNames[words.Singular(field.Name)] {
				s = field.Schema
			}
		}
	}
	if s = cmp.Or(s.Items(), s); s == nil {
		return ""
	}
	return s.Description
}

func distinct(texts []string) string {
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), " ")
}

// fieldNames returns the names of a reply's fields, looking through lists, and through envelopes to the given depth.
func fieldNames(s *Schema, depth int) []string {
	if items := s.Items(); items != nil {
		s = items
	}
	var names []string
	for _, field := range s.Properties() {
		names = append(names, field.Name)
		if depth > 1 && len(s.Properties()) <= maxEnvelopeFields {
			names = append(names, fieldNames(field.Schema, depth-1)...)
		}
	}
	return names
}

// An object with no more fields than this may be only a wrapper around what was asked for.
const maxEnvelopeFields = 7

var previewVersion = regexp.MustCompile(`/v\d+(alpha|beta)\d*/`)

// prominence is how likely an operation is to be wanted before anything is known of the request.
// Things near the top, with many operations beneath them, are what an API is about.
func (o *Operation) prominence(beneath int) float64 {
	weight := math.Pow(0.97, float64(len(segments(o.Path)))) * (1 + 0.05*math.Log(float64(1+min(beneath, 40))))
	if o.Deprecated || strings.Contains(clip.Text(o.Description, 200), "deprecated:") {
		weight *= 0.5
	}
	if previewVersion.MatchString(o.Path) {
		weight *= 0.7
	}
	if o.Method == http.MethodHead || o.Method == http.MethodOptions || o.Method == http.MethodTrace {
		weight *= 0.5
	}
	return weight
}
