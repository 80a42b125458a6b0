package document

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// archiveScheme marks the address of a file inside the archive that the document came in.
const archiveScheme = "tar"

var versionKey = regexp.MustCompile(`(?m)(^["']?|")(openapi|swagger)["']?\s*:\s*["']?\d`)

func isTar(data []byte) bool { return len(data) > 262 && string(data[257:262]) == "ustar" }

// openArchive keeps a tar archive's files in memory, and returns the one description nearest its top.
func (r *reader) openArchive(data []byte) ([]byte, *url.URL, error) {
	r.archive = map[string][]byte{}
	var roots []string
	source := bytes.NewReader(data)
	for archive := tar.NewReader(source); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, nil, fmt.Errorf("damaged tar archive: %w", err)
		}
		if header.Typeflag != tar.TypeReg || header.Size > int64(source.Len()) {
			continue
		}
		name, content := path.Join("/", header.Name), data[len(data)-source.Len():][:header.Size]
		r.archive[name] = content
		if len(roots) > 0 && strings.Count(name, "/") > strings.Count(roots[0], "/") || !versionKey.Match(content) {
			continue
		}
		if len(roots) > 0 && strings.Count(name, "/") < strings.Count(roots[0], "/") {
			roots = nil
		}
		roots = append(roots, name)
	}
	if len(roots) != 1 {
		return nil, nil, fmt.Errorf("this is a tar archive with %d OpenAPI documents at its top: unpack it and name the one to use", len(roots))
	}
	return r.archive[roots[0]], &url.URL{Scheme: archiveScheme, Path: roots[0]}, nil
}
