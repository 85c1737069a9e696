package proc

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tree is a job object. No descendant can leave it, and Windows kills them all when its handle
// closes, even if this process crashes.
type tree struct {
	job windows.Handle
}

func start(cmd *exec.Cmd) (*tree, error) {
	line, err := throughCmd(cmd)
	if err != nil {
		return nil, err
	}
	job, err := newJob()
	if err != nil {
		return nil, fmt.Errorf("creating a job object: %w", err)
	}
	t := &tree{job: job}
	// The child starts suspended, so that it cannot start another before it is in the job.
	cmd.SysProcAttr = &syscall.SysProcAttr{
		CmdLine:       line,
		HideWindow:    true,
		CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED,
	}
	if err := cmd.Start(); err != nil {
		t.release()
		return nil, err
	}
	if err := t.adopt(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		t.release()
		return nil, fmt.Errorf("placing it in a job object: %w", err)
	}
	return t, nil
}

// throughCmd makes a batch file's command start cmd.exe, and returns its line. For others that is "".
func throughCmd(cmd *exec.Cmd) (string, error) {
	if !isBatchFile(cmd.Path) {
		return "", nil
	}
	line, err := batchCommandLine(cmd.Path, cmd.Args[1:])
	if err != nil {
		return "", err
	}
	system, err := windows.GetSystemDirectory()
	cmd.Path = filepath.Join(system, "cmd.exe")
	return line, err
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	// The wrapper takes the address as a number, so the value must not move.
	var pin runtime.Pinner
	pin.Pin(limits)
	defer pin.Unpin()
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits))); err != nil {
		_ = windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

// adopt puts the suspended child into the job and lets it run.
func (t *tree) adopt(pid int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	child, err := windows.OpenProcess(access, false, uint32(pid))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(child) }()
	if err := windows.AssignProcessToJobObject(t.job, child); err != nil {
		return err
	}
	// os/exec closes the handle of the first thread, which ResumeThread would need.
	resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
	if err := resume.Find(); err != nil {
		return err
	}
	if status, _, _ := resume.Call(uintptr(child)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// stop kills the job and waits for it to empty, so that its files can be removed afterwards.
func (t *tree) stop() {
	_ = windows.TerminateJobObject(t.job, 1) // release kills them too
	for deadline := time.Now().Add(killPatience); t.active() > 0 && time.Now().Before(deadline); {
		time.Sleep(pollInterval)
	}
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	_               [4]int64  // times
	_               [2]uint32 // page faults, processes ever
	activeProcesses uint32
	_               uint32 // processes ended by a limit
}

func (t *tree) active() uint32 {
	info := new(jobAccounting)
	var pin runtime.Pinner
	pin.Pin(info)
	defer pin.Unpin()
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info)), nil) // a failure reads as empty
	return info.activeProcesses
}

func (t *tree) release() { _ = windows.CloseHandle(t.job) }
