package proc

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// childAttributes has the kernel kill the child if this process dies with no chance to stop it.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

func listProcesses() []process {
	// The /proc of another PID namespace would name strangers.
	if self, _ := os.Readlink("/proc/self"); self != strconv.Itoa(os.Getpid()) {
		return nil
	}
	entries, _ := os.ReadDir("/proc")
	var table []process
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have just ended
		if p, ok := parseStat(pid, stat); ok {
			table = append(table, p)
		}
	}
	return table
}

// parseStat reads /proc/PID/stat, whose second field is a name that may hold any character.
func parseStat(pid int, stat []byte) (process, bool) {
	const state, parent, session, threads, started = 0, 1, 3, 17, 19
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= started {
		return process{}, false
	}
	// A process whose first thread has ended reads as a zombie while the others still run.
	p := process{pid: pid, zombie: fields[state] == "Z" && fields[threads] == "1"}
	p.parent, _ = strconv.Atoi(fields[parent])
	p.session, _ = strconv.Atoi(fields[session])
	p.started, _ = strconv.ParseUint(fields[started], 10, 64)
	return p, true
}

func hasMark(pid int, mark string) bool {
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return bytes.Contains(environment, []byte(mark))
}
