# METADATA
# title: A check covers less than its sentence
# description: |
#   The sentence names a place that none of its checks reads. Or it speaks of every call ("Every spawn"),
#   and its `call` check finds violations when it is run on the repository's other files. The claim is
#   `overstated`.
#
#   Widen the check's `files`, or narrow the sentence to what the check reads. For a record that cannot be
#   edited, give its entry under `pins` an `accept` with the reason, which makes this finding a notice.
# custom:
#   severity: warning
#   baseline: true
#   urgency: 70
#   effect:
#     order: 55
#     one: adds %d claim that is wider than its check
#     many: adds %d claims that are wider than their checks
package adrcheck.rules.narrow_pin

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, result.accepted(claim, details)) if {
	some claim in input.claims
	claim.verdict == "overstated"
	narrow := claim.narrow
	check := index.checks[narrow.check]

	message := sprintf("%s says more than %s looks at: %s", [result.quote(claim.text), check.id, _gap(narrow)])
	hints := array.flatten([
		sprintf("%s looked at %s", [check.id, check.scope]),
		_sites(narrow),
		sprintf("widen the check, with `ratchet: true` if need be: files: [%s]", [_quoted(narrow.files)]),
		"or narrow the sentence, so that it names what the check reads",
	])
	details := {"check": check.id, "hints": hints}
}

_gap(narrow) := sprintf("it does not read %s", [result.some_of(narrow.places)]) if {
	narrow.places
} else := "1 call outside its files breaks the sentence" if {
	narrow.sites == 1
} else := sprintf("%d calls outside its files break the sentence", [narrow.sites])

_sites(narrow) := array.concat(shown, [sprintf("and %d more", [rest]) | rest > 0]) if {
	shown := [sprintf("%s:%d: %s", [site.path, site.line, site.message]) |
		some site in array.slice(object.get(narrow, "violations", []), 0, 3)
	]
	rest := narrow.sites - count(shown)
}

_quoted(globs) := concat(", ", [json.marshal(pattern) | some pattern in globs])
