package adrcheck.verdict_test

import data.adrcheck.verdict

_explicit(outcome) := {"explicit": true, "exists": true, "outcome": outcome, "has_subjects": true}

_cited(outcome) := object.union(_explicit(outcome), {"explicit": false})

_dead := {"explicit": true, "exists": false, "outcome": "", "has_subjects": false}

test_verdict[name] if {
	some name, [details, want] in {
		"no pin": [{}, "unpinned"],
		"only a dead pin": [{"pins": [_dead]}, "unpinned"],
		"retired outranks a failure": [{"status": "superseded", "pins": [_explicit("fail")]}, "retired"],
		"a cited failure refutes": [{"pins": [_explicit("pass"), _cited("fail")]}, "refuted"],
		"a waiver hides no failure": [{"waived": true, "pins": [_explicit("fail")]}, "refuted"],
		"a waiver hides no debt": [{"waived": true, "pins": [_explicit("debt")]}, "overstated"],
		"debt under a scoped claim": [{"scoped": true, "pins": [_explicit("debt")]}, "verified"],
		"a waiver": [{"waived": true, "pins": [_explicit("no-answer")]}, "waived"],
		"one pin without an answer": [{"pins": [_explicit("pass"), _explicit("no-answer")]}, "unverified"],
		"not run": [{"pins": [_explicit("not-run")]}, "unverified"],
		"a pass over nothing": [{"pins": [object.union(_explicit("pass"), {"has_subjects": false})]}, "unverified"],
		"a pass": [{"status": "proposed", "pins": [_explicit("pass"), _cited("no-answer")]}, "verified"],
		"a pass beside a dead pin": [{"pins": [_explicit("pass"), _dead]}, "cited"],
		"nothing runs it": [{"pins": [_explicit("")]}, "cited"],
		"a cited pass proves nothing": [{"pins": [_cited("pass")]}, "cited"],
	}
	case := object.union({"status": "accepted", "scoped": false, "waived": false, "pins": []}, details)
	verdict.of_each == [want] with input as [case]
}
