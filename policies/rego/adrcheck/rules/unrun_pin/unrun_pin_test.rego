package adrcheck.rules.unrun_pin_test

import data.adrcheck.rules.unrun_pin as rule

_pin := {"ref": "a_test.go", "strength": "explicit", "exists": true, "kind": "test-file"}

_findings(details) := found if {
	claim := {"id": "c", "path": "a.md", "line": 3, "text": "Every job is retried.", "pins": [object.union(_pin, details)]}
	found := rule.findings with input as {"claims": [claim], "run": {"config": ".adrcheck.yaml"}}
}

test_advice_fits_the_reference[kind] if {
	some kind, word in {"test-file": "--junit", "task": "`command`"}
	some finding in _findings({"kind": kind})
	contains(finding.hints[0], word)
}

test_quiet[key] if {
	some key, value in {"strength": "cited", "exists": false, "check": "a_test.go"}
	_findings({key: value}) == set()
}
