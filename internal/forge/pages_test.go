package forge

import (
	"net/url"
	"strings"
	"testing"
)

func TestNextLink(t *testing.T) {
	for header, want := range map[string]string{
		``:                                       "",
		`<a>; rel="prev", <b?x=1,2>; rel="next"`: "b?x=1,2",
		`<a>; rel="next", <b>; rel="last"`:       "a",
		`<a>; title="x"; REL=next`:               "a",
		`<a>; rel="last next"`:                   "a",
		`<a>; rel="nextish", <b>; title="next"`:  "",
	} {
		if got := nextLink([]string{header}); got != want {
			t.Errorf("%s: got %q, want %q", header, got, want)
		}
	}
}

// FuzzNextPage makes no request: it only works out addresses.
func FuzzNextPage(f *testing.F) {
	for _, seed := range []string{"?page=2", "//other.test/x", "http://api.test/x", "https://api.test@other.test/", "https://api.test:8/", "%zz"} {
		f.Add("<" + seed + `>; rel="next"`)
	}
	c := &client{origin: &url.URL{Scheme: "https", Host: "api.test"}}
	f.Fuzz(func(t *testing.T, header string) {
		next := c.resolve("https://api.test/list", nextLink([]string{header}))
		if u, err := url.Parse(next); next != "" && err == nil && (u.Scheme != "https" || !strings.EqualFold(u.Host, "api.test")) {
			t.Errorf("%q leads to %s", header, next)
		}
	})
}
