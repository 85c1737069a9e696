package adrcheck.rules.stale_baseline_test

import data.adrcheck.rules.stale_baseline as rule

test_only_prose_is_a_notice[owner] if {
	some owner, severity in {"check": "default", "rule": "notice"}
	entry := {owner: "x", "line": 2, "path": "a.ts", "excerpt": "run()"}
	found := rule.findings with input as {"run": {"baseline": "b"}, "history": {"stale": [entry]}}
	[object.get(finding, "severity", "default") | some finding in found] == [severity]
}

test_under_a_base[want] if {
	some want, facts in {"notice": {"at_base": true}, "default": {"moved_to": "b.ts"}}
	entry := object.union({"check": "x", "line": 2, "path": "a.ts", "excerpt": "run()"}, facts)
	found := rule.findings with input as {"run": {"baseline": "b"}, "history": {"stale": [entry]}}
	[object.get(finding, "severity", "default") | some finding in found] == [want]
}
