package adrcheck.rules.unpinned_claim_test

import data.adrcheck.rules.unpinned_claim as rule

_claim := {
	"id": "c", "path": "a.md", "line": 3, "text": "Every job is retried.",
	"kind": "universal", "confidence": "high", "verdict": "unpinned", "pins": [],
}

_findings(details, dead_pin) := found if {
	found := rule.findings with input as {
		"claims": [object.union(_claim, details)],
		"documents": [{"path": "a.md", "citations": [
			{"ref": "live.test.ts", "exists": true, "present": true},
			{"ref": "gone.test.ts", "exists": false, "present": true},
		]}],
		"severities": {"dead-pin": dead_pin},
	}
}

test_fires_and_offers_live_checks if {
	some finding in _findings({}, "error")
	finding.message == `"Every job is retried" is universal, and names no check`
	contains(finding.hints[1], "names live.test.ts elsewhere")
}

test_quiet[key] if {
	some key, value in {"verdict": "cited", "kind": "behaviour", "confidence": "likely", "pins": [{"exists": false}]}
	_findings({key: value}, "error") == set()
}

test_fires_for_a_dead_pin_that_nothing_else_reports if {
	count(_findings({"pins": [{"exists": false}]}, "off")) == 1
}
