package repo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Listing is the files below a folder, sorted.
type Listing struct {
	Files    []string
	Unlisted []Unlisted

	untracked []string
	sparse    map[string]bool
	// links maps each link to a file below the root to that file.
	links    map[string]string
	gitFault error
}

// Unlisted is a place whose files a listing lacks.
type Unlisted struct {
	Path  string
	Cause error
	// Target is where a link leads, if that is below the root. Its files are listed there.
	Target string
	// IsFile is true for a single file, and else it is a folder.
	IsFile bool
}

// The causes for which a place is left unlisted on purpose.
var (
	ErrSubmodule    = errors.New("it is a submodule, and those are not entered")
	ErrLinkedFolder = errors.New("it is a symbolic link, and links to folders are not followed")
	ErrMayBeTracked = errors.New("it is ignored unless it is tracked, and git did not say which")
)

// walker reads folders itself and asks git only what is tracked. That is several times faster
// than git's own listing, which must stat each file to learn that it was not deleted.
type walker struct {
	Root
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
func (f *folder) ignored() bool {
	return f.parent != nil && f.parent.ignores(strings.TrimSuffix(f.dir, "/"), true)
}

func (f *folder) ignores(path string, isDir bool) bool {
	return isDir && isDependencies(path) || f.rules.ignore(path, isDir) || f.ignored()
}

func isDependencies(dir string) bool { return path.Base(dir) == "node_modules" }

func (w *WorkTree) list(ctx context.Context) Listing {
	if !w.InGit {
		return List(w.Dir)
	}
	tracked, sparse, err := w.Git.tracked(ctx)
	walk := walker{w.Root, Listing{Files: make([]string, 0, len(tracked)), links: map[string]string{}}}
	if err != nil {
		// The .gitignore files still apply.
		walk.gitFault = fmt.Errorf("git cannot list the tracked files: %w", err)
	}
	walk.enter(&folder{tracked: tracked})
	if len(walk.untracked) > 0 && err == nil {
		// Git also knows the ignore files above the root, its own, and the user's.
		ignored := w.Git.ignored(ctx, walk.untracked)
		walk.Files = slices.DeleteFunc(walk.Files, func(file string) bool { return ignored[file] })
		walk.Unlisted = slices.DeleteFunc(walk.Unlisted, func(place Unlisted) bool { return ignored[place.Path] })
	}
	walk.addSparse(sparse)
	return walk.Listing
}

// addSparse lists the files that a sparse checkout leaves out, so that whoever needs one fails to read it.
func (l *Listing) addSparse(files []string) {
	l.sparse = map[string]bool{}
	onDisk := l.Files
	for _, file := range files {
		if _, listed := slices.BinarySearch(onDisk, file); !listed {
			l.Files, l.sparse[file] = append(l.Files, file), true
		}
	}
	if len(l.sparse) > 0 {
		slices.Sort(l.Files)
	}
}

// List returns the files below any folder, relative to it, less those that its .gitignore files ignore.
func List(dir string) Listing {
	walk := walker{Root{Dir: dir}, Listing{links: map[string]string{}}}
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
	found, err := os.ReadDir(w.Dir + "/" + at.dir)
	if err != nil {
		w.Unlisted = append(w.Unlisted, Unlisted{Path: strings.TrimSuffix(at.dir, "/"), Cause: Cause(err)})
		return
	}
	entries := make([]entry, 0, len(found))
	for _, e := range found {
		switch name := e.Name(); {
		case name == ".git" && at.parent != nil && w.InGit && len(at.tracked) == 0:
			w.skipUntracked(strings.TrimSuffix(at.dir, "/"), true) // another clone
			return
		case name == ".git":
		case e.IsDir():
			entries = append(entries, entry{name + "/", fs.ModeDir})
		default:
			if entries = append(entries, entry{name, e.Type()}); name == ".gitignore" && e.Type().IsRegular() {
				data, _ := ReadNamed(filepath.Join(w.Dir, at.dir, name)) // as for git, an unreadable one ignores nothing
				at.rules = at.rules.with(at.dir, data)
			}
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	for _, e := range entries {
		w.visit(at, e)
	}
}

func (w *walker) visit(at *folder, e entry) {
	name := strings.TrimSuffix(e.name, "/")
	next, isTracked := slices.BinarySearchFunc(at.tracked, name, func(path, name string) int {
		return strings.Compare(path[len(at.dir):], name)
	})
	file := at.dir + name
	switch {
	case e.kind.IsDir() && isTracked && w.isSubmodule(file):
		w.Unlisted = append(w.Unlisted, Unlisted{Path: file, Cause: ErrSubmodule})
	case e.kind.IsDir():
		if tracked := Under(at.tracked[next:], file); len(tracked) > 0 || !at.ignores(file, true) {
			w.enter(&folder{dir: file + "/", tracked: tracked, rules: at.rules, parent: at})
		} else {
			w.skipUntracked(file, true)
		}
	case !isTracked && (at.ignores(file, false) || isDependencies(file)):
		w.skipUntracked(file, false)
	default:
		if !isTracked {
			w.untracked = append(w.untracked, file)
		}
		if e.kind&fs.ModeSymlink == 0 || !w.visitLink(file) {
			w.Files = append(w.Files, file)
		}
	}
}

// isSubmodule tells a tracked folder from one that has taken the place of a tracked file.
func (w *walker) isSubmodule(dir string) bool {
	entries, _ := os.ReadDir(filepath.Join(w.Dir, dir))
	return len(entries) == 0 || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" })
}

// skipUntracked leaves out what is not the repository's, which without git's word is only a guess.
func (w *walker) skipUntracked(path string, isDir bool) {
	if w.gitFault != nil && !isDependencies(path) {
		w.Unlisted = append(w.Unlisted, Unlisted{Path: path, Cause: ErrMayBeTracked, IsFile: !isDir})
	}
}

// visitLink notes where a link leads, and reports whether that is a folder.
func (w *walker) visitLink(link string) (toFolder bool) {
	target, _ := w.resolve(link) // empty for one that leads outside, or nowhere
	target = filepath.ToSlash(target)
	if info, err := os.Stat(filepath.Join(w.Dir, link)); err == nil && info.IsDir() {
		w.Unlisted = append(w.Unlisted, Unlisted{Path: link, Cause: ErrLinkedFolder, Target: target})
		return true
	}
	if target != "" {
		w.links[link] = target
	}
	return false
}
