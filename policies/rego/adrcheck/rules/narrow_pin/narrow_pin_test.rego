package adrcheck.rules.narrow_pin_test

import data.adrcheck.rules.narrow_pin

_claim := {
	"id": "a", "path": "a.md", "line": 3, "text": "Every spawn is bounded.", "verdict": "overstated",
	"narrow": {
		"check": "timeouts", "files": ["src/**"], "sites": 2,
		"violations": [{"path": "src/a.ts", "line": 4, "message": "no timeout"}],
	},
}

_findings(claim) := found if {
	found := narrow_pin.findings with input as {"claims": [claim], "checks": [{"id": "timeouts", "scope": "1 call"}]}
}

test_counts_and_lists_the_calls if {
	some finding in _findings(_claim)
	endswith(finding.message, "2 calls outside its files break the sentence")
	array.slice(finding.hints, 1, 3) == ["src/a.ts:4: no timeout", "and 1 more"]
	not finding.severity
}

test_accepting_makes_it_a_notice if {
	some finding in _findings(object.union(_claim, {"accepted": "the record is frozen"}))
	finding.severity == "notice"
}

test_a_refuted_claim_has_its_own_finding if {
	count(_findings(object.union(_claim, {"verdict": "refuted"}))) == 0
}
