package forge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"adrcheck/internal/ci"
)

const (
	// requestTimeout ends a connection that hangs.
	requestTimeout = 20 * time.Second
	// maxResponseBytes holds a page of the longest comments.
	maxResponseBytes = 128 << 20
	maxRedirects     = 5
)

// client speaks JSON to one API, and sends its token nowhere else.
type client struct {
	http   http.Client
	origin *url.URL
	header http.Header
	token  string
	now    func() time.Time
	sleep  func(context.Context, time.Duration) error
	// waited is the time spent waiting so far.
	waited time.Duration
}

func newClient(o Options) (*client, error) {
	c := &client{now: o.Now, sleep: o.Sleep, header: http.Header{"User-Agent": {"adrcheck"}}}
	var addressVariable, repositoryVariable, tokenAdvice string
	if o.Event.Forge == ci.GitLab {
		addressVariable, repositoryVariable = "CI_API_V4_URL", "CI_PROJECT_ID"
		tokenAdvice = "GITLAB_TOKEN is not set; give it an access token with the api scope, since CI_JOB_TOKEN cannot post"
		c.token = strings.TrimSpace(o.Getenv("GITLAB_TOKEN"))
		c.header.Set("PRIVATE-TOKEN", c.token)
	} else {
		addressVariable, repositoryVariable = "GITHUB_API_URL", "GITHUB_REPOSITORY"
		tokenAdvice = "GITHUB_TOKEN is not set; give the step `env: GITHUB_TOKEN: ${{ github.token }}`"
		c.token = strings.TrimSpace(cmp.Or(o.Getenv("GITHUB_TOKEN"), o.Getenv("GH_TOKEN")))
		c.header.Set("Authorization", "Bearer "+c.token)
		c.header.Set("Accept", "application/vnd.github+json")
	}
	// There is no default address: a guess could hand one service's token to another.
	origin, err := url.Parse(o.Event.APIURL)
	switch {
	case err != nil || origin.Host == "" || origin.Scheme != "https" && origin.Scheme != "http":
		return nil, fmt.Errorf("%s must hold the http or https address of the API", addressVariable)
	case o.Event.Repository == "":
		return nil, fmt.Errorf("%s is not set", repositoryVariable)
	case c.token == "":
		return nil, errors.New(tokenAdvice)
	}
	c.origin = origin
	if o.Client != nil {
		c.http = *o.Client
	}
	c.http.Timeout = cmp.Or(c.http.Timeout, requestTimeout)
	c.http.CheckRedirect = c.checkRedirect
	if c.now == nil {
		c.now = time.Now
	}
	if c.sleep == nil {
		c.sleep = sleep
	}
	return c, nil
}

func (c *client) sameOrigin(u *url.URL) bool {
	return u.Scheme == c.origin.Scheme && strings.EqualFold(u.Host, c.origin.Host)
}

var errRedirect = errors.New("refused a redirect")

func (c *client) checkRedirect(next *http.Request, via []*http.Request) error {
	switch {
	case !c.sameOrigin(next.URL):
		return fmt.Errorf("%w to another origin, which must not see the token", errRedirect)
	case next.Method != via[0].Method:
		// The GET that replaces a write would succeed, and nothing would have been written.
		return fmt.Errorf("%w that turns the %s into a %s", errRedirect, via[0].Method, next.Method)
	case len(via) > maxRedirects:
		return fmt.Errorf("%w after %d others", errRedirect, maxRedirects)
	default:
		return nil
	}
}

// once makes one request and decodes its answer into out, unless that is nil.
func (c *client) once(ctx context.Context, method, address string, in *commentText, out any) (http.Header, error) {
	var payload []byte
	header := c.header.Clone()
	if in != nil {
		payload, _ = json.Marshal(in) // a struct of one string always encodes
		header.Set("Content-Type", "application/json")
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(payload))
	if err != nil {
		return nil, err
	}
	request.Header = header
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	what := method + " " + request.URL.Path
	data, err := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
	switch {
	case response.StatusCode/100 != 2:
		return nil, c.newStatusError(what, response, data)
	case err != nil:
		return nil, fmt.Errorf("%s: reading the answer: %w", what, err)
	case out != nil:
		if err := json.Unmarshal(data, out); err != nil {
			return nil, fmt.Errorf("%s: the answer is not the JSON that the API documents: %w", what, err)
		}
	}
	return response.Header, nil
}

// repeatable makes a request that does no harm if it happens twice, until it succeeds or cannot.
func (c *client) repeatable(ctx context.Context, method, address string, out any) (http.Header, error) {
	for attempt := 1; ; attempt++ {
		header, err := c.once(ctx, method, address, nil, out)
		if err == nil || attempt == maxAttempts {
			return header, err
		}
		if err := c.waitOut(ctx, err, attempt); err != nil {
			return nil, err
		}
	}
}
