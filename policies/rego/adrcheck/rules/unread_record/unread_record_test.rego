package adrcheck.rules.unread_record_test

import data.adrcheck.rules.unread_record as rule

test_fires_where_the_reading_stopped if {
	unread := {"path": "a.md", "line": 9, "column": 1, "message": "this comment is never closed"}
	some finding in rule.findings with input as {"documents": [{"path": "a.md", "unread": unread}]}
	finding.line == 9
	finding.message == unread.message
}

test_quiet_for_a_record_that_was_read if {
	rule.findings == set() with input as {"documents": [{"path": "a.md"}]}
}
