# METADATA
# title: A record says that tests pin something, and names none
# description: |
#   "Unit tests pin this" reassures a reader and cannot be checked: the tests may have been deleted
#   or may never have covered the claim. The rule fires only in a record that has an unpinned
#   universal claim, which is where the reassurance misleads.
#
#   Name the test file or `FILE::TEST NAME`, beside the claim that it pins.
# custom:
#   severity: warning
#   baseline: true
#   urgency: -20
package adrcheck.rules.vague_pin

import data.adrcheck.result

findings contains result.finding(document.path, passage, message, details) if {
	some document in input.documents
	some passage in document.vague_pins
	document.path in _with_unpinned_claims

	message := concat(" ", [result.quote(passage.text), "relies on tests, and names none"])
	details := {"key": passage.text, "hints": ["name the test beside the claim that it pins: \"Pinned by `FILE::TEST`.\""]}
}

_with_unpinned_claims contains claim.path if {
	some claim in input.claims
	claim.verdict == "unpinned"
	claim.kind == "universal"
}
