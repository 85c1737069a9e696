package repo

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxLinkHops is how many symbolic links are followed before they count as a loop.
const maxLinkHops = 8

// Revision is the files of a commit below the root, read from git's objects.
type Revision struct {
	files []string
	blobs map[string]blob

	// One git process serves every read, one at a time.
	mu       sync.Mutex
	requests *io.PipeWriter
	replies  *bufio.Reader
	broken   error
	stop     func()
}

type blob struct {
	id     string
	isLink bool
}

// Revision opens a commit. The caller must close it.
func (g *Git) Revision(ctx context.Context, commit string) (*Revision, error) {
	listing, err := g.output(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	r := &Revision{blobs: map[string]blob{}}
	for _, entry := range splitNUL(listing) {
		about, file, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "blob" {
			r.blobs[file] = blob{id: fields[2], isLink: fields[0] == "120000"}
		}
	}
	r.files = slices.Sorted(maps.Keys(r.blobs))

	stdin, requests := io.Pipe()
	replies, stdout := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		err := cmp.Or(g.stream(ctx, stdin, stdout, "cat-file", "--batch"), io.ErrUnexpectedEOF)
		stdin.CloseWithError(err)
		stdout.CloseWithError(err)
	}()
	r.requests, r.replies = requests, bufio.NewReaderSize(replies, 64<<10)
	r.stop = func() {
		requests.Close()
		replies.Close()
		<-done
	}
	return r, nil
}

// Close ends the git process. It returns the first failure of git, after which what was read
// is not the whole revision.
func (r *Revision) Close() error {
	r.stop()
	return r.broken
}

// Files implements model.Tree.
func (r *Revision) Files() []string { return r.files }

// Exists reports whether the commit has a file.
func (r *Revision) Exists(file string) bool { return Has(r, file) }

// ReadFile implements model.Tree.
func (r *Revision) ReadFile(file string) ([]byte, error) {
	for range maxLinkHops {
		entry, ok := r.blobs[file]
		if !ok {
			return nil, fs.ErrNotExist
		}
		data, err := r.read(entry.id)
		if err != nil || !entry.isLink {
			return data, err
		}
		if file = path.Join(path.Dir(file), string(data)); Outside(file) || path.IsAbs(string(data)) {
			return nil, errOutside
		}
	}
	return nil, errors.New("it is a symbolic link that loops")
}

func (r *Revision) read(id string) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken != nil {
		return nil, r.broken
	}
	var size int64
	if size, r.broken = r.request(id); r.broken != nil {
		return nil, r.broken
	}
	// A newline follows the content.
	if size > MaxFileSize {
		_, r.broken = io.CopyN(io.Discard, r.replies, size+1)
		return nil, ErrTooLarge
	}
	data := make([]byte, size+1)
	if _, r.broken = io.ReadFull(r.replies, data); r.broken != nil {
		return nil, r.broken
	}
	return data[:size], nil
}

func (r *Revision) request(id string) (size int64, err error) {
	if _, err := io.WriteString(r.requests, id+"\n"); err != nil {
		return 0, err
	}
	header, err := r.replies.ReadString('\n')
	if err != nil {
		return 0, err
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return 0, fmt.Errorf("git cat-file: %s", strings.TrimSpace(header))
	}
	return strconv.ParseInt(fields[2], 10, 64)
}
