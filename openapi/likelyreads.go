package openapi

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/restgpt-go/restgpt/internal/words"
)

var searchWords = words.NewSet("search query filter count list find lookup paginate")

// LikelyReads returns the operations that count as writes, though their names say that they only search or read.
// It includes those that [Filter.ReadOnly] has dropped. Only the user can know: see [Filter.Reads].
func (s *Spec) LikelyReads() []*Operation {
	return slices.DeleteFunc(slices.Concat(s.operations, s.hiddenWrites), func(o *Operation) bool { return !o.namesRead() || !o.Writes() })
}

func (o *Operation) namesRead() bool {
	if o.Method != http.MethodPost {
		return o.Method == "QUERY"
	}
	var last []string
	if path := segments(o.Path); len(path) > 0 {
		last = words.Split(literalText(path[len(path)-1]))
	}
	described := words.Split(o.headline())
	if slices.ContainsFunc(slices.Concat(described, last, words.Split(o.ID)), func(word string) bool {
		return changingVerbs[words.Singular(word)] || destructiveVerbs[words.Singular(word)]
	}) {
		return false
	}
	return len(last) > 0 && searchWords[last[len(last)-1]] || len(described) > 0 && readingVerbs[words.Singular(described[0])]
}

// whyHidden returns an error if a name is that of a write which ReadOnly has dropped.
func (s *Spec) whyHidden(name string) error {
	if len(s.hiddenWrites) == 0 {
		return nil
	}
	hidden := s.with(s.hiddenWrites)
	hidden.hiddenWrites = nil
	op, _, _ := hidden.Find(name) // the caller has its own words for no match
	switch {
	case op == nil:
		return nil
	case op.Method == http.MethodPost || op.Method == http.MethodGet || op.namesRead():
		return fmt.Errorf("no operation %q: --read-only hides it, since it counts as a write; if it only reads, add --reads '%[1]s' (Filter.Reads in Go)", op)
	}
	return fmt.Errorf("no operation %q: --read-only hides it, since it writes", op)
}
