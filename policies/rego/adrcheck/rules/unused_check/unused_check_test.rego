package adrcheck.rules.unused_check_test

import data.adrcheck.rules.unused_check as rule

_check := {"id": "x", "line": 2, "declared": true}

_findings(details) := found if {
	whole := {"run": {"config": "c.yaml", "partial": false}, "unreadable": [], "checks": [_check]}
	found := rule.findings with input as object.union(whole, details)
}

test_fires if count(_findings({})) == 1

test_quiet[key] if {
	some key, value in {
		"run": {"partial": true},
		"unreadable": [{}],
		"checks": [object.union(_check, {"claims": ["c"]})],
	}
	_findings({key: value}) == set()
}
