package adrcheck.rules.unreadable_record_test

import data.adrcheck.rules.unreadable_record as rule

test_fires if {
	some finding in rule.findings with input.unreadable as [{"path": "a.md", "line": 2, "message": "binary"}]
	[finding.path, finding.line, finding.message] == ["a.md", 2, "binary"]
}
