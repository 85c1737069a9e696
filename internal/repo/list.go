package repo

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Listing is the files below a folder, sorted.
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
	top       string
	inGit     bool
	untracked []string
	Listing
}

// folder is a folder on the walk.
type folder struct {
	// dir is empty for the top, and else ends in a slash.
	dir string
	// tracked holds the tracked files below dir, sorted.
	tracked []string
	rules   ignoreRules
	parent  *folder
}

// ignored is asked only when an untracked file turns up, which in most folders is never.
func (p *folder) ignored() bool {
	return p.parent != nil && p.parent.ignores(strings.TrimSuffix(p.dir, "/"), true)
}

func (p *folder) ignores(path string, isDir bool) bool {
	return isDir && filepath.Base(path) == "node_modules" || p.rules.ignore(path, isDir) || p.ignored()
}

func (w *WorkTree) list(ctx context.Context) Listing {
	if !w.InGit {
		return List(w.Dir)
	}
	// Without git, or in a repository that it refuses, the .gitignore files still apply.
	tracked, _ := w.Git.tracked(ctx)
	walk := walker{top: w.Dir, inGit: true, Listing: Listing{Files: make([]string, 0, len(tracked))}}
	walk.enter(&folder{tracked: tracked})
	if len(walk.untracked) > 0 {
		// Git also knows the ignore files above the root, its own, and the user's.
		ignored := w.Git.ignored(ctx, walk.untracked)
		walk.Files = slices.DeleteFunc(walk.Files, func(file string) bool { return ignored[file] })
	}
	return walk.Listing
}

// List returns the files below any folder, relative to it, less those that its .gitignore files ignore.
func List(dir string) Listing {
	walk := walker{top: dir}
	walk.enter(&folder{})
	return walk.Listing
}

// entry is a name in a folder. A folder's name ends in a slash, so that sorting each folder by
// itself sorts the whole listing.
type entry struct {
	name string
	kind fs.FileMode
}

func (w *walker) enter(at *folder) {
	entries, err := readFolder(w.top + "/" + at.dir)
	if err != nil {
		w.Unlisted = append(w.Unlisted, Unlisted{Dir: strings.TrimSuffix(at.dir, "/"), Cause: Cause(err)})
		return
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	for _, e := range entries {
		if isGitLink(e) && at.parent != nil && w.inGit {
			return // a submodule, or another clone
		}
		if e.name == ".gitignore" && e.kind.IsRegular() {
			data, _ := ReadNamed(filepath.Join(w.top, at.dir, e.name)) // as for git, an unreadable one ignores nothing
			at.rules = at.rules.with(at.dir, data)
		}
	}
	for _, e := range entries {
		if !isGitLink(e) && !w.linksToFolder(at, e) {
			w.visit(at, e)
		}
	}
}

func isGitLink(e entry) bool { return e.name == ".git" || e.name == ".git/" }

func (w *walker) visit(at *folder, e entry) {
	next, isTracked := slices.BinarySearchFunc(at.tracked, e.name, func(path, name string) int {
		return strings.Compare(path[len(at.dir):], name)
	})
	if isTracked {
		w.Files = append(w.Files, at.tracked[next])
		return
	}
	path := at.dir + e.name
	if dir, isDir := strings.CutSuffix(path, "/"); isDir {
		if tracked := Under(at.tracked[next:], dir); len(tracked) > 0 || !at.ignores(dir, true) {
			w.enter(&folder{dir: path, tracked: tracked, rules: at.rules, parent: at})
		}
	} else if !at.ignores(path, false) {
		w.Files, w.untracked = append(w.Files, path), append(w.untracked, path)
	}
}

// linksToFolder is true for a link that is never followed: what lies behind it is listed under
// its own name, or is outside.
func (w *walker) linksToFolder(at *folder, e entry) bool {
	if e.kind&fs.ModeSymlink == 0 {
		return false
	}
	info, err := os.Stat(filepath.Join(w.top, at.dir, e.name))
	return err == nil && info.IsDir()
}

func readFolder(dir string) ([]entry, error) {
	found, err := os.ReadDir(dir)
	entries := make([]entry, len(found))
	for i, e := range found {
		if entries[i] = (entry{name: e.Name(), kind: e.Type()}); e.IsDir() {
			entries[i].name += "/"
		}
	}
	return entries, err
}
