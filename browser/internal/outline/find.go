package outline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
)

// A Target names a node, by its number or by its role and name.
type Target struct {
	Element    int
	Role, Name string
	// Near is text in the same row or card, which tells namesakes apart.
	Near string
	// Nth picks among the matches, from 1.
	Nth int
}

// IsZero reports whether the target names nothing.
func (t Target) IsZero() bool { return t.Element == 0 && t.Role+t.Name+t.Near == "" }

func (t Target) String() string {
	text := t.Role
	if text == "" {
		text = "element"
	}
	if t.Name != "" {
		text += " '" + t.Name + "'"
	}
	if t.Near != "" {
		text += " near '" + t.Near + "'"
	}
	return text
}

// Find returns the one node that the target names. Among namesakes, it takes those that are preferred.
// It never guesses: a name must match whole, and several matches are an error that lists them.
func (n *Node) Find(t Target, preferred func(*Node) bool) (*Node, error) {
	all := n.All()
	if t.IsZero() {
		return nil, errors.New("no element is named: give its number as element, or its role and name")
	}
	if t.Element != 0 {
		if i := slices.IndexFunc(all, func(n *Node) bool { return n.Number == t.Element }); i >= 0 {
			return all[i], nil
		}
		return nil, fmt.Errorf("[%d] is not on the page now: take a number from the latest tree", t.Element)
	}
	found := keep(all, func(n *Node) bool { return n.hasRole(t.Role) && (t.Name == "" || plain(n.label()) == plain(t.Name)) })
	if len(found) == 0 {
		return nil, fmt.Errorf("the page has no %s%s", t, listing("; it has ", n.lookalikes(t)))
	}
	found = narrow(found, preferred)
	if t.Near != "" {
		if found = nearest(found, n.mentioning(t.Near)); len(found) == 0 {
			return nil, fmt.Errorf("the page has no %s", t)
		}
	}
	sameLink := func(other *Node) bool { return other.isLink() && other.URL == found[0].URL }
	switch {
	case t.Nth < 0 || t.Nth > len(found):
		return nil, fmt.Errorf("the page has %d of %s, so nth cannot be %d", len(found), t, t.Nth)
	case t.Nth > 0:
		return found[t.Nth-1], nil
	case len(found) > 1 && len(keep(found, sameLink)) < len(found):
		return nil, fmt.Errorf("the page has %d of %s: give a number, near or nth%s", len(found), t, listing(". They are ", found))
	}
	return found[0], nil
}

// Search returns the nodes that have the role, and the text in their name or value. Either may be empty.
func (n *Node) Search(role, text string) []*Node {
	return keep(n.All(), func(n *Node) bool {
		return n.hasRole(role) && strings.Contains(plain(n.label()+" "+n.Value), plain(text))
	})
}

// isLink reports whether the node leads somewhere. Links to "#" and the like are buttons, each with a script of its own.
func (n *Node) isLink() bool {
	href := n.element.attributes["href"]
	return n.Role == "link" && strings.HasPrefix(n.URL, "http") && href != "" && href[0] != '#'
}

func (n *Node) hasRole(role string) bool {
	return role == "" || strings.EqualFold(renamed(role), n.Role)
}

func (n *Node) label() string {
	if n.Name == "" && n.IsControl() {
		return n.Hint
	}
	return n.Name
}

func (n *Node) lookalikes(t Target) []*Node {
	if similar := n.Search("", t.Name); t.Name != "" && len(similar) > 0 {
		return narrow(similar, (*Node).IsControl)
	}
	return keep(n.Search(t.Role, ""), (*Node).IsControl)
}

// mentioning returns the nodes that say just the text, or else those that include it.
func (n *Node) mentioning(text string) []*Node {
	return narrow(n.Search("", text), func(n *Node) bool { return plain(n.Name) == plain(text) })
}

// nearest returns the candidates that share the smallest part of the page with an anchor.
func nearest(candidates, anchors []*Node) (found []*Node) {
	best := 1
	for _, candidate := range candidates {
		closeness := 0
		for _, anchor := range anchors {
			closeness = max(closeness, sharedDepth(candidate.element.path(), anchor.element.path()))
		}
		if closeness > best {
			best, found = closeness, nil
		}
		if closeness == best {
			found = append(found, candidate)
		}
	}
	return found
}

// sharedDepth counts the ancestors that two paths share. It is 0 if they part into two rows of one list.
func sharedDepth(a, b []*element) int {
	depth := 0
	for depth < min(len(a), len(b)) && a[depth] == b[depth] {
		depth++
	}
	if depth < min(len(a), len(b)) && a[depth].tag == b[depth].tag {
		tag, class := a[depth].tag, a[depth].attributes["class"]
		if tag == "tr" || tag == "li" || tag == "article" || tag == "div" && class != "" && class == b[depth].attributes["class"] {
			return 0
		}
	}
	return depth
}

func (e *element) path() []*element {
	if e == nil {
		return nil
	}
	return append(e.parent.path(), e)
}

func keep(nodes []*Node, wanted func(*Node) bool) []*Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return !wanted(n) })
}

// narrow is keep, unless that would leave nothing.
func narrow(nodes []*Node, wanted func(*Node) bool) []*Node {
	if kept := keep(nodes, wanted); len(kept) > 0 {
		return kept
	}
	return nodes
}

func listing(lead string, nodes []*Node) string {
	if len(nodes) == 0 {
		return ""
	}
	var lines []string
	for _, n := range nodes[:min(len(nodes), 6)] {
		lines = append(lines, clip.Text(n.String(), 60))
	}
	return lead + strings.Join(lines, ", ")
}
