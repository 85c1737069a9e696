# METADATA
# title: Code violates a check
# description: |
#   The finding stands where the code is, and names the record and sentence that the check pins.
#   Mend the code. If the check cannot tell and you can, write `adrcheck:allow CHECK REASON` in a
#   comment on the line or above it.
#
#   Violations that are older than the check belong in the baseline: set `ratchet: true` and run
#   `adrcheck baseline --add`.
# custom:
#   severity: error
#   any_status: true
#   urgency: 120
#   of_failed_check: true
#   effect:
#     order: 30
#     one: has %d new violation
#     many: has %d new violations
package adrcheck.rules.check_violation

import data.adrcheck.index
import data.adrcheck.result

findings contains result.finding(site.path, site, message, details) if {
	some check in input.checks
	not _judges_sentences(check)

	claim := object.get(check, ["claims", 0], "")
	breaks := _breaks(check.id, claim)
	some site in check.violations
	not site.baselined

	message := concat("; ", [trim_suffix(site.message, "."), breaks])
	details := {"check": check.id, "claim": claim}
}

# Such a violation stands at the sentence that it breaks.
findings contains result.finding(site.path, site, site.message, details) if {
	some check in input.checks
	_judges_sentences(check)

	some site in check.violations
	not site.baselined

	here := [id | some id in check.claims; _starts_at(index.claims[id], site)]
	details := {"check": check.id, "claim": concat("", array.slice(here, 0, 1))}
}

_judges_sentences(check) if check.kind == "value"

_starts_at(claim, site) if [claim.path, claim.line, claim.column] == [site.path, site.line, site.column]

_breaks(check, "") := concat(" ", ["this breaks the check", check])

_breaks(check, id) := sprintf("this breaks %s (%s:%d, pinned by %s)", [
	result.quote(claim.text),
	claim.path,
	claim.line,
	check,
]) if {
	id != ""
	claim := index.claims[id]
}
