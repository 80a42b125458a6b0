package encode

import (
	"encoding/base64"
	"fmt"
	"unicode/utf8"
)

// The keys of the objects that stand for a file's content.
const (
	asText   = "$file_text"
	asBase64 = "$file_base64"
)

// Inline returns the body with each {"$file_text": NAME} and {"$file_base64": NAME} replaced by that file's content.
func (f Files) Inline(body any) (_ any, err error) {
	switch body := body.(type) {
	case []any:
		list := make([]any, len(body))
		for i, item := range body {
			if list[i], err = f.Inline(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		object := make(map[string]any, len(body))
		for key, field := range body {
			if name, isName := field.(string); isName && len(body) == 1 && (key == asText || key == asBase64) {
				return f.content(name, key)
			}
			if object[key], err = f.Inline(field); err != nil {
				return nil, err
			}
		}
		return object, nil
	}
	return body, nil
}

func (f Files) content(name, form string) (string, error) {
	upload, err := f.read(name)
	switch {
	case err != nil:
		return "", err
	case form == asBase64:
		return base64.StdEncoding.EncodeToString(upload.data), nil
	case !utf8.Valid(upload.data):
		return "", fmt.Errorf("%s is not UTF-8 text, so it can go only as %s", name, asBase64)
	}
	return string(upload.data), nil
}
