//go:build !unix

package host

import (
	"os"
	"os/exec"
)

func confine(*exec.Cmd) {}

func runToLastChild(cmd *exec.Cmd) error { return cmd.Run() }

func disown(string) error { return nil }

func tempRoot() string { return os.TempDir() }
