# METADATA
# title: The change hides a new finding in the baseline
# description: |
#   Under `--base`, an entry may be added only for a finding that today's checks also see at the
#   merge base. Adopting adrcheck, adding a check and upgrading therefore pass,
#   and recording a new violation does not. A command check cannot be run at the base, so its entries
#   pass when the check is new or the file is unchanged.
#
#   Mend the finding and remove its entry. This rule's severity comes from the base's configuration.
# custom:
#   severity: error
#   severity_from_base: true
#   urgency: 140
#   effect:
#     order: 20
#     one: adds %d entry to the baseline
#     many: adds %d entries to the baseline
package adrcheck.rules.baseline_growth

import data.adrcheck.result

findings contains result.finding(input.run.baseline, entry, message, details) if {
	some entry in input.history.added
	not _is_old(entry)

	check := object.get(entry, "check", "")
	message := sprintf("this change adds new debt to the baseline, for %s in %s: %s", [
		object.get(entry, "rule", check),
		entry.path,
		entry.excerpt,
	])
	details := {"check": check, "hints": ["only old debt belongs there: mend this, and remove the entry"]}
}

_is_old(entry) if entry.at_base

_is_old(entry) if {
	entry.needs_program
	true in {entry.check_is_new, entry.file_unchanged}
}
