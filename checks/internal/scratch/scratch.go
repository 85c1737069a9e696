// Package scratch makes a throwaway copy of a work tree, in which code can be broken and built.
//
// Ignored files such as node_modules are copied too, and not linked: through a link, a build or a
// package of the workspace would lead back to the original.
package scratch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// MaxBytes bounds the size of a copy.
const MaxBytes = 16 << 30

// copiers is the number of files that are copied at once.
const copiers = 8

// Copy is a copy of a work tree in a temporary folder.
type Copy struct {
	// Root is the copy of the work tree, and Spare a folder beside it for build output.
	Root, Spare string
	origin      string
	home        string
}

// New copies the folder origin, which must be absolute and free of symbolic links. listed reports
// whether a path, relative and with forward slashes, is one of the repository's files or holds one;
// those must all be copied, and the rest are copied as far as they can be.
func New(ctx context.Context, origin string, listed func(path string) bool) (*Copy, error) {
	home, err := os.MkdirTemp("", "adrcheck-prove-")
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(home); err == nil {
		home = resolved
	}
	c := &Copy{origin: origin, home: home, Spare: filepath.Join(home, "build")}
	c.Root = filepath.Join(home, "copy", filepath.Base(origin))
	if err := c.fill(ctx, listed); err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

func (c *Copy) fill(ctx context.Context, listed func(string) bool) error {
	group, walking := errgroup.WithContext(ctx)
	group.SetLimit(copiers)
	var total int64
	visit := func(from, relative string, entry fs.DirEntry, required bool) error {
		to := filepath.Join(c.Root, relative)
		info, err := entry.Info()
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return c.copyFolder(from, to, filepath.ToSlash(relative), required)
		case entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // a Windows junction is irregular
			return c.copyLink(from, to)
		case !entry.Type().IsRegular() || entry.Name() == ".git": // that file points at the real repository
			return nil
		}
		total += info.Size()
		group.Go(func() error { return onlyIf(required, copyFile(from, to, info)) })
		return nil
	}
	walked := filepath.WalkDir(c.origin, func(from string, entry fs.DirEntry, err error) error {
		relative, _ := filepath.Rel(c.origin, from) // from lies below origin
		required := relative == "." || listed(filepath.ToSlash(relative))
		if err == nil {
			err = visit(from, relative, entry, required)
		}
		switch {
		case walking.Err() != nil:
			return context.Cause(walking)
		case total > MaxBytes:
			return fmt.Errorf("the work tree is larger than the limit of %d GiB", MaxBytes>>30)
		case errors.Is(err, fs.SkipDir):
			return fs.SkipDir
		}
		return onlyIf(required, err)
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if walked != nil {
		return walked
	}
	return c.linkHoistedPackages()
}

// onlyIf forgives an ignored file that cannot be read, and any file that has just gone.
func onlyIf(required bool, err error) error {
	if errors.Is(err, fs.ErrNotExist) || !required && errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return err
}

func (c *Copy) copyFolder(from, to, relative string, required bool) error {
	switch {
	case from == c.home || !required && isCache(from):
		return fs.SkipDir
	case relative == ".git/objects":
		// Git reads the original's objects and writes new ones here.
		if err := os.MkdirAll(filepath.Join(to, "info"), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(to, "info", "alternates"), []byte(filepath.ToSlash(from)+"\n"), 0o666); err != nil {
			return err
		}
		return fs.SkipDir
	case relative == ".git/worktrees" || relative == ".git/modules" || relative == ".git/lfs":
		return fs.SkipDir
	case filepath.Base(from) == ".git":
		if config, _ := os.ReadFile(filepath.Join(from, "config")); strings.Contains(string(config), "worktree =") {
			return fs.SkipDir
		}
	}
	return os.MkdirAll(to, 0o777)
}

// isCache recognises what a build makes again by itself. Python's caches could also hide an edit
// of the same size that is made within the same second.
func isCache(folder string) bool {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	}
	return filepath.Base(folder) == "__pycache__" || exists("CACHEDIR.TAG") && !exists("pyvenv.cfg")
}

func copyFile(from, to string, info fs.FileInfo) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm()|0o200)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	// With the old times, a build tool redoes only what a break touches.
	return errors.Join(err, target.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// Remove deletes the copy.
func (c *Copy) Remove() error {
	if os.RemoveAll(c.home) == nil {
		return nil
	}
	// A build may have left read-only folders, as Go's module cache does.
	_ = filepath.WalkDir(c.home, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	return os.RemoveAll(c.home)
}
