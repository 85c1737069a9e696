package adrcheck.rules.vague_pin_test

import data.adrcheck.rules.vague_pin as rule

_findings(claim) := found if {
	found := rule.findings with input as {
		"documents": [{"path": "a.md", "vague_pins": [{"line": 9, "text": "Tests pin this."}]}],
		"claims": [object.union({"path": "a.md", "kind": "universal", "verdict": "unpinned"}, claim)],
	}
}

test_fires_beside_an_unpinned_claim if {
	some finding in _findings({})
	finding.line == 9
}

test_quiet[key] if {
	some key, value in {"path": "b.md", "kind": "behaviour", "verdict": "cited"}
	_findings({key: value}) == set()
}
