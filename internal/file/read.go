// Package file reads the text files that people give us, and saves files without ever leaving half of one.
package file

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// TextReader yields source as UTF-8, obeying and dropping a byte-order mark.
func TextReader(source io.Reader) io.Reader { return transform.NewReader(source, decoder()) }

// Text is [TextReader] for bytes in memory.
func Text(data []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), data) // it replaces what it cannot read
	return text
}

// ReadText returns the [Text] of a file.
func ReadText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	return Text(data), err
}

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }
