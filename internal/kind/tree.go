package kind

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/glob"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// maxFileBytes bounds a file that a static check reads.
const maxFileBytes = 32 << 20

// Tree is a repository as static checks see it. It reads each file once, however many checks ask.
type Tree struct {
	source model.Tree
	// opened holds this tree's files, and known the newest *File of each path in any tree before it.
	opened, facts memo
	known         *sync.Map
}

// File is a file that has been read.
type File struct {
	Path string
	// Text is UTF-8 with LF line ends and no byte order mark. It must not be changed.
	Text  []byte
	facts memo
}

// NewTree returns a tree that has read nothing yet.
func NewTree(source model.Tree) *Tree { return &Tree{source: source, known: &sync.Map{}} }

// Next returns a tree for a later state of the repository. Unchanged files keep their facts.
func (t *Tree) Next(source model.Tree) *Tree { return &Tree{source: source, known: t.known} }

// Files returns every file's path, sorted.
func (t *Tree) Files() []string { return t.source.Files() }

// ReadFile returns a file's text, which makes a Tree a model.Tree.
func (t *Tree) ReadFile(path string) ([]byte, error) {
	file, err := t.Open(path)
	if err != nil {
		return nil, err
	}
	return file.Text, nil
}

// Open returns a file. The error gives the cause alone.
func (t *Tree) Open(path string) (*File, error) {
	return remember(&t.opened, path, func() (*File, error) {
		data, err := t.source.ReadFile(path)
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err // Its path may be absolute.
		}
		if len(data) > maxFileBytes {
			err = fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
		}
		if err != nil {
			return nil, err
		}
		file := &File{Path: path, Text: textfile.UTF8(data)}
		if old, found := t.known.Load(path); found && bytes.Equal(old.(*File).Text, file.Text) {
			return old.(*File), nil
		}
		t.known.Store(path, file)
		return file, nil
	})
}

// Choose returns the sorted files that the globs select, or an error if a glob or the whole selects none.
func (t *Tree) Choose(globs, except []string) ([]string, error) {
	var chosen []string
	for _, pattern := range globs {
		selected := glob.Select(t.Files(), pattern)
		if len(selected) == 0 {
			return nil, fmt.Errorf("the glob %s matches no file", pattern)
		}
		chosen = append(chosen, selected...)
	}
	slices.Sort(chosen)
	chosen = slices.Compact(chosen)
	for _, pattern := range except {
		left := glob.Select(chosen, pattern)
		chosen = slices.DeleteFunc(chosen, func(file string) bool {
			_, found := slices.BinarySearch(left, file)
			return found
		})
	}
	if len(chosen) == 0 && len(globs) > 0 {
		return nil, errors.New("except leaves no file of " + strings.Join(globs, ", "))
	}
	return chosen, nil
}

// Fact returns what compute derives from the file's path and text, which it does once for each
// key. As with a context's values, a key is a value of a type of the caller's own.
func Fact[T any](file *File, key any, compute func() (T, error)) (T, error) {
	return remember(&file.facts, key, compute)
}

// TreeFact is Fact for what depends on more than one file.
func TreeFact[T any](tree *Tree, key any, compute func() (T, error)) (T, error) {
	return remember(&tree.facts, key, compute)
}

// memo maps a key to the function that computes its value once.
type memo struct{ sync.Map }

func remember[T any](m *memo, key any, compute func() (T, error)) (T, error) {
	once, found := m.Load(key)
	if !found {
		once, _ = m.LoadOrStore(key, sync.OnceValues(compute))
	}
	return once.(func() (T, error))()
}

// Edits gives files a new text; nil removes the file.
type Edits map[string][]byte

// Edit returns the tree with some files changed in memory.
func (t *Tree) Edit(edits Edits) *Tree {
	files := slices.DeleteFunc(slices.Clone(t.Files()), func(file string) bool {
		_, edited := edits[file]
		return edited
	})
	for file, text := range edits {
		if text != nil {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return t.Next(editedTree{t, edits, files})
}

type editedTree struct {
	*Tree
	edits Edits
	files []string
}

func (t editedTree) Files() []string { return t.files }

func (t editedTree) ReadFile(file string) ([]byte, error) {
	text, edited := t.edits[file]
	switch {
	case !edited:
		return t.Tree.ReadFile(file)
	case text == nil:
		return nil, fs.ErrNotExist
	}
	return text, nil
}
