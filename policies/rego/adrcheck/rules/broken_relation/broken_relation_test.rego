package adrcheck.rules.broken_relation_test

import data.adrcheck.rules.broken_relation as rule

_relation := {"kind": "supersedes", "target": "adr/old.md", "line": 5, "exists": true, "points_back": false}

_messages(status, details) := [finding.message | some finding in found] if {
	document := {"path": "adr/new.md", "status": status, "relations": [object.union(_relation, details)]}
	found := rule.findings with input.documents as [document]
}

test_fires if {
	_messages("accepted", {}) == ["this record supersedes adr/old.md, which does not point back"]
	_messages("proposed", {"exists": false}) == ["this record supersedes adr/old.md, which does not exist"]
}

test_quiet if {
	_messages("accepted", {"points_back": true}) == []
	_messages("accepted", {"kind": "amended-by"}) == []
	_messages("proposed", {}) == []
}

test_fires_when_the_older_record_is_still_accepted if {
	found := _messages("accepted", {"points_back": true, "still_accepted": true})
	found == ["this record supersedes adr/old.md, which still says that it is accepted"]
}

test_a_part_is_never_told_to_retire_the_whole if {
	document := {"path": "a.md", "status": "accepted", "relations": [object.union(_relation, {"partial": true})]}
	some finding in rule.findings with input.documents as [document]
	not contains(finding.hints[0], "Superseded")
}
