package adrcheck.rules.blind_check_test

import data.adrcheck.rules.blind_check

_check := {"id": "no-ui", "line": 2, "scope": "1 file of src/core"}

test_reports_each_piece_of_evidence if {
	blind := object.union(_check, {"blind": ["there is no src/ui", "there is no src/db"]})
	found := blind_check.findings with input as {"run": {"config": "c.yaml"}, "checks": [blind]}

	{finding.message | some finding in found} == {
		"the check no-ui cannot see what it names: there is no src/ui",
		"the check no-ui cannot see what it names: there is no src/db",
	}
}

test_is_quiet_without_evidence if {
	count(blind_check.findings) == 0 with input as {"run": {"config": "c.yaml"}, "checks": [_check]}
}
