package checks

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/checks/internal/runner"
	"adrcheck/internal/proc"
	"adrcheck/internal/typo"
)

// RunnerNames lists the test runners that a Spec may name.
func RunnerNames() []string { return runner.Names() }

// platformSystems maps each spelling in Launch.Platforms to Go's name for that system.
var platformSystems = map[string]string{
	"linux": "linux", "macos": "darwin", "darwin": "darwin", "windows": "windows",
	"freebsd": "freebsd", "netbsd": "netbsd", "openbsd": "openbsd",
}

// validateExec reports the first fault of a test or command check, as a *SpecError.
func (s Spec) validateExec() error {
	ofKind := s.validateCommandKeys
	if s.Kind == Test {
		ofKind = s.validateTestKeys
	}
	for _, validate := range []func() error{ofKind, s.validateLaunch, s.validateBreaks} {
		if err := validate(); err != nil {
			return err
		}
	}
	return nil
}

func execFault(key, format string, args ...any) error {
	return &SpecError{Key: key, Message: fmt.Sprintf(format, args...)}
}

func execUnknown(key, what, value string, valid []string) error {
	return execFault(key, "unknown %s %q; %s", what, value, typo.Advice(value, valid))
}

func (s Spec) validateTestKeys() error {
	switch {
	case s.Runner == "":
		return execFault("runner", "a test check needs a runner: one of %s", strings.Join(RunnerNames(), ", "))
	case !slices.Contains(RunnerNames(), s.Runner):
		return execUnknown("runner", "runner", s.Runner, RunnerNames())
	case len(s.Tests) == 0:
		return execFault("tests", `a test check needs tests, each "FILE" or "FILE::TEST NAME"`)
	case len(s.Run) > 0:
		return execFault("run", "run belongs to a command check; command replaces the words that start a test runner")
	case s.Output != "":
		return execFault("output", "output belongs to a command check")
	case len(s.Command) > 0 && strings.TrimSpace(s.Command[0]) == "":
		return execFault("command", "the first word of command must name a program")
	}
	for _, test := range s.Tests {
		file, name, named := strings.Cut(test, "::")
		switch {
		case strings.TrimSpace(file) == "" || named && strings.TrimSpace(name) == "":
			return execFault("tests", `%q is not "FILE" or "FILE::TEST NAME"`, test)
		case execLeavesRoot(file):
			return execFault("tests", "%q leads outside the repository", file)
		}
	}
	return nil
}

func (s Spec) validateCommandKeys() error {
	switch {
	case len(s.Run) == 0 || strings.TrimSpace(s.Run[0]) == "":
		return execFault("run", "a command check needs run: a program and its arguments, such as [npm, run, lint]")
	case s.Output != "" && s.Output != "sarif":
		return execUnknown("output", "output", s.Output, []string{"sarif"})
	case s.Runner != "":
		return execFault("runner", "runner belongs to a test check")
	case len(s.Tests) > 0:
		return execFault("tests", "tests belongs to a test check")
	case len(s.Command) > 0:
		return execFault("command", "command belongs to a test check; a command check has run")
	}
	return nil
}

func (l Launch) validateLaunch() error {
	if execLeavesRoot(l.Dir) {
		return execFault("dir", "dir %q leads outside the repository", l.Dir)
	}
	if l.Timeout < 0 {
		return execFault("timeout", "timeout must be positive, not %s", l.Timeout)
	}
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		if name == "" || strings.ContainsAny(name, "=\x00") || strings.Contains(l.Env[name], "\x00") {
			return execFault("env", "%q cannot be set as an environment variable", name)
		}
		if proc.Withholds(name) {
			return execFault("env", "%s is withheld from every child process, so setting it has no effect", name)
		}
	}
	for _, platform := range l.Platforms {
		if platformSystems[strings.ToLower(platform)] == "" {
			return execUnknown("platforms", "platform", platform, slices.Sorted(maps.Keys(platformSystems)))
		}
	}
	return nil
}

func (s Spec) validateBreaks() error {
	for i, b := range s.Breaks {
		switch {
		case b.File == "" || b.Find == "":
			return execFault("breaks", "break %d needs a file and the text to find in it", i+1)
		case execLeavesRoot(b.File):
			return execFault("breaks", "break %d: %q leads outside the repository", i+1, b.File)
		case b.Find == b.Replace:
			return execFault("breaks", "break %d changes nothing: find and replace are the same", i+1)
		}
	}
	return nil
}

// execLeavesRoot judges a configured path by its spelling, the same way on every system.
func execLeavesRoot(name string) bool {
	name = execCleanPath(name)
	return path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") || len(name) > 1 && name[1] == ':'
}
