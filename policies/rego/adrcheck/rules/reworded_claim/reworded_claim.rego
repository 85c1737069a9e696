# METADATA
# title: A claim has new words and the same check
# description: |
#   Under `--base`: the claim has new words and the same check as before. A green check vouches only
#   for what it looks at, so see that it still covers what the sentence now says.
# custom:
#   severity: notice
#   urgency: 10
#   effect:
#     order: 70
#     one: rewords %d pinned claim
#     many: rewords %d pinned claims
package adrcheck.rules.reworded_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, {"hints": [hint]}) if {
	some change in input.history.changes
	change.subject == "claim"
	change.key == "text"
	claim := index.claims[change.claim]

	message := sprintf("%s was reworded, and %s did not change", [result.quote(claim.text), change.name])
	hint := sprintf("it said %s; see that the check covers the new words", [result.quote(change.before)])
}
