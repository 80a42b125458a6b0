package encode

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/textproto"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/restgpt-go/restgpt/internal/clip"
	"github.com/restgpt-go/restgpt/openapi"
)

// A part is one field of a multipart body, or an uploaded file.
type part struct {
	name, filename, contentType string
	data                        []byte
}

func multipartBody(body *openapi.Body, value any, files Files) ([]byte, string, error) {
	fields, err := formFields(value)
	if err != nil {
		return nil, "", err
	}
	schemas := map[string]*openapi.Schema{}
	for _, property := range body.Schema.Properties() {
		schemas[property.Name] = property.Schema
	}
	// Files go last, since servers that stream an upload want the other fields first.
	var plain, uploads []part
	for _, name := range keys(fields) {
		if strings.ContainsFunc(name, unicode.IsControl) {
			return nil, "", fmt.Errorf("the field name %q may not hold a control character", name)
		}
		value, encoding := fields[name], body.Encoding[name]
		if !isUpload(schemas[name], value, files) {
			plain = append(plain, fieldParts(name, value, encoding)...)
			continue
		}
		parts, err := fileParts(name, value, encoding, files)
		if err != nil {
			return nil, "", fmt.Errorf("body field %q: %w", name, err)
		}
		uploads = append(uploads, parts...)
	}
	media, _, _ := strings.Cut(body.MediaType, ";")
	return writeParts(media, append(plain, uploads...))
}

// isUpload reports whether a field takes files. Where the schema does not say, the value does.
func isUpload(schema *openapi.Schema, value any, files Files) bool {
	if list, ok := value.([]any); ok && len(list) > 0 {
		return isBinary(schema) || isUpload(schema.Items(), list[0], files)
	}
	name, _ := value.(string)
	return isBinary(schema) || (schema == nil || schema.Type == "") && files.has(name)
}

func fileParts(name string, value any, encoding openapi.Encoding, files Files) ([]part, error) {
	names, ok := value.([]any)
	if !ok {
		names = []any{value}
	}
	var parts []part
	for _, filename := range names {
		upload, err := files.read(scalar(filename))
		if err != nil {
			return nil, err
		}
		upload.name = name
		if encoding.ContentType != "" && !strings.ContainsAny(encoding.ContentType, "*,") {
			upload.contentType = encoding.ContentType
		}
		parts = append(parts, upload)
	}
	return parts, nil
}

// fieldParts writes a field as a form would, with a part for each pair.
func fieldParts(name string, value any, encoding openapi.Encoding) []part {
	field := formField(name, value, encoding)
	contentType := field.MediaType
	if encoding.ContentType != "" && !strings.ContainsAny(encoding.ContentType, "*,") {
		contentType = encoding.ContentType
	}
	var parts []part
	for _, pair := range formPairs(field, value, Escape) {
		key, text, _ := strings.Cut(pair, "=")
		key, _ = url.PathUnescape(key) // both were escaped just now
		text, _ = url.PathUnescape(text)
		parts = append(parts, part{name: key, contentType: contentType, data: []byte(text)})
	}
	return parts
}

var quoting = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", "%0D", "\n", "%0A")

func writeParts(media string, parts []part) ([]byte, string, error) {
	// A boundary made from the content cannot occur in it, and is the same for the same request.
	digest := sha256.New()
	for _, p := range parts {
		digest.Write(p.data)
	}
	var out bytes.Buffer
	writer := multipart.NewWriter(&out)
	if err := writer.SetBoundary(fmt.Sprintf("%x", digest.Sum(nil)[:20])); err != nil {
		return nil, "", err
	}
	for _, p := range parts {
		disposition := `form-data; name="` + quoting.Replace(p.name) + `"`
		if p.filename != "" {
			disposition += `; filename="` + quoting.Replace(p.filename) + `"`
		}
		header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
		if p.contentType != "" {
			header.Set("Content-Type", p.contentType)
		}
		w, err := writer.CreatePart(header)
		if err == nil {
			_, err = w.Write(p.data)
		}
		if err != nil {
			return nil, "", err
		}
	}
	err := writer.Close()
	return out.Bytes(), media + "; boundary=" + writer.Boundary(), err
}

// Describe returns a body for people to read: a multipart one a field a line, with files and
// other binary data summarised.
func Describe(contentType string, body []byte) string {
	media, params, _ := mime.ParseMediaType(contentType) // a bad label is as good as none
	if !strings.HasPrefix(media, "multipart/") {
		if utf8.Valid(body) && bytes.IndexByte(body, 0) < 0 {
			return string(body)
		}
		return fmt.Sprintf("(%s of %s)", clip.Size(int64(len(body))), media)
	}
	var lines []string
	for reader := multipart.NewReader(bytes.NewReader(body), params["boundary"]); ; {
		p, err := reader.NextRawPart()
		if err != nil {
			return strings.Join(lines, "\n")
		}
		data, _ := io.ReadAll(p) // from memory
		text := string(data)
		if p.FileName() != "" {
			text = fmt.Sprintf("(the file %s, %s)", p.FileName(), clip.Size(int64(len(data))))
		}
		lines = append(lines, p.FormName()+": "+text)
	}
}
