package tmdb

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
)

const liveURL = "https://api.themoviedb.org/3"

//go:embed openapi.yaml
var documentSource []byte

//go:embed vocabulary.yaml
var vocabulary string

// Vocabulary returns the built-in engine's words for this API. [Document] holds them already: this is for another document of the API.
func Vocabulary() string { return vocabulary }

// Document returns an OpenAPI 3 document, in JSON, of the operations that the
// sandbox serves. It describes the live service too, and names it as its server.
func Document() []byte { return bytes.Clone(document()) }

// document spells out the two shorthands of openapi.yaml: the anchors, and each operation's x-reply.
var document = sync.OnceValue(func() []byte {
	var doc, words map[string]any
	must(doc, yaml.Unmarshal(documentSource, &doc))
	must(doc, yaml.Unmarshal([]byte(vocabulary), &words))
	doc["x-restgpt-vocabulary"] = words
	delete(doc, "x-anchors")
	for _, item := range doc["paths"].(map[string]any) {
		operation := item.(map[string]any)["get"].(map[string]any)
		schema := object{"$ref": "#/components/schemas/" + operation["x-reply"].(string)}
		delete(operation, "x-reply")
		operation["responses"] = object{
			"200":     object{"description": "Success", "content": object{"application/json": object{"schema": schema}}},
			"default": object{"$ref": "#/components/responses/Error"},
		}
	}
	return must(json.Marshal(doc))
})

func serveDocument(w http.ResponseWriter, r *http.Request) {
	self := "http://" + r.Host
	if r.TLS != nil {
		self = "https://" + r.Host
	}
	// Behind http.StripPrefix, only RequestURI still shows where the server is mounted.
	if prefix, _, ok := strings.Cut(r.RequestURI, "/openapi.json"); ok && strings.HasPrefix(prefix, "/") {
		self += prefix
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(bytes.Replace(document(), must(json.Marshal(liveURL)), must(json.Marshal(self)), 1))
}
