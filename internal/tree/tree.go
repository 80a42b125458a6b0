// Package tree decodes JSON and YAML to one plain tree that keeps the order of keys and the digits of numbers.
//
// Its accessors are nil-safe and forgive a scalar of the wrong type, such as "true" for true,
// so that a reader of other people's documents needs no separate pass to repair them.
package tree

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// A Kind is one of JSON's types.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// A Node is a value in a document. A nil Node is a missing one.
type Node struct {
	Kind    Kind
	text    string
	members []Member
	index   map[string]int // only for large objects
}

// A Member is an entry of an object or, with no key, of an array.
type Member struct {
	Key   string
	Value *Node
}

// Below this many members, a scan is quicker than a map.
const indexFrom = 24

// NewString returns a string node.
func NewString(text string) *Node { return &Node{Kind: String, text: text} }

// NewArray returns an array node.
func NewArray(items ...*Node) *Node {
	n := &Node{Kind: Array, members: make([]Member, len(items))}
	for i, item := range items {
		n.members[i].Value = item
	}
	return n
}

// NewObject returns an object node, which takes over members. Of two with one key, the later value counts.
func NewObject(members ...Member) *Node {
	n := &Node{Kind: Object, members: members[:0]}
	if len(members) >= indexFrom {
		n.index = make(map[string]int, len(members))
	}
	for _, member := range members {
		if i := n.find(member.Key); i >= 0 {
			n.members[i] = member
			continue
		}
		if n.index != nil {
			n.index[member.Key] = len(n.members)
		}
		n.members = append(n.members, member)
	}
	return n
}

// With returns a copy of an object that has the members too, in place of any of the same key.
func (n *Node) With(members ...Member) *Node {
	var own []Member
	if n.Is(Object) {
		own = n.members
	}
	return NewObject(slices.Concat(own, members)...)
}

func (n *Node) find(key string) int {
	if n.index != nil {
		if i, ok := n.index[key]; ok {
			return i
		}
		return -1
	}
	for i := range n.members {
		if n.members[i].Key == key {
			return i
		}
	}
	return -1
}

// Is reports whether the node is there and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns an object's member, or nil.
func (n *Node) Get(key string) *Node {
	if n.Is(Object) {
		if i := n.find(key); i >= 0 {
			return n.members[i].Value
		}
	}
	return nil
}

// At returns an array's item, or nil.
func (n *Node) At(i int) *Node {
	if !n.Is(Array) || i < 0 || i >= len(n.members) {
		return nil
	}
	return n.members[i].Value
}

// Len returns the number of members or items.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return len(n.members)
}

// Members yields an object's members in document order.
func (n *Node) Members() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		if !n.Is(Object) {
			return
		}
		for _, member := range n.members {
			if !yield(member.Key, member.Value) {
				return
			}
		}
	}
}

// Items yields an array's items. Any other value but null counts as a list of one.
func (n *Node) Items() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil || n.Kind == Null {
			return
		}
		if n.Kind != Array {
			yield(n)
			return
		}
		for _, member := range n.members {
			if !yield(member.Value) {
				return
			}
		}
	}
}

// Text returns a string, number or boolean as text, and "" for anything else.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Texts returns the text of each of Items that has any.
func (n *Node) Texts() []string {
	var texts []string
	for item := range n.Items() {
		if item.text != "" {
			texts = append(texts, item.text)
		}
	}
	return texts
}

// True reports whether the node is true, or a word for it.
func (n *Node) True() bool {
	return strings.EqualFold(n.Text(), "true") || strings.EqualFold(n.Text(), "yes")
}

// False reports whether the node is false, or a word for it. A missing node is neither true nor false.
func (n *Node) False() bool {
	return strings.EqualFold(n.Text(), "false") || strings.EqualFold(n.Text(), "no")
}

// Number returns a number, or a string that spells one, and "" for anything else.
func (n *Node) Number() json.Number {
	if IsNumber(n.Text()) {
		return json.Number(n.text)
	}
	return ""
}

// IsNumber reports whether text is exactly a JSON number.
func IsNumber(text string) bool {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	return text != "" && (text[0] == '-' || isDigit(text[0])) && isDigit(text[len(text)-1]) && json.Valid([]byte(text))
}

// Data returns the node as nil, bool, string, json.Number, []any or map[string]any.
func (n *Node) Data() any {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case Bool:
		return n.True()
	case Number:
		return json.Number(n.text)
	case String:
		return n.text
	case Array:
		items := make([]any, len(n.members))
		for i, member := range n.members {
			items[i] = member.Value.Data()
		}
		return items
	case Object:
		object := make(map[string]any, len(n.members))
		for _, member := range n.members {
			object[member.Key] = member.Value.Data()
		}
		return object
	}
	return nil
}
