package checks

import "adrcheck/checks/internal/scan"

func codeInspector(Spec) textInspector {
	return func(string, []byte) inspection { return unreadFile(0, "no scanner knows this file's language") }
}

func withSampleUse(string, []byte, scan.Query) ([]byte, bool) { return nil, false }
