package prompt

import (
	"encoding/json"
	"strings"
)

// Schemas of single values.
const (
	String  = `{"type":"string"}`
	Boolean = `{"type":"boolean"}`
)

// Object returns the schema of an object from pairs of a name and a schema. It keeps their order, in which
// a constrained model writes them, and is closed with all fields required, as every provider accepts.
func Object(pairs ...string) json.RawMessage {
	var properties, required []string
	for i := 0; i+1 < len(pairs); i += 2 {
		properties = append(properties, `"`+pairs[i]+`":`+pairs[i+1])
		required = append(required, `"`+pairs[i]+`"`)
	}
	return json.RawMessage(`{"type":"object","properties":{` + strings.Join(properties, ",") +
		`},"required":[` + strings.Join(required, ",") + `],"additionalProperties":false}`)
}
