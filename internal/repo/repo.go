// Package repo reads a project's files in the same way from disk, from a commit and from unsaved buffers.
// No path, and no symbolic link, leads it outside the root.
package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"adrcheck/model"
)

// MaxFileSize is the largest file that is read, in bytes.
const MaxFileSize = 32 << 20

// Has reports whether the tree lists a file.
func Has(tree model.Tree, path string) bool {
	_, found := slices.BinarySearch(tree.Files(), path)
	return found
}

// Under returns the part of a sorted list of paths that lies in a folder.
func Under(files []string, dir string) []string {
	if dir == "." {
		return files
	}
	start, _ := slices.BinarySearch(files, dir+"/")
	// '0' is the byte after '/'.
	end, _ := slices.BinarySearch(files, dir+"0")
	return files[start:end]
}

// Root is the folder that all paths are relative to.
type Root struct {
	// Dir is absolute, with symbolic links resolved.
	Dir string
	// InGit is true inside a git work tree, and then Prefix is the path from its top to Dir.
	InGit  bool
	Prefix string
}

// FindRoot returns the nearest folder from start upward that holds .git or one of the markers,
// and else start.
func FindRoot(start string, markers ...string) (Root, error) {
	start, err := filepath.EvalSymlinks(start)
	if err != nil {
		return Root{}, err
	}
	root := Root{Prefix: "."}
	for dir := start; ; dir = filepath.Dir(dir) {
		holds := func(name string) bool {
			_, err := os.Lstat(filepath.Join(dir, name))
			return err == nil
		}
		root.InGit = holds(".git")
		if root.Dir == "" && (root.InGit || slices.ContainsFunc(markers, holds)) {
			root.Dir = dir
		}
		if root.InGit {
			prefix, err := filepath.Rel(dir, root.Dir)
			root.Prefix = filepath.ToSlash(prefix)
			return root, err
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if root.Dir == "" {
		root.Dir = start
	}
	return root, nil
}

// Outside reports whether a clean, relative path leaves the root.
func Outside(path string) bool {
	return path == ".." || strings.HasPrefix(path, "../") || strings.HasPrefix(path, "/") || filepath.IsAbs(path)
}

// Cause strips the operation and the path from a file error.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}

var errOutside = errors.New("it is, or lies behind, a symbolic link that leads outside the root")

// ErrSparse is the cause when a tracked file is not on disk because of a sparse checkout.
var ErrSparse = errors.New("it is outside the sparse checkout, which `git sparse-checkout add` widens")

// ErrTooLarge is the cause when a file has more than MaxFileSize bytes.
var ErrTooLarge = fmt.Errorf("it is past the file size limit of %d MiB", MaxFileSize>>20)
