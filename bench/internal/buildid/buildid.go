// Package buildid identifies the running program, so that stored results of other builds are not taken for its own.
package buildid

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
)

const module = "github.com/restgpt-go/restgpt"

// Get returns the checksum of the restgpt module in a program that depends on a release of it, and otherwise a hash
// of the executable. If that cannot be read, it returns an id that no other process has.
var Get = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == module && dep.Replace == nil && dep.Sum != "" {
				return dep.Sum
			}
		}
	}
	path, err := os.Executable()
	if err != nil {
		return rand.Text()
	}
	file, err := os.Open(path)
	if err != nil {
		return rand.Text()
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return rand.Text()
	}
	return fmt.Sprintf("%.12x", hash.Sum(nil))
})
