# METADATA
# title: A claim that another record amends still stands
# description: |
#   A later record quotes this sentence to amend or withdraw it, and the sentence is still here as it
#   was. Whoever reads this record alone is misled. Reword or remove it, and point to the later record.
# custom:
#   severity: error
#   baseline: true
#   urgency: 60
package adrcheck.rules.amended_claim

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, {"hints": [hint]}) if {
	some document in input.documents
	document.status in {"accepted", "unknown"}
	some relation in document.relations
	some id in relation.standing
	claim := index.claims[id]

	message := sprintf("%s still stands, though %s amends it", [result.quote(claim.text), document.path])
	hint := sprintf("reword or remove it as %s:%d says", [document.path, relation.line])
}
