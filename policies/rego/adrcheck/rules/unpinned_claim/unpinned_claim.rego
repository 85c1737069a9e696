# METADATA
# title: A universal claim names no check
# description: |
#   The sentence says that something holds everywhere, and nothing would notice if it stopped
#   holding. Readers build on such sentences, so each one has to be able to fail.
#
#   Name the check or test after it ("Pinned by `spawn-timeouts`."), narrow it to what is known to
#   hold, or excuse it with `<!-- adrcheck: waive REASON -->`. A test that the record cites further
#   off does not count, since it often covers less than the sentence says.
# custom:
#   severity: error
#   baseline: true
#   urgency: -10
#   effect:
#     order: 60
#     one: adds %d claim that names no check
#     many: adds %d claims that name no check
package adrcheck.rules.unpinned_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, {"hints": _hints(claim.path)}) if {
	some claim in input.claims
	claim.verdict == "unpinned"
	claim.kind == "universal"
	claim.confidence == "high"
	not _left_to_dead_pin(claim)

	message := concat(" ", [result.quote(claim.text), "is universal, and names no check"])
}

# A dead pin is the better explanation, and one finding is enough.
_left_to_dead_pin(claim) if {
	claim.pins != []
	input.severities["dead-pin"] != "off"
}

_hints(path) := [_advice, elsewhere] if {
	named := {citation.ref |
		some citation in index.documents[path].citations
		citation.exists
		citation.present
	}
	count(named) > 0
	elsewhere := sprintf("this record names %s elsewhere; does one cover all of it?", [result.some_of(sort(named))])
} else := [_advice]

_advice := "add \"Pinned by `CHECK-OR-TEST`.\" after it, or say only what is known to hold"
