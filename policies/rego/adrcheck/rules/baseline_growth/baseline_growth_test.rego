package adrcheck.rules.baseline_growth_test

import data.adrcheck.rules.baseline_growth as rule

_entry := {
	"check": "x", "line": 2, "path": "a.ts", "excerpt": "run()",
	"at_base": false, "needs_program": false, "check_is_new": false, "file_unchanged": false,
}

test_counts[name] if {
	some name, [details, want] in {
		"new violation": [{}, 1],
		"old violation": [{"at_base": true}, 0],
		"new violation under a new static check": [{"check_is_new": true}, 1],
		"command, changed file": [{"needs_program": true}, 1],
		"command, new check": [{"needs_program": true, "check_is_new": true}, 0],
		"command, unchanged file": [{"needs_program": true, "file_unchanged": true}, 0],
	}
	added := [object.union(_entry, details)]
	count(rule.findings) == want with input as {"run": {"baseline": "b"}, "history": {"added": added}}
}
