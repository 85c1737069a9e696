# METADATA
# title: A cited test or check does not exist
# description: |
#   The record pins a claim to something, or says in the present tense that a test exists, and the
#   repository has no such thing. Whatever it guarded may now be unguarded.
#
#   If it was renamed, `adrcheck fix` rewrites the citation. If it is gone, cite what replaced it, or
#   say that it was removed: history is not a citation.
# custom:
#   severity: error
#   baseline: true
#   urgency: 90
#   effect:
#     order: 50
#     one: cites %d test that does not exist
#     many: cites %d tests that do not exist
package adrcheck.rules.dead_pin

import data.adrcheck.index
import data.adrcheck.result

findings contains result.finding(document.path, citation, _message(citation), _details(citation)) if {
	some document in input.documents
	some citation in document.citations
	not citation.exists
	_relied_on(citation)
}

_relied_on(citation) if citation.present

_relied_on(citation) if citation.claims != []

_message(citation) := sprintf("the %s %s does not exist", [_nouns[citation.kind], citation.ref]) if {
	citation.claims == []
} else := sprintf("the %s %s does not exist, so it cannot pin %s", [
	_nouns[citation.kind],
	citation.ref,
	result.quote(index.claims[citation.claims[0]].text),
])

_nouns := {"check": "check", "test": "test", "test-file": "test file", "task": "task", "script": "script"}

_details(citation) := {
	"ref": citation.ref,
	# With the claims' words, so that an excused dead pin cannot shelter a new claim.
	"key": concat(" ", array.concat([citation.ref], [index.claims[id].text | some id in citation.claims])),
	"claim": object.get(citation, ["claims", 0], ""),
	"hints": [sprintf("the nearest name that exists is %s", [nearest]) | nearest := citation.nearest],
}
