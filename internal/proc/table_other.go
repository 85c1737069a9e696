//go:build unix && !linux && !darwin

package proc

import "syscall"

// On the remaining systems only the child's process group is stopped.

func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func listProcesses() []process { return nil }

func hasMark(int, string) bool { return false }
