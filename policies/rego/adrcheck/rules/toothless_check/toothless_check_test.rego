package adrcheck.rules.toothless_check_test

import data.adrcheck.rules.toothless_check as rule

test_counts[outcome] if {
	some outcome, want in {"toothless": 1, "proved": 0, "unproved": 0}
	check := {"id": "x", "line": 2, "proof": {"outcome": outcome, "detail": "d"}}
	count(rule.findings) == want with input as {"run": {"config": "c.yaml"}, "checks": [check]}
}
