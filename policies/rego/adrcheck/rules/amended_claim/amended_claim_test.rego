package adrcheck.rules.amended_claim_test

import data.adrcheck.rules.amended_claim as rule

_findings(status, relation) := found if {
	found := rule.findings with input as {
		"documents": [{"path": "new.md", "status": status, "relations": [relation]}],
		"claims": [{"id": "c", "path": "old.md", "line": 3, "text": "Every job is retried."}],
	}
}

test_fires_at_the_old_claim if {
	some finding in _findings("accepted", {"line": 5, "standing": ["c"]})
	[finding.path, finding.line] == ["old.md", 3]
}

test_quiet if {
	_findings("proposed", {"line": 5, "standing": ["c"]}) == set()
	_findings("accepted", {"line": 5}) == set()
}
