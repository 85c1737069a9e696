package kind

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"adrcheck/internal/glob"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// maxFileBytes bounds a file that a static check reads.
const maxFileBytes = 32 << 20

// Tree is a repository as static checks see it. It reads each file once, however many checks ask.
type Tree struct {
	*state
	// Base is the repository before the change under review, or nil.
	Base  *Base
	reads *reads
	// calls counts the calls of InspectCached.
	calls atomic.Int32
}

// Base is an earlier state of a repository.
type Base struct {
	Tree *Tree
	// Moved returns the path that a file has today, if the change moved it, or else "".
	Moved func(file string) string
}

// state is what the views of one tree share.
type state struct {
	source model.Tree
	// changing is source again, if it is Changing.
	changing              Changing
	opened, facts, deltas memo
	kept                  *kept
}

// kept is what a tree hands on to later ones: the newest knownFile by path, and *inspected by call.
type kept struct{ files, inspected sync.Map }

type knownFile struct {
	*File
	source Changing
}

// File is a file that has been read.
type File struct {
	Path string
	// Text is UTF-8 with LF line ends and no byte order mark. It must not be changed.
	Text  []byte
	facts memo
}

// NewTree returns a tree that has read nothing yet.
func NewTree(source model.Tree) *Tree { return (&kept{}).tree(source) }

// Next returns a tree for another state of the repository. Unchanged files keep their facts.
func (t *Tree) Next(source model.Tree) *Tree { return t.kept.tree(source) }

func (k *kept) tree(source model.Tree) *Tree {
	changing, _ := source.(Changing)
	return &Tree{state: &state{source: source, changing: changing, kept: k}, reads: &reads{}}
}

// View returns the tree for one run of one check. It notes what the run reads, and so depends on.
func (t *Tree) View() *Tree { return &Tree{state: t.state, Base: t.Base, reads: &reads{}} }

// Files returns every file's path, sorted.
func (t *Tree) Files() []string {
	t.reads.listed.Store(true)
	return t.source.Files()
}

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
	t.reads.paths.LoadOrStore(path, true)
	return t.Peek(path)
}

// Differs reports whether a file may not be as it is in another tree.
func (t *Tree) Differs(other *Tree, path string) bool { return t.since(other.changing).touches(path) }

// Peek is Open for a search on which nothing that is kept depends, so the read is not noted.
func (t *Tree) Peek(path string) (*File, error) {
	stored, _ := t.kept.files.Load(path)
	old, _ := stored.(knownFile)
	if !t.since(old.source).touches(path) {
		return old.File, nil
	}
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
		if old.File != nil && bytes.Equal(old.Text, file.Text) {
			file = old.File
		}
		t.kept.files.Store(path, knownFile{file, t.changing})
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

// TreeFact is Fact for what depends on more than one file, which compute reads through tree.
func TreeFact[T any](tree *Tree, key any, compute func() (T, error)) (T, error) {
	type fact struct {
		value T
		reads *reads
	}
	known, err := remember(&tree.facts, key, func() (fact, error) {
		value, err := compute()
		return fact{value, tree.reads}, err
	})
	tree.reads.lenders.LoadOrStore(known.reads, true)
	return known.value, err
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
