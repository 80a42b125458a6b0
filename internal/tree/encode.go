package tree

import (
	"encoding/json"
	"strconv"
)

// JSON returns the node as compact JSON, with its keys in order.
func (n *Node) JSON() []byte { return n.appendJSON(nil) }

func (n *Node) appendJSON(out []byte) []byte {
	switch {
	case n == nil || n.Kind == Null:
		return append(out, "null"...)
	case n.Kind == Bool:
		return strconv.AppendBool(out, n.True())
	case n.Kind == Number && IsNumber(n.text):
		return append(out, n.text...)
	case n.Kind == Number || n.Kind == String:
		return appendString(out, n.text)
	}
	brackets := "[]"
	if n.Kind == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, member := range n.members {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Kind == Object {
			out = append(appendString(out, member.Key), ':')
		}
		out = member.Value.appendJSON(out)
	}
	return append(out, brackets[1])
}

func appendString(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always encodes
	return append(out, quoted...)
}
