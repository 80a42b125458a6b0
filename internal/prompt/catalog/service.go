package catalog

import (
	"cmp"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/openapi"
	"github.com/restgpt-go/restgpt/plan"
)

// A service is what one account is for: an API, or one of several that a gateway's document gathers.
type service struct {
	// name is empty if there is no other service.
	name string
	// mount is the part of the name that the document gave, if it gathers several.
	mount   string
	notes   string
	spec    *openapi.Spec
	entries []entry
}

// An entry is an operation with the name of its API, which is empty when there is only one.
type entry struct {
	api     string
	service *service
	op      *openapi.Operation
}

func (e entry) String() string { return strings.TrimSpace(e.api + " " + e.op.String()) }

// A directory holds the callable operations of some APIs, by service.
type directory struct {
	apis        []plan.API
	specs       []*openapi.Spec
	services    []*service
	entries     []entry
	byOperation map[*openapi.Operation][]entry // two APIs may share a document
	leftOut     map[entry]bool
	summary     func() string
}

// ServiceOf names the service of a call's operation, as [Topic.Without] takes it.
// The name is empty if there is only one service, or no such operation.
func ServiceOf(apis []plan.API, api, operation string) string {
	if e, ok := newDirectory(apis).find(api + " " + operation); ok {
		return e.service.name
	}
	return ""
}

// directories keeps each agent's directory for as long as the agent's list of APIs lives.
var directories sync.Map

// newDirectory returns a directory from which nothing is left out.
func newDirectory(apis []plan.API) *directory {
	if len(apis) == 0 {
		return buildDirectory(nil)
	}
	key := weak.Make(&apis[0])
	known, _ := directories.Load(key)
	shared, _ := known.(*directory)
	if shared == nil || !slices.Equal(shared.apis, apis) {
		shared = buildDirectory(slices.Clone(apis))
		directories.Store(key, shared)
		runtime.AddCleanup(&apis[0], func(key weak.Pointer[plan.API]) { directories.Delete(key) }, key)
	}
	own := *shared
	own.leftOut = map[entry]bool{}
	return &own
}

func buildDirectory(apis []plan.API) *directory {
	d := &directory{apis: apis, byOperation: map[*openapi.Operation][]entry{}}
	d.summary = sync.OnceValue(d.summarise)
	for _, api := range apis {
		d.specs = append(d.specs, api.Spec)
		if len(apis) == 1 {
			api.Name = ""
		}
		operations := slices.DeleteFunc(api.Spec.Operations(), func(op *openapi.Operation) bool { return op.Unsupported() != "" })
		mounts, byMount := mountsOf(operations), map[string]*service{}
		for i, op := range operations {
			s := byMount[mounts[i]]
			if s == nil {
				s = &service{name: strings.Trim(api.Name+"/"+mounts[i], "/"), mount: mounts[i], spec: api.Spec, notes: api.Spec.Description}
				if s.mount != "" {
					s.notes = api.Spec.TagDescription(firstTag(op))
				}
				byMount[s.mount], d.services = s, append(d.services, s)
			}
			e := entry{api.Name, s, op}
			s.entries, d.entries, d.byOperation[op] = append(s.entries, e), append(d.entries, e), append(d.byOperation[op], e)
		}
	}
	return d
}

// leaveOut drops the services and operations of these names.
func (d *directory) leaveOut(names []string) {
	for _, e := range d.entries {
		if e.service.name != "" && slices.Contains(names, e.service.name) {
			d.leftOut[e] = true
		}
	}
	for _, e := range d.findAll(names) {
		d.leftOut[e] = true
	}
}

func (d *directory) offers(e entry) bool { return !d.leftOut[e] }

// find returns the operation of a name such as "GET /pets", which may have its API's name first.
func (d *directory) find(name string) (entry, bool) {
	name = strings.TrimSpace(name)
	api, rest, _ := strings.Cut(name, " ")
	if slices.ContainsFunc(d.apis, func(known plan.API) bool { return known.Name == api }) {
		name = rest
	} else {
		api = ""
	}
	for _, known := range d.apis {
		if api != "" && known.Name != api || !strings.Contains(name, " ") {
			continue
		}
		op, _, _ := known.Spec.Find(name)
		for _, e := range d.byOperation[op] {
			if e.api == "" || e.api == known.Name {
				return e, true
			}
		}
	}
	return entry{}, false
}

// findAll returns the operations of these names that are on offer, each once.
func (d *directory) findAll(names []string) []entry {
	var found []entry
	for _, name := range names {
		if e, ok := d.find(name); ok && d.offers(e) && !slices.Contains(found, e) {
			found = append(found, e)
		}
	}
	return found
}

var nameLike = regexp.MustCompile(`[\pL\d_]+`)

// named returns the services on offer that a text speaks of: by their whole name, however it is spaced,
// or, with a capital, by a first or last word that no other name has.
func (d *directory) named(text string) []*service {
	if len(d.services) == 1 {
		return nil
	}
	said, capitalised, typed := words.Set{}, words.Set{}, nameLike.FindAllString(text, -1)
	for i, word := range typed {
		capitalised[nameKey(word)] = capitalised[nameKey(word)] || word != strings.ToLower(word)
		for end := i + 1; end <= min(i+3, len(typed)); end++ {
			said[nameKey(typed[i:end]...)] = true
		}
	}
	names, uses := make([][]string, len(d.services)), map[string]int{}
	for i, s := range d.services {
		names[i] = s.words()
		for _, word := range names[i] {
			uses[word]++
		}
	}
	tells := func(word string) bool { return uses[word] == 1 && capitalised[nameKey(word)] }
	var found []*service
	for i, name := range names {
		isNamed := len(name) > 0 && (said[nameKey(name...)] || tells(name[0]) || tells(name[len(name)-1]))
		if isNamed && slices.ContainsFunc(d.services[i].entries, d.offers) {
			found = append(found, d.services[i])
		}
	}
	return found
}

func (s *service) words() []string { return words.Split(cmp.Or(s.mount, s.name)) }

// unsaid takes the service's name out of a text: it tells nothing of which of its operations is meant.
func (s *service) unsaid(text string) string {
	name := s.words()
	return nameLike.ReplaceAllStringFunc(text, func(word string) string {
		isPart := slices.ContainsFunc(name, func(part string) bool { return nameKey(part) == nameKey(word) })
		if isPart && word != strings.ToLower(word) || len(name) > 1 && nameKey(word) == nameKey(name...) {
			return ""
		}
		return word
	})
}

// nameKey is the same for "Help Desk" and "help_desks".
func nameKey(parts ...string) string {
	return words.Singular(strings.Join(words.Split(strings.Join(parts, " ")), ""))
}

// mountsOf says which service of a gateway each operation belongs to. If the document is of one service, all the names are empty.
func mountsOf(operations []*openapi.Operation) []string {
	for _, divide := range []func([]*openapi.Operation) []string{byHost, byFirstSegment, byTagsWithOwnCredentials} {
		mounts, sizes, largest := divide(operations), map[string]int{}, 0
		for _, mount := range mounts {
			sizes[mount]++
			largest = max(largest, sizes[mount])
		}
		// One service may well have a second host for uploads.
		if len(sizes) > 1 && sizes[""] == 0 && 10*largest <= 9*len(mounts) {
			return mounts
		}
	}
	return make([]string, len(operations))
}

func byHost(operations []*openapi.Operation) []string {
	hosts := make([]string, len(operations))
	for i, op := range operations {
		if servers := op.Servers(); len(servers) > 0 {
			_, address, _ := strings.Cut(servers[0].URL, "://")
			hosts[i], _, _ = strings.Cut(address, "/")
		}
	}
	return hosts
}

var versionSegment = regexp.MustCompile(`(?i)^(api|rest|v?\d+([._]\d+)*((alpha|beta)\d*)?)$`)

// byFirstSegment takes first segments for services if they are seldom collections: /pets or /pets/{id} can be called, but /mail cannot.
func byFirstSegment(operations []*openapi.Operation) []string {
	mounts := make([]string, len(operations))
	all, collections := words.Set{}, words.Set{}
	for i, op := range operations {
		path := strings.Split(strings.Trim(op.Path, "/"), "/")
		for len(path) > 1 && versionSegment.MatchString(path[0]) {
			path = path[1:]
		}
		if strings.Contains(path[0], "{") {
			return nil
		}
		mounts[i], all[path[0]] = path[0], true
		if len(path) == 1 || len(path) == 2 && strings.HasPrefix(path[1], "{") {
			collections[path[0]] = true
		}
	}
	if 10*len(collections) > len(all) {
		return nil
	}
	return mounts
}

// byTagsWithOwnCredentials takes tags for services if each has a security scheme, and no two share one.
func byTagsWithOwnCredentials(operations []*openapi.Operation) []string {
	tags, owners := make([]string, len(operations)), map[string]string{}
	for i, op := range operations {
		for _, scheme := range slices.Concat(op.Security()...) {
			tags[i] = firstTag(op)
			if owner, ok := owners[scheme.Name]; ok && owner != tags[i] {
				return nil
			}
			owners[scheme.Name] = tags[i]
		}
	}
	return tags
}

func firstTag(op *openapi.Operation) string {
	if len(op.Tags) == 0 {
		return ""
	}
	return op.Tags[0]
}
