package adrcheck.rules.overdue_debt_test

import data.adrcheck.rules.overdue_debt as rule

_severities(today, base, outcome) := [finding.severity | some finding in found] if {
	found := rule.findings with input as {
		"today": today,
		"run": {"config": "c.yaml", "base": base},
		"checks": [{"id": "x", "line": 2, "due": "2027-06-01", "outcome": outcome, "violations": []}],
	}
}

test_fires_the_day_after if {
	_severities("2027-06-01", "", "debt") == []
	_severities("2027-06-02", "", "debt") == ["error"]
}

test_only_warns_a_pull_request if _severities("2027-06-02", "abc", "debt") == ["warning"]

test_quiet_once_paid if _severities("2027-06-02", "", "pass") == []
