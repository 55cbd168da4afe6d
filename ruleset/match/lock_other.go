//go:build !(darwin || dragonfly || freebsd || illumos || linux || netbsd || openbsd || windows)

package match

import (
	"errors"
	"io/fs"
	"os"
)

func openLocked(path string, _ bool) (*os.File, error) {
	return nil, &fs.PathError{Op: "lock", Path: path, Err: errors.ErrUnsupported}
}

func unlock(*os.File) {}
