# METADATA
# title: A baseline entry matches nothing
# description: |
#   The debt that the entry recorded is paid. Run `adrcheck baseline` to prune it; left in place, it
#   would let the same violation come back unnoticed. For an entry about prose this is only a notice,
#   as it is under `--base` for one that was stale there already. Where the change moved the debt to another
#   file, the same command moves the entry after it.
# custom:
#   severity: error
#   urgency: 20
#   standing: true
package adrcheck.rules.stale_baseline

import data.adrcheck.result

findings contains result.finding(input.run.baseline, entry, message, details) if {
	some entry in input.history.stale
	not entry.moved_to

	message := sprintf("%s no longer breaks %s here: %s", [entry.path, entry.check, entry.excerpt])
	details := object.union({"check": entry.check, "hints": [_hint]}, _ceiling(entry))
}

findings contains result.finding(input.run.baseline, entry, message, details) if {
	some entry in input.history.stale
	not entry.moved_to

	message := sprintf("%s no longer has this %s: %s", [entry.path, entry.rule, entry.excerpt])
	details := {"severity": "notice", "hints": [_hint]}
}

findings contains result.finding(input.run.baseline, entry, message, details) if {
	some entry in input.history.stale

	message := sprintf("this debt moved from %s to %s: %s", [entry.path, entry.moved_to, entry.excerpt])
	hint := "run `adrcheck baseline` to move the entry, and commit the result"
	details := object.union({"check": object.get(entry, "check", ""), "hints": [hint]}, _ceiling(entry))
}

_ceiling(entry) := {"severity": "notice"} if {
	entry.at_base
} else := {"severity": "notice"} if {
	entry.rule
} else := {}

_hint := "run `adrcheck baseline` to prune the entry, and commit the result"
