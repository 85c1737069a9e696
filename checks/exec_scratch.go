package checks

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"adrcheck/checks/internal/scratch"
)

// movedTo returns the execution as it runs in a scratch copy, where no setting names the work tree.
func (x *execution) movedTo(copied *scratch.Copy, root *os.Root) *execution {
	moved := x.Executor
	moved.Root, moved.Tree, moved.JUnit, moved.Env = copied.Root, execCopiedTree{x.Tree, root}, nil, nil
	for _, entry := range x.Env {
		name, value, _ := strings.Cut(entry, "=")
		moved.Env = append(moved.Env, name+"="+execMoveList(copied, value))
	}
	moved.Env = append(moved.Env,
		// A build folder that is shared with the work tree would be left holding the broken code.
		"CARGO_TARGET_DIR="+copied.Spare, "CARGO_BUILD_BUILD_DIR="+copied.Spare, "PYTHONDONTWRITEBYTECODE=1",
		// With these the pytest plugin redirects editable installs.
		"ADRCHECK_ORIGIN="+x.Root, "ADRCHECK_COPY="+copied.Root,
	)
	return moved.begin()
}

// movedTo returns the check with its absolute paths into the work tree pointing into the copy.
func (s Spec) movedTo(copied *scratch.Copy) Spec {
	moveWords := func(words []string) (moved []string) {
		for _, word := range words {
			moved = append(moved, copied.Move(word))
		}
		return moved
	}
	env := map[string]string{}
	for name, value := range s.Env {
		env[name] = execMoveList(copied, value)
	}
	delete(env, "CARGO_TARGET_DIR")
	s.Run, s.Command, s.Env = moveWords(s.Run), moveWords(s.Command), env
	return s
}

func execMoveList(copied *scratch.Copy, value string) string {
	const separator = string(filepath.ListSeparator)
	paths := strings.Split(value, separator)
	for i := range paths {
		paths[i] = copied.Move(paths[i])
	}
	return strings.Join(paths, separator)
}

// execCopiedTree has the files of the work tree, with the contents of the copy.
type execCopiedTree struct {
	Tree
	root *os.Root
}

func (t execCopiedTree) ReadFile(name string) ([]byte, error) {
	return execReadRegular(t.root, filepath.FromSlash(name))
}

func execReadRegular(root *os.Root, name string) ([]byte, error) {
	info, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("it does not exist")
	case err != nil:
		return nil, errors.New("it cannot be reached inside the repository")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	return root.ReadFile(name)
}
