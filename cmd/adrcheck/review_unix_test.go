//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

const reviewedRecord = "# Layers\n\nStatus: accepted\n\n## Decision\n\n" +
	"No module imports `node:vm`.\n\nNo module imports `node:dns`.\n\nNo module imports `node:tls`.\n"

// session is `adrcheck suggest --interactive` on a pseudo-terminal.
type session struct {
	*testing.T
	dir           string
	cmd           *exec.Cmd
	keyboard, tty *os.File
	screen        chan string
	shown         string
	modes         *term.State
}

func startReview(t *testing.T) *session {
	t.Helper()
	s := &session{T: t, dir: t.TempDir(), screen: make(chan string, 1000)}
	for name, text := range map[string]string{"adr/1-layers.md": reviewedRecord, "src/a.js": "import 'node:vm'\n"} {
		path := filepath.Join(s.dir, name)
		s.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
	}
	var err error
	s.keyboard, s.tty, err = pty.Open()
	s.must(err)
	s.modes, err = term.GetState(int(s.tty.Fd()))
	s.must(err)
	s.cmd = exec.Command("adrcheck", "suggest", "--interactive")
	s.cmd.Dir, s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = s.dir, s.tty, s.tty, s.tty
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	s.must(s.cmd.Start())
	t.Cleanup(func() { _ = errors.Join(s.cmd.Process.Kill(), s.tty.Close(), s.keyboard.Close()) })
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := s.keyboard.Read(buffer)
			if err != nil {
				return
			}
			s.screen <- string(buffer[:n])
		}
	}()
	return s
}

func (s *session) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// await reads the screen up to a text, and then types.
func (s *session) await(text, keys string) {
	s.Helper()
	for giveUp := time.After(2 * time.Minute); !strings.Contains(s.shown, text); {
		select {
		case more := <-s.screen:
			s.shown += more
		case <-giveUp:
			s.Fatalf("the screen lacks %q:\n%s", text, s.shown)
		}
	}
	_, s.shown, _ = strings.Cut(s.shown, text)
	_, err := s.keyboard.WriteString(keys)
	s.must(err)
}

func (s *session) end(code int, record string) {
	s.Helper()
	_ = s.cmd.Wait()
	data, err := os.ReadFile(filepath.Join(s.dir, "adr/1-layers.md"))
	if got := s.cmd.ProcessState.ExitCode(); got != code || err != nil || string(data) != record {
		s.Errorf("exit code %d, want %d; the record is %q, %v", got, code, data, err)
	}
	if _, err := os.Stat(filepath.Join(s.dir, ".adrcheck.yaml")); (err == nil) != strings.Contains(record, "Pinned") {
		s.Errorf("the configuration: %v", err)
	}
	if modes, err := term.GetState(int(s.keyboard.Fd())); err != nil || !reflect.DeepEqual(modes, s.modes) {
		s.Errorf("the terminal's modes changed: %v", err)
	}
}

func TestReviewTakesPastedLinesAndAPartialLastOne(t *testing.T) {
	s := startReview(t)
	s.await("src/a.js:1", "")
	// The first ^D hands over the unfinished line, and the second ends the input.
	s.await("[q]uit? ", "a\nwhat\nw\nthe résolver is gone\na\x04\x04")
	s.await("wrote .adrcheck.yaml, adr/1-layers.md", "")
	s.end(0, strings.NewReplacer(
		"vm`.", "vm`. Pinned by `src-no-node-vm`.",
		"dns`.", "dns`. <!-- adrcheck: waive the résolver is gone -->",
		"tls`.", "tls`. Pinned by `src-no-node-tls`.",
	).Replace(reviewedRecord))
}

func TestReviewKeepsTheAnswersBeforeQuit(t *testing.T) {
	s := startReview(t)
	s.await("[q]uit? ", "\n1\nq\n")
	s.await("wrote", "")
	s.end(0, strings.Replace(reviewedRecord, "dns`.", "dns`. Pinned by `src-no-node-dns`.", 1))
}

func TestASignalAtAnyQuestionWritesNothing(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		for _, c := range []struct{ keys, question string }{{"a\nhalf", "[2/3]"}, {"a\nw\n", "no check? "}} {
			s := startReview(t)
			s.await("[q]uit? ", c.keys)
			if signal == syscall.SIGINT {
				s.await(c.question, "\x03")
			} else {
				s.await(c.question, "")
				s.must(s.cmd.Process.Signal(signal))
			}
			s.await("adrcheck: interrupted", "")
			s.end(exitSignal+int(signal), reviewedRecord)
		}
	}
}

func TestAnAnswerDoesNotLandOnASentenceThatTookItsPlace(t *testing.T) {
	edited := strings.Replace(reviewedRecord, "No module", "No module imports `node:os`.\n\nNo module", 1)
	for _, keys := range []string{"a\n", "w\nit is gone\n"} {
		s := startReview(t)
		s.await("[q]uit? ", keys)
		s.await("[2/3]", "")
		s.must(os.WriteFile(filepath.Join(s.dir, "adr/1-layers.md"), []byte(edited), 0o666))
		s.await("[q]uit? ", "q\n")
		s.await("the record was edited", "")
		s.await("nothing was changed", "")
		s.end(0, edited)
	}
}
