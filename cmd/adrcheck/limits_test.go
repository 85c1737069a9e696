package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adrcheck/internal/repo"
	"adrcheck/parse"
)

func TestOversizedRecordIsRefusedAndTheOthersAreChecked(t *testing.T) {
	for _, size := range []int64{parse.MaxSize + 1, repo.MaxFileSize + 1} {
		dir := t.TempDir()
		large, small := filepath.Join(dir, "adr", "1.md"), filepath.Join(dir, "adr", "2.md")
		if err := errors.Join(
			os.Mkdir(filepath.Dir(large), 0o777),
			os.WriteFile(large, nil, 0o666),
			os.Truncate(large, size),
			os.WriteFile(small, []byte("# Spawns\n\nEvery spawn is bounded.\n"), 0o666),
		); err != nil {
			t.Fatal(err)
		}
		code, output := invoke(dir)
		for _, want := range []string{"adr/1.md:1:1", "limit of 4 MiB [unreadable-record]", "[unpinned-claim]"} {
			if code != 1 || !strings.Contains(output, want) {
				t.Errorf("%d bytes: got exit %d, want 1 with %q:\n%s", size, code, want, output)
			}
		}
	}
}
