package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"unicode/utf16"

	"golang.org/x/term"

	"github.com/restgpt-go/restgpt/console"
)

// An output is standard output. It remembers whether it was used, so that --json never prints two values.
type output struct {
	io.Writer
	used bool
	// closed is the error of a write that found the reader gone.
	closed error
}

func (o *output) Write(p []byte) (int, error) {
	o.used = true
	n, err := o.Writer.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		o.closed = err
	}
	return n, err
}

// columns is the terminal's width, or 0 if the output is not a terminal.
func (o *output) columns() int {
	file, ok := o.Writer.(*os.File)
	if !ok {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err == nil && columns == 0 {
		return 80
	}
	return max(columns, 0)
}

// printText prints a line that may have come from an API or a model.
func (a *app) printText(text string) error {
	_, err := fmt.Fprintln(a.stdout, console.Clean(text))
	return err
}

// printJSON prints one indented JSON value.
func (a *app) printJSON(value any) error {
	data, err := encodeJSON(value, "  ")
	if err == nil {
		_, err = a.stdout.Write(data)
	}
	return err
}

// encodeJSON ends with a newline. Characters that could fool a terminal are escaped, so the value is intact.
func encodeJSON(value any, indent string) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	text := encoded.String()
	if console.Clean(text) == text {
		return encoded.Bytes(), nil
	}
	encoded.Reset()
	for _, r := range text {
		if console.Clean(string(r)) != "" {
			encoded.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&encoded, `\u%04x`, unit)
		}
	}
	return encoded.Bytes(), nil
}
