package outline

import (
	"strings"
	"testing"
)

func TestRepeatsAreDropped(t *testing.T) {
	node := func(role, name string, children ...*Node) *Node {
		return &Node{Role: role, Name: name, Children: children, element: &element{}}
	}
	link := func(name, path string) *Node {
		return &Node{Role: "link", Name: name, URL: "http://site" + path, element: &element{attributes: map[string]string{"href": path}}}
	}
	for want, nodes := range map[string][]*Node{
		"link 'Pan'":                   append([]*Node{link("Pan", "/1")}, condense(node("heading", "Pan", link("Pan", "/1")))...),
		"link 'Pan', link 'Pan'":       {link("Pan", "/1"), node(roleText, "|"), link("Pan", "/2")},
		"heading 'Pan, new'":           condense(node("heading", "Pan, new", link("Pan", "/1"))),
		"textbox 'City *'":             {node(roleText, "City"), node(roleText, "*"), node("textbox", "City *")},
		"text '*', textbox 'Factor'":   {node(roleText, "*"), node("textbox", "Factor")},
		"text '6', text '/', text '2'": {node(roleText, "6"), node(roleText, "/"), node(roleText, "2")},
		"button 'Buy'":                 condense(node("form", "", node("button", "Buy"))),
		"list":                         condense(node("list", "", link("Pan", "/1"))),
	} {
		var lines []string
		for _, n := range dropLabels(dropRepeats(nodes)) {
			lines = append(lines, n.Describe())
		}
		if got := strings.Join(lines, ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
