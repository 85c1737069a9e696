package repo

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/model"
)

// maxLinkHops is how many of a commit's symbolic links are followed before they count as a loop.
const maxLinkHops = 8

// layer is how a tree differs from the disk, by path.
type layer map[string]laid

// laid is an unsaved buffer, a blob of git's, or the absence of a file.
type laid struct {
	text, blob     string
	isLink, absent bool
}

// Overlay returns the same files with unsaved buffers, by path, laid over them. It is closed with w.
func (w *WorkTree) Overlay(buffers map[string][]byte) *WorkTree {
	over := layer{}
	maps.Copy(over, w.layer)
	for file, data := range buffers {
		over[file] = laid{text: string(data)}
	}
	// A file that is on disk and not listed is ignored, and stays so.
	return w.with(over, nil, func(file string) bool { return !w.onDisk(file) })
}

// with lays a layer over the disk. adds says whether a file of it that the disk's listing lacks is listed.
func (w *WorkTree) with(over layer, blobs *objects, adds func(file string) bool) *WorkTree {
	for link, target := range w.listing().links {
		_, hasOwn := over[link]
		if content, changed := over[target]; changed && !hasOwn && !content.isLink {
			over[link] = content
		}
	}
	tree := *w
	tree.layer, tree.objects = over, blobs
	tree.files = sync.OnceValue(func() []string {
		files := w.listing().Files
		var added []string
		removes := false
		for file, content := range over {
			_, listed := slices.BinarySearch(files, file)
			if removes = removes || content.absent; !listed && !content.absent && adds(file) {
				added = append(added, file)
			}
		}
		if removes || len(added) > 0 {
			files = slices.DeleteFunc(slices.Concat(files, added), func(file string) bool { return over[file].absent })
			slices.Sort(files)
		}
		return files
	})
	return &tree
}

func (w *WorkTree) readLaid(file string, content laid, hops int) ([]byte, error) {
	switch {
	case content.absent:
		return nil, fs.ErrNotExist
	case content.blob == "":
		return readLimited(strings.NewReader(content.text), len(content.text))
	}
	data, err := w.objects.read(content.blob)
	if err != nil || !content.isLink {
		return data, err
	}
	target := path.Join(path.Dir(file), string(data))
	next, isLaid := w.layer[target]
	switch {
	case Outside(target) || path.IsAbs(string(data)):
		return nil, errOutside
	case !isLaid:
		return w.ReadFile(target)
	case hops == 0:
		return nil, errors.New("it is a symbolic link that loops")
	}
	return w.readLaid(target, next, hops-1)
}

func (w *WorkTree) sameDisk(other *WorkTree) bool {
	return other != nil && other.jail == w.jail && other.seen == w.seen
}

// Same reports whether a file is known to be as it is in another layer over the same files on disk.
func (w *WorkTree) Same(other *WorkTree, file string) bool {
	if !w.sameDisk(other) {
		return false
	}
	mine, isLaid := w.layer[file]
	theirs, wasLaid := other.layer[file]
	// A link's text is the same though what it leads to is not.
	return isLaid == wasLaid && mine == theirs && !mine.isLink
}

// Changed returns the sorted paths that may differ from another layer over the same files on disk.
// Of any other tree, nothing is known.
func (w *WorkTree) Changed(since model.Tree) (paths []string, known bool) {
	other, ok := since.(*WorkTree)
	if !ok || !w.sameDisk(other) {
		return nil, false
	}
	paths = slices.AppendSeq(slices.Collect(maps.Keys(w.layer)), maps.Keys(other.layer))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(file string) bool { return w.Same(other, file) }), true
}
