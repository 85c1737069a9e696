package repo

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// WriteFile replaces or creates a file below the root, all at once or not at all.
func (w *WorkTree) WriteFile(path string, data []byte) error {
	name := filepath.FromSlash(path)
	var err error
	if w.onDisk(path) {
		// Write to a link's target, so that the link stays one.
		name, err = w.resolve(path)
	} else {
		err = w.jail.MkdirAll(filepath.Dir(name), 0o777)
	}
	if err == nil {
		err = replace(w.jail, name, data)
	}
	return writeError(path, err)
}

// WriteNamed writes a file that the user named on the command line, wherever it is. A link stays one.
func WriteNamed(path string, data []byte) error {
	info, err := os.Stat(path)
	_, notLink := os.Readlink(path)
	// A device, a descriptor such as /dev/fd/3 and a link to nothing have no file to replace.
	inPlace := err == nil && !info.Mode().IsRegular() || notLink == nil && (err != nil || isDescriptor(path))
	if inPlace {
		return writeError(path, os.WriteFile(path, data, 0o666))
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return writeError(path, err)
	}
	dir, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return writeError(path, err)
	}
	defer dir.Close()
	return writeError(path, replace(dir, filepath.Base(path), data))
}

func isDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/") || strings.HasPrefix(path, "/proc/")
}

func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: cannot write: %w", path, Cause(err))
}

// replace writes beside the file and renames, so that a full disk or a signal loses nothing.
func replace(dir *os.Root, name string, data []byte) error {
	temporary := filepath.Join(filepath.Dir(name), ".adrcheck-"+rand.Text()+".tmp")
	file, err := dir.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err = fill(file, data, existingMode(dir, name)); err == nil {
		err = dir.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(Cause(err), dir.Remove(temporary))
	}
	return nil
}

func existingMode(dir *os.Root, name string) fs.FileMode {
	info, err := dir.Stat(name)
	if err != nil {
		return 0
	}
	return info.Mode().Perm()
}

func fill(file *os.File, data []byte, mode fs.FileMode) error {
	_, err := file.Write(data)
	if err == nil && mode != 0 {
		err = file.Chmod(mode)
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}
