package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"adrcheck/checks/internal/runner"
	"adrcheck/internal/proc"
)

// The exit codes with which shells and npm say that they could not start a program.
const (
	commandNotExecutable = 126
	commandNotFound      = 127
)

// runCommand fails only when its context ends.
func (x *execution) runCommand(ctx context.Context, spec Spec) (Result, error) {
	ended, err := proc.Run(ctx, proc.Command{
		Argv:        spec.Run,
		Dir:         filepath.Join(x.Root, spec.cleanDir()),
		Env:         x.environment(spec.Launch),
		Timeout:     cmp.Or(spec.Timeout, execDefaultTimeout),
		MergeStderr: spec.Output == "",
	})
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	name := x.clean.Line(strings.Join(spec.Run, " "))
	var result Result
	var timeout *proc.TimeoutError
	switch {
	case errors.As(err, &timeout):
		result = execNoAnswer("%s timed out after %s", name, timeout.Budget)
	case errors.Is(err, proc.ErrNotFound) && len(spec.Run) == 1 && strings.Contains(spec.Run[0], " "):
		result = execNoAnswer("%v; run is a list of words, and no shell splits them", err)
	case err != nil:
		result = execNoAnswer("%v", err)
	case ended.ExitCode < 0:
		result = execNoAnswer("%s was killed by a signal", name)
	case ended.ExitCode == commandNotExecutable || ended.ExitCode == commandNotFound:
		result = execNoAnswer("%s could not start a program (exit code %d)", name, ended.ExitCode)
	case spec.Output == "sarif":
		result = x.judgeSARIF(spec, name, ended)
	case ended.ExitCode != 0:
		result = Result{Outcome: Fail, Subjects: 1, Reason: fmt.Sprintf("%s exited with code %d", name, ended.ExitCode)}
	default:
		result = Result{Outcome: Pass, Subjects: 1}
	}
	result.Scope, result.Reason = cmp.Or(result.Scope, "the exit code of "+name), x.clean.Line(result.Reason)
	if result.Outcome != Pass {
		result.Reproduce = runner.ShellLine(spec.cleanDir(), spec.settings(), spec.Run)
	}
	if result.Reason != "" {
		result.Output = x.clean.End(string(ended.Stdout) + "\n" + string(ended.Stderr))
	}
	return result, nil
}
