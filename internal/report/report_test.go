package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"adrcheck/model"
)

// ADRCHECK_UPDATE=1 rewrites the expected files.
func TestGolden(t *testing.T) {
	for _, format := range []string{"text", "claims", "markdown", "github", "gitlab"} {
		t.Run(format, func(t *testing.T) {
			got := rendered(t, format, sample(), Options{BlobURL: blobURL, HasConfig: true})
			file := filepath.Join("testdata", format+".golden")
			if os.Getenv("ADRCHECK_UPDATE") == "1" {
				if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if got != strings.ReplaceAll(string(want), "\r\n", "\n") {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestFormatsAreDeterministicAndLeaveTheReportAlone(t *testing.T) {
	build := func() *model.Report {
		return flood(flood(sample(), "team-rule", model.Warning, 40, 7), "other-rule", model.Warning, 40, 7)
	}
	r := build()
	for _, format := range Formats() {
		first := rendered(t, format, r, Options{})
		for range 5 {
			if rendered(t, format, r, Options{}) != first {
				t.Fatalf("%s differs between runs", format)
			}
		}
		if !reflect.DeepEqual(r, build()) {
			t.Fatalf("%s changed the report", format)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorsAreReturned(t *testing.T) {
	for _, format := range Formats() {
		if err := Write(fullDisk{}, format, sample(), Options{}); !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", format, err)
		}
	}
	if err := WriteClaims(fullDisk{}, sample(), Options{}); !errors.Is(err, errFull) {
		t.Errorf("claims: got %v", err)
	}
	if err := Write(io.Discard, "xml", sample(), Options{}); err == nil || !strings.Contains(err.Error(), "sarif") {
		t.Errorf("an unknown format should list the known ones, got %v", err)
	}
}

func TestListsAreNeverNull(t *testing.T) {
	for _, r := range []*model.Report{{Version: 1}, sample()} {
		for _, format := range []string{"json", "sarif", "gitlab"} {
			wantNone(t, rendered(t, format, r, Options{}), "null")
		}
	}
}

func TestForgePathsStartAtTheGitRoot(t *testing.T) {
	r := sample()
	r.Root = "services/web"
	for format, want := range map[string]string{
		"github":   "file=services/web/docs/adr/0002 tokens.md,",
		"gitlab":   `"path": "services/web/docs/adr/0002 tokens.md"`,
		"sarif":    `"uri": "services/web/docs/adr/0002%20tokens.md"`,
		"markdown": "(" + blobURL + "/services/web/docs/adr/0002%20tokens.md?plain=1#L7)",
		"html":     blobURL + "/services/web/docs/adr/0002%20tokens.md?plain=1#L7",
		"text":     "\ndocs/adr/0002 tokens.md:7:27:",
	} {
		wantAll(t, rendered(t, format, r, Options{BlobURL: blobURL}), want)
	}
	wantAll(t, rendered(t, "markdown", r, Options{}), "`adrcheck -C services/web --base 111111111111`")
	wantNone(t, rendered(t, "gitlab", r, Options{}), `"fingerprint": "f0"`)
}

func TestLinksStayInTheRepository(t *testing.T) {
	for _, path := range []string{"../../../other/repo/x.md", "/etc/hosts", "-", ""} {
		if link := newView(&model.Report{Root: "."}, Options{BlobURL: blobURL}).link(path, 1); link != "" {
			t.Errorf("%q got the link %s", path, link)
		}
	}
}

func TestAnnotationsAreEscapedAndWorstFirst(t *testing.T) {
	r := flood(&model.Report{}, "unpinned-claim", model.Error, 12, 12)
	r.Findings = append(r.Findings, model.Finding{Rule: "refuted-claim", Severity: model.Error, Path: "z,a:b%.md", Message: "100%\nsure"})
	got := strings.Split(rendered(t, "github", r, Options{}), "\n")
	if want := "::error file=z%2Ca%3Ab%25.md,line=1,title=refuted-claim::100%25%0Asure"; got[0] != want {
		t.Errorf("got %s, want %s", got[0], want)
	}
	wantNone(t, got[9], "::docs/")
	wantAll(t, got[10], "::docs/unpinned-claim-9.md:10:1: ")
}

func BenchmarkWrite(b *testing.B) {
	r := flood(sample(), "unpinned-claim", model.Error, 5000, 700)
	for _, format := range Formats() {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				if err := Write(io.Discard, format, r, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
