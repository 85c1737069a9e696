package sarif

import (
	"fmt"
	"testing"
)

func TestOnlyAstGrepMayGiveAnotherVersion(t *testing.T) {
	const log = `{"version": "0.41.0", "runs": [{"results": [], "tool": {"driver": {"name": %q}}}]}`
	for tool, accepted := range map[string]bool{"ast-grep": true, "other": false} {
		if _, err := Parse(fmt.Appendf(nil, log, tool)); (err == nil) != accepted {
			t.Errorf("%s: %v", tool, err)
		}
	}
}
