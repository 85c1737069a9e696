package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func TestBuiltVersion(t *testing.T) {
	const unknown = "devel (built without version control information)"
	for stamped, want := range map[string]string{
		"v1.2.0":                             "v1.2.0",
		"v1.2.0+dirty":                       "v1.2.0+dirty",
		"v0.0.0-20300102030405-0123456789ab": "v0.0.0-20300102030405-0123456789ab",
		"(devel)":                            unknown,
		"":                                   unknown,
	} {
		if got := builtVersion(&debug.BuildInfo{Main: debug.Module{Version: stamped}}); got != want {
			t.Errorf("stamped %q: got %q, want %q", stamped, got, want)
		}
	}
	if got := builtVersion(nil); got != unknown {
		t.Errorf("without build information: got %q", got)
	}
}

// The linker says nothing when -X names a variable that does not exist.
func TestReleaseFlagsSetTheVersion(t *testing.T) {
	if testing.Short() {
		t.Skip("it links the program")
	}
	var release struct{ Builds []struct{ Ldflags []string } }
	text, err := os.ReadFile("../../.goreleaser.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &release)
	}
	if err != nil || len(release.Builds) != 1 {
		t.Fatalf("want one build in the release configuration, got %d: %v", len(release.Builds), err)
	}
	flags := strings.ReplaceAll(strings.Join(release.Builds[0].Ldflags, " "), "{{ .Version }}", "1.2.3")
	// Windows needs the ending, and the other systems do not mind it.
	program := filepath.Join(t.TempDir(), "adrcheck.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags", flags, "-o", program).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if got, err := exec.CommandContext(t.Context(), program, "--version").Output(); string(got) != "adrcheck v1.2.3\n" {
		t.Errorf("got %q, %v; want adrcheck v1.2.3", got, err)
	}
}
