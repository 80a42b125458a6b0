package console

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/restgpt-go/restgpt/internal/file"
)

const historyLength = 500

// KeepHistory has [Console.Prompt] recall the lines in a file, and add to it those that are typed on a
// terminal. Only its owner can read the file. Without one, history lasts as long as the console.
func (c *Console) KeepHistory(path string) error {
	data, err := file.ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	c.history = history{}
	for line := range strings.Lines(string(data)) {
		c.history.Add(line)
	}
	c.history.path = path
	return os.MkdirAll(filepath.Dir(path), 0o700)
}

// history implements term.History.
type history struct {
	lines []string // oldest first
	path  string
}

func (h *history) Len() int { return len(h.lines) }

func (h *history) At(age int) string { return h.lines[len(h.lines)-1-age] }

func (h *history) Add(line string) {
	line = oneLine(line)
	if line == "" || h.Len() > 0 && h.At(0) == line {
		return
	}
	h.lines = append(h.lines[max(0, h.Len()+1-historyLength):], line)
	if h.path != "" {
		// Losing history is no reason to lose the request.
		_ = file.Write(h.path, []byte(strings.Join(h.lines, "\n")+"\n"))
	}
}
