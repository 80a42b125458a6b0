package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/restgpt-go/restgpt/internal/words"
	"github.com/restgpt-go/restgpt/plan"
)

// A Book is a set of recipes that [Book.Ask] tries before it troubles the planner. It is safe for concurrent use.
// The zero value is empty, and so is a nil one, though that cannot be added to.
type Book struct {
	mu       sync.RWMutex
	entries  []entry
	warnings []string
}

// An entry is a recipe with what it is found by.
type entry struct {
	*Recipe
	fixed []string
	terms words.Set
}

// Open reads the files in a folder whose names end in .yaml, .yml or .json. A folder that is not there is an error.
// A file that is no recipe of version 2 is left out, and [Book.Warnings] says why.
func Open(folder string) (*Book, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("reading the folder of recipes: %w", err)
	}
	files = slices.DeleteFunc(files, func(file os.DirEntry) bool {
		return file.IsDir() || file.Name()[0] == '.' || !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file.Name())))
	})
	entries, faults := make([]entry, len(files)), make([]error, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			path := filepath.Join(folder, file.Name())
			var r *Recipe
			if r, faults[i] = load(path, false); faults[i] == nil && r.Version < Version2 {
				faults[i] = errors.New(path + " is of version 1, which only restgpt run takes")
			} else if faults[i] == nil {
				entries[i] = entryOf(r)
			}
			return nil
		})
	}
	_ = group.Wait() // each fault has its own place
	b := &Book{}
	for i, fault := range faults {
		if fault != nil {
			b.warnings = append(b.warnings, "A file is left out of the recipes: "+fault.Error())
		} else {
			b.entries = append(b.entries, entries[i])
		}
	}
	return b, nil
}

func entryOf(r *Recipe) entry {
	e := entry{Recipe: r, terms: words.Set{}}
	if strings.TrimSpace(r.Request) != "" {
		e.fixed = fixedWords(r.Request)
	}
	about := []string{r.Name, r.Request, r.Description}
	for _, step := range r.Steps {
		about = append(about, step.Call.Goal, step.Call.Operation[strings.IndexByte(step.Call.Operation, ' ')+1:])
	}
	for _, term := range terms(strings.Join(about, " ")) {
		e.terms[term] = true
	}
	return e
}

func terms(text string) (found []string) {
	for _, word := range words.Split(text) {
		if !words.IsStopWord(word) {
			found = append(found, words.Term(word))
		}
	}
	return found
}

// Add puts a recipe in the book, in place of any of the same name. It must not be changed afterwards.
func (b *Book) Add(r *Recipe) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.entries = append(slices.DeleteFunc(slices.Clone(b.entries), func(e entry) bool { return r.Name != "" && e.Name == r.Name }), entryOf(r))
}

func (b *Book) all() []entry {
	if b == nil {
		return nil
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.entries
}

// Recipes returns the book's recipes, which must not be changed.
func (b *Book) Recipes() (recipes []*Recipe) {
	for _, e := range b.all() {
		recipes = append(recipes, e.Recipe)
	}
	return recipes
}

// Warnings names the files that were left out.
func (b *Book) Warnings() []string {
	if b == nil {
		return nil
	}
	return slices.Clone(b.warnings)
}

// matching returns the recipe for these APIs that has the request's very words. Of several, it is the one
// that leaves least to its inputs; if that is a tie, there is none.
func (b *Book) matching(request string, apis []plan.API) (best *match) {
	request = tidy(request)
	lower, most := strings.ToLower(request), 0
	for _, e := range b.all() {
		if e.fixed == nil || slices.ContainsFunc(e.fixed, func(part string) bool { return !strings.Contains(lower, part) }) {
			continue
		}
		size := len(strings.TrimSpace(strings.Join(e.fixed, "")))
		if size == 0 || size < most || e.Fits(apis) != nil {
			continue
		}
		if m := e.match(request); m != nil && size == most {
			best = nil
		} else if m != nil {
			best, most = m, size
		}
	}
	return best
}

// mostOffered bounds the recipes that a model is shown.
const mostOffered = 8

// nearest returns the recipes for these APIs that share most with the request, where a rare word counts for more.
func (b *Book) nearest(request string, apis []plan.API) (near []*Recipe) {
	entries := b.all()
	scores, order := make([]float64, len(entries)), []int{}
	for _, term := range slices.Compact(slices.Sorted(slices.Values(terms(request)))) {
		alike := append([]string{term}, words.Synonyms(term)...)
		var holders []int
		for i, e := range entries {
			if slices.ContainsFunc(alike, func(word string) bool { return e.terms[word] }) {
				holders = append(holders, i)
			}
		}
		for _, i := range holders {
			if scores[i] == 0 {
				order = append(order, i)
			}
			scores[i] += math.Log(1 + float64(len(entries))/float64(len(holders)))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for _, i := range order {
		if len(near) < mostOffered && entries[i].Fits(apis) == nil {
			near = append(near, entries[i].Recipe)
		}
	}
	return near
}
