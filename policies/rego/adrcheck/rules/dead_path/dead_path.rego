# METADATA
# title: The change removes a file or folder that a claim names
# description: |
#   Under `--base`: the change deletes or moves a file or folder, and a claim in force still names it.
#   The sentence now speaks of something that is not there. Give it the new path, reword it, or retire
#   the record. A claim that the change itself writes is not reported, and a cited test is a `dead-pin`.
# custom:
#   severity: warning
#   urgency: 85
#   effect:
#     order: 55
#     one: leaves %d claim naming a path that is gone
#     many: leaves %d claims naming a path that is gone
package adrcheck.rules.dead_path

import data.adrcheck.index
import data.adrcheck.result

findings contains result.on_claim(claim, message, {"hints": [_hint(change)]}) if {
	some change in input.history.changes
	change.subject == "path"
	claim := index.claims[change.claim]

	message := sprintf("%s names %s, which this change %s", [result.quote(claim.text), change.name, _fate(change)])
}

_fate(change) := "deletes" if change.after == ""

_fate(change) := sprintf("moves to %s", [change.after]) if change.after != ""

_hint(change) := "say what holds now, or retire the record" if change.after == ""

_hint(change) := "give the sentence the new path" if change.after != ""
