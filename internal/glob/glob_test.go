package glob

import (
	"slices"
	"strings"
	"testing"
)

func TestValidateFiles(t *testing.T) {
	for pattern, want := range map[string]string{
		"src/**/*.{ts,tsx}": "", `app/\[id\]/*.ts`: "", `\[id\].ts`: "",
		" ": "empty", "a/[b": "not closed", "!a": "does not negate", `src\lib`: "backslashes",
		"../a": "outside", "/a": "outside", "C:/a": "outside", strings.Repeat("{a,b}", 11): "limit of 1024",
	} {
		err := ValidateFiles(pattern)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", pattern, err, want)
		}
	}
}

func TestSelect(t *testing.T) {
	files := []string{"a.go", "app/[id]/page.ts", "src/a.go", "src/b/c.go", "src/b/d.md", "src2/e.go"}
	for pattern, want := range map[string][]string{
		".": files, "src": files[2:5], "./src/": files[2:5], "src/*": files[2:3], "src/**/*.go": files[2:4],
		"**/a.go": {"a.go", "src/a.go"}, "app/[id]/page.ts": files[1:2], "app/[id]": files[1:2], "lib": nil,
	} {
		if got := Select(files, pattern); !slices.Equal(got, want) {
			t.Errorf("%q selects %v, want %v", pattern, got, want)
		}
		for _, file := range files {
			if Selects(pattern, file) != slices.Contains(want, file) {
				t.Errorf("Selects(%q, %q) disagrees with Select", pattern, file)
			}
		}
	}
}

func TestCoversTakesAllBelowAMatchedFolder(t *testing.T) {
	if !Covers([]string{"x", "src/*"}, "src/b/c.go") || Covers([]string{"src"}, "src2/e.go") {
		t.Error("a pattern covers just what it matches and what lies below that")
	}
}

func TestReaches(t *testing.T) {
	for pattern, want := range map[string]bool{
		".": true, "lib": true, "lib/ext": true, "lib/ext/a.c": true, "**/*.c": true, "*/ext/*.c": true, "{lib/ext,x}/*": true,
		"*.c": false, "lib/*": false, "lib/*.c": false, "lib/own/**": false, "src/**": false, "lib/extra": false,
	} {
		if Reaches(pattern, "lib/ext") != want {
			t.Errorf("%q: want %t", pattern, want)
		}
	}
}
