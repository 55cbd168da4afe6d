package match

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// openLocked shares the file with readers only.
func openLocked(path string, create bool) (*os.File, error) {
	const sharingViolation = syscall.Errno(32)
	var disposition uint32 = syscall.OPEN_EXISTING
	if create {
		disposition = syscall.CREATE_NEW
	}
	var handle syscall.Handle
	name, err := syscall.UTF16PtrFromString(path)
	if err == nil {
		handle, err = syscall.CreateFile(name, syscall.GENERIC_READ|syscall.GENERIC_WRITE,
			syscall.FILE_SHARE_READ, nil, disposition, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	}
	if errors.Is(err, sharingViolation) {
		err = ErrLocked
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// unlock has nothing to do: the lock is the way that the file was opened.
func unlock(*os.File) {}
