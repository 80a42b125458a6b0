package convert

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // for reading mail that is not in UTF-8
	"github.com/emersion/go-message/mail"
)

var (
	addressFields = []string{"from", "to", "cc", "bcc", "reply_to"}
	idFields      = []string{"in_reply_to", "references"}
	mailFields    = slices.Concat(addressFields, idFields, []string{"subject", "text", "html"})

	needsEncoding = regexp.MustCompile(`[^\t\r\n -~]|[^\n]{900}`)
	lineBreak     = regexp.MustCompile(`\r\n|\r|\n`)
)

func headerName(field string) string { return strings.ReplaceAll(field, "_", "-") }

// WriteMail builds a message. The same fields always give the same bytes, so that a repeated write is seen
// to be one: the date and the message's id are left to the server.
func WriteMail(fields map[string]any) (string, error) {
	var header mail.Header
	bodies := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		field, value := strings.ReplaceAll(strings.ToLower(key), "-", "_"), fields[key]
		text, isText := value.(string)
		var err error
		switch {
		case !slices.Contains(mailFields, field):
			err = errors.New("the fields are " + strings.Join(mailFields, ", "))
		case value == nil && (field == "to" || field == "subject"):
			err = errors.New("it is null")
		case value == nil:
		case slices.Contains(addressFields, field):
			err = setAddresses(&header, headerName(field), value)
		case slices.Contains(idFields, field):
			err = setIDs(&header, headerName(field), value)
		case !isText:
			err = errors.New("it must be a string")
		case field == "subject":
			header.SetSubject(lineBreak.ReplaceAllString(text, " "))
		default:
			bodies[field] = text
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", key, err)
		}
	}
	if len(bodies) == 0 {
		return "", errors.New("the message needs text or html")
	}
	if header.Has("In-Reply-To") && !header.Has("References") {
		header.Set("References", header.Get("In-Reply-To"))
	}
	var out strings.Builder
	err := writeBodies(&out, header.Header, bodies)
	return out.String(), err
}

func listOf(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func setAddresses(header *mail.Header, name string, value any) error {
	var written []string
	for _, item := range listOf(value) {
		person, _ := item.(map[string]any)
		text, isText := item.(string)
		if isText && strings.TrimSpace(text) == "" && name != "to" {
			continue
		}
		if person != nil {
			text, _ = person["address"].(string)
		}
		addresses, err := mail.ParseAddressList(text)
		if err != nil {
			addresses, err = mail.ParseAddressList(strings.ReplaceAll(text, ";", ","))
		}
		if err != nil {
			return fmt.Errorf(`%.60q is not an address such as "ann@example.com", "Ann <ann@example.com>" or {name, address}`, fmt.Sprint(item))
		}
		for _, address := range addresses {
			if given, ok := person["name"].(string); ok {
				address.Name = given
			}
			if text = address.String(); address.Name == "" {
				text = strings.Trim(text, "<>")
			}
			written = append(written, text)
		}
	}
	if len(written) > 0 {
		header.Set(name, strings.Join(written, ", "))
	}
	return nil
}

func setIDs(header *mail.Header, name string, value any) error {
	var ids []string
	for _, item := range listOf(value) {
		text, ok := item.(string)
		if !ok {
			return errors.New("a message's id must be a string")
		}
		for id := range strings.FieldsSeq(text) {
			ids = append(ids, strings.Trim(id, "<>"))
		}
	}
	header.SetMsgIDList(name, ids)
	return nil
}

func writeBodies(out io.Writer, header message.Header, bodies map[string]string) error {
	create := func(header message.Header) (*message.Writer, error) { return message.CreateWriter(out, header) }
	finish := func() error { return nil }
	if len(bodies) > 1 {
		boundary := fmt.Sprintf("%.16x", sha256.Sum256([]byte(bodies["text"]+bodies["html"])))
		header.SetContentType("multipart/alternative", map[string]string{"boundary": boundary})
		whole, err := create(header)
		if err != nil {
			return err
		}
		create, finish, header = whole.CreatePart, whole.Close, message.Header{}
	}
	for _, kind := range []struct{ field, mediaType string }{{"text", "text/plain"}, {"html", "text/html"}} {
		body, ok := bodies[kind.field]
		if !ok {
			continue
		}
		header := header.Copy()
		header.SetContentType(kind.mediaType, map[string]string{"charset": "utf-8"})
		if needsEncoding.MatchString(body) {
			header.Set("Content-Transfer-Encoding", "quoted-printable")
		}
		part, err := create(header)
		if err != nil {
			return err
		}
		_, err = io.WriteString(part, lineBreak.ReplaceAllString(body, "\r\n"))
		if err := errors.Join(err, part.Close()); err != nil {
			return err
		}
	}
	return finish()
}

// ReadMail takes a message apart.
func ReadMail(raw string) (map[string]any, error) {
	reader, err := mail.CreateReader(strings.NewReader(raw))
	if err != nil {
		return nil, fmt.Errorf("this is not a mail message (if it is encoded, use frombase64url first): %w", err)
	}
	fields, attachments := readHeader(reader.Header), []any{}
	for {
		part, err := reader.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a message that was cut short
			fields["attachments"] = attachments
			return fields, nil
		}
		var content []byte
		if err == nil {
			content, err = io.ReadAll(part.Body)
		}
		if err != nil {
			return nil, fmt.Errorf("the message is damaged: %w", err)
		}
		var header mail.AttachmentHeader
		inline, isInline := part.Header.(*mail.InlineHeader)
		if isInline {
			header.Header = inline.Header
		} else {
			header = *part.Header.(*mail.AttachmentHeader)
		}
		// A malformed type or name is as good as none.
		mediaType, _, _ := header.ContentType()
		name, _ := header.Filename()
		if field := map[string]string{"text/plain": "text", "text/html": "html"}[mediaType]; field != "" && isInline && name == "" {
			text := strings.ReplaceAll(string(content), "\r\n", "\n")
			if earlier, ok := fields[field].(string); ok {
				text = earlier + "\n" + text
			}
			fields[field] = text
			continue
		}
		attachments = append(attachments, map[string]any{"name": name, "type": mediaType, "bytes": len(content), "base64": base64.StdEncoding.EncodeToString(content)})
	}
}

func readHeader(header mail.Header) map[string]any {
	all := map[string]any{}
	for field := header.Fields(); field.Next(); {
		if name := strings.ToLower(field.Key()); all[name] == nil {
			all[name], _ = field.Text() // one that cannot be decoded comes as it is
		}
	}
	fields := map[string]any{"headers": all, "text": nil, "html": nil}
	for _, field := range append([]string{"subject", "date", "message_id"}, idFields...) {
		fields[field] = all[headerName(field)]
	}
	for _, field := range addressFields {
		addresses, err := header.AddressList(headerName(field))
		people := []any{}
		for _, address := range addresses {
			people = append(people, map[string]any{"name": address.Name, "address": address.Address})
		}
		if err != nil {
			people = []any{map[string]any{"name": all[headerName(field)], "address": nil}}
		}
		fields[field] = people
	}
	if senders := fields["from"].([]any); len(senders) > 0 {
		fields["from"] = senders[0]
	} else {
		fields["from"] = nil
	}
	return fields
}
