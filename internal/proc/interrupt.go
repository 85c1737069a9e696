package proc

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// InterruptError is the cause of a context that a signal ended.
type InterruptError struct {
	// Signal is the signal's number.
	Signal int
}

func (*InterruptError) Error() string { return "interrupted" }

// NotifyContext returns a context that SIGINT, SIGTERM, SIGQUIT or SIGHUP cancels with an *InterruptError.
// Further signals are swallowed until stop is called, so they cannot cut the cleanup short.
func NotifyContext(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as nohup asks
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		select {
		case received := <-signals:
			number, _ := received.(syscall.Signal)
			cancel(&InterruptError{Signal: int(number)})
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		cancel(nil)
	}
}
