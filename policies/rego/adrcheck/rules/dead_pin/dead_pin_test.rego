package adrcheck.rules.dead_pin_test

import data.adrcheck.rules.dead_pin as rule

_citation := {"ref": "old.test.ts", "line": 4, "kind": "test-file", "exists": false, "present": true, "claims": []}

_findings(details) := found if {
	found := rule.findings with input as {
		"documents": [{"path": "a.md", "citations": [object.union(_citation, details)]}],
		"claims": [{"id": "c", "text": "Every job is retried."}],
	}
}

test_fires_with_the_nearest_name if {
	some finding in _findings({"nearest": "new.test.ts"})
	finding.message == "the test file old.test.ts does not exist"
	finding.hints == ["the nearest name that exists is new.test.ts"]
}

test_names_the_claim_that_lost_its_pin if {
	some finding in _findings({"present": false, "claims": ["c"]})
	finding.claim == "c"
	contains(finding.message, "Every job is retried")
}

test_quiet[key] if {
	some key, value in {"exists": true, "present": false}
	_findings({key: value}) == set()
}
