//go:build unix

package proc

import (
	"crypto/rand"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// tree is a child and its descendants. The child leads a new session, so it has no terminal to
// disturb, and the terminal's signals reach this process alone.
type tree struct {
	leader *os.Process
	// mark is an environment entry that only this child's descendants have inherited. Its name is
	// unique, so the marks of nested runs add up.
	mark string
	// known maps the members seen so far to their start times. It keeps hold of those whose
	// parents die first.
	known map[int]uint64
}

func start(cmd *exec.Cmd) (*tree, error) {
	mark := "ADRCHECK_CHILD_" + rand.Text() + "=1"
	cmd.Env = append(cmd.Env, mark)
	cmd.SysProcAttr = childAttributes()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &tree{leader: cmd.Process, mark: mark, known: map[int]uint64{}}, nil
}

// stop asks every member to end, and kills those that have not after termGrace.
func (t *tree) stop() {
	t.signal(syscall.SIGTERM)
	t.signal(syscall.SIGCONT)
	for deadline := time.Now().Add(termGrace); time.Now().Before(deadline) && t.signal(0); {
		time.Sleep(pollInterval)
	}
	// Freezing comes first, so that no member forks between the last look and the kill.
	for seen, round := -1, 0; seen != len(t.known) && round < 10; round++ {
		seen = len(t.known)
		if !t.signal(syscall.SIGSTOP) {
			return
		}
	}
	for deadline := time.Now().Add(killPatience); t.signal(syscall.SIGKILL) && time.Now().Before(deadline); {
		time.Sleep(pollInterval)
	}
}

// release kills what an ended child left in its process group. A daemon that has detached and
// let go of the output, such as a build server, is meant to stay.
func (t *tree) release() {
	if t.ownsLeaderID() {
		_ = syscall.Kill(-t.leader.Pid, syscall.SIGKILL) // usually the group is empty
	}
}

// ownsLeaderID reports whether the child's id still names its group and session. The system
// hands that id to a new process only when both are empty.
func (t *tree) ownsLeaderID() bool {
	return t.leader.Signal(syscall.Signal(0)) == nil || syscall.Kill(t.leader.Pid, 0) == syscall.ESRCH
}

// signal sends sig to each living member and reports whether there was one.
func (t *tree) signal(sig syscall.Signal) bool {
	table := listProcesses()
	if len(table) == 0 { // no process table here: the group is all that can be reached
		return t.ownsLeaderID() && syscall.Kill(-t.leader.Pid, sig) == nil
	}
	session := 0
	if t.ownsLeaderID() {
		session = t.leader.Pid
	}
	alive := false
	marked := func(pid int) bool { return hasMark(pid, t.mark) }
	for _, p := range members(table, os.Getpid(), session, t.known, marked) {
		t.known[p.pid] = p.started
		if syscall.Kill(p.pid, sig) == nil && !p.zombie {
			alive = true
		}
	}
	return alive
}
