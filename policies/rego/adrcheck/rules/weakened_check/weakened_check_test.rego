package adrcheck.rules.weakened_check_test

import data.adrcheck.rules.weakened_check as rule

_change := {
	"subject": "check", "name": "x", "key": "", "before": "", "after": "",
	"lost": [], "path": "c.yaml", "line": 2,
}

_messages(details) := [finding.message | some finding in found] if {
	found := rule.findings with input.history.changes as [object.union(_change, details)]
}

test_fires[want] if {
	some want, details in {
		"removes the check x": {"before": "call"},
		"`files` no longer covers a.ts": {"key": "files", "lost": ["a.ts"]},
		"from error to off": {"subject": "rule", "key": "severity", "before": "error", "after": "off"},
		"from accepted to superseded": {"subject": "record", "key": "status", "before": "accepted", "after": "superseded"},
		"from explicit to nothing": {"subject": "claim", "key": "pin", "before": "explicit"},
		"to 2028-01-01": {"key": "due", "weakens": "raised", "before": "2027-01-01", "after": "2028-01-01"},
		"from 2027-01-01 to nothing": {"key": "due", "weakens": "raised", "before": "2027-01-01"},
		"`ratchet` goes": {"key": "ratchet", "weakens": "set", "after": "true"},
		"`run` goes": {"key": "run", "weakens": "changed", "before": "make lint", "after": "true"},
		"from 90 to 100": {"key": "max_lines", "weakens": "raised", "before": "90", "after": "100"},
		"moves a.js (now a.ts) out of the reach of x, y": {"key": "moved", "before": "x, y", "lost": ["a.js (now a.ts)"]},
		"edits lint.sh": {"key": "edited", "after": "lint.sh"},
		"hides the record": {"subject": "record", "key": "hidden"},
		"no longer pins x by t": {"subject": "claim", "key": "pins", "lost": ["t"]},
		"skips t in x": {"subject": "test", "key": "skipped", "lost": ["t"]},
		"removes the configuration": {"subject": "configuration"},
		"waives": {"subject": "waiver", "after": "why"},
		"adds an allowance": {"subject": "allowance", "after": "why"},
	}
	contains(_messages(details)[0], want)
}

test_quiet[name] if {
	some name, details in {
		"wider files": {"key": "files", "before": "a/**", "after": "**"},
		"raised rule": {"subject": "rule", "key": "severity", "before": "notice", "after": "error"},
		"earlier day": {"key": "due", "weakens": "raised", "before": "2028-01-01", "after": "2027-01-01"},
		"first day": {"key": "due", "weakens": "raised", "after": "2027-01-01"},
		"stricter value": {"key": "must_be", "before": "present", "after": "true"},
		"no more ratchet": {"key": "ratchet", "weakens": "set", "before": "true"},
		"declared debt": {"key": "debt", "weakens": "unset", "after": "a list"},
		"dead path": {"subject": "path", "before": "a"},
		"rewording": {"subject": "claim", "key": "text", "before": "a", "after": "b"},
	}
	_messages(details) == []
}
