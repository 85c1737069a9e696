package forge

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"adrcheck/internal/ci"
)

const always = 1000

func answer(status int, body string, headers ...string) fault {
	return func(w http.ResponseWriter, _ *http.Request, _ func(http.ResponseWriter)) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		http.Error(w, body, status)
	}
}

// afterWriting lets the request take effect, and then goes wrong.
func afterWriting(f fault) fault {
	return func(w http.ResponseWriter, r *http.Request, serve func(http.ResponseWriter)) {
		serve(httptest.NewRecorder())
		f(w, r, serve)
	}
}

func hang(_ http.ResponseWriter, r *http.Request, _ func(http.ResponseWriter)) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func TestReadOnlyTokenFallsBackToTheSummary(t *testing.T) {
	j := newJob(t, ci.GitHub)
	summary := filepath.Join(t.TempDir(), "summary.md")
	if err := os.WriteFile(summary, []byte("earlier\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	j.env["GITHUB_STEP_SUMMARY"] = summary
	j.fail("create", always, answer(403, "Resource not accessible by integration", "X-RateLimit-Remaining", "4999", "X-RateLimit-Reset", strconv.Itoa(epoch+9)))
	j.run(reportWith(2))
	j.wantSaid("warning: the token may not comment")
	j.wantCalls("create", 1)
	if got, _ := os.ReadFile(summary); !strings.HasPrefix(string(got), "earlier\n### adrcheck") {
		t.Errorf("the summary holds:\n%s", got)
	}
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	reset := strconv.Itoa(epoch + 42)
	for want, f := range map[time.Duration]fault{
		7 * time.Second:  answer(429, "", "Retry-After", "7", "X-RateLimit-Reset", reset),
		8 * time.Second:  answer(403, "", "Retry-After", "8"),
		9 * time.Second:  answer(429, "", "Retry-After", time.Unix(epoch+9, 0).UTC().Format(http.TimeFormat)),
		42 * time.Second: answer(403, "", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset),
		time.Minute:      answer(403, "You have exceeded a secondary rate limit", "X-RateLimit-Remaining", "12", "X-RateLimit-Reset", reset),
	} {
		for _, operation := range []string{"user", "list", "create"} {
			j := newJob(t, ci.GitHub)
			j.fail(operation, 1, f)
			j.run(reportWith(1))
			j.wantComments("1 error")
			if !slices.Equal(j.slept, []time.Duration{want}) {
				t.Errorf("%s: slept %v, want %v", operation, j.slept, want)
			}
		}
	}
}

func TestWaitingIsBounded(t *testing.T) {
	onBothForges(t, func(t *testing.T, j *job) {
		j.fail("create", always, answer(429, "", "Retry-After", "100"))
		j.wantError(reportWith(1), "would pass the limit of 3m0s")
		if len(j.slept) != 1 {
			t.Errorf("slept %v", j.slept)
		}
	})
}

func TestAnUncertainWriteLeavesOneComment(t *testing.T) {
	for name, c := range map[string]struct {
		fault   fault
		creates int
	}{
		"500 after the write":     {afterWriting(answer(500, "")), 1},
		"502 before the write":    {answer(502, ""), 2},
		"garbage after the write": {afterWriting(answer(201, "<html>")), 1},
		"hung after the write":    {afterWriting(hang), 1},
		"hung before the write":   {hang, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onBothForges(t, func(_ *testing.T, j *job) {
				j.Client.Timeout = time.Second
				j.fail("create", 1, c.fault)
				j.run(reportWith(1))
				j.wantComments("1 error")
				j.wantCalls("create", c.creates)
			})
		})
	}
}

func TestAWriteThatLandsLateIsTidiedUp(t *testing.T) {
	onBothForges(t, func(_ *testing.T, j *job) {
		j.fail("create", 1, answer(504, ""))
		j.fail("create", 1, func(w http.ResponseWriter, _ *http.Request, serve func(http.ResponseWriter)) {
			j.add(j.login, plainMarker+"\nthe first attempt")
			serve(w)
		})
		j.run(reportWith(1))
		j.wantComments("1 error")
	})
}

func TestRacingJobsLeaveOneComment(t *testing.T) {
	const jobs = 3
	first := newJob(t, ci.GitHub)
	var allListed, done sync.WaitGroup
	allListed.Add(jobs)
	first.fail("create", jobs, func(w http.ResponseWriter, _ *http.Request, serve func(http.ResponseWriter)) {
		allListed.Done()
		allListed.Wait()
		serve(w)
	})
	for range jobs {
		done.Go(func() {
			if err := Comment(t.Context(), reportWith(1), jobOn(t, first.server).Options); err != nil {
				t.Error(err)
			}
		})
	}
	done.Wait()
	first.wantComments("1 error")
}

func TestACommentSeenTwiceIsNotDeleted(t *testing.T) {
	j := newJob(t, ci.GitHub)
	j.add(j.login, plainMarker)
	j.fail("list", 1, func(w http.ResponseWriter, r *http.Request, serve func(http.ResponseWriter)) {
		w.Header().Set("Link", "<"+r.URL.Path+`>; rel="next"`)
		serve(w)
	})
	j.run(reportWith(1))
	j.wantComments("1 error")
}

func TestACommentDeletedMeanwhileIsPostedAgain(t *testing.T) {
	j := newJob(t, ci.GitHub)
	j.add(j.login, plainMarker)
	j.fail("update", 1, func(w http.ResponseWriter, _ *http.Request, serve func(http.ResponseWriter)) {
		j.mu.Lock()
		j.comments = nil
		j.mu.Unlock()
		serve(w)
	})
	j.run(reportWith(1))
	j.wantComments("1 error")
}

func TestNothingIsPostedWithoutAWholeList(t *testing.T) {
	for want, f := range map[string]fault{
		"503 Service Unavailable": answer(503, strings.Repeat("x", maxQuoted-10)+token),
		"does not end":            answer(200, `[{"id":1}]`, "Link", `<?page=2>; rel="next"`),
		"Timeout":                 hang,
	} {
		j := newJob(t, ci.GitHub)
		if want == "Timeout" {
			j.Client.Timeout = 100 * time.Millisecond
		}
		j.fail("list", always, f)
		j.wantError(reportWith(1), want)
		j.wantCalls("create", 0)
	}
}

func TestSize(t *testing.T) {
	j := newJob(t, ci.GitHub)
	j.run(reportWith(5000))
	j.wantComments("**Totals:** 5000 errors")
	j.wantCalls("create", 1)

	j.maxBody = 20000
	j.run(reportWith(4000))
	j.wantComments("**Totals:** 4000 errors")

	j.maxBody = 10
	before := j.count("update")
	j.wantError(reportWith(1), "422 Unprocessable Entity")
	j.wantCalls("update", before+1)
}

func TestTheTokenStaysOnItsOrigin(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another origin was sent %s %s", r.Method, r.URL)
	}))
	defer elsewhere.Close()

	onBothForges(t, func(_ *testing.T, j *job) {
		j.fail("list", 1, answer(307, "", "Location", elsewhere.URL))
		j.wantError(reportWith(1), "another origin")

		for range 150 {
			j.add("reviewer", "a remark")
		}
		j.add(j.login, plainMarker)
		j.fail("list", 1, func(w http.ResponseWriter, _ *http.Request, serve func(http.ResponseWriter)) {
			w.Header().Set("Link", "<"+elsewhere.URL+`/page2>; rel="next"`)
			serve(w)
		})
		j.run(reportWith(1))
		j.wantComments("1 error")
	})
}

func TestRedirectsWithinTheOrigin(t *testing.T) {
	j := newJob(t, ci.GitHub)
	const comments = "/api/v3/repos/acme/shop/issues/7/comments"
	j.fail("create", 1, answer(301, "", "Location", comments))
	j.wantError(reportWith(1), "turns the POST into a GET")

	j.fail("create", 1, answer(307, "", "Location", comments))
	j.run(reportWith(1))
	j.wantComments("1 error")
}

func TestAnInterruptEndsTheWait(t *testing.T) {
	j := newJob(t, ci.GitHub)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	j.Sleep = func(ctx context.Context, d time.Duration) error {
		cancel()
		return sleep(ctx, d)
	}
	j.fail("list", 1, answer(429, "", "Retry-After", "170"))
	if err := Comment(ctx, reportWith(1), j.Options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
