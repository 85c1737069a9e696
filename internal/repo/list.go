package repo

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Listing is the files below a folder.
type Listing struct {
	Files    []string
	Unlisted []Unlisted
}

// Unlisted is a folder that could not be read.
type Unlisted struct {
	Dir   string
	Cause error
}

// walker reads folders itself and asks git only what is tracked. That is several times faster
// than git's own listing, which must stat each file to learn that it was not deleted.
type walker struct {
	top   string
	inGit bool
	// tracked is sorted.
	tracked   []string
	untracked []string
	Listing
}

func (w *WorkTree) list(ctx context.Context) Listing {
	walk := walker{top: w.Dir, inGit: w.InGit}
	if w.InGit {
		// Without git, or in a repository that it refuses, the .gitignore files still apply.
		walk.tracked, _ = w.Git.tracked(ctx)
	}
	walk.folder("", nil, false)
	if w.InGit && len(walk.untracked) > 0 {
		// Git also knows the ignore files above the root, its own, and the user's.
		ignored := w.Git.ignored(ctx, walk.untracked)
		walk.untracked = slices.DeleteFunc(walk.untracked, func(file string) bool { return ignored[file] })
	}
	return walk.finish()
}

// List returns the files below any folder, relative to it, less those that its .gitignore files ignore.
func List(dir string) Listing {
	walk := walker{top: dir}
	walk.folder("", nil, false)
	return walk.finish()
}

func (w *walker) finish() Listing {
	w.Files = append(w.Files, w.untracked...)
	slices.Sort(w.Files)
	return w.Listing
}

// folder lists dir, which is empty or ends in a slash. In an ignored one only tracked files count.
func (w *walker) folder(dir string, rules ignoreRules, ignored bool) {
	entries, err := os.ReadDir(filepath.Join(w.top, dir))
	if err != nil {
		w.Unlisted = append(w.Unlisted, Unlisted{Dir: strings.TrimSuffix(dir, "/"), Cause: Cause(err)})
		return
	}
	for _, entry := range entries {
		if entry.Name() == ".git" && dir != "" && w.inGit {
			return // a submodule, or another clone
		}
		if entry.Name() == ".gitignore" && entry.Type().IsRegular() {
			data, _ := ReadNamed(filepath.Join(w.top, dir, entry.Name())) // as for git, an unreadable one ignores nothing
			rules = rules.with(dir, data)
		}
	}
	for _, entry := range entries {
		path := dir + entry.Name()
		switch {
		case entry.Name() == ".git":
		case entry.IsDir():
			skipped := ignored || entry.Name() == "node_modules" || rules.ignore(path, true)
			if !skipped || len(Under(w.tracked, path)) > 0 {
				w.folder(path+"/", rules, skipped)
			}
		case w.linksToFolder(entry, path):
		case w.isTracked(path):
			w.Files = append(w.Files, path)
		case !ignored && !rules.ignore(path, false):
			w.untracked = append(w.untracked, path)
		}
	}
}

func (w *walker) isTracked(path string) bool {
	_, found := slices.BinarySearch(w.tracked, path)
	return found
}

// linksToFolder is true for a link that is never followed: what lies behind it is listed under
// its own name, or is outside.
func (w *walker) linksToFolder(entry fs.DirEntry, path string) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return false
	}
	info, err := os.Stat(filepath.Join(w.top, path))
	return err == nil && info.IsDir()
}
