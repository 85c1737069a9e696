// Adrcheck tests the promises in decision records: it finds the claims, runs the checks that pin
// them, and fails when the two disagree. See README.md.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"adrcheck/internal/proc"
)

func main() {
	relaxCollector()
	// With a listener, a closed standard output is an error to report and not a silent death.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := proc.NotifyContext(context.Background())
	code := run(ctx, os.Args[1:], world{
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr,
		env: os.Environ(), getwd: os.Getwd, now: time.Now,
	})
	stop()
	os.Exit(code)
}
