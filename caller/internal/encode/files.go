package encode

import (
	"cmp"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/restgpt-go/restgpt/internal/clip"
)

// maxUpload bounds one file, which is held in memory so that what is approved is what is sent.
const maxUpload = 256 << 20

// Files holds the paths of the only files that may be uploaded, by base name.
type Files map[string]string

// NewFiles checks that each path is a file, and that their base names tell them apart.
func NewFiles(paths []string) (Files, error) {
	files := Files{}
	for _, path := range paths {
		if err := checkFile(path); err != nil {
			return nil, err
		}
		name := filepath.Base(path)
		if other, ok := files[name]; ok && other != path {
			return nil, fmt.Errorf("the files to upload %s and %s have the same name; rename one", other, path)
		}
		files[name] = path
	}
	return files, nil
}

func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fmt.Errorf("file to upload: %w", err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s cannot be uploaded: it is not a regular file", path)
	case info.Size() > maxUpload:
		return fmt.Errorf("%s cannot be uploaded: it is larger than %s", path, clip.Size(maxUpload))
	}
	return nil
}

// path finds a file by its base name, or by the very path that the user gave.
func (f Files) path(name string) (string, bool) {
	path, ok := f[filepath.Base(name)]
	return path, ok && (name == filepath.Base(name) || name == path)
}

func (f Files) has(name string) bool {
	_, ok := f.path(name)
	return ok
}

func (f Files) read(name string) (part, error) {
	path, ok := f.path(name)
	if !ok {
		offered := cmp.Or(strings.Join(slices.Sorted(maps.Keys(f)), ", "), "there are none: the user offers one with --file")
		return part{}, fmt.Errorf("%q is not the name of a file that the user offered for upload (%s)", clip.Text(name, 80), offered)
	}
	if err := checkFile(path); err != nil {
		return part{}, err
	}
	data, err := os.ReadFile(path)
	contentType := cmp.Or(mime.TypeByExtension(filepath.Ext(path)), http.DetectContentType(data))
	return part{filename: filepath.Base(path), contentType: contentType, data: data}, err
}
