package repo

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
)

// Change replaces a file's content. Before is nil for a file that does not exist yet.
type Change struct {
	Path          string
	Before, After []byte
}

// WriteAll makes every change or none. It refuses a file that is no longer as the change found it.
func (w *WorkTree) WriteAll(changes []Change) error {
	for _, c := range changes {
		now, err := w.ReadFile(c.Path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return writeError(c.Path, err)
		}
		if !bytes.Equal(now, c.Before) {
			return fmt.Errorf("%s has changed since it was read, so nothing is written", c.Path)
		}
	}
	for i, c := range changes {
		if err := w.WriteFile(c.Path, c.After); err != nil {
			return errors.Join(err, w.undo(changes[:i]))
		}
	}
	return nil
}

func (w *WorkTree) undo(changes []Change) error {
	var errs []error
	for _, c := range slices.Backward(changes) {
		if c.Before == nil {
			errs = append(errs, writeError(c.Path, w.jail.Remove(filepath.FromSlash(c.Path))))
		} else {
			errs = append(errs, w.WriteFile(c.Path, c.Before))
		}
	}
	return errors.Join(errs...)
}
