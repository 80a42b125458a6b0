package document

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/restgpt-go/restgpt/internal/tree"
)

// identify returns nil for a description that can be used, and otherwise says what was given instead.
// The root and the error are the outcome of decoding data.
func identify(data []byte, root *tree.Node, decodeErr error) error {
	if _, isLimit := errors.AsType[limitError](decodeErr); isLimit {
		return decodeErr
	}
	version := root.Get("openapi").Text() + root.Get("swagger").Text()
	switch major, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(version), "v"), "."); {
	case major == "2" || major == "3":
		return nil
	case version != "":
		return fmt.Errorf("version %q is not supported: use OpenAPI 3.0 to 3.2, or Swagger 2.0", version)
	}
	text := bytes.TrimSpace(toUTF8(data))
	if len(text) == 0 {
		return errors.New("the document is empty: give an OpenAPI document in JSON or YAML")
	}
	if what, cure := identifyTree(root); what != "" {
		return fmt.Errorf("this is %s, not an OpenAPI document: %s", what, cure)
	}
	if what, cure := identifyText(text); what != "" {
		return fmt.Errorf("this is %s, not an OpenAPI document: %s", what, cure)
	}
	if decodeErr != nil {
		return decodeErr
	}
	if root.Is(tree.String) {
		return errors.New("this is plain text, not an OpenAPI document: " + giveDocument)
	}
	return errors.New(`this is JSON or YAML, but not an OpenAPI document: it has no "openapi" or "swagger" key at the top`)
}

const (
	giveDocument = "give the API's openapi.json or openapi.yaml"
	convert      = "convert it to OpenAPI first"
	onlyREST     = "only REST APIs described by OpenAPI can be called"
)

func identifyTree(root *tree.Node) (what, cure string) {
	has := func(key string) bool { return root.Get(key) != nil }
	switch info := root.Get("info"); {
	case info.Get("_postman_id") != nil || strings.Contains(info.Get("schema").Text(), "postman") ||
		info != nil && has("item") || root.Get("collection").Get("item") != nil:
		return "a Postman collection", convert
	case has("__export_format"):
		return "an Insomnia export", convert
	case root.Get("log").Get("entries") != nil:
		return "a HAR recording", convert
	case has("swaggerVersion"):
		return "a Swagger 1 description", convert
	case has("discoveryVersion"):
		return "a Google Discovery document", convert
	case has("asyncapi"):
		return "an AsyncAPI document", onlyREST
	case has("__schema") || root.Get("data").Get("__schema") != nil:
		return "a GraphQL schema", onlyREST
	case has("paths"):
		return "a list of paths with no version", `add a top-level key such as "openapi": "3.1.0"`
	case has("$schema") || has("properties") || has("components") || has("definitions"):
		return "a JSON Schema or a part of a larger description", `give the main file, which has the "openapi" key`
	}
	return "", ""
}

var (
	linkedDocument = regexp.MustCompile(`(?i)(?:url["']?\s*[:=]\s*|href=)["']([^"'\s<>?]*(?:openapi|swagger|api-docs)[^"'\s<>?]*\.(?:json|ya?ml)|[^"'\s<>?]*/api-docs)["'?]`)
	graphQLType    = regexp.MustCompile(`(?m)^(type Query|schema) *\{`)
)

func identifyText(text []byte) (what, cure string) {
	switch mediaType, _, _ := strings.Cut(http.DetectContentType(text), ";"); {
	case mediaType == "text/html":
		if match := linkedDocument.FindSubmatch(text); match != nil {
			return "an HTML page", fmt.Sprintf("it links to %q, so try that", match[1])
		}
		return "an HTML page", "look there for a link to openapi.json or swagger.json, or for the raw file"
	case text[0] == '<':
		return "XML", giveDocument
	case mediaType == "application/zip":
		return "a ZIP archive", "unpack it and name the main file"
	case mediaType == "application/pdf":
		return "a PDF file", giveDocument
	case !strings.HasPrefix(mediaType, "text/") && !versionKey.Match(text):
		return "a binary file", giveDocument + ", saved as UTF-8"
	case bytes.HasPrefix(text, []byte("#%RAML")):
		return "a RAML description", convert
	case bytes.HasPrefix(text, []byte("version https://git-lfs")):
		return "a Git LFS pointer", "run git lfs pull"
	case graphQLType.Match(text):
		return "a GraphQL schema", onlyREST
	}
	return "", ""
}
