package adrcheck.rules.dead_path_test

import data.adrcheck.rules.dead_path as rule

_claim := {"id": "c", "path": "a.md", "line": 3, "text": "Only src/db opens it."}

_messages(change) := [finding.message | some finding in found] if {
	found := rule.findings with input as {"claims": [_claim], "history": {"changes": [change]}}
}

test_fires[after] if {
	some after, want in {"": "which this change deletes", "lib/db": "which this change moves to lib/db"}
	endswith(_messages({"subject": "path", "name": "src/db", "after": after, "claim": "c"})[0], want)
}

test_other_changes_are_quiet if _messages({"subject": "claim", "name": "x", "after": "", "claim": "c"}) == []
