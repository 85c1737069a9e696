package proc

import (
	"bytes"
	"syscall"

	"golang.org/x/sys/unix"
)

// zombieState is SZOMB of sys/proc.h.
const zombieState = 5

func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func listProcesses() []process {
	rows, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	table := make([]process, 0, len(rows))
	for i := range rows {
		row := &rows[i]
		p := process{
			pid:     int(row.Proc.P_pid),
			parent:  int(row.Eproc.Ppid),
			started: uint64(row.Proc.P_starttime.Nano()),
			zombie:  row.Proc.P_stat == zombieState,
		}
		if p.pid > 0 {
			p.session, _ = unix.Getsid(p.pid)
			table = append(table, p)
		}
	}
	return table
}

func hasMark(pid int, mark string) bool {
	argumentsAndEnvironment, _ := unix.SysctlRaw("kern.procargs2", pid)
	return bytes.Contains(argumentsAndEnvironment, []byte(mark))
}
