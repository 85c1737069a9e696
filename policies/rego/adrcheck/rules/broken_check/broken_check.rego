# METADATA
# title: A check is red with no line to blame, or has no result
# description: |
#   A test or command failed, a glob matched no file, a test was skipped, or a program was missing or
#   ran out of time. The finding gives the cause and, for a program, the end of its output and a
#   command that runs it again.
#
#   Under `adrcheck prove` it also fires when a trial could not be carried out.
# custom:
#   severity: error
#   urgency: 130
#   of_failed_check: true
#   judges_proofs: true
package adrcheck.rules.broken_check

import data.adrcheck.result

findings contains result.on_check(check, message, {}) if {
	some check in input.checks
	check.declared
	not check.proof

	message := sprintf("the check %s %s: %s", [check.id, _fault(check), object.get(check, "reason", check.scope)])
}

findings contains result.on_check(check, message, {}) if {
	some check in input.checks
	check.proof.outcome == "inconclusive"

	message := sprintf("the check %s could not be proved: %s", [check.id, check.proof.detail])
}

_fault(check) := "gave no answer" if check.outcome == "no-answer"

_fault(check) := "failed" if {
	check.outcome == "fail"
	every site in check.violations {
		site.baselined
	}
}
