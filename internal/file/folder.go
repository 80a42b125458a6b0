package file

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// A Folder takes files under names that others suggest. No name leads out of it, makes a hidden file or replaces one.
type Folder struct {
	path string
	// tried counts the forms of each name that have been used up.
	tried map[string]int
}

// NewFolder returns the folder at path, which is made when the first file comes.
func NewFolder(path string) *Folder { return &Folder{path, map[string]int{}} }

// Add saves a file that only its owner can read, and returns its path. A name that is taken gets a number,
// unless an earlier attempt left the very same data there.
func (f *Folder) Add(suggested string, data []byte) (string, error) {
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return "", err
	}
	name := plainName(suggested)
	extension := filepath.Ext(name)
	for {
		path := filepath.Join(f.path, name)
		if f.tried[name]++; f.tried[name] > 1 {
			path = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(path, extension), f.tried[name], extension)
		}
		if err := create(path, data); !errors.Is(err, fs.ErrExist) || holds(path, data) {
			if errors.Is(err, fs.ErrExist) {
				err = nil
			}
			return path, err
		}
	}
}

// plainName keeps the last part of a name, without what a file system or a shell would read a meaning into.
func plainName(name string) string {
	const mostBytes = 200
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	if len(name) > mostBytes {
		name = strings.ToValidUTF8(name[:mostBytes-20]+name[len(name)-20:], "")
	}
	name = cmp.Or(strings.TrimRight(strings.TrimLeft(name, ".-~ "), ". "), "reply")
	if !filepath.IsLocal(name) { // a device, on Windows
		return "_" + name
	}
	return name
}

// create follows no link, since it fails on any name that exists.
func create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func holds(path string, data []byte) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, data)
}
