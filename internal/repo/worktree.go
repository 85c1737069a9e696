package repo

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// WorkTree is the files on disk below a root, less those that git ignores. It lists them once, so
// a change on disk calls for a new one.
type WorkTree struct {
	Root
	Git *Git
	// jail refuses every path that leaves the root, even one that changes while it is opened.
	jail    *os.Root
	listing func() Listing
	// layer is read in place of the files with its paths, and objects holds its blobs.
	layer   layer
	objects *objects
	files   func() []string
	// seen is nil unless the tree is a snapshot.
	seen *snapshot
}

// Open returns the work tree of a root. It lists the files when they are first asked for, for
// which ctx must still be alive. env is the environment for git.
func Open(ctx context.Context, root Root, env []string) (*WorkTree, error) {
	jail, err := os.OpenRoot(root.Dir)
	if err != nil {
		return nil, err
	}
	w := &WorkTree{Root: root, Git: &Git{dir: root.Dir, env: env}, jail: jail}
	w.listing = sync.OnceValue(func() Listing { return w.list(ctx) })
	w.files = func() []string { return w.listing().Files }
	return w, nil
}

// Close releases the root folder.
func (w *WorkTree) Close() error { return w.jail.Close() }

// Files implements model.Tree.
func (w *WorkTree) Files() []string { return w.files() }

// Unlisted returns the places that hold, or may hold, files that Files lacks.
func (w *WorkTree) Unlisted() []Unlisted { return w.listing().Unlisted }

// GitFault says why git could not tell which files are tracked, or returns nil.
func (w *WorkTree) GitFault() error { return w.listing().gitFault }

// Sparse reports whether a file is listed but lies outside a sparse checkout, and so cannot be read.
func (w *WorkTree) Sparse(path string) bool { return w.listing().sparse[path] }

// Exists reports whether anything, even a dangling link, has this path.
func (w *WorkTree) Exists(path string) bool {
	if w.objects != nil {
		return Has(w, path)
	}
	_, buffered := w.layer[path]
	return buffered || w.onDisk(path)
}

func (w *WorkTree) onDisk(path string) bool {
	_, err := w.jail.Lstat(filepath.FromSlash(path))
	if w.seen != nil {
		w.seen.exists.LoadOrStore(path, err == nil)
	}
	return err == nil
}

// readOnly does not block, so that opening a FIFO returns and the FIFO can be refused.
const readOnly = os.O_RDONLY | syscall.O_NONBLOCK

// ReadFile implements model.Tree.
func (w *WorkTree) ReadFile(path string) ([]byte, error) {
	if over, laid := w.layer[path]; laid {
		return w.readLaid(path, over, maxLinkHops)
	}
	if w.objects != nil && !Has(w, path) { // no commit has what git ignores
		return nil, fs.ErrNotExist
	}
	data, err := w.readKept(path)
	if errors.Is(err, fs.ErrNotExist) && w.Sparse(path) {
		return nil, ErrSparse
	}
	return data, err
}

func (w *WorkTree) readDisk(path string) ([]byte, error) {
	file, err := w.jail.OpenFile(filepath.FromSlash(path), readOnly, 0)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		// The jail also refuses a link that is absolute but stays inside.
		if path, err = w.resolve(path); err == nil {
			file, err = w.jail.OpenFile(path, readOnly, 0)
		}
	}
	if err != nil {
		return nil, Cause(err)
	}
	return readRegular(file)
}

// resolve follows symbolic links and returns where they lead, relative to the root.
func (r Root) resolve(path string) (string, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(r.Dir, filepath.FromSlash(path)))
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return "", Cause(err)
	} else if err != nil {
		return "", errors.New("it is a symbolic link that loops")
	}
	inside, err := filepath.Rel(r.Dir, target)
	if err != nil || Outside(filepath.ToSlash(inside)) {
		return "", errOutside
	}
	return inside, nil
}

// ReadNamed reads a file that the user named on the command line, wherever it is.
func ReadNamed(path string) ([]byte, error) {
	file, err := os.OpenFile(path, readOnly, 0)
	if err != nil {
		return nil, Cause(err)
	}
	return readRegular(file)
}

func readRegular(file *os.File) ([]byte, error) {
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, Cause(err)
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a pipe, socket or device, not a regular file")
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	}
	return readLimited(file, int(info.Size()))
}

// ReadStream reads standard input, or any other stream, under the limit for files.
func ReadStream(r io.Reader) ([]byte, error) { return readLimited(r, 0) }

func readLimited(r io.Reader, expected int) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, MaxFileSize+1)); err != nil {
		return nil, Cause(err)
	}
	if data.Len() > MaxFileSize {
		return nil, ErrTooLarge
	}
	return data.Bytes(), nil
}
