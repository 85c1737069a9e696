package adrcheck.rules.possible_claim_test

import data.adrcheck.rules.possible_claim as rule

_claim := {
	"id": "c", "path": "a.md", "line": 3, "text": "Jobs never share state.",
	"kind": "universal", "confidence": "likely", "verdict": "unpinned", "pins": [],
}

test_fires if {
	some finding in rule.findings with input.claims as [_claim]
	finding.key == _claim.text
}

test_quiet[key] if {
	some key, value in {"verdict": "waived", "kind": "behaviour", "confidence": "high", "pins": [{"exists": false}]}
	rule.findings == set() with input.claims as [object.union(_claim, {key: value})]
}
