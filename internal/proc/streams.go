package proc

import (
	"context"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// streams holds the pipes between this process and a child. They are plain files to os/exec, so
// that waiting for the child never waits for whoever else has inherited them.
type streams struct {
	stdout, stderr tail
	childEnds      []*os.File
	outputs        []output
	input          *os.File
	source         io.Reader

	drained    chan struct{}
	failed     chan error
	delivering atomic.Int32 // Writes in progress
}

type output struct {
	from *os.File
	to   io.Writer
}

func connect(cmd *exec.Cmd, c Command) (*streams, error) {
	s := &streams{source: c.Stdin, drained: make(chan struct{}), failed: make(chan error, 2)}
	sink := c.Stdout
	if sink == nil {
		sink = &s.stdout
	}
	var err error
	cmd.Stdout, err = s.addOutput(sink)
	cmd.Stderr = cmd.Stdout
	if err == nil && !c.MergeStderr {
		cmd.Stderr, err = s.addOutput(&s.stderr)
	}
	if err == nil && c.Stdin != nil {
		var childEnd *os.File
		childEnd, s.input, err = os.Pipe()
		cmd.Stdin, s.childEnds = childEnd, append(s.childEnds, childEnd)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *streams) addOutput(to io.Writer) (*os.File, error) {
	from, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s.outputs = append(s.outputs, output{from, to})
	s.childEnds = append(s.childEnds, childEnd)
	return childEnd, nil
}

// pump starts the copying, once the child has its ends of the pipes.
func (s *streams) pump() {
	for _, f := range s.childEnds {
		f.Close()
	}
	if s.input != nil {
		go func() {
			_, _ = io.Copy(s.input, s.source) // a child is free to leave its input unread
			s.input.Close()
		}()
	}
	var open atomic.Int32
	open.Store(int32(len(s.outputs)))
	for _, o := range s.outputs {
		go func() {
			s.drain(o)
			if open.Add(-1) == 0 {
				close(s.drained)
			}
		}()
	}
}

func (s *streams) drain(o output) {
	buffer := make([]byte, 32<<10)
	for {
		n, readErr := o.from.Read(buffer)
		if n > 0 {
			s.delivering.Add(1)
			_, err := o.to.Write(buffer[:n])
			s.delivering.Add(-1)
			if err != nil {
				s.failed <- err
				return
			}
		}
		if readErr != nil {
			return
		}
	}
}

// await reports whether the output ends within pipeGrace. Time spent in the caller's Write does
// not count, so a slow reader loses nothing.
func (s *streams) await(ctx context.Context) bool {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for left := pipeGrace; left > 0; {
		select {
		case <-s.drained:
			return true
		case <-ctx.Done():
			return false
		case <-ticker.C:
			if s.delivering.Load() == 0 {
				left -= pollInterval
			}
		}
	}
	return false
}

func (s *streams) captured() Result {
	stdout, cutOut := s.stdout.take()
	stderr, cutErr := s.stderr.take()
	return Result{Stdout: stdout, Stderr: stderr, Truncated: cutOut || cutErr}
}

func (s *streams) close() {
	for _, f := range s.childEnds {
		f.Close()
	}
	for _, o := range s.outputs {
		o.from.Close()
	}
	if s.input != nil {
		s.input.Close()
	}
}

// MaxOutput is the number of bytes that are kept of each captured stream.
const MaxOutput = 16 << 20

// tail keeps the last MaxOutput bytes that are written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
	cut  bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	// The slack makes the copying linear in the output's length.
	if len(t.data) > MaxOutput+MaxOutput/2 {
		t.data, t.cut = t.data[:copy(t.data, t.data[len(t.data)-MaxOutput:])], true
	}
	return len(p), nil
}

func (t *tail) take() (data []byte, cut bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	data, t.data = t.data, nil
	return data[max(0, len(data)-MaxOutput):], t.cut || len(data) > MaxOutput
}
