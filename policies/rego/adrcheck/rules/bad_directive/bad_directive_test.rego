package adrcheck.rules.bad_directive_test

import data.adrcheck.rules.bad_directive as rule

test_fires if {
	some finding in rule.findings with input.bad_directives as [{"path": "a.md", "line": 4, "message": "no reason"}]
	[finding.path, finding.line, finding.message] == ["a.md", 4, "no reason"]
}
