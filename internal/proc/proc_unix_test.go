//go:build linux || darwin

package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets the test program play the processes of a tree. Each writes its id into the
// working folder, ignores SIGTERM and ends by itself within a minute.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "play" {
		os.Exit(m.Run())
	}
	role := os.Args[2]
	switch role {
	case "owner":
		ctx, _ := NotifyContext(context.Background())
		_, err := Run(ctx, play("child", ".", time.Minute))
		var interrupt *InterruptError
		if fmt.Print(err); errors.As(err, &interrupt) {
			os.Exit(128 + interrupt.Signal)
		}
		os.Exit(1)
	case "child":
		fmt.Println("working")
		launch("plain", false, os.Environ())
		launch("detached", true, []string{})
		_ = launch("middle", false, os.Environ()).Wait()
	case "middle":
		launch("orphan", true, os.Environ())
		os.Exit(0)
	}
	signal.Ignore(syscall.SIGTERM)
	_ = os.WriteFile(role, []byte(strconv.Itoa(os.Getpid())), 0o600)
	time.Sleep(time.Minute)
}

func play(role, dir string, timeout time.Duration) Command {
	self, _ := os.Executable()
	return Command{Argv: []string{self, "play", role}, Dir: dir, Env: []string{"GORACE=atexit_sleep_ms=0"}, Timeout: timeout}
}

func launch(role string, ownSession bool, env []string) *exec.Cmd {
	cmd := exec.Command(play(role, "", 0).Argv[0], "play", role)
	cmd.Env, cmd.Stdout, cmd.SysProcAttr = env, os.Stdout, &syscall.SysProcAttr{Setsid: ownSession}
	if err := cmd.Start(); err != nil {
		panic(err)
	}
	return cmd
}

func alive(pid int) bool {
	return slices.ContainsFunc(listProcesses(), func(p process) bool { return p.pid == pid && !p.zombie })
}

func recorded(t *testing.T, dir string, roles ...string) map[string]int {
	t.Helper()
	pids := map[string]int{}
	for deadline := time.Now().Add(20 * time.Second); len(pids) < len(roles); time.Sleep(10 * time.Millisecond) {
		for _, role := range roles {
			if text, _ := os.ReadFile(filepath.Join(dir, role)); len(text) > 0 {
				pids[role], _ = strconv.Atoi(string(text))
			}
		}
		if time.Now().After(deadline) {
			t.Fatalf("of %v only %v started", roles, pids)
		}
	}
	return pids
}

func recordedTree(t *testing.T, dir string) map[string]int {
	t.Helper()
	pids := recorded(t, dir, "child", "plain", "detached", "orphan")
	for role, pid := range pids {
		if !alive(pid) {
			t.Errorf("%s ended before it was stopped", role)
		}
	}
	return pids
}

func expectGone(t *testing.T, pids map[string]int, since time.Time) {
	t.Helper()
	for role, pid := range pids {
		for alive(pid) && time.Since(since) < 3*time.Second {
			time.Sleep(10 * time.Millisecond)
		}
		if alive(pid) {
			t.Errorf("%s (%d) is still running", role, pid)
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

func shell(script string) Command {
	return Command{Argv: []string{"sh", "-c", script}, Env: os.Environ(), Timeout: 30 * time.Second}
}

func TestTimeoutStopsTheWholeTree(t *testing.T) {
	t.Parallel()
	const budget = 3 * time.Second
	dir, ended, expiry := t.TempDir(), make(chan error), time.Now().Add(budget)
	go func() {
		_, err := Run(t.Context(), play("child", dir, budget))
		ended <- err
	}()
	expectGone(t, recordedTree(t, dir), expiry)
	var timeout *TimeoutError
	if err := <-ended; !errors.As(err, &timeout) || !strings.Contains(err.Error(), "play child timed out after 3s; output so far:\nworking") {
		t.Errorf("got %v", err)
	}
}

func TestSignalsStopTheWholeTree(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGHUP} {
		t.Run(sig.String(), func(t *testing.T) {
			t.Parallel()
			if sig == syscall.SIGHUP && signal.Ignored(sig) {
				t.Skip("SIGHUP is ignored here, as under nohup")
			}
			var output bytes.Buffer
			owner := exec.Command(play("owner", "", 0).Argv[0], "play", "owner")
			owner.Dir, owner.Stdout = t.TempDir(), &output
			if err := owner.Start(); err != nil {
				t.Fatal(err)
			}
			pids := recordedTree(t, owner.Dir)
			_ = owner.Process.Signal(sig)
			expectGone(t, pids, time.Now())
			_ = owner.Wait()
			if code := owner.ProcessState.ExitCode(); code != 128+int(sig) || output.String() != "interrupted" {
				t.Errorf("exit %d with %q", code, output.String())
			}
		})
	}
}

func TestStoppingOneTreeSparesAnother(t *testing.T) {
	t.Parallel()
	start := func() (map[string]int, func()) {
		ctx, cancel := context.WithCancel(t.Context())
		dir, ended := t.TempDir(), make(chan struct{})
		go func() {
			_, _ = Run(ctx, play("child", dir, time.Minute))
			close(ended)
		}()
		return recordedTree(t, dir), func() { cancel(); <-ended }
	}
	first, stopFirst := start()
	second, stopSecond := start()
	defer stopSecond()
	stopFirst()
	expectGone(t, first, time.Now())
	for role, pid := range second {
		if !alive(pid) {
			t.Errorf("the other tree lost its %s", role)
		}
	}
}

func TestMembersLeavesStrangersAlone(t *testing.T) {
	table := []process{
		{pid: 1}, {pid: 10, parent: 1, started: 5}, // init and this process
		{pid: 20, parent: 10, session: 20, started: 6}, {pid: 21, parent: 20, session: 21, started: 7},
		{pid: 22, parent: 1, session: 22, started: 7},  // a marked orphan
		{pid: 30, parent: 1, session: 30, started: 2},  // an older server
		{pid: 31, parent: 30, session: 30, started: 8}, // its child, with our child's environment
		{pid: 40, parent: 1, session: 40, started: 9},  // the id of a former member, used again
	}
	var got []int
	for _, p := range members(table, 10, 20, map[int]uint64{40: 7}, func(pid int) bool { return pid == 22 || pid == 31 }) {
		got = append(got, p.pid)
	}
	if slices.Sort(got); !slices.Equal(got, []int{20, 21, 22}) {
		t.Errorf("got %v", got)
	}
}

func TestAHeldPipeCannotHangTheRun(t *testing.T) {
	t.Parallel()
	c := shell("sleep 60 & printf $! > holder; echo done; exit 3")
	c.Dir = t.TempDir()
	if result, err := Run(t.Context(), c); err != nil || result.ExitCode != 3 || string(result.Stdout) != "done\n" {
		t.Errorf("got %+v, %v", result, err)
	}
	expectGone(t, recorded(t, c.Dir, "holder"), time.Now())
}

func TestCapturedOutputKeepsItsEnd(t *testing.T) {
	result, err := Run(t.Context(), shell("head -c 30000000 /dev/zero; head -c 1000000 /dev/zero >&2; cat; printf end"))
	if err != nil || !result.Truncated || len(result.Stdout) != MaxOutput || !bytes.HasSuffix(result.Stdout, []byte("end")) || len(result.Stderr) != 1000000 {
		t.Errorf("got %d and %d bytes, %v", len(result.Stdout), len(result.Stderr), err)
	}
}

func TestASlowReaderLosesNothing(t *testing.T) {
	t.Parallel()
	reader, writer := io.Pipe()
	c := shell("cat; sleep 0.1; printf two")
	c.Stdin, c.Stdout = strings.NewReader("one "), writer
	go func() {
		_, err := Run(t.Context(), c)
		writer.CloseWithError(err)
	}()
	time.Sleep(3 * pipeGrace)
	if got, err := io.ReadAll(reader); err != nil || string(got) != "one two" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFailedWriteStopsTheChild(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	c := shell("echo one; sleep 60")
	c.Stdout = writer
	if _, err := Run(t.Context(), c); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestTokensAndHookVariablesAreWithheld(t *testing.T) {
	c := shell("env")
	c.Env = append(c.Env, "GITHUB_TOKEN=withheld", "CI_JOB_TOKEN=withheld", "GIT_DIR=withheld", "OTHER=kept")
	result, err := Run(t.Context(), c)
	if err != nil || bytes.Contains(result.Stdout, []byte("=withheld")) || !bytes.Contains(result.Stdout, []byte("OTHER=kept")) {
		t.Errorf("the wrong variables reached the child (%v)", err)
	}
}

func BenchmarkRun(b *testing.B) {
	c := Command{Argv: []string{"true"}, Env: os.Environ(), Timeout: time.Minute}
	for b.Loop() {
		if _, err := Run(b.Context(), c); err != nil {
			b.Fatal(err)
		}
	}
}
