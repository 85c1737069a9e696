package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"adrcheck/internal/report"
)

const (
	// maxAttempts bounds the tries of one request.
	maxAttempts = 4
	// maxTotalWait bounds all the waiting of a run.
	maxTotalWait = 3 * time.Minute
	// firstBackoff follows the first failure, and doubles after each further one.
	firstBackoff = time.Second
	// unstatedLimitWait is for a rate limit that does not say when it ends.
	unstatedLimitWait = time.Minute
	// maxQuoted is how many characters of an error's body are quoted.
	maxQuoted = 300
)

// statusError is an answer other than success.
type statusError struct {
	message string
	status  int
	// limited marks a rate limit. wait is how long the server asks to be left alone, if it says.
	limited bool
	wait    time.Duration
}

func (e *statusError) Error() string { return e.message }

func (c *client) newStatusError(what string, response *http.Response, body []byte) *statusError {
	// The token is masked before the cut, which could otherwise leave half of it.
	text := report.RedactText(string(body[:min(len(body), 1<<16)]), []string{c.token})
	text = strings.Join(strings.Fields(text), " ")
	e := &statusError{status: response.StatusCode}
	e.message = strings.TrimSpace(fmt.Sprintf("%s: %d %s %.*s",
		what, e.status, http.StatusText(e.status), maxQuoted, text))

	header := response.Header
	exhausted := header.Get("X-RateLimit-Remaining") == "0"
	e.limited = e.status == http.StatusTooManyRequests || e.status == http.StatusForbidden &&
		(exhausted || header.Get("Retry-After") != "" || strings.Contains(strings.ToLower(text), "rate limit"))
	if wait, stated := statedWait(header, e.limited, c.now()); stated {
		e.wait = max(wait, firstBackoff)
	} else if e.limited {
		e.wait = unstatedLimitWait
	}
	return e
}

// statedWait reads Retry-After and, for a rate limit, the time at which it resets.
func statedWait(header http.Header, limited bool, now time.Time) (time.Duration, bool) {
	retryAfter := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if date, err := http.ParseTime(retryAfter); err == nil {
		return date.Sub(now), true
	}
	for _, prefix := range []string{"X-RateLimit-", "RateLimit-"} {
		// While requests remain, the reset belongs to the hourly limit and not to the one that was hit.
		remaining := header.Get(prefix + "Remaining")
		spent := limited && (remaining == "" || remaining == "0")
		if epoch, err := strconv.ParseInt(header.Get(prefix+"Reset"), 10, 64); err == nil && spent {
			return time.Unix(epoch, 0).Sub(now), true
		}
	}
	return 0, false
}

// statusOf returns the HTTP status behind an error, or 0.
func statusOf(err error) int {
	if e, ok := errors.AsType[*statusError](err); ok {
		return e.status
	}
	return 0
}

// isRefusal reports whether the token is valid but may not do this.
func isRefusal(err error) bool {
	e, ok := errors.AsType[*statusError](err)
	return ok && e.status == http.StatusForbidden && !e.limited
}

// isHidden reports whether the token may not see the thing, which forges say in two ways.
func isHidden(err error) bool { return isRefusal(err) || statusOf(err) == http.StatusNotFound }

// waitOut returns nil once it is time to try again, and an error if trying again is of no use.
func (c *client) waitOut(ctx context.Context, cause error, attempt int) error {
	wait := firstBackoff << (attempt - 1)
	if e, ok := errors.AsType[*statusError](cause); ok {
		if !e.limited && e.status < http.StatusInternalServerError {
			return cause
		}
		wait = max(wait, e.wait)
	}
	switch {
	case ctx.Err() != nil || errors.Is(cause, errRedirect):
		return cause
	case wait > maxTotalWait-c.waited:
		return fmt.Errorf("waiting %s more would pass the limit of %s: %w", wait.Round(time.Second), maxTotalWait, cause)
	}
	c.waited += wait
	return c.sleep(ctx, wait)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
