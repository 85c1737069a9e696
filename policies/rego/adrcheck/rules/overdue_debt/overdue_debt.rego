# METADATA
# title: A check still has debt after its due day
# description: |
#   The check's `due` day (UTC) has passed and it still passes only through recorded debt. Pay the
#   debt, or move the day on purpose. Under `--base` this is a warning, since the change under review
#   is not to blame.
# custom:
#   severity: error
#   urgency: 30
package adrcheck.rules.overdue_debt

import data.adrcheck.result

findings contains result.on_check(check, message, {"severity": _severity}) if {
	some check in input.checks
	input.today > check.due
	_has_debt(check)

	message := sprintf("the debt of the check %s was due on %s", [check.id, check.due])
}

_has_debt(check) if check.outcome == "debt"

_has_debt(check) if {
	some site in check.violations
	site.baselined
}

default _severity := "error"

_severity := "warning" if input.run.base != ""
