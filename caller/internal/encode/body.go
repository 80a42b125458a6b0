package encode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/openapi"
)

// Body returns a request's body and its content type. Only the given files can be uploaded.
func Body(body *openapi.Body, value any, files Files) (data []byte, contentType string, err error) {
	media := strings.ToLower(body.MediaType)
	text, isText := value.(string)
	switch {
	case strings.HasPrefix(media, "multipart/"):
		return multipartBody(body, value, files)
	case strings.HasPrefix(media, "application/x-www-form-urlencoded"):
		data, err = formBody(body, value)
		return data, body.MediaType, err
	case isText && !isJSON(media) && (isBinary(body.Schema) || files.has(text)):
		upload, err := files.read(text)
		return upload.data, body.MediaType, err
	case strings.HasSuffix(media, "ndjson") || strings.HasSuffix(media, "jsonl"):
		return jsonLines(value), body.MediaType, nil
	case isJSON(media), strings.Contains(media, "yaml") && !isText: // JSON is YAML
		data, err = JSON(value)
		return data, body.MediaType, err
	case isNested(value) && !strings.HasPrefix(media, "text/plain"):
		return nil, "", fmt.Errorf("the body must be one string of %s", body.MediaType)
	}
	return []byte(scalar(value)), body.MediaType, nil
}

func isJSON(media string) bool { return strings.Contains(strings.ToLower(media), "json") }

func isBinary(schema *openapi.Schema) bool {
	return schema != nil && schema.Format == "binary"
}

func jsonLines(value any) []byte {
	lines, ok := value.([]any)
	if !ok {
		lines = []any{value}
	}
	var data []byte
	for _, line := range lines {
		data = append(data, strings.TrimSuffix(scalar(line), "\n")+"\n"...)
	}
	return data
}

func formFields(value any) (map[string]any, error) {
	fields, ok := value.(map[string]any)
	if !ok {
		return nil, fmt.Errorf("the body is a form, so it must be an object, not %.40s", scalar(value))
	}
	return fields, nil
}

func formBody(body *openapi.Body, value any) ([]byte, error) {
	fields, err := formFields(value)
	var pairs []string
	for _, name := range keys(fields) {
		pairs = append(pairs, formPairs(formField(name, fields[name], body.Encoding[name]), fields[name], Escape)...)
	}
	return []byte(strings.Join(pairs, "&")), err
}

// formField says how a form's field is written. With no style, a list repeats its name and an
// object is JSON.
func formField(name string, value any, encoding openapi.Encoding) openapi.Parameter {
	_, isObject := value.(map[string]any)
	list, _ := value.([]any)
	switch {
	case isJSON(encoding.ContentType) && isNested(value):
	case encoding.Style != "":
		return openapi.Parameter{Name: name, Style: encoding.Style, Explode: encoding.Explode}
	case !isObject && !slices.ContainsFunc(list, isNested):
		return openapi.Parameter{Name: name, Explode: true}
	}
	return openapi.Parameter{Name: name, MediaType: "application/json"}
}
