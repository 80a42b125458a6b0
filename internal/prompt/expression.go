package prompt

import (
	"encoding/json"
	"regexp"
	"strings"
)

// An Expression is jq source. A model should send it as a string, but often sends the JSON value itself,
// with its references in quotes; that is jq too, once they are unquoted.
type Expression string

var quotedReference = regexp.MustCompile(`"(\$[A-Za-z_]\w*(?:\.\w+|\[\d*\])+|\$item)"`)

// UnmarshalJSON accepts a string of jq, or any other JSON value as a literal.
func (e *Expression) UnmarshalJSON(data []byte) error {
	var source string
	if json.Unmarshal(data, &source) != nil {
		source = string(data)
	}
	*e = Expression(quotedReference.ReplaceAllString(strings.Trim(source, "` \n\t"), "$1"))
	return nil
}
