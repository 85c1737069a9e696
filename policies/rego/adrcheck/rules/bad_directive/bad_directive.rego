# METADATA
# title: A directive has no effect
# description: |
#   A directive that is misspelt, lacks its reason or matches no claim does nothing, while its author
#   believes that it does. The forms are `<!-- adrcheck: pinned-by REF -->`,
#   `<!-- adrcheck: section pinned-by REF -->` and `<!-- adrcheck: waive REASON -->`; an entry under
#   `pins` has `doc`, `quote` and `check`.
# custom:
#   severity: error
#   urgency: 40
package adrcheck.rules.bad_directive

import data.adrcheck.result

findings contains result.finding(problem.path, problem, problem.message, {}) if {
	some problem in input.bad_directives
}
