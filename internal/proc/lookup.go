package proc

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
)

// lookPath returns the absolute path of a program.
func lookPath(name, dir string, env []string) (string, error) {
	if filepath.Base(name) != name {
		return lookInFolder(name, dir)
	}
	for _, folder := range filepath.SplitList(Getenv(env, "PATH")) {
		// A relative entry would let a checkout supply its own git.
		if !filepath.IsAbs(folder) {
			continue
		}
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s: %w on PATH", name, ErrNotFound)
}

func lookInFolder(name, dir string) (string, error) {
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = exec.LookPath(path)
	}
	switch {
	case err == nil:
		return path, nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s: %w", name, ErrNotFound)
	}
	return "", fmt.Errorf("%s is not an executable file", name)
}
