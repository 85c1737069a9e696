package typo

import "testing"

func TestAdvice(t *testing.T) {
	choices := []string{"checks", "docs", "exclude"}
	for name, want := range map[string]string{
		"chekcs":   `did you mean "checks"?`,
		"DOCS":     `did you mean "docs"?`,
		"excludes": `did you mean "exclude"?`,
		"zebra":    "expected one of checks, docs, exclude",
	} {
		if got := Advice(name, choices); got != want {
			t.Errorf("Advice(%q) = %q, want %q", name, got, want)
		}
	}
}
