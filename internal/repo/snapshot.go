package repo

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// coarsestClock is the longest time in which a file system may give two writes the same time.
const coarsestClock = 2 * time.Second

// snapshot is what a tree has seen of the disk.
type snapshot struct {
	// files maps an absolute path to its *keptFile, and exists a tree's path to whether it was there.
	files, exists sync.Map
	// head is the commit that was checked out, since a run may ask git about the past.
	head string
	// answers maps a question about git's history to a bool.
	answers *sync.Map
}

// keptFile is the outcome of reading a file.
type keptFile struct {
	read func() ([]byte, error)
	data []byte
	err  error
	// info, which is nil for a missing file, was taken at readAt, before the reading.
	info   fs.FileInfo
	readAt time.Time
}

func keep(path string, read func() ([]byte, error)) *keptFile {
	file := &keptFile{read: read, readAt: time.Now()}
	file.info, _ = os.Stat(path)
	file.data, file.err = read()
	return file
}

// surelyCurrent reports whether the file's attributes show that it has not changed.
func (f *keptFile) surelyCurrent(path string) bool {
	now, _ := os.Stat(path)
	if now == nil || f.info == nil {
		return now == nil && f.info == nil
	}
	same := now.Size() == f.info.Size() && now.Mode() == f.info.Mode() && now.ModTime().Equal(f.info.ModTime())
	return same && os.SameFile(now, f.info) && f.readAt.Sub(now.ModTime()) > coarsestClock
}

func (s *snapshot) readFile(path string, read func() ([]byte, error)) ([]byte, error) {
	file, kept := s.files.Load(path)
	if !kept {
		file, _ = s.files.LoadOrStore(path, keep(path, read))
	}
	return file.(*keptFile).data, file.(*keptFile).err
}

// Snapshot returns the files that are on disk now, in a tree that reads each of them once. What it
// returns must not be changed. ctx must last as long as that tree, which is closed with w.
func (w *WorkTree) Snapshot(ctx context.Context) *WorkTree {
	next := &WorkTree{Root: w.Root, Git: w.Git, jail: w.jail, seen: &snapshot{answers: &sync.Map{}}}
	next.listing = sync.OnceValue(func() Listing { return next.list(ctx) })
	next.files = func() []string { return next.listing().Files }
	if w.InGit {
		next.seen.head, _ = w.Git.Commit(ctx, "HEAD") // it is only compared
	}
	return next
}

// Refresh returns a snapshot itself if all that it has shown still holds, and else a new one,
// which need not read the unchanged files again.
func (w *WorkTree) Refresh(ctx context.Context) *WorkTree {
	next := w.Snapshot(ctx)
	sameFolder := func(a, b Unlisted) bool { return a.Path == b.Path }
	same := w.seen.head == next.seen.head && slices.Equal(w.Files(), next.Files()) &&
		slices.EqualFunc(w.Unlisted(), next.Unlisted(), sameFolder)
	if same {
		next.seen.answers = w.seen.answers
	}
	for path, existed := range w.seen.exists.Range {
		same = same && next.onDisk(path.(string)) == existed
	}
	for key, value := range w.seen.files.Range {
		path, file := key.(string), value.(*keptFile)
		if !file.surelyCurrent(path) {
			again := keep(path, file.read)
			if !bytes.Equal(again.data, file.data) || (again.err == nil) != (file.err == nil) {
				same = false
				continue
			}
			again.data, file = file.data, again
			w.seen.files.Store(path, file)
		}
		next.seen.files.Store(path, file)
	}
	if same {
		return w
	}
	return next
}

// AskOnce returns the answer to a question that depends only on git's history and on which files there
// are. A snapshot remembers it, since finding it out can take seconds.
func (w *WorkTree) AskOnce(ctx context.Context, question string, ask func() bool) bool {
	if w.seen == nil {
		return ask()
	}
	if answer, known := w.seen.answers.Load(question); known {
		return answer.(bool)
	}
	answer := ask()
	if ctx.Err() == nil {
		w.seen.answers.Store(question, answer)
	}
	return answer
}

// ReadOutside reads a file that the user named, wherever it is.
func (w *WorkTree) ReadOutside(path string) ([]byte, error) {
	if w.seen == nil {
		return ReadNamed(path)
	}
	return w.seen.readFile(path, func() ([]byte, error) { return ReadNamed(path) })
}

// readKept reads from disk, unless the tree is a snapshot that has read the file before.
func (w *WorkTree) readKept(path string) ([]byte, error) {
	if w.seen == nil {
		return w.readDisk(path)
	}
	// The reader outlives this tree, so it holds on to none of its files or buffers.
	disk := &WorkTree{Root: w.Root, jail: w.jail}
	return w.seen.readFile(w.Dir+string(filepath.Separator)+path, func() ([]byte, error) { return disk.readDisk(path) })
}
