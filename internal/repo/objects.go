package repo

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// objects reads blobs through one git process, one at a time. The process starts at the first read.
type objects struct {
	start    func()
	mu       sync.Mutex
	requests *io.PipeWriter
	replies  *bufio.Reader
	broken   error
	stop     func()
}

// objects calls prepare before the first read.
func (g *Git) objects(ctx context.Context, prepare func()) *objects {
	r := &objects{stop: func() {}}
	r.start = sync.OnceFunc(func() {
		prepare()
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
	})
	return r
}

func (r *objects) close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stop()
	return r.broken
}

func (r *objects) read(id string) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.start(); r.broken != nil {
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

func (r *objects) request(id string) (size int64, err error) {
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
