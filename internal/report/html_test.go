package report

import (
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestPageIsWholeWithoutScriptOrNetwork(t *testing.T) {
	r := sample()
	page := rendered(t, "html", r, Options{})
	wantNone(t, page, "src=", "http://", "https://", "url(", " style=")
	for _, element := range []string{"style", "script"} {
		content := regexp.MustCompile("(?s)<" + element + ">(.*)</" + element + ">").FindStringSubmatch(page)[1]
		wantAll(t, html.UnescapeString(page), "default-src 'none'", element+"-src '"+cspHash(content)+"'")
	}
	if n := strings.Count(page, `class="claim"`); n != len(r.Claims) {
		t.Errorf("the page has %d of %d claims", n, len(r.Claims))
	}
	wantAll(t, page, "No launch uses <code>sh -c</code>.", "30 calls in 25 files of test/**/*.ts", "the nearest name is expire.test.ts",
		`aria-label="1 refuted, 1 overstated, 1 verified"`, `aria-label="1 baselined, 1 allowed"`, `data-tone="overstated" x="25.00%" width="25.00%"`)
}

func TestRecordsInForceComeFirst(t *testing.T) {
	r := sample()
	r.Documents[0].Status = "superseded"
	records := newView(r, Options{}).pageRecords()
	if len(records) != 2 || !records[0].InForce() || !records[1].Retired() {
		t.Errorf("got %+v", records)
	}
}

func TestPageInABrowser(t *testing.T) {
	playwright := nodePackage(t, "playwright-core")
	chromium, err := exec.LookPath("chromium")
	if _, nodeErr := exec.LookPath("node"); err != nil || nodeErr != nil {
		missingTool(t, "chromium and node on the PATH")
	}
	folder := t.TempDir()
	for name, page := range map[string]string{
		"sample.html":  rendered(t, "html", sample(), Options{}),
		"hostile.html": rendered(t, "html", poisoned(strings.Join(hostileTexts, " "), true), Options{}),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := exec.CommandContext(t.Context(), "node", filepath.Join("testdata", "click-through.cjs"), playwright, chromium, folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
