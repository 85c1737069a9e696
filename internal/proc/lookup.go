package proc

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// findProgram returns the absolute path of the command's program.
func findProgram(c Command) (string, error) {
	path, err := lookPath(c.Argv[0], c.Dir, c.Env)
	if err == nil && runtime.GOOS == "windows" {
		err = checkBatchArguments(path, c.Argv[1:])
	}
	return path, err
}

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

// checkBatchArguments refuses what cmd.exe would interpret: Windows runs every batch file through
// it, and no quoting is safe there.
func checkBatchArguments(program string, args []string) error {
	if !slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(filepath.Ext(program))) {
		return nil
	}
	for _, arg := range args {
		if strings.ContainsAny(arg, "\"%!^&|<>\r\n") {
			return fmt.Errorf("the batch file %s cannot be given %q literally; name the program that it starts instead",
				filepath.Base(program), arg)
		}
	}
	return nil
}
