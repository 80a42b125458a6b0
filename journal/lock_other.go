//go:build !unix && !windows

package journal

import (
	"errors"
	"os"
)

func lock(*os.File) error { return errors.ErrUnsupported }
