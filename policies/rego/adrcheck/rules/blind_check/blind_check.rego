# METADATA
# title: A check cannot see what it names
# description: |
#   The check would stay green when the rule is broken: the path that it names is gone, the change under
#   `--base` renames what it names, or the code spells the name in another way. Its claims are `cited`,
#   not `verified`.
#
#   Write the name as the finding gives it. A name that occurs nowhere is no finding, since it may be a
#   ban on something that was removed.
# custom:
#   severity: warning
#   urgency: 75
package adrcheck.rules.blind_check

import data.adrcheck.result

findings contains result.on_check(check, message, {"hints": _hints(check)}) if {
	some check in input.checks
	some evidence in check.blind

	message := sprintf("the check %s cannot see what it names: %s", [check.id, evidence])
}

_hints(check) := [sprintf("until then it verifies none of its claims; it looked at %s", [check.scope])]
